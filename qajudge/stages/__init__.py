"""One check a file, in folders by what they check. `registry.py` lists them."""
