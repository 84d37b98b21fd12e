"""Text tools that the stages share. Nothing here knows about rows or verdicts."""
