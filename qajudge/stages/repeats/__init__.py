"""Copies of earlier rows, or of a benchmark's."""
