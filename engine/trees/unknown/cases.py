"""Solve a tree for every x: its cases, and for which x a branch is cut or a move is best."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, cast

from engine.errors import InputError, counted, listed
from engine.limits import DEFAULT_LIMITS, Limits
from engine.search.algorithms import require_true_value
from engine.trace.events import Bound
from engine.trace.report import Json, number_fields
from engine.trees.options import Options
from engine.trees.recorded import RecordedSearch
from engine.trees.solve import record_search
from engine.trees.tree import Tree
from engine.trees.unknown.formula import Formula
from engine.trees.unknown.intervals import Interval, in_words, joined
from engine.trees.unknown.leaf import NO_UNKNOWN, unknown_node, with_x, x_of
from engine.trees.unknown.names import Names
from engine.trees.unknown.sweep import Piece, sweep

_MOST_CUTS_NAMED = 6
_BOUND_WORDS = {"upper": "at most ", "lower": "at least "}


@dataclass(frozen=True)
class Case:
    """All the neighbouring x that give one formula, one move and the same cuts."""

    interval: Interval
    value: Formula
    bound: Bound | None
    best_move: int | None
    pruned: list[int]

    @property
    def value_text(self) -> str:
        return self.value.text

    @property
    def example(self) -> Fraction:
        return self.interval.example


def solve_unknown(
    tree: Tree, options: Mapping[str, Any] | None = None, *, limits: Limits = DEFAULT_LIMITS
) -> "UnknownSolution":
    """`options` override those saved with the tree."""
    options = options or {}
    node = unknown_node(tree)
    if node is None:
        raise InputError(NO_UNKNOWN, pointer="/tree")
    chosen = Options.settled(tree.options, options)[0]
    require_true_value(chosen.traits, "the cases of x")
    domain = Interval(*chosen.bounds, True, True) if chosen.bounds else Interval()
    sample = record_search(with_x(tree, domain.example), options, trace=False, limits=limits)
    return UnknownSolution(tree, sample, sweep(tree, node, options, domain, limits))


class UnknownSolution:
    """A tree solved for every x."""

    def __init__(self, tree: Tree, sample: RecordedSearch, pieces: list[Piece]) -> None:
        self.node = node = cast(int, unknown_node(tree))
        """The id of the node that holds x."""
        self.cases = _cases(pieces)
        self.warnings = list(sample.game.tree.warnings)
        self.warnings += _warnings(sample, node)
        self._x = cast(Fraction, x_of(tree.nodes[node]))
        self._game = sample.game
        self._options = sample.options
        self._names = Names(sample.game)
        self._pieces = pieces

    def __repr__(self) -> str:
        return f"<UnknownSolution cases={len(self.cases)}>"

    def cut_when(self, node: int) -> list[Interval]:
        """The x for which the search never visits a node, as it or one above it is pruned."""
        if not 0 <= node < len(self._game.nodes):
            raise InputError(f"The tree has no node {node}; ids count from 0, in pre-order.")
        path = {node}
        while (parent := self._game.nodes[node].parent) is not None:
            path.add(node := parent)
        return joined(case.interval for case in self.cases if not path.isdisjoint(case.pruned))

    def chosen_when(self, move: int) -> list[Interval]:
        """The x for which the search returns a move, by its index among the root's children."""
        return joined(case.interval for case in self.cases if case.best_move == move)

    def best_when(self, move: int) -> list[Interval]:
        """The x for which a move is best, alone or in a tie."""
        return joined(piece.interval for piece in self._pieces if move in piece.best_moves)

    def as_dict(self) -> Json:
        """The reply of `POST /api/v1/trees/unknown`."""
        chooses = any(piece.best_moves for piece in self._pieces)
        moves = range(len(self._game.moves(0)) if chooses else 0)
        cut = sorted({node for case in self.cases for node in case.pruned})
        return {
            "node": self.node,
            "cases": [self._case_fields(case) for case in self.cases],
            "case": next((i for i, c in enumerate(self.cases) if self._x in c.interval), None),
            "moves": [self._move_fields(move) for move in moves],
            "cuts": [self._cut_fields(node) for node in cut],
            "title": self._game.tree.title,
            "read_as": self._game.tree.read_as,
            "options": self._options.as_json(),
            "warnings": self.warnings,
        }

    def _case_fields(self, case: Case) -> Json:
        value = _BOUND_WORDS.get(case.bound or "", "") + case.value.words
        clauses = [f"the value is {value}"]
        if case.best_move is not None:
            clauses.append(f"the search chooses {self._names.move(case.best_move)}")
        if any(piece.pruned for piece in self._pieces):
            clauses.append(f"{self._cuts_in_words(case.pruned)} cut")
        return {
            **case.interval.as_dict(),
            "condition": str(case.interval),
            "value_text": case.value_text,
            "value_words": value,
            "bound": case.bound,
            "best_move": case.best_move,
            "pruned": case.pruned,
            **number_fields("example", case.example),
            "text": f"For {case.interval}, {listed(clauses)}.",
        }

    def _cuts_in_words(self, pruned: Sequence[int]) -> str:
        if len(pruned) > _MOST_CUTS_NAMED:
            return f"{counted(len(pruned), 'branch', 'branches')} are"
        names = listed([self._names.node(node) for node in pruned] or ["nothing"])
        return f"{names} {'are' if len(pruned) > 1 else 'is'}"

    def _move_fields(self, move: int) -> Json:
        best, chosen, name = self.best_when(move), self.chosen_when(move), self._names.move(move)
        tied = joined(
            piece.interval
            for piece in self._pieces
            if move in piece.best_moves and len(piece.best_moves) > 1
        )
        text = f"{_capital(name)} is best for {in_words(best)}."
        if tied:
            text += f" It ties with another for {in_words(tied)}."
        if chosen != best:
            text += f" The search chooses it for {in_words(chosen)}."
        return {
            "move": move,
            "node": self._game.moves(0)[move],
            "name": name,
            "best": _dicts(best),
            "tied": _dicts(tied),
            "chosen": _dicts(chosen),
            "text": text,
        }

    def _cut_fields(self, node: int) -> Json:
        when, name = self.cut_when(node), self._names.node(node)
        text = f"{_capital(name)} is cut for {in_words(when)}."
        return {"node": node, "name": name, "when": _dicts(when), "text": text}


