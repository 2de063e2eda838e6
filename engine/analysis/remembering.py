"""Work on a small position once, however often it comes up and whichever way it is turned."""

from collections.abc import Callable
from functools import lru_cache
from threading import Lock
from typing import Any, TypeVar

from cachetools import LRUCache, cached

from engine.games.board_game import AnyGame

Result = TypeVar("Result")

_MOST_POSITIONS = 30_000


def once_per_position(work: Callable[[AnyGame, Any], Result]) -> Callable[[AnyGame, Any], Result]:
    """For a result that names no move, and so holds for the position's mirror images too."""
    results = LRUCache[Any, Result](_MOST_POSITIONS)
    by_image = cached(results, lambda game, state: (game, game.canonical(state)), Lock())(work)
    # Finding the images costs far more than a lookup of the state itself.
    return lru_cache(_MOST_POSITIONS)(by_image)
