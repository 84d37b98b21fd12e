"""Runs the stages over a stream of records: in order, in bounded memory, losing no row."""
