"""The time and the seed with which a request is thought about."""

import secrets
from typing import Any

from app.api.games.requests import MoveRequest
from app.pool import stop_time
from app.pool.errors import UnavailableError
from engine.clock import Deadline
from engine.games.board_game import AnyGame
from engine.limits import Limits
from engine.search.game import Turn

# The rest goes on freeing what the search built, which grows with the time that it ran.
_THINKING_SHARE = 0.98
_GRACE_SECONDS = 0.05


def seed_of(request: MoveRequest, game: AnyGame, state: Any) -> int | str | None:
    """Without a seed the dice and the lower levels vary, and `best` does not."""
    is_roll = game.outcome(state) is None and game.turn(state) is Turn.CHANCE
    if request.seed is None and (request.level != "best" or is_roll):
        return secrets.randbits(32)
    return request.seed


class Thinking:
    """A request's time, which the server may cut short."""

    def __init__(self, seconds: float | None, limits: Limits) -> None:
        allowed = min(seconds or limits.max_search_seconds, limits.max_search_seconds)
        now = stop_time.current.now()
        self._own_end = now + allowed
        self.unhurried = Deadline(allowed * _THINKING_SHARE, stop_time.current.now)
        """For work that a limit of size keeps short, which a queue does not cut."""
        # A stop time that is known from the start lets each stage of a search plan for it.
        allowed = min(allowed, stop_time.current.moment - now)
        self.deadline = Deadline(allowed * _THINKING_SHARE, stop_time.current.clock)

    @property
    def is_hurried(self) -> bool:
        """Whether a queue has brought its end forward."""
        return stop_time.current.moment < self._own_end

    def grace(self) -> Deadline:
        """A moment past the end that a queue has set, but none past the request's own."""
        return Deadline(min(_GRACE_SECONDS, self.unhurried.seconds_left), stop_time.current.now)

    def ending(self, stopped_early: bool) -> dict[str, bool]:
        return {"stopped_early": stopped_early, "hurried": stopped_early and self.is_hurried}

    def check_the_queue(self) -> None:
        """Before a request is refused for taking too long: the fault may not be its own."""
        if self.is_hurried and self.deadline():
            raise UnavailableError("The queue left this too little time; try again in a moment.")
