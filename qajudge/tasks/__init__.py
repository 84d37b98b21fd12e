"""The work of each command, as a function that returns the figures which `--json` prints."""
