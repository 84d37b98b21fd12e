"""Whether a row's source bears its answer out."""
