"""How far one leaf can move before the root's move changes.

Only the path from the leaf to the root is affected. On it, the leaf's number x reaches each node
as slope·x + offset or not at all, so each choice can flip at one value of x. The root's move is
constant between those values: trying each of them, and a point between each two, finds the range.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import Any

from engine.errors import InputError
from engine.limits import Limits
from engine.search.algorithms import require_true_value
from engine.search.game import Turn
from engine.trace.report import Json, number_fields
from engine.trees.options import Options
from engine.trees.solve import find_true_values
from engine.trees.tree import Tree
from engine.trees.tree_game import TreeGame
from engine.values import INFINITY, Payoffs, Score, Value, spoken


@dataclass(frozen=True)
class _Average:
    """A node on the path that averages: the odds of the path's child, and the others' sum."""

    p: Fraction
    rest: Payoffs

    def apply(self, below: Payoffs) -> Payoffs:
        return tuple(r + self.p * v if self.p else r for r, v in zip(self.rest, below, strict=True))


@dataclass(frozen=True)
class _Choice:
    """A node on the path where a player chooses between the path's child and its best rival."""

    component: int
    sign: int
    child: int
    rival: int | None
    rival_payoffs: Payoffs
    wins_ties: bool

    def takes(self, below: Payoffs) -> bool:
        if self.rival is None:
            return True
        mine, theirs = (self.sign * side[self.component] for side in (below, self.rival_payoffs))
        return mine >= theirs if self.wins_ties else mine > theirs

    def apply(self, below: Payoffs) -> Payoffs:
        return below if self.takes(below) else self.rival_payoffs


def leaf_range(tree: Tree, options: Mapping[str, Any], leaf: int, limits: Limits) -> Json:
    chosen = Options.settled(tree.options, options)[0]
    require_true_value(chosen.traits, "a leaf's range")
    chosen.require_plain("A leaf's range", allow=("window", "bounds"))
    if chosen.traits.uses_payoffs and not tree.payoff_count:
        chosen = replace(chosen, algorithm="minimax")
    game = TreeGame(tree, chosen.root)
    values = find_true_values(game, chosen, limits).values
    if leaf >= len(tree.nodes) or any(child in values for child in game.moves(leaf)):
        raise InputError(f"Node {leaf} is not a leaf; give the id of one.", pointer="/node")
    reply: Json = {"node": leaf, "best_move": None, "ranges": []}
    if leaf not in values:
        return reply | {"text": "This lies below the depth limit, so the search never sees it."}
    path = _path(game, chosen, values, leaf)
    if not path or isinstance(root := path[-1], _Average):
        return reply | {"text": "No player chooses at the root, so there is no move to change."}
    probe = _Probe(game, path[:-1], root, _as_payoffs(values[leaf]))
    several = chosen.traits.uses_payoffs
    ranges = [probe.range_of(c, several) for c in range(len(probe.payoffs))]
    text = " ".join(found["text"] for found in ranges)
    return reply | {"best_move": probe.move(0, probe.payoffs[0]), "ranges": ranges, "text": text}


def _as_payoffs(score: Score) -> Payoffs:
    return score if isinstance(score, tuple) else (score,)


def _path(
    game: TreeGame, options: Options, values: Mapping[int, Score], leaf: int
) -> list[_Average | _Choice]:
    """From the leaf's parent up to the root."""
    path: list[_Average | _Choice] = []
    child = leaf
    while (node := game.nodes[child].parent) is not None:
        others = {c: _as_payoffs(values[c]) for c in game.moves(node) if c != child}
        if game.turn(node) in (Turn.CHANCE, options.random_player):
            odds = game.odds(node)
            total: Payoffs = (0,) * len(_as_payoffs(values[leaf]))
            for other, payoffs in others.items():
                total = _Average(odds[other], total).apply(payoffs)
            path.append(_Average(odds[child], total))
        else:
            path.append(_choice(game, options, node, child, others))
        child = node
    return path


