"""What language models think of an answer."""
