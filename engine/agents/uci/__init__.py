"""The Universal Chess Interface, from the engine's side, for a chess GUI to play `best`."""
