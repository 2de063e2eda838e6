"""Cut the number line into pieces, on each of which the search takes the very same steps."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from engine.errors import InputError
from engine.limits import Limits
from engine.trace.events import Bound
from engine.trees.line import Line, Trial
from engine.trees.solution import Solution
from engine.trees.solve import record_search, truly_best_moves
from engine.trees.tree import Tree
from engine.trees.unknown.formula import Formula
from engine.trees.unknown.intervals import Interval
from engine.trees.unknown.leaf import with_number

# All the searches together may cover this many times the largest tree.
_LARGEST_TREES = 3


@dataclass(frozen=True)
class Piece:
    interval: Interval
    value: Formula
    bound: Bound | None
    best_move: int | None
    best_moves: list[int]
    pruned: list[int]


def sweep(
    tree: Tree, node: int, options: Mapping[str, Any], domain: Interval, limits: Limits
) -> list[Piece]:
    """Ascending. `node` holds x, and `domain` is either closed or the whole line."""
    pieces: list[Piece] = []
    searches_left = limits.max_nodes * _LARGEST_TREES // len(tree.nodes)
    waiting = [Interval.point(end) for end in {domain.low, domain.high} if end in domain]
    if not domain.is_point:
        waiting.append(Interval(domain.low, domain.high))
    while waiting:
        if len(pieces) + len(waiting) > searches_left:
            raise InputError(
                f"x needs so many searches that together they pass {_LARGEST_TREES} times "
                f"{limits.cite('max_nodes')} nodes; make the tree smaller.",
                pointer="/tree",
            )
        stretch = waiting.pop()
        trial = Trial(stretch.example)
        x = trial.x if stretch.is_point else Line.of(Fraction(1), Fraction(0), trial)
        search = record_search(with_number(tree, node, x), options, trace=False, limits=limits)
        found = Solution(search)
        # A search that falls outside its window chooses no move, but some move is still best.
        best_moves = truly_best_moves(search) if search.options.window else found.best_moves
        settled = _around(trial, stretch)
        value, bound = Formula.of(found.value), found.bound
        if settled.is_point:
            value = Formula.of(value.at(trial.x))
        pieces.append(Piece(settled, value, bound, found.best_move, best_moves, found.pruned))
        for near, far in ((settled.low, stretch.low), (settled.high, stretch.high)):
            if near != far:
                waiting.append(Interval(min(near, far), max(near, far)))
                waiting += [] if settled.is_point else [Interval.point(near)]
    return sorted(pieces, key=lambda piece: (piece.interval.low, piece.interval.high))


def _around(trial: Trial, stretch: Interval) -> Interval:
    """As much of the stretch as the trial speaks for."""
    if stretch.is_point or trial.x in trial.turning_points:
        return Interval.point(trial.x)
    return Interval(
        max([stretch.low, *(point for point in trial.turning_points if point < trial.x)]),
        min([stretch.high, *(point for point in trial.turning_points if point > trial.x)]),
    )
