"""Tables of squares, worked out once, and the random numbers that make a position's key."""

import random
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from engine.games.chess.compiled.layout import KINDS, signed

FILE_A, RANK_1 = 0x0101010101010101, 0xFF
FILE_H, LAST_RANKS = signed(FILE_A << 7), signed(RANK_1 | RANK_1 << 56)
LIGHT_SQUARES = sum(1 << square for square in range(64) if (square + square // 8) % 2)


def _table(bitboards: Iterable[int]) -> Any:
    return np.array([signed(bits) for bits in bitboards], np.int64)


def _squares(is_included: Callable[[int, int], bool]) -> list[int]:
    """For each square, those that lie at an included number of files and ranks from it."""
    return [
        sum(1 << to for to in range(64) if is_included(to % 8 - at % 8, to // 8 - at // 8))
        for at in range(64)
    ]


KNIGHT_ATTACKS = _table(_squares(lambda files, ranks: abs(files * ranks) == 2))
KING_ATTACKS = _table(_squares(lambda files, ranks: max(abs(files), abs(ranks)) == 1))

# The whole line through each square.
RANKS = _table(_squares(lambda _, ranks: ranks == 0))
FILES = _table(_squares(lambda files, _: files == 0))
DIAGONALS = _table(_squares(lambda files, ranks: files == ranks))
ANTIDIAGONALS = _table(_squares(lambda files, ranks: files == -ranks))

NEIGHBOUR_FILES = _table(_squares(lambda files, _: abs(files) == 1))
AHEAD = _table(_squares(lambda _, ranks: ranks > 0) + _squares(lambda _, ranks: ranks < 0))
"""By side and square: every rank in front of it."""

_random = random.Random(0)
PIECE_KEYS = _table(_random.getrandbits(64) for _ in range(2 * KINDS * 64))
"""By side, kind and square. White's kind 0 stands for a right to castle or to take in passing."""
BLACK_TO_MOVE_KEY = _random.getrandbits(63)
