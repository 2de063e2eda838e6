"""What a searcher's techniques are worth: matches with some of them turned off.

Effort is counted in nodes, so a match has the same games on every machine, however it is sliced.
"""

import json
import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.agents.match import MatchScore
from engine.agents.referee import random_opening
from engine.clock import NO_DEADLINE, Deadline
from engine.errors import InputError, quote, suggestion
from engine.games.board_game import AnyGame
from engine.games.searcher import Plan, Searcher
from engine.search.game import Turn
from engine.seeded_random import SeededRandom

NODES_PER_MOVE = 3_000
NODES_PER_SEARCH = 200_000
"""The most for one search in the lab: a fraction of a second."""
OPENING_PLIES, MAX_PLIES = 4, 200
WINNING_LEAD = 7
"""In the searcher's own units. A game ends when both sides, one after the other, see this lead."""


@dataclass(frozen=True)
class Elo:
    """A difference in rating, and its 95% interval. None is past what the games can measure."""

    estimate: int | None
    low: int | None
    high: int | None

    @classmethod
    def of(cls, score: MatchScore) -> "Elo":
        return cls(*map(_elo, (score.share, *score.interval)))


def _elo(share: float) -> int | None:
    is_measurable = not (math.isclose(share, 0, abs_tol=1e-9) or math.isclose(share, 1))
    return round(400 * math.log10(share / (1 - share))) if is_measurable else None


def check_techniques(game: AnyGame, off: Sequence[str]) -> None:
    if not game.techniques:
        raise InputError(f"{game.title} has no search here whose techniques can be turned off.")
    for index, name in enumerate(off):
        if name not in game.techniques:
            hint = suggestion(name, game.techniques)
            raise InputError(
                f"There is no technique {quote(name)}; {hint}", pointer=f"/off/{index}"
            )


def play_on(
    game: AnyGame,
    searcher: Searcher,
    off: Collection[str],
    number: int,
    states: Sequence[Any],
    pause: Deadline,
) -> tuple[list[Any], int | None]:
    """Go on with a game of the match, from its `states` so far, until it ends or it is time to
    pause. Returns the new moves, and any result for the side that does without `off`.

    Games come in pairs that share a random opening, with the colours reversed.
    """
    opening = random_opening(game, OPENING_PLIES, SeededRandom("ablation", number // 2))
    our_turn, sign = (Turn.MIN, -1) if number % 2 else (Turn.MAX, 1)
    state, moves, leader = states[-1], list[Any](), 0
    for ply in range(len(states) - 1, MAX_PLIES):
        if game.outcome(state) is not None:
            break
        # A pause would forget that one side has just seen a winning lead.
        if moves and not leader and pause():
            return moves, None
        if ply < len(opening) and opening[ply] in game.moves(state):
            move = opening[ply]
        else:
            plan = Plan(nodes=NODES_PER_MOVE, off=off if game.turn(state) is our_turn else ())
            found = searcher(state, plan, NO_DEADLINE).passes[-1]
            value, move = found.verdict.value, found.line[0]
            is_won = found.verdict.exact or abs(value) >= WINNING_LEAD
            earlier, leader = leader, (value > 0) - (value < 0) if is_won else 0
            if leader and leader == earlier:
                return moves, sign * leader
        moves.append(move)
        state = game.result(state, move)
    return moves, sign * int(game.outcome(state) or 0)


def shipped_file(game: AnyGame) -> Path:
    assert game.assets
    return game.assets / "techniques.json"


def shipped_figures(game: AnyGame) -> Any:
    """What benchmarks/chess_techniques.py measured `without` each technique, and without none:
    mean `nodes` and `depth` over some openings, and the `score` of the match's first games."""
    return json.loads(shipped_file(game).read_text(encoding="utf-8"))
