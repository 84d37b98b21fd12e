"""One thin file a command. Only this layer prints or exits."""
