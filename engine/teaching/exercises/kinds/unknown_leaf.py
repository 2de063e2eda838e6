"""A leaf is x: for which x is a branch cut, or a move best?"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from engine.errors import InputError
from engine.limits import DEFAULT_LIMITS, Limits
from engine.seeded_random import SeededRandom
from engine.teaching.exercises.blanks import Entry
from engine.teaching.exercises.drawn_tree import drawn_tree
from engine.teaching.exercises.own import OwnTree
from engine.teaching.exercises.question import Question, Slip
from engine.teaching.exercises.range_blank import RangeBlank, range_in, written_range
from engine.teaching.exercises.registry import Variant
from engine.teaching.exercises.telling_apart import MAX_DRAWS
from engine.teaching.exercises.trees.drawing import different_numbers, even_tree
from engine.teaching.exercises.trees.posing import PosedTree, with_names
from engine.teaching.exercises.trees.varying import refuse_fixed_numbers, renumber
from engine.teaching.exercises.trees.wording import convention, task
from engine.trees.options import Options
from engine.trees.solve import solve_tree
from engine.trees.tree import Tree
from engine.trees.unknown.cases import UnknownSolution, solve_unknown
from engine.trees.unknown.intervals import Interval
from engine.trees.unknown.leaf import make_unknown, with_x
from engine.values import INFINITY, Value

Ranges = dict[str, list[Interval]]
"""By the blank's name."""
Solved = tuple[Tree, UnknownSolution]
_LOWEST, _HIGHEST = 1, 15
_MOST_CUTS_ASKED = 6
_ASKED = (
    "A node is cut off if the search never reaches it, and a move that ties for best is best. "
    "Write a range with no spaces, as x<=3, x>3, x=3 or 2<x<=5, and join two with “or”."
)


class UnknownLeafKind:
    name = "unknown_leaf"
    title = "An unknown leaf"
    description = "Say for which x a branch is cut, or a move is best."
    levels = ("Two plies", "Three plies")
    uses_conventions = True
    takes = "tree"

    def make(self, variant: Variant) -> Question:
        if not isinstance(own := variant.own, OwnTree):
            return _ask(*_draw(variant), variant.conventions, DEFAULT_LIMITS)
        tree, solution = own.kept("cases", lambda: _solved(own.read(x=0), own.options, own.limits))
        if own.vary:
            tree, solution = _varied(own, tree, solution, variant.random)
        return _ask(tree, solution, own.options, own.limits)


def _solved(tree: Tree, options: Mapping[str, Any], limits: Limits) -> Solved:
    named = with_names(tree, name_leaves=True)
    return named, solve_unknown(named, options, limits=limits)


def _draw(variant: Variant) -> Solved:
    """Both a cut and a move depend on x."""
    random = variant.random
    for _ in range(MAX_DRAWS):
        widths = (3, 3) if variant.level == 1 else (2, 2, 2)
        tree = drawn_tree(even_tree(widths, different_numbers(random, _LOWEST, _HIGHEST)))
        leaves = [index for index, node in enumerate(tree.nodes) if not node.children]
        tree = make_unknown(tree, random.choice(leaves))
        # No two leaves tie, so a move that is best at both ends is best alone, for every x.
        if len({solve_tree(with_x(tree, x)).best_move for x in (_LOWEST - 1, _HIGHEST + 1)}) == 1:
            continue
        solved = _solved(tree, variant.conventions, DEFAULT_LIMITS)
        if {name.partition("_")[0] for name in _ranges(*solved)} == {"cut", "best"}:
            return solved
    raise ValueError("No draw made a cut and a move depend on x.")


def _varied(own: OwnTree, tree: Tree, solution: UnknownSolution, random: SeededRandom) -> Solved:
    def outline(solved: UnknownSolution) -> list[tuple[int | None, list[int]]]:
        return [(case.best_move, case.pruned) for case in solved.cases]

    def is_alike(other: Tree) -> bool:
        tried.append(solve_unknown(other, own.options, limits=own.limits))
        return outline(tried[-1]) == outline(solution)

    tried: list[UnknownSolution] = []
    refuse_fixed_numbers(Options.settled(tree.options, own.options)[0])
    return renumber(tree, random, is_alike), tried[-1]


