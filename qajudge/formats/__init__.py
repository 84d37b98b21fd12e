"""Containers (JSONL, JSON, CSV) turn files into records; layouts turn records into rows."""
