"""Among equally good moves, those that give the opponent most room to go wrong."""

from collections.abc import Mapping
from typing import Any

from engine.analysis.lookahead import merit
from engine.analysis.remembering import once_per_position
from engine.analysis.values import analyse, is_tiny
from engine.clock import NO_DEADLINE, Deadline
from engine.games.board_game import AnyGame


def best_traps(game: AnyGame, state: Any, deadline: Deadline) -> list[Any]:
    """Of the best moves, those that leave the most wrong replies. Empty if time runs out."""
    analysis = analyse(game, state, deadline)
    if not analysis.complete:
        return []
    equal = _highest({m: merit(game, v, game.turn(state)) for m, v in analysis.moves.items()})
    return _highest({move: traps_set_by(game, state, move, deadline) for move in equal})


def traps_set_by(game: AnyGame, state: Any, move: Any, deadline: Deadline) -> int:
    """A move that earns another turn leaves the opponent nothing to get wrong yet."""
    after = game.result(state, move)
    if game.outcome(after) is not None or game.turn(after) is game.turn(state):
        return 0
    return wrong_replies(game, after, deadline)


def wrong_replies(game: AnyGame, state: Any, deadline: Deadline) -> int:
    """How many of the moves here are proved to throw away a win or a draw."""
    if is_tiny(game, state):
        return _wrong_replies_if_tiny(game, state)
    return _count_wrong_replies(game, state, deadline)


@once_per_position
def _wrong_replies_if_tiny(game: AnyGame, state: Any) -> int:
    return _count_wrong_replies(game, state, NO_DEADLINE)


def _count_wrong_replies(game: AnyGame, state: Any, deadline: Deadline) -> int:
    analysis = analyse(game, state, deadline)
    if not analysis.complete:
        return 0
    return sum(reply.value != analysis.verdict.value for reply in analysis.moves.values())


def _highest(scores: Mapping[Any, float]) -> list[Any]:
    top = max(scores.values())
    return [move for move, score in scores.items() if score == top]
