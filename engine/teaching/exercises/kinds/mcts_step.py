"""One simulation of MCTS: select by UCB1, expand, play out, and back up."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, cast

from engine.errors import InputError, counted
from engine.search.game import Turn
from engine.search.uct import EXPLORATION, Uct, UctNode
from engine.teaching.exercises.blanks import Blank, ChoiceBlank, Entry, NumberBlank, exact, rounded
from engine.teaching.exercises.drawn_tree import drawn_tree
from engine.teaching.exercises.question import Question, Slip
from engine.teaching.exercises.registry import Variant
from engine.teaching.exercises.telling_apart import draw_until_slips_differ
from engine.teaching.exercises.trees.drawing import even_tree
from engine.teaching.exercises.trees.posing import PosedTree, own_tree
from engine.teaching.exercises.trees.wording import legend
from engine.trees.best_first.simulations import playout_seed
from engine.trees.options import Options
from engine.trees.tree import Tree
from engine.values import INFINITY, Value, spoken

_PLACES = 2
_MOST_COLUMNS = 12
# Scores that are nearer than this could change places in a student's rounding.
_CLEAR_LEAD = 0.03


class MctsStepKind:
    name = "mcts_step"
    title = "A step of MCTS"
    description = "Run one simulation: select by UCB1, expand, play out and back up."
    levels = ("Two plies", "Three plies")
    takes = "tree"

    def make(self, variant: Variant) -> Question:
        if posed := own_tree(variant, _choose, name_leaves=True):
            return _Step(posed).question()
        return draw_until_slips_differ(lambda: _draw(variant))


def _choose(tree: Tree, asked: Options) -> dict[str, Any]:
    """By default every move at the root has been tried, and some more than once."""
    for name in ("depth", "order"):
        if getattr(asked, name) != getattr(Options, name):
            raise InputError(
                f"A step of MCTS cannot take {name}; leave that option out.", pointer=f"/{name}"
            )
    simulations = asked.simulations or 2 * len(tree.nodes[0].children) + 2
    return {"algorithm": "mcts", "simulations": simulations}


def _draw(variant: Variant) -> Question | None:
    random = variant.random
    tree = even_tree((3, 2) if variant.level == 1 else (2, 2, 2), lambda: random.between(0, 5))
    options = {"simulations": random.between(6, 10), "seed": random.below(10**6), "exploration": 2}
    step = _Step(PosedTree(drawn_tree(tree), {"algorithm": "mcts", **options}, name_leaves=True))
    return step.question() if min(step.run().leads) >= _CLEAR_LEAD else None


@dataclass(frozen=True)
class _Rules:
    """The right ones by default."""

    explores: bool = True
    log: Callable[[float], float] = math.log
    averages: bool = True
    min_opposes: bool = True


@dataclass
class _Simulation:
    entries: dict[str, Entry] = field(default_factory=dict)
    working: list[str] = field(default_factory=list)
    leads: list[float] = field(default_factory=list)
    """By how much each choice was ahead."""


class _Step:
    def __init__(self, posed: PosedTree) -> None:
        self.posed, self.names, options = posed, posed.names, posed.options
        if not posed.chooses(0):
            raise InputError(
                "Chance moves at this root, so nothing is selected; start at a player's node.",
                pointer="/tree",
            )
        self.exploration = exact(
            EXPLORATION if options.exploration is None else options.exploration
        )
        self.simulations = cast(int, options.simulations)
        search = Uct(posed.game, float(self.exploration), playout_seed(options))
        self.tree: dict[int, UctNode] = {0: search.run(0, self.simulations)}
        """The nodes that the earlier simulations added."""
        for node in reversed(posed.nodes):
            self.tree |= self.tree[node].children if node in self.tree else {}

    def question(self) -> Question:
        posed, right = self.posed, self.run()
        prompt = [
            f"MCTS has run {counted(self.simulations, 'simulation')} on this tree. The table has "
            "the nodes added so far, their visits n, and the total t of their results for MAX. "
            f"{legend(posed, reads_all=False)}",
            f"Run one more. A child’s UCB1 is t/n + {spoken(self.exploration)} × √(ln N / n), "
            "where N is its parent’s visits; MIN uses −t/n. A child that is not in the table "
            "scores ∞ (write inf), and selection ends by adding it, or else at a leaf.",
            "Ties go to the leftmost child. So that nothing is random here, the playout and "
            "chance also take the leftmost child.",
        ]
        rows: list[list[Entry]] = [
            [self.names[n], each.visits, each.total] for n, each in sorted(self.tree.items())
        ]
        table: list[list[Entry]] = [["Node", "n", "t"], *rows]
        slips = [Slip(code, advice, self.run(rules).entries) for code, advice, rules in _MISTAKES]
        return Question(
            "\n\n".join(prompt),
            self._blanks(right.entries),
            [*zip(*table, strict=True)] if len(rows) <= _MOST_COLUMNS else table,
            tree=posed.solution,
            working=[*right.working, "The solved tree shows n and t before this simulation."],
            slips=slips,
            follow_through=lambda given: self.run(given=given).entries.items(),
        )

    def _blanks(self, key: Mapping[str, Any]) -> list[Blank]:
        names, moves = self.names, self.posed.children(0)
        below = [names[node] for node in sorted(self.posed.nodes)[1:]]
        return [
            *(
                NumberBlank(f"ucb_{c}", f"UCB1 of {names[c]}", key[f"ucb_{c}"], _PLACES)
                for c in moves
            ),
            ChoiceBlank(
                "selected",
                f"Child of {names[0]} selected",
                key["selected"],
                [names[c] for c in moves],
            ),
            ChoiceBlank("end", "Node at which selection ends", key["end"], below),
            NumberBlank("result", "Result of the playout", key["result"]),
            NumberBlank("visits", "New n of the selected child", key["visits"]),
            NumberBlank("total", "New t of the selected child", key["total"]),
        ]

    def run(
        self, rules: _Rules | None = None, given: Mapping[str, Any] | None = None
    ) -> _Simulation:
        """Each entry is worked out from those `given` before it, where there are any."""
        posed, names, made, given = self.posed, self.names, _Simulation(), given or {}
        rules = rules or _Rules()
        scores = self._scores(0, rules, made)
        made.entries |= {f"ucb_{child}": score for child, score in scores.items()}
        move = max(scores, key=lambda child: given.get(f"ucb_{child}", scores[child]))
        made.entries["selected"] = names[move]
        node = move = names.index(given["selected"]) if "selected" in given else move
        while node in self.tree and (children := posed.in_order(node)):
            scores = self._scores(node, rules, made) if posed.chooses(node) else {children[0]: 0.0}
            node = max(scores, key=scores.__getitem__)
        made.entries["end"] = names[node]
        node = end = names.index(given["end"]) if "end" in given else node
        while posed.children(node):
            node = posed.in_order(node)[0]
        made.entries["result"] = result = cast(Value, posed.solved.search.truth.values[node])
        before = self.tree.get(move, UctNode())
        made.entries["visits"] = before.visits + 1
        made.entries["total"] = total = before.total + given.get("result", result)
        made.working += [
            f"Selection goes to {names[move]}, and ends at {names[end]}. The result is "
            f"{spoken(result)}, from {names[node]}.",
            f"Each node on the way gains a visit and {spoken(result)}, so {names[move]} has "
            f"n = {before.visits + 1} and t = {spoken(total)}.",
        ]
        return made

    def _scores(self, node: int, rules: _Rules, made: _Simulation) -> dict[int, float]:
        visits = self.tree[node].visits
        sign = -1 if rules.min_opposes and self.posed.game.turn(node) is Turn.MIN else 1
        scores, sums = {}, []
        for child in self.posed.in_order(node):
            if (seen := self.tree.get(child)) is None:
                scores[child] = INFINITY
                sums.append(f"{self.names[child]} is untried, so ∞")
                continue
            mean = sign * seen.total / (seen.visits if rules.averages else 1)
            bonus = float(self.exploration) * math.sqrt(rules.log(visits) / seen.visits)
            scores[child] = float(mean) + bonus * rules.explores
            sums.append(
                f"{self.names[child]} has {spoken(sign * seen.total)} / {seen.visits} + "
                f"{spoken(self.exploration)} × √(ln {visits} / {seen.visits}) ≈ "
                f"{spoken(rounded(Fraction(scores[child]), _PLACES))}"
            )
        made.working.append(f"At {self.names[node]}: {'; '.join(sums)}.")
        best, *others = sorted(scores.values(), reverse=True)
        made.leads.append(best - others[0] if others and best < INFINITY else INFINITY)
        return scores


_MISTAKES = [
    (
        "never_explores",
        "This is what comes of going by the mean alone. Add the bonus for exploring, which is "
        "largest for the least visited child.",
        _Rules(explores=False),
    ),
    (
        "log_base_ten",
        "This takes the logarithm to base 10; ln is to base e.",
        _Rules(log=math.log10),
    ),
    (
        "total_for_mean",
        "This is what comes of using the total t. Divide it by n, for the mean.",
        _Rules(averages=False),
    ),
    (
        "min_helps_max",
        "This is what comes of using t/n at MIN too. Totals are for MAX, so MIN uses −t/n.",
        _Rules(min_opposes=False),
    ),
]

EXERCISE = MctsStepKind()
