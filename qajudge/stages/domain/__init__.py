"""The rules of one field, which a profile turns on."""
