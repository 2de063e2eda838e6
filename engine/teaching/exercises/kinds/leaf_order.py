"""The order in which a search reads the leaves."""

from collections.abc import Iterable, Iterator
from typing import Any

from engine.errors import InputError
from engine.teaching.exercises.lists import NamesBlank
from engine.teaching.exercises.question import Question, Slip
from engine.teaching.exercises.registry import Variant
from engine.teaching.exercises.trees.posing import PosedTree, drawn_for_pruning, own_tree
from engine.teaching.exercises.trees.wording import convention, task
from engine.teaching.grading.mistaken_search import Working
from engine.teaching.grading.mistakes import NEVER_CUTS
from engine.trees.options import Options
from engine.trees.tree import Tree

_LEVELS: dict[str, dict[str, Any]] = {
    "Alpha-beta": {},
    "From right to left": {"order": "reversed"},
    "Best first": {"order": "best"},
}
_DRAWN_AS = 3


class LeafOrderKind:
    name = "leaf_order"
    title = "Order of leaves"
    description = "List the leaves in the order in which the search reads them."
    levels = tuple(_LEVELS)
    uses_conventions = True
    takes = "tree"

    def make(self, variant: Variant) -> Question:
        posed = own_tree(variant, _choose, name_leaves=True, any_options=True)
        if posed is None:
            tree, options = drawn_for_pruning(variant, f"{self.name} {variant.level}", _DRAWN_AS)
            options |= _LEVELS[self.levels[variant.level - 1]]
            posed = PosedTree(tree, options, name_leaves=True)
        return ask(posed)


def _choose(tree: Tree, asked: Options) -> dict[str, Any]:
    if "simulations" in asked.traits.options:
        raise InputError(
            f"{asked.traits.title} reaches leaves at random, so nobody could list them; "
            "ask for the kind “mcts_step”.",
            pointer="/algorithm",
        )
    return {}


def ask(posed: PosedTree) -> Question:
    rules = [convention(posed.options)] if posed.options.conventions else []
    asked = "List the leaves in the order in which they are read, with a space between each two."
    key = _written(posed, posed.solution.leaf_order)
    if not key:
        raise InputError(
            "The bounds lie outside the window, so no leaf is read; widen the window.",
            pointer="/window",
        )
    if not posed.options.traits.uses_standard_loop or posed.options.deepening:
        asked += " One that is read again stands again."
    if posed.options.deepening:
        asked += " A node whose estimate is read counts as a leaf."
    names = [posed.names[node] for node in posed.nodes]
    return Question(
        "\n\n".join([task(posed), *rules, asked]),
        [NamesBlank("order", "Leaves read, in order", key, names, gives_partial_credit=True)],
        tree=posed.solution,
        working=posed.told("leaf", "cutoff") or [f"The leaves are read in the order {key}."],
        slips=_slips(posed),
    )


def _written(posed: PosedTree, leaves: Iterable[int]) -> str:
    return " ".join(posed.names[leaf] for leaf in leaves)


def _slips(posed: PosedTree) -> Iterator[Slip]:
    def slip(code: str, advice: str, working: Working) -> Slip:
        read = (n for n, field in working.numbers if field == "value" and n in posed.leaves)
        return Slip(code, advice, {"order": _written(posed, read)})

    options = posed.options
    if options.window or options.bounds or options.deepening:
        return  # The search by hand knows none of these.
    if options.conventions:
        yield Slip("never_cuts", NEVER_CUTS, {"order": _written(posed, posed.leaves)})
    for mistake in posed.solved.mistaken_workings(windows=False):
        yield slip(*mistake)


EXERCISE = LeafOrderKind()
