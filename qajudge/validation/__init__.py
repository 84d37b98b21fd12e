"""Pure functions that hold the filter against people's labels."""
