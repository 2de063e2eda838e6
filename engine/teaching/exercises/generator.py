"""Exercises from a seed.

Trees are drawn until one keeps its level's promises. Every draw comes from `SeededRandom`, and the
same request must give the same tree for good: to change anything here, add a generator version.
"""

import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import prod
from typing import Any

from engine.errors import InputError
from engine.search.game import Turn
from engine.seeded_random import SeededRandom
from engine.teaching.exercises.drawn_tree import drawn_tree
from engine.teaching.exercises.screening import Screen
from engine.teaching.grading.mistaken_search import VARIANTS
from engine.teaching.grading.mistakes import Mistake
from engine.teaching.grading.solved_tree import SolvedTree
from engine.trace.events import Cut

GENERATOR = 1
CONVENTIONS = {"prune_on_equal": True, "fail_soft": True, "update_before_test": True}
_LEAVES = range(-9, 21)
# For the level about ties.
_FEW_LEAVES = range(-3, 10)
_MOST_DRAWS = 200_000
_BASIC: tuple[Mistake, ...] = (
    "players_swapped",
    "biggest_leaf",
    "averaged_at_min",
    "started_at_zero",
)
_PRUNING: tuple[Mistake, ...] = (
    *_BASIC,
    "bound_passed_up",
    "wrong_bound_updated",
    "bound_not_carried",
    "cut_too_early",
    "other_convention",
)


@dataclass(frozen=True)
class TreeLevel:
    title: str
    description: str
    shape: Callable[[SeededRandom], Any]
    cutoffs: int
    leaves_read: range
    can_show: tuple[Mistake, ...]
    both_kinds: bool = False
    deep: bool = False
    tie: bool = False


def _uniform(*widths: int) -> Callable[[SeededRandom], Any]:
    """Its leaves all differ."""

    def shape(random: SeededRandom) -> Any:
        layer: list[Any] = random.sample(_LEAVES, prod(widths))
        for width in widths[:0:-1]:
            layer = [layer[start : start + width] for start in range(0, len(layer), width)]
        return layer

    return shape


def _uneven(random: SeededRandom) -> Any:
    """Three moves in any order, of which one is four plies deep and one ends in a coin toss."""

    def leaf() -> int:
        return random.choice(_FEW_LEAVES)

    def leaves() -> list[int]:
        return [leaf(), leaf()]

    tails = leaf()
    sides = random.shuffled([tails, tails + random.between(1, 6)])
    toss = {"type": "chance", "children": [{"p": "1/2", "value": value} for value in sides]}
    short = random.shuffled([leaf(), [leaf(), toss]])
    middle = random.shuffled([leaves(), [*leaves(), leaf()]])
    long = random.shuffled([[leaves(), leaves()], random.shuffled([leaf(), leaves()])])
    return random.shuffled([short, middle, long])


LEVELS = {
    1: TreeLevel(
        "The backup",
        "Minimax on two plies. The biggest leaf is not under the best move.",
        _uniform(3, 3), 0, range(9, 10), _BASIC,
    ),
    2: TreeLevel(
        "First cutoffs",
        "Alpha-beta on two plies, with two cutoffs.",
        _uniform(4, 3), 2, range(9, 10), _PRUNING,
    ),
    3: TreeLevel(
        "α and β",
        "Three plies, with three cutoffs, of both kinds.",
        _uniform(3, 2, 2), 3, range(7, 9), _PRUNING, both_kinds=True,
    ),
    4: TreeLevel(
        "A deep cutoff",
        "Four plies, with four cutoffs, one of them by a bound from far above.",
        _uniform(2, 2, 2, 2), 4, range(9, 12), (*_PRUNING, "deep_cutoff_missed"),
        both_kinds=True, deep=True,
    ),
    5: TreeLevel(
        "Everything",
        "Uneven, with a chance node, a tie with α or β, and three cutoffs, one of them deep.",
        _uneven, 3, range(9, 12), (*_PRUNING, "deep_cutoff_missed", "bound_taken_for_exact"),
        deep=True, tie=True,
    ),
}  # fmt: skip


