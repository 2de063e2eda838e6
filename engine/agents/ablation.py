"""What a searcher's techniques are worth: searches and games with some of them turned off.

Effort is counted in nodes, so every result is the same on every machine.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from engine.agents.match import MatchScore
from engine.agents.referee import random_opening
from engine.clock import NO_DEADLINE, Deadline
from engine.games.board_game import AnyGame
from engine.games.searcher import Plan, Searcher
from engine.search.game import Turn
from engine.seeded_random import SeededRandom

OPENING_PLIES, MAX_PLIES = 4, 200
WINNING_LEAD = 7
"""In the searcher's own units. A game ends when both sides, one after the other, see this lead."""


@dataclass(frozen=True)
class Progress:
    moves: list[Any]
    result: int | None
    """For the side that does without: 1, 0 or −1. None while the game goes on."""


@dataclass(frozen=True)
class Elo:
    """A difference in rating, and its 95% interval. None is beyond what the games can measure."""

    estimate: int | None
    low: int | None
    high: int | None

    @classmethod
    def of(cls, score: MatchScore) -> "Elo":
        return cls(*map(_elo, (score.share, *score.interval)))


def _elo(share: float) -> int | None:
    return round(400 * math.log10(share / (1 - share))) if 1e-9 < share < 1 - 1e-9 else None


def opening_of(game: AnyGame, number: int) -> Any:
    """Games come in pairs that share an opening, with the colours reversed."""
    return random_opening(game, OPENING_PLIES, SeededRandom("ablation", number // 2))
