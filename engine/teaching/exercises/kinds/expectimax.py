"""Expectimax: values where an opponent or a die moves at random."""

from collections.abc import Callable
from typing import Any

from engine.search.game import Turn
from engine.seeded_random import SeededRandom
from engine.teaching.exercises.drawn_tree import drawn_tree
from engine.teaching.exercises.question import Question
from engine.teaching.exercises.registry import Variant
from engine.teaching.exercises.telling_apart import draw_until_slips_differ
from engine.teaching.exercises.trees.backing_up import (
    Rule,
    Values,
    WrongRule,
    ask_for_values,
    average,
    even_odds,
    right_rule,
)
from engine.teaching.exercises.trees.drawing import different_numbers, even_tree
from engine.teaching.exercises.trees.posing import PosedTree, own_tree
from engine.teaching.exercises.trees.wording import task
from engine.teaching.grading.mistakes import ADVICE
from engine.trees.options import Options
from engine.trees.tree import Tree
from engine.values import Score

_ODDS = [("1/4", "3/4"), ("1/5", "4/5"), ("2/5", "3/5"), ("1/10", "9/10"), ("3/10", "7/10")]


class ExpectimaxKind:
    name = "expectimax"
    title = "Expectimax"
    description = "Back up values through chance, or against an opponent who moves at random."
    levels = ("A random opponent", "Chance, with odds", "Chance and an opponent")
    takes = "tree"

    def make(self, variant: Variant) -> Question:
        if posed := own_tree(variant, _choose):
            return ask(posed)
        return draw_until_slips_differ(lambda: _draw(variant))


def _choose(tree: Tree, asked: Options) -> dict[str, str]:
    """In a tree with chance nodes MIN stays an opponent, unless expectimax was asked for."""
    has_chance = any(node.type is Turn.CHANCE for node in tree.nodes)
    return {"algorithm": "minimax" if has_chance and not asked.random_player else "expectimax"}


def _draw(variant: Variant) -> Question | None:
    random, level = variant.random, variant.level
    leaf = different_numbers(random, -4, 20)
    if level == 1:
        tree = [even_tree((width,), leaf) for width in random.shuffled([2, 4, 4])]
    elif level == 2:
        tree = [_chance(random, leaf) for _ in range(3)]
    else:
        tree = [_chance(random, lambda: even_tree((2,), leaf)) for _ in range(2)]
    posed = PosedTree(drawn_tree(tree), {"algorithm": "expectimax" if level == 1 else "minimax"})
    return ask(posed) if len(posed.solution.best_moves) == 1 else None


def _chance(random: SeededRandom, below: Callable[[], Any]) -> dict[str, Any]:
    children = []
    for odds in random.shuffled(random.choice(_ODDS)):
        child = below()
        children.append({"p": odds, "children" if isinstance(child, list) else "value": child})
    return {"type": "chance", "children": children}


def ask(posed: PosedTree) -> Question:
    averaging = [node for node in posed.inner if not posed.chooses(node)]
    has_min = any(posed.chooses(n) and posed.game.turn(n) is Turn.MIN for n in posed.inner)
    rules = [*_ALWAYS]
    if any(len({*posed.game.odds(node).values()}) > 1 for node in averaging):
        rules += _WITH_ODDS
    if has_min:
        rules.append(WrongRule("averaged_at_min", ADVICE["averaged_at_min"], _min_averages))
    return ask_for_values(posed, task(posed, "expectiminimax" if has_min else "expectimax"), rules)


def _at_chance(rule: Rule) -> Rule:
    return lambda posed, node, values: (right_rule if posed.chooses(node) else rule)(
        posed, node, values
    )


def _likeliest(posed: PosedTree, node: int, values: Values) -> Score:
    value: Score = values[max(values, key=posed.game.odds(node).__getitem__)]
    return value


def _min_averages(posed: PosedTree, node: int, values: Values) -> Score:
    if posed.game.turn(node) is Turn.MIN:
        return average(even_odds(values), values)
    return right_rule(posed, node, values)


_ALWAYS = [
    WrongRule(
        "chance_taken_for_min",
        "This is what comes of taking the lowest value where the move is random. Chance is no "
        "opponent: weigh each child by its odds, and add.",
        _at_chance(lambda posed, node, values: min(values.values())),
    ),
    WrongRule(
        "chance_taken_for_max",
        "This is what comes of taking the highest value where the move is random. Nobody chooses "
        "there: weigh each child by its odds, and add.",
        _at_chance(lambda posed, node, values: max(values.values())),
    ),
    WrongRule(
        "summed_without_odds",
        "This is what comes of adding the children up as they stand. Multiply each by its odds "
        "first; where they are equal, divide the sum by the number of children.",
        _at_chance(lambda posed, node, values: sum(values.values())),
    ),
]
_WITH_ODDS = [
    WrongRule(
        "odds_ignored",
        "This is what comes of taking the plain average. The odds differ, so a likelier child "
        "counts for more.",
        _at_chance(lambda posed, node, values: average(even_odds(values), values)),
    ),
    WrongRule(
        "likeliest_taken",
        "This is what comes of taking only the likeliest child. Every child counts, by its odds.",
        _at_chance(_likeliest),
    ),
]

EXERCISE = ExpectimaxKind()
