"""Whether tools are called as declared, and their results reported as returned."""
