"""A game's plain minimax or expectimax, recorded with each position once."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import Any

from engine.analysis.search_plan import SearchPlan
from engine.analysis.search_trace import game_record, move_to
from engine.errors import InputError
from engine.games.board_game import AnyGame
from engine.limits import Limits
from engine.search.algorithm import Algorithm
from engine.search.alphabeta import Search, SearchResult
from engine.trace.compact import BlankNarrator, CompactRecord, SharingRecorder, SharingWalk

MAX_UNFOLDED_NODES = 600_000
"""A page makes an object for each node that a compact trace stands for."""
# By name, since a plugin that resembles them may still search a position in two ways.
_PLAIN_ALGORITHMS = ("minimax", "expectimax")


def repeats_itself(algorithm: Algorithm, plan: SearchPlan) -> bool:
    """Whether the search does the same below every copy of a position."""
    is_plain = not (plan.table or plan.deepening or plan.quiescence)
    return is_plain and algorithm.name in _PLAIN_ALGORITHMS


def record_compactly(
    game: AnyGame, search: Search[Any, Any], root: Any, limits: Limits
) -> tuple[SearchResult[Any], CompactRecord]:
    """Refuses as soon as the search passes a limit, so that its result can be asked for alone."""
    recorder = SharingRecorder(
        game,
        None,
        random_player=search.random_player,
        moves=search.order,
        max_traced_nodes=limits.max_trace_nodes,
    )

    def is_too_large() -> bool:
        return recorder.steps is None or walk.nodes > MAX_UNFOLDED_NODES

    def give_up() -> bool:
        return is_too_large() or bool(search.out_of_time and search.out_of_time())

    walk = SharingWalk(replace(search, out_of_time=give_up), recorder, partial(_key, game))
    result = walk.run(root)
    if recorder.steps is None:
        raise _refusal(f"it has more than {limits.cite('max_trace_nodes')} positions to record")
    if is_too_large():
        raise _refusal(f"it visits more than {MAX_UNFOLDED_NODES:,} nodes")
    if result.stopped_early:
        raise _refusal("recording it takes more than the time allowed")
    return result, CompactRecord(game_record(game, recorder, BlankNarrator), partial(move_to, game))


def _key(game: AnyGame, state: Any) -> Hashable:
    """Two states with one future may still be written differently, as by their move numbers."""
    key = game.key(state)
    return key if key is state else (key, game.write_position(state))


def _refusal(reason: str) -> InputError:
    return InputError(
        f"This search is too large to step through: {reason}. "
        "Try a smaller depth, a later position or alpha-beta.",
        pointer="/compact",
    )
