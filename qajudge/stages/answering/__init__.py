"""Whether the answer is one, to a question that can be answered."""
