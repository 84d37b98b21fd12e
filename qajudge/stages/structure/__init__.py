"""Whether a row is well formed."""
