"""Settings: their schema, their layers (flag, environment, recipe, profile) and their signature."""
