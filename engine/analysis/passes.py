"""The passes of a game's searcher: how `best` runs them, and how they are shown."""

from dataclasses import dataclass, replace
from typing import Any

from engine.analysis.choice import Choice
from engine.clock import Deadline
from engine.games.board_game import AnyGame
from engine.games.searcher import Pass, Plan


@dataclass(frozen=True)
class NamedPass:
    """A pass, from MAX's view, with its principal variation as people write it."""

    depth: int
    value: float
    exact: bool
    plies_to_end: int | None
    line: list[str]
    cells: list[str]
    """The picture's, after each move of the line."""
    nodes: int
    finished: bool


def plan_of_best(game: AnyGame) -> Plan:
    """However little time there is, it sees all that `hard` would."""
    hard = game.levels.get("hard")
    return Plan(sure_depth=(hard and hard.depth) or 0)


def passes_behind(game: AnyGame, state: Any, choice: Choice, deadline: Deadline) -> list[NamedPass]:
    """The search that made this choice, run again. None of it, unless the searcher chose."""
    searcher = game.searcher() if choice.nodes else None
    if not searcher:
        return []
    plan = replace(plan_of_best(game), nodes=choice.nodes, depth=choice.depth)
    return [named(game, state, found) for found in searcher(state, plan, deadline).passes]


def named(game: AnyGame, state: Any, found: Pass) -> NamedPass:
    verdict, line, cells = found.verdict, [], []
    for move in found.line:
        line.append(game.name_move(state, move))
        state = game.result(state, move)
        cells.append(game.picture(state).cells)
    return NamedPass(
        found.depth,
        verdict.value,
        verdict.exact,
        verdict.plies_to_end,
        line,
        cells,
        found.nodes,
        found.finished,
    )
