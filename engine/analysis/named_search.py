"""Run one named algorithm on a position and add nothing, so that its counts match a textbook's."""

from dataclasses import dataclass, field, replace
from typing import Any

from engine.analysis.compact_search import record_compactly, repeats_itself
from engine.analysis.lookahead import is_decisive, with_quiescence
from engine.analysis.search_plan import SearchPlan, make_task
from engine.analysis.search_trace import record_game_search
from engine.clock import Deadline
from engine.games.board_game import AnyGame
from engine.games.positions import require_ongoing
from engine.limits import Limits
from engine.search.algorithm import Algorithm, ProvedResult
from engine.search.algorithms import run_algorithm
from engine.search.algorithms.mcts import GUIDED, SampledResult
from engine.search.alphabeta import Search, SearchResult
from engine.search.deepening import deepen
from engine.search.mcts import Sampled, SampledWithSteps
from engine.search.table import Table
from engine.trace.compact import CompactRecord
from engine.trace.record import SearchRecord
from engine.values import Value


@dataclass(frozen=True)
class NamedSearch:
    """The fields mean what those of the API's reply do, with the game's own move."""

    algorithm: Algorithm
    move: Any
    value: Value | None
    exact: bool
    expectation: bool
    """The value is an average over chance or a random player, and no win, draw or loss."""
    plies_to_end: int | None
    depth: int | None
    win_score: Value
    stopped_early: bool
    nodes_visited: int
    leaves_evaluated: int
    sampled: Sampled[Any] | None
    record: SearchRecord | None
    warnings: list[str]
    compact_record: CompactRecord | None = field(default=None, kw_only=True)
    """In place of `record`, and with each position once."""


def run_named_search(
    game: AnyGame,
    state: Any,
    plan: SearchPlan,
    deadline: Deadline,
    limits: Limits,
    compact_by: Deadline | None = None,
) -> NamedSearch:
    """`compact_by` asks for a compact trace where the search allows one, and gives it its time."""
    algorithm = plan.algorithm_for(game)
    require_ongoing(game, state)
    warnings = [f"This search makes no use of {name}." for name in plan.unused_options(algorithm)]
    plan = plan.restricted_to(algorithm)
    task = make_task(game, state, algorithm, plan, deadline, limits)

    def prepared(search: Search[Any, Any]) -> tuple[Search[Any, Any], Any]:
        if plan.table:
            search = replace(search, table=Table(game.canonical if plan.symmetry else game.key))
        if plan.quiescence and search.depth is not None:
            return with_quiescence(game, search, state)
        return search, state

    def run(search: Search[Any, Any], _: Any = None) -> SearchResult[Any]:
        return run_algorithm(algorithm, *prepared(search))

    compact_record = None
    if compact_by and plan.trace and repeats_itself(algorithm, plan):
        recorded = replace(task, out_of_time=compact_by)
        whole, compact_record = record_compactly(game, recorded, state, limits)
        passes = [(task.depth, whole)]
    else:
        passes = [*deepen(task, state, run)] if plan.deepening else [(task.depth, run(task))]
    stopped = passes[-1][1].stopped_early
    depth, result = passes[-2] if stopped and len(passes) > 1 else passes[-1]
    record = None
    sampled = result.sampled if isinstance(result, SampledResult) else None
    # The steps of MCTS come with its result.
    traces_tree = plan.trace and sampled is None and not compact_record
    if (
        plan.trace
        and sampled
        and algorithm is not GUIDED
        and not isinstance(sampled, SampledWithSteps)
    ):
        warnings.append("This search makes no use of trace.")
    if traces_tree and not result.stopped_early and result.nodes_visited <= limits.max_trace_nodes:
        search, root = prepared(replace(task, depth=depth))
        record = record_game_search(game, search, root, limits.max_trace_nodes, algorithm)
    if stopped:
        warnings.append("Time ran out; the move, if there is one, is the best found so far.")
    elif traces_tree and record is None:
        warnings.append(limits.trace_warning())

    expectation = game.has_chance or algorithm.averages_opponent
    outcome = _outcome(game, task, result, expectation) if algorithm.finds_true_value else None
    return NamedSearch(
        algorithm=algorithm,
        move=result.move,
        value=result.value if outcome is None else outcome,
        exact=outcome is not None,
        expectation=expectation,
        plies_to_end=result.plies_to_end if isinstance(result, ProvedResult) else None,
        depth=depth if plan.depth or plan.deepening else None,
        win_score=task.win_score,
        stopped_early=stopped,
        nodes_visited=sum(each.nodes_visited for _, each in passes),
        leaves_evaluated=sum(each.leaves_evaluated for _, each in passes),
        sampled=sampled,
        record=record,
        warnings=warnings,
        compact_record=compact_record,
    )


def _outcome(
    game: AnyGame, search: Search[Any, Any], result: SearchResult[Any], expectation: bool
) -> Value | None:
    """What the result proves, if anything, on the scale of 1, 0 and −1 and not the search's own."""
    value = result.value
    if value is None or result.stopped_early:
        return None
    whole_win = value in (search.win_score, -search.win_score)
    decided = whole_win or (search.prefer_fast_wins and is_decisive(game, float(value)))
    if result.estimated and not decided:
        return None
    return value / search.win_score if expectation else (value > 0) - (value < 0)
