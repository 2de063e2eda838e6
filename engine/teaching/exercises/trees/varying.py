"""Other numbers for a lecturer's tree, with its shape and as many cutoffs.

Numbers in the same order as the old ones cut the very same branches. From there, numbers change
places wherever that leaves the counts as they were, so that neighbours cannot copy the cuts.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction

from engine.errors import InputError, quote
from engine.limits import Limits
from engine.seeded_random import SeededRandom
from engine.teaching.grading.mistaken_search import HandSearch
from engine.teaching.grading.solved_tree import SolvedTree
from engine.trees.options import Options
from engine.trees.tree import Node, Tree
from engine.trees.tree_game import TreeGame
from engine.values import Score, Unknown, Value

Exact = int | Fraction
_NEW_NUMBERS_TRIED = 8
_SHUFFLES_TRIED = 10
_SWAPS_TRIED = 40
_SPARE_NUMBERS = 10


def vary(solved: SolvedTree, random: SeededRandom, limits: Limits) -> Tree:
    count = _counter(solved, limits)
    wanted = count(solved.tree)
    tree = renumber(solved.tree, random, lambda each: count(each) == wanted)
    _mix(tree, solved, random, lambda each: count(each) == wanted)
    return tree


def renumber(tree: Tree, random: SeededRandom, is_kept: Callable[[Tree], bool]) -> Tree:
    """With other numbers in the same order. ∞, −∞ and an unknown leaf stay."""
    old = sorted({number for node in tree.nodes for number in _plain_numbers(node)})
    if not old:
        raise InputError(
            "This tree cannot be varied: every leaf is ∞ or −∞, so it has no number to change.",
            pointer="/vary",
        )
    for new in _other_numbers(old, random):
        instead = dict(zip(old, new, strict=True))
        varied = replace(tree, nodes=[_renumbered(node, instead) for node in tree.nodes])
        if new != old and is_kept(varied):
            return varied
    raise InputError(
        "This tree cannot be varied: no other numbers were found that give as many cutoffs.",
        pointer="/vary",
    )


def refuse_fixed_numbers(options: Options) -> None:
    for name in ("window", "bounds"):
        if getattr(options, name):
            raise InputError(
                f"This tree cannot be varied: {quote(name)} was chosen for its numbers, and would "
                "not suit others. Leave one of the two out.",
                pointer="/vary",
            )


def _counter(solved: SolvedTree, limits: Limits) -> Callable[[Tree], tuple[int, int]]:
    """Counts a tree's cutoffs, and the branches that they cut."""
    options = solved.options
    # The search by hand is several times as fast, but its order must not depend on the numbers.
    by_hand = solved.can_be_worked_by_hand and not (
        options.window or options.bounds or options.deepening
    )
    by_hand &= options.order in ("given", "reversed")
    traits = options.traits
    can_cut = traits.finds_true_value and not traits.uses_payoffs
    can_cut &= not by_hand or traits.keeps_window

    def count(tree: Tree) -> tuple[int, int]:
        if not can_cut:
            return 0, 0
        if by_hand:
            working = HandSearch(TreeGame(tree, options.root), options, solved.order).run()
        else:
            working = SolvedTree(tree, options.as_json(), limits).key
        cutting = {tree.nodes[node].parent for node in working.pruned}
        return len(cutting), len(working.pruned)

    return count


def _plain_numbers(node: Node) -> Iterator[Exact]:
    for score in (node.value, node.payoffs, node.estimate):
        for number in score if isinstance(score, tuple) else (score,):
            if number is not None and not isinstance(number, float | Unknown):
                yield number


def _other_numbers(old: list[Exact], random: SeededRandom) -> Iterator[list[Exact]]:
    """Ascending, and like the old ones: of about their size, in tens or tenths if they are."""
    denominator = math.lcm(*(number.denominator for number in old))
    common = math.gcd(*(int(number * denominator) for number in old)) if len(old) > 2 else 1
    step = common if denominator == 1 else Fraction(common, denominator)
    steps = max((old[-1] - old[0]) // step + 1, len(old) + _SPARE_NUMBERS)
    for _ in range(_NEW_NUMBERS_TRIED):
        drawn: set[int] = set()
        while len(drawn) < len(old):
            drawn.add(random.below(steps))
        yield [old[0] + step * place for place in sorted(drawn)]
    # An average depends on more than the order of the numbers, but a shift moves every value alike.
    shift = step * random.between(1, 2 * _SPARE_NUMBERS)
    yield [number + shift for number in old]


def _renumbered(node: Node, instead: dict[Exact, Exact]) -> Node:
    def number(old: Value) -> Value:
        if isinstance(old, float | Unknown):
            return old
        new = instead[old]
        return new.numerator if new.denominator == 1 else new

    def score(old: Score) -> Score:
        return tuple(map(number, old)) if isinstance(old, tuple) else number(old)

    made = node.copy()
    made.value = None if node.value is None else number(node.value)
    made.payoffs = node.payoffs and tuple(map(number, node.payoffs))
    made.estimate = None if node.estimate is None else score(node.estimate)
    return made


def _mix(
    tree: Tree, solved: SolvedTree, random: SeededRandom, is_kept: Callable[[Tree], bool]
) -> None:
    """Moves numbers between the leaves in place. An infinite one stays, as a win or a loss."""
    reached = solved.search.truth.values
    places = [
        (node, "estimate" if node.children else "payoffs" if node.payoffs else "value")
        for index, node in enumerate(tree.nodes)
        if index in reached and not any(child in reached for child in node.children)
    ]
    places = [(node, field) for node, field in places if _can_move(tree, getattr(node, field))]

    def put(scores: list[Score]) -> None:
        for (node, field), score in zip(places, scores, strict=True):
            setattr(node, field, score)

    kept = [getattr(node, field) for node, field in places]
    for _ in range(_SHUFFLES_TRIED):
        put(random.shuffled(kept))
        if is_kept(tree):
            return
    for _ in range(_SWAPS_TRIED if places else 0):
        swapped, one, other = kept[:], random.below(len(kept)), random.below(len(kept))
        swapped[one], swapped[other] = kept[other], kept[one]
        put(swapped)
        if is_kept(tree):
            kept = swapped
    put(kept)


def _can_move(tree: Tree, score: Score) -> bool:
    numbers = score if isinstance(score, tuple) else (score,)
    is_like_a_leaf = isinstance(score, tuple) == bool(tree.payoff_count)
    return is_like_a_leaf and not any(isinstance(number, float) for number in numbers)