@dataclass(frozen=True)
class TreeExercise:
    seed: str
    level: int
    focus: Mistake | None
    """None also where the level or the convention cannot show the mistake that was asked for."""
    tree: Any
    """As JSON nodes."""
    options: dict[str, Any]
    generator: int = GENERATOR

    def solved(self, trace: bool = False) -> SolvedTree:
        return SolvedTree(drawn_tree(self.tree), self.options, trace=trace)


def make_exercise(
    seed: int | str,
    level: int,
    conventions: Mapping[str, bool] | None = None,
    focus: Mistake | None = None,
    generator: int = GENERATOR,
) -> TreeExercise:
    if generator != GENERATOR:
        raise InputError(
            f"This Plyground has generator {GENERATOR} only; use that, or a newer Plyground.",
            pointer="/generator",
        )
    if level not in LEVELS:
        raise InputError(f"There is no level {level}; use 1 to {len(LEVELS)}.", pointer="/level")
    text = seed_text(seed)
    promises = LEVELS[level]
    options: dict[str, Any] = {
        "algorithm": "alphabeta" if promises.cutoffs else "minimax",
        **CONVENTIONS,
        **(conventions or {}),
    }
    # Under strict cuts and without clamping, a move that comes back equal really is a tie.
    never_misleads = options["fail_soft"] and not options["prune_on_equal"]
    if focus not in promises.can_show or (focus == "bound_taken_for_exact" and never_misleads):
        focus = None
    random = SeededRandom("exercise", generator, level, focus, text)
    for _ in range(_MOST_DRAWS):
        tree = promises.shape(random)
        if not _might_keep(promises, tree, options):
            continue
        exercise = TreeExercise(text, level, focus, tree, options)
        if not (promises.deep or promises.tie or focus):
            return exercise  # With leaves that all differ, the screen has settled the rest.
        solved = exercise.solved(trace=promises.deep or promises.tie)
        if _keeps(promises, solved) and (focus is None or _shows(solved, focus)):
            return exercise
    raise AssertionError(f"No exercise of level {level} was found.")


def seed_text(seed: int | str) -> str:
    """A name must give the same exercise however its accents and spaces were typed."""
    return " ".join(unicodedata.normalize("NFC", str(seed)).split())


def _might_keep(promises: TreeLevel, tree: Any, options: Mapping[str, Any]) -> bool:
    screen = Screen(tree, promises.cutoffs > 0, options["prune_on_equal"])
    return (
        screen.cutoffs == promises.cutoffs
        and screen.leaves_read in promises.leaves_read
        and (not promises.both_kinds or len(screen.cutting_players) == 2)
        and (not promises.deep or screen.may_be_deep)
        # Clamping makes ties that the screen does not see.
        and (not promises.tie or screen.has_tie or not options["fail_soft"])
        and not screen.best_move_has_the_biggest_leaf()
    )


def _keeps(promises: TreeLevel, solved: SolvedTree) -> bool:
    """The promises that the screen cannot settle."""
    steps = solved.search.recorder.steps or []
    cuts = [step.cut for step in steps if step.cut]
    ties = (
        step.event == "update"
        and not step.node.averages
        and step.child is not step.node.children[-1]
        and step.value == (step.beta if step.node.turn is Turn.MAX else step.alpha)
        for step in steps
    )
    return (
        len(solved.search.best_moves) == 1
        and (not promises.deep or any(map(is_deep, cuts)))
        and (not promises.tie or (any(ties) and any(step.node.averages for step in steps)))
        and solved.by_hand(VARIANTS["biggest_leaf"][0]).best_move not in solved.search.best_moves
    )


def is_deep(cut: Cut) -> bool:
    """The bound was not set by the cutting node's parent."""
    node = cut.pruned[0].parent
    return node is not None and cut.ancestor is not node.parent


def _shows(solved: SolvedTree, mistake: Mistake) -> bool:
    """Someone who makes the mistake gets this tree wrong."""
    if mistake == "other_convention":
        return any(code == mistake and s != solved.key for code, _, s in solved.mistaken_workings())
    return solved.by_hand(VARIANTS[mistake][0]) != solved.key