def _cases(pieces: list[Piece]) -> list[Case]:
    """A boundary that suits both its neighbours goes with the lower."""
    cases: list[Case] = []
    for piece in pieces:
        case = Case(piece.interval, piece.value, piece.bound, piece.best_move, piece.pruned)
        if cases and (value := _shared_value(cases[-1], case)):
            case = replace(case, interval=cases.pop().interval.through(case.interval), value=value)
        cases.append(case)
    return cases


def _shared_value(one: Case, other: Case) -> Formula | None:
    """The formula that serves both, if they are alike in all else."""
    if (one.bound, one.best_move, one.pruned) != (other.bound, other.best_move, other.pruned):
        return None
    point, rest = (one, other) if one.interval.is_point else (other, one)
    if point.interval.is_point:
        x = point.interval.low
        return rest.value if rest.value.at(x) == point.value.at(x) else None
    return one.value if one.value == other.value else None


def _warnings(sample: RecordedSearch, node: int) -> list[str]:
    """Those that hold for every x. One about ties or misses holds only for the sample's."""
    general = ("This search makes no use of", "Only the first payoff", "The odds below")
    warnings = [warning for warning in sample.warnings if warning.startswith(general)]
    if node not in sample.truth.values:
        warnings.append("x lies below the depth limit, so the search never sees it.")
    return warnings


def _dicts(intervals: list[Interval]) -> list[Json]:
    return [interval.as_dict() for interval in intervals]


def _capital(name: str) -> str:
    """A node's own name keeps its case."""
    return f"T{name[1:]}" if name.startswith("the ") else name
