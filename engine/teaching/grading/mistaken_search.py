"""A worked answer, and a search by hand that can have a student's mistake built in.

The right answer always comes from the engine. This search exists to be wrong in known ways, and a
test holds it to the engine when no mistake is switched on.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from engine.search.game import Turn
from engine.teaching.grading.mistakes import Mistake
from engine.trees.options import Options
from engine.trees.recorded import ChildOrder
from engine.trees.tree_game import TreeGame
from engine.values import INFINITY, Score, Value

Field = Literal["value", "alpha", "beta"]
FIELDS: tuple[Field, ...] = ("value", "alpha", "beta")


@dataclass
class Working:
    value: Score | None = None
    best_move: int | None = None
    pruned: set[int] = field(default_factory=set)
    numbers: dict[tuple[int, Field], Score | None] = field(default_factory=dict)
    """On leaving each node that was visited."""


@dataclass(frozen=True)
class Missteps:
    """Each switches on one way of making a mistake."""

    hands_up_own_bound: bool = False
    writes_own_bound: bool = False
    window_leaks_up: bool = False
    wrong_bound_at: tuple[Turn, ...] = ()
    not_carried_at: tuple[Turn, ...] = ()
    drops_inherited_bound: bool = False
    ignores_deep_bounds: bool = False
    skips_proving_leaf: bool = False
    marks_proving_leaf: bool = False
    best_starts_at_zero_for: tuple[Turn, ...] = ()
    root_window: tuple[Value, Value] = (-INFINITY, INFINITY)
    swaps_players: bool = False
    min_helps: bool = False
    min_averages: bool = False
    last_equal_wins: bool = False
    writes_entry_window: bool = False


# Looking a member up on its enum costs as much as a call, at every node of dozens of searches.
MAX, MIN, CHANCE = Turn.MAX, Turn.MIN, Turn.CHANCE
_MAX, _BOTH = (MAX,), (MAX, MIN)
VARIANTS: dict[Mistake, list[Missteps]] = {
    "bound_passed_up": [
        Missteps(window_leaks_up=True),
        Missteps(hands_up_own_bound=True, writes_own_bound=True),
        Missteps(hands_up_own_bound=True),
    ],
    "wrong_bound_updated": [Missteps(wrong_bound_at=_MAX), Missteps(wrong_bound_at=_BOTH)],
    "bound_not_carried": [Missteps(not_carried_at=_MAX), Missteps(not_carried_at=_BOTH)],
    "deep_cutoff_missed": [
        Missteps(drops_inherited_bound=True),
        Missteps(ignores_deep_bounds=True),
    ],
    "cut_too_early": [Missteps(skips_proving_leaf=True), Missteps(marks_proving_leaf=True)],
    "started_at_zero": [
        Missteps(best_starts_at_zero_for=_MAX, root_window=(0, INFINITY)),
        Missteps(best_starts_at_zero_for=_MAX),
        Missteps(best_starts_at_zero_for=_BOTH),
        Missteps(root_window=(0, INFINITY)),
        Missteps(root_window=(0, 0)),
    ],
    "players_swapped": [Missteps(swaps_players=True)],
    "biggest_leaf": [Missteps(min_helps=True)],
    "averaged_at_min": [Missteps(min_averages=True)],
    "bound_taken_for_exact": [Missteps(last_equal_wins=True)],
}
NO_MISSTEPS = Missteps()


@dataclass(slots=True)
class Returned:
    value: Value
    alpha: Value
    beta: Value
    unclamped: Value


class HandSearch:
    """Alpha-beta, minimax or expectimax, as it is worked on paper."""

    def __init__(
        self, game: TreeGame, options: Options, order: ChildOrder, missteps: Missteps = NO_MISSTEPS
    ) -> None:
        self.game, self.options, self.order, self.missteps = game, options, order, missteps
        self.keeps_window, self.random_player = options.traits.keeps_window, options.random_player
        self.working = Working()

    def run(self) -> Working:
        self.search(0, *self.missteps.root_window, ply=0, deep=False)
        self.working.value = self.working.numbers[0, "value"]
        return self.working

    def leaf_value(self, node: int, ply: int) -> Value | None:
        value, depth = self.game.outcome(node), self.options.depth
        at_limit = value is None and depth is not None and ply >= depth
        return self.game.estimate(node) if at_limit else value

    def skips(self, child: int, closed: bool) -> bool:
        """Whether a child goes unread. `closed`: the window had closed before it."""
        return closed

    def left(self, node: int) -> None:
        """An inner node's numbers are written. Unlike a leaf's, they are never taken back."""

    def search(self, node: int, alpha: Value, beta: Value, ply: int, deep: bool) -> Returned:
        """`deep`: the bound that could cut here was set further up than the parent."""
        if (value := self.leaf_value(node, ply)) is not None:
            self._write(node, value, alpha, beta)
            return Returned(value, alpha, beta, value)
        turn, missteps = self.game.turn(node), self.missteps
        if turn is CHANCE or turn is self.random_player or (turn is MIN and missteps.min_averages):
            own_bound = self._average(node, ply + (turn is not CHANCE))
            found = Returned(own_bound, alpha, beta, own_bound)
        else:
            maximising = (turn is MAX) != missteps.swaps_players or missteps.min_helps
            found = self._choose(node, maximising, alpha, beta, ply, deep)
            own_bound = found.alpha if maximising else found.beta
        value = found.value
        if not self.keeps_window:
            own_bound = value
        elif not self.options.fail_soft:
            value = min(max(value, alpha), beta)
        written = (alpha, beta) if missteps.writes_entry_window else (found.alpha, found.beta)
        self._write(node, own_bound if missteps.writes_own_bound else value, *written)
        self.left(node)
        found.value = own_bound if missteps.hands_up_own_bound else value
        return found

    def _average(self, node: int, ply: int) -> Value:
        odds = self.game.odds(node)
        values = {
            c: self.search(c, -INFINITY, INFINITY, ply, False).value for c in self.order(node)
        }
        return sum((odds[c] * value for c, value in values.items() if odds[c]), Fraction(0))

    def _choose(
        self, node: int, maximising: bool, alpha: Value, beta: Value, ply: int, deep: bool
    ) -> Returned:
        missteps, role = self.missteps, MAX if maximising else MIN
        better = max if maximising else min
        is_carried = role not in missteps.not_carried_at
        moves_wrong_bound = role in missteps.wrong_bound_at
        entry = (alpha, beta)
        best: Value | None = 0 if role in missteps.best_starts_at_zero_for else None
        found: Value = -INFINITY if maximising else INFINITY
        children, closed = self.order(node), False
        for index, child in enumerate(children):
            if closed:
                self.working.pruned.add(child)
            if self.skips(child, closed):
                continue
            window = (alpha, beta) if is_carried else entry
            if missteps.drops_inherited_bound:
                window = (window[0], INFINITY) if maximising else (-INFINITY, window[1])
            is_inherited = best != (alpha if maximising else beta)
            below = self.search(child, window[0], window[1], ply + 1, is_inherited)
            found = better(found, below.unclamped)
            before = (best, alpha, beta)
            improved = best is None or better(below.value, best) != best
            if node == 0 and (
                improved or index == 0 or (missteps.last_equal_wins and below.value == best)
            ):
                self.working.best_move = self.game.moves(0).index(child)
            if improved or best is None:
                best = below.value
            if missteps.window_leaks_up:
                alpha, beta = max(alpha, below.alpha), min(beta, below.beta)
            if moves_wrong_bound:
                alpha, beta = (alpha, best) if maximising else (best, beta)
            elif maximising:
                alpha = best if best > alpha else alpha
            else:
                beta = best if best < beta else beta
            closed = closed or (
                alpha >= beta
                and self._closed(maximising, alpha, beta, found)
                and not (deep and missteps.ignores_deep_bounds)
            )
            if not closed:
                continue
            if not self.options.update_before_test:
                alpha, beta = before[1:]
            early = missteps.skips_proving_leaf or missteps.marks_proving_leaf
            if early and child != children[-1] and not self.game.moves(child):
                self.working.pruned.add(child)
                for name in FIELDS:
                    del self.working.numbers[child, name]
                if missteps.skips_proving_leaf:
                    best, alpha, beta = before
        # With nothing read, a student passes up the bound that made them cut.
        best = (beta if maximising else alpha) if best is None else best
        return Returned(best, alpha, beta, found)

    def _closed(self, maximising: bool, alpha: Value, beta: Value, found: Value) -> bool:
        if not self.keeps_window:
            return False
        if self.options.prune_on_equal or alpha != beta:
            return alpha >= beta
        # Clamping must not hide a strict cut.
        return not self.options.fail_soft and (found > beta if maximising else found < alpha)

    def _write(self, node: int, value: Value, alpha: Value, beta: Value) -> None:
        numbers, windowed = self.working.numbers, self.keeps_window
        numbers[node, "value"] = value
        numbers[node, "alpha"] = alpha if windowed else None
        numbers[node, "beta"] = beta if windowed else None
