"""The compiled chess engine that `best` plays by. Enter through `loading`."""
