"""A game's compiled search, with some of its techniques turned off."""
