"""What a `go` command asks for."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.errors import quote

_NUMBERED = ("wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime")
_MOVES_ASSUMED_LEFT = 30
_PLIES_PER_MOVE_OF_A_MATE = 4
_INCREMENT_SHARE, _MAX_CLOCK_SHARE = 0.8, 0.6
# For the move to reach the GUI before the flag falls.
_DELAY_MS = 30


@dataclass
class Go:
    numbers: dict[str, int] = field(default_factory=dict)
    moves: list[str] = field(default_factory=list)
    waits_for_stop: bool = False
    complaints: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, words: Sequence[str]) -> "Go":
        """The protocol says to skip a word that is not known, and read on."""
        go, left, lists_moves = cls(), list(words), False
        while left:
            word = left.pop(0)
            if word in _NUMBERED:
                lists_moves = False
                if left and re.fullmatch(r"-?[0-9]{1,18}", left[0]):
                    go.numbers[word] = int(left.pop(0))
                else:
                    go.complaints.append(f"{word} needs a whole number, and is ignored.")
            elif word in ("infinite", "ponder"):
                go.waits_for_stop, lists_moves = True, False
            elif word == "searchmoves":
                lists_moves = True
            elif lists_moves:
                go.moves.append(word)
            else:
                go.complaints.append(f"go has no {quote(word)}, so it is ignored.")
        return go

    def limit(self, name: str) -> int | None:
        return max(self.numbers[name], 1) if name in self.numbers else None

    @property
    def depth(self) -> int | None:
        """A mate in so many moves is looked for well past its length, since moves are reduced."""
        mate = self.limit("mate")
        return self.limit("depth") or (mate and _PLIES_PER_MOVE_OF_A_MATE * mate)

    def seconds(self, is_white: bool) -> float:
        if self.waits_for_stop:
            return math.inf
        allowed: float = self.numbers.get("movetime", math.inf)
        side = "w" if is_white else "b"
        if f"{side}time" in self.numbers:
            clock = self.numbers[f"{side}time"] - _DELAY_MS
            share = clock / (self.limit("movestogo") or _MOVES_ASSUMED_LEFT)
            share += _INCREMENT_SHARE * self.numbers.get(f"{side}inc", 0)
            allowed = min(allowed, share, clock * _MAX_CLOCK_SHARE)
        return max(allowed, 0) / 1000
