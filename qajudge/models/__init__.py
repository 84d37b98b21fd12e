"""Language models: who serves them, and how a call is cached, paid for and tried again."""
