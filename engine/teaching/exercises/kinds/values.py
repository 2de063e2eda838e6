"""Minimax: the value of every node, and the best move."""

from engine.search.game import Turn
from engine.teaching.exercises.drawn_tree import drawn_tree
from engine.teaching.exercises.question import Question
from engine.teaching.exercises.registry import Variant
from engine.teaching.exercises.telling_apart import draw_until_slips_differ
from engine.teaching.exercises.trees.backing_up import (
    Values,
    WrongRule,
    ask_for_values,
    average,
    even_odds,
    right_rule,
)
from engine.teaching.exercises.trees.drawing import different_numbers, even_tree
from engine.teaching.exercises.trees.posing import PosedTree, by, own_tree
from engine.teaching.exercises.trees.wording import task
from engine.teaching.grading.mistakes import ADVICE
from engine.values import Score


class ValuesKind:
    name = "values"
    title = "Values and move"
    description = "Back up every node’s value by minimax, and choose the move."
    levels = ("Two plies", "Three plies", "Uneven, with MIN first")
    takes = "tree"

    def make(self, variant: Variant) -> Question:
        if posed := own_tree(variant, by("minimax")):
            return ask(posed)
        return draw_until_slips_differ(lambda: ask(_draw(variant)))


def _draw(variant: Variant) -> PosedTree:
    random = variant.random
    leaf = different_numbers(random, -12, 15)
    if variant.level < 3:
        tree = even_tree((3, 3) if variant.level == 1 else (3, 2, 2), leaf)
    else:
        deep = random.shuffled([even_tree((2, 2), leaf), even_tree((2,), leaf)])
        mixed = random.shuffled([leaf(), even_tree((3,), leaf)])
        tree = random.shuffled([deep, mixed, even_tree((2,), leaf)])
    root = "min" if variant.level == 3 else "max"
    return PosedTree(drawn_tree(tree), {"algorithm": "minimax", "root": root})


def ask(posed: PosedTree) -> Question:
    return ask_for_values(posed, task(posed, "minimax, with no pruning"), _WRONG_RULES)


def _swapped(posed: PosedTree, node: int, values: Values) -> Score:
    if not posed.chooses(node):
        return right_rule(posed, node, values)
    best: Score = (min if posed.game.turn(node) is Turn.MAX else max)(values.values())
    return best


def _always_highest(posed: PosedTree, node: int, values: Values) -> Score:
    return max(values.values()) if posed.chooses(node) else right_rule(posed, node, values)


def _min_averages(posed: PosedTree, node: int, values: Values) -> Score:
    if posed.game.turn(node) is Turn.MIN:
        return average(even_odds(values), values)
    return right_rule(posed, node, values)


def _from_zero(posed: PosedTree, node: int, values: Values) -> Score:
    return right_rule(posed, node, {**values, node: 0} if posed.chooses(node) else values)


_WRONG_RULES = [
    WrongRule("players_swapped", ADVICE["players_swapped"], _swapped),
    WrongRule("biggest_leaf", ADVICE["biggest_leaf"], _always_highest),
    WrongRule("averaged_at_min", ADVICE["averaged_at_min"], _min_averages),
    WrongRule("started_at_zero", ADVICE["started_at_zero"], _from_zero),
]

EXERCISE = ValuesKind()
