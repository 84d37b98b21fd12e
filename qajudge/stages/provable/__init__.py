"""Faults that can be proved by counting, calculating or parsing. Nothing in a row is ever run."""
