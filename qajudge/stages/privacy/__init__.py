"""Values that must not be taught to a model, nor repeated in what is said of the row."""
