"""Work on a small position once, however often it comes up and whichever way it is turned."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from typing import Any, TypeVar

from engine.games.board_game import AnyGame

Result = TypeVar("Result")

_MOST_POSITIONS = 30_000


@dataclass(frozen=True)
class _AnyWayUp:
    canonical: Hashable
    state: Any = field(compare=False)


def once_per_position(work: Callable[[AnyGame, Any], Result]) -> Callable[[AnyGame, Any], Result]:
    """For a result that names no move, and so holds for the position's mirror images too."""

    @lru_cache(_MOST_POSITIONS)
    def by_image(game: AnyGame, position: _AnyWayUp) -> Result:
        return work(game, position.state)

    @lru_cache(_MOST_POSITIONS)  # Finding the images costs far more than this lookup.
    @wraps(work)
    def by_state(game: AnyGame, state: Any) -> Result:
        return by_image(game, _AnyWayUp(game.canonical(state), state))

    return by_state