def _choice(
    game: TreeGame, options: Options, node: int, child: int, others: dict[int, Payoffs]
) -> _Choice:
    by_own_payoff = options.traits.uses_payoffs
    component = game.player(node) if by_own_payoff else 0
    sign = 1 if by_own_payoff or game.turn(node) is Turn.MAX else -1
    forwards = options.order != "reversed"
    searched = sorted(others, reverse=not forwards)
    rival = max(searched, key=lambda other: sign * others[other][component], default=None)
    if rival is None:
        return _Choice(component, sign, child, None, (), wins_ties=True)
    return _Choice(component, sign, child, rival, others[rival], (child < rival) == forwards)


@dataclass(frozen=True)
class _Probe:
    game: TreeGame
    below_root: list[_Average | _Choice]
    root: _Choice
    payoffs: Payoffs

    def move(self, component: int, x: Value) -> int | None:
        """The root's move with the leaf at x; None where ∞ would be averaged with −∞."""
        payoffs = (*self.payoffs[:component], x, *self.payoffs[component + 1 :])
        for node in self.below_root:
            payoffs = node.apply(payoffs)
            if any(isinstance(value, float) and math.isnan(value) for value in payoffs):
                return None
        chosen = self.root.child if self.root.takes(payoffs) else self.root.rival
        return self.game.moves(0).index(chosen)

    def _turning_points(self, component: int) -> set[Value]:
        points: set[Value] = set()
        slope, offset = Fraction(1), Fraction(0)
        for node in (*self.below_root, self.root):
            if isinstance(node, _Average):
                rest = node.rest[component]
                if not node.p or isinstance(rest, float):
                    break
                slope, offset = node.p * slope, node.p * offset + rest
            elif node.rival is not None and node.component == component:
                rival = node.rival_payoffs[component]
                if not isinstance(rival, float):
                    points.add((rival - offset) / slope)
        return points

    def range_of(self, component: int, several: bool) -> Json:
        now = self.payoffs[component]
        points = sorted({-INFINITY, INFINITY, now, *self._turning_points(component)})
        move = self.move(component, now)
        at = points.index(now)
        low, high = (self._end(component, move, way) for way in (points[at::-1], points[at:]))
        subject = "this leaf"
        if several:
            subject = f"the payoff of {self.game.player_name(component)} here"
        return {
            "player": component if several else None,
            **number_fields("value", now),
            "low": low.fields(),
            "high": high.fields(),
            "text": self._sentence(subject, move, low, high),
        }

    def _end(self, component: int, move: int | None, outwards: list[Value]) -> "_End":
        for point, further in pairwise(outwards):
            if (beyond := self.move(component, _between(point, further))) != move:
                return _End(point, True, beyond)
            if (there := self.move(component, further)) != move:
                return _End(further, False, there)
        return _End(outwards[-1], True, None)

    def _sentence(self, subject: str, move: int | None, low: "_End", high: "_End") -> str:
        holds, changes = [], []
        for end, closed, opened, past, reached in (
            (low, "at least", "above", "below {}", "at {} or below"),
            (high, "at most", "below", "above {}", "at {} or above"),
        ):
            if end.move_beyond is not None:
                number = spoken(end.value)
                holds.append(f"{closed if end.included else opened} {number}")
                when = "at {}" if isinstance(end.value, float) and not end.included else reached
                when = (past if end.included else when).format(number)
                changes.append(f"{when}, it becomes {self._called(end.move_beyond)}")
        stays = f"The root’s move stays {self._called(move or 0)}"
        if not holds:
            return f"{stays} whatever {subject} is."
        return f"{stays} while {subject} is {' and '.join(holds)}; {'; '.join(changes)}."

    def _called(self, move: int) -> str:
        child = self.game.moves(0)[move]
        if written := self.game.nodes[child].move:
            return f"“{written}”"
        return f"the one to {self.game.labels[child] or f'child {move + 1}'}"


@dataclass(frozen=True)
class _End:
    value: Value
    included: bool
    move_beyond: int | None

    def fields(self) -> Json:
        fields = number_fields("value", self.value)
        return fields | {"included": self.included, "move_beyond": self.move_beyond}


def _between(one: Value, other: Value) -> Value:
    low, high = sorted((one, other))
    if low == -INFINITY:
        return 0 if high == INFINITY else high - 1
    return low + 1 if high == INFINITY else Fraction(low + high) / 2