def _ranges(tree: Tree, solution: UnknownSolution) -> Ranges:
    """Only what depends on x."""
    always = [solution.cases[0].interval.through(solution.cases[-1].interval)]
    cut = sorted({node for case in solution.cases for node in case.pruned})
    cuts = [(f"cut_{node}", solution.cut_when(node)) for node in cut]
    moves = [(f"best_{c}", solution.best_when(i)) for i, c in enumerate(tree.nodes[0].children)]
    cuts, moves = ([each for each in part if each[1] not in ([], always)] for part in (cuts, moves))
    return dict([*cuts[:_MOST_CUTS_ASKED], *moves])


def _ask(
    tree: Tree, solution: UnknownSolution, options: Mapping[str, Any], limits: Limits
) -> Question:
    ranges = _ranges(tree, solution)
    if not ranges:
        raise InputError(
            "No cut and no best move depends on x here, so there is nothing to ask; "
            "make another leaf x.",
            pointer="/tree",
        )
    example = solution.cases[0].example
    posed = PosedTree(with_x(tree, example), options, limits=limits)
    blanks = []
    for name, when in ranges.items():
        what, _, node = name.partition("_")
        label = "Range in which " + ("{} is cut off" if what == "cut" else "the move to {} is best")
        blanks.append(RangeBlank(name, label.format(posed.names[int(node)]), written_range(when)))
    rules = [convention(posed.options)] if posed.options.conventions else []
    if posed.options.deepening:
        rules.append("Only the last pass counts here.")
    if posed.options.algorithm == "sss":
        rules.append("A node is reached when it is taken from OPEN.")
    bounds = posed.options.bounds
    asked = f"The leaf x can be any number{' within the bounds' if bounds else ''}. {_ASKED}"
    return Question(
        "\n\n".join([task(posed), *rules, asked]),
        blanks,
        tree=posed.solution,
        working=[
            *(case["text"] for case in solution.as_dict()["cases"]),
            f"The solved tree is drawn for {Interval.point(example)}.",
        ],
        slips=_slips(ranges),
        follow_through=lambda given: _follow_through(ranges, given),
    )


def _slips(ranges: Ranges) -> Iterator[Slip]:
    def changed(change: Callable[[Interval], Interval], *parts: str) -> dict[str, Entry | None]:
        chosen = {name: when for name, when in ranges.items() if name.startswith(parts)}
        return {
            n: written_range([change(i) for i in when if not i.is_point])
            for n, when in chosen.items()
        }

    for parts in (("cut",), ("best",), ("cut", "best")):
        yield Slip(
            "tie_misjudged",
            "This is what comes of misjudging a tie. Try x at the very end of each range: the "
            "convention says whether equal values cut, and a move that ties for best is best.",
            changed(_other_ties, *parts),
        )
        yield Slip(
            "inequality_reversed",
            "This is what comes of turning the inequality round. Try one very low x, and one "
            "very high.",
            changed(_mirrored, *parts),
        )


def _other_ties(each: Interval) -> Interval:
    return replace(
        each,
        low_closed=each.low != -INFINITY and not each.low_closed,
        high_closed=each.high != INFINITY and not each.high_closed,
    )


def _mirrored(each: Interval) -> Interval:
    if each.low == -INFINITY:
        return Interval(low=each.high, low_closed=each.high_closed)
    return Interval(high=each.low, high_closed=each.low_closed) if each.high == INFINITY else each


def _follow_through(ranges: Ranges, given: Mapping[str, Entry]) -> Iterator[tuple[str, Entry]]:
    """A boundary that was put at the wrong number is charged only where it first stands."""
    theirs: dict[Value, Value] = {}
    for name, right in ranges.items():
        moved = [
            replace(each, low=theirs.get(each.low, each.low), high=theirs.get(each.high, each.high))
            for each in right
        ]
        if all(each.low <= each.high for each in moved):
            yield name, written_range(moved)
        written = range_in(given[name]) if name in given else []
        for ours, their in zip(right, written, strict=False):
            for end, their_end in ((ours.low, their.low), (ours.high, their.high)):
                if all(isinstance(number, int | Fraction) for number in (end, their_end)):
                    theirs.setdefault(end, their_end)


EXERCISE = UnknownLeafKind()
