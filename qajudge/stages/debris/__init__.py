"""What a generator, parser or decoder left in the text."""
