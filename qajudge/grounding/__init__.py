"""Holding an answer against its source: claims, their evidence, and the signals that result."""
