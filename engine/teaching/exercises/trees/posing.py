"""The tree that a question is about: drawn or the lecturer's, varied, named and solved."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import count
from typing import Any

from engine.errors import InputError
from engine.limits import DEFAULT_LIMITS, Limits
from engine.search.game import Turn
from engine.teaching.exercises.blanks import folded
from engine.teaching.exercises.drawn_tree import drawn_tree
from engine.teaching.exercises.generator import make_exercise
from engine.teaching.exercises.own import OwnTree
from engine.teaching.exercises.registry import Variant
from engine.teaching.exercises.trees.varying import refuse_fixed_numbers, vary
from engine.teaching.grading.solved_tree import SolvedTree
from engine.trees.options import Options
from engine.trees.solution import Solution
from engine.trees.tree import Tree
from engine.trees.tree_game import TreeGame

NONE = "none"
"""The answer where no node is meant. No node of a question has this name."""


class PosedTree:
    """Every node that an answer can name has a name of its own."""

    def __init__(
        self,
        tree: Tree,
        options: Mapping[str, Any],
        name_leaves: bool = False,
        limits: Limits = DEFAULT_LIMITS,
    ) -> None:
        self.solved = SolvedTree(with_names(tree, name_leaves), options, limits, trace=True)
        self.game, self.options = self.solved.game, self.solved.options
        self.names = [label or "" for label in self.game.labels]
        self.solution = Solution(self.solved.search)
        values = self.solved.search.truth.values
        self._children = [
            node.children if node.children and node.children[0] in values else []
            for node in self.game.nodes
        ]
        if not self.children(0):
            raise InputError(
                "The depth limit stops the search at the root, which leaves nothing to ask; "
                "search at least one ply.",
                pointer="/depth",
            )

    def children(self, node: int) -> list[int]:
        """From left to right, and none beyond the depth limit."""
        return self._children[node]

    def in_order(self, node: int) -> list[int]:
        """The children as the search takes them."""
        return list(self.solved.order(node)) if self.children(node) else []

    def chooses(self, node: int) -> bool:
        turn = self.game.turn(node)
        return bool(self.children(node)) and turn not in (Turn.CHANCE, self.options.random_player)

    @cached_property
    def nodes(self) -> list[int]:
        """Those within the depth limit, each after its children, as a search leaves them."""

        def below(node: int) -> Iterator[int]:
            for child in self.in_order(node):
                yield from below(child)
            yield node

        return list(below(0))

    @cached_property
    def inner(self) -> list[int]:
        return [node for node in self.nodes if self.children(node)]

    @cached_property
    def leaves(self) -> list[int]:
        """A node at the depth limit is one."""
        return [node for node in self.nodes if not self.children(node)]

    def told(self, *events: str) -> list[str]:
        """The search's own account of its steps of these kinds."""
        record = self.solution.record
        return [record.sentence(step) for step in record.steps or () if step.event in events]


def own_tree(
    variant: Variant,
    choose: Callable[[Tree, Options], Mapping[str, Any]],
    name_leaves: bool = False,
    any_options: bool = False,
) -> PosedTree | None:
    """None where the question is to be drawn. `choose` gives the options that the kind settles."""
    own = variant.own
    if not isinstance(own, OwnTree):
        return None
    tree, asked = own.tree, Options.checked({**own.tree.options, **own.options})
    if not any_options:
        asked.require_plain("This kind of question")
    chosen = choose(tree, asked)
    # What suited the tree's algorithm goes with it, where the kind puts another in its place.
    replaced = {*replace(asked, **chosen).unused()} - {*asked.unused()}
    options = {name: value for name, value in own.options.items() if name not in replaced}
    options |= chosen
    if own.vary:
        refuse_fixed_numbers(asked)
        solved = own.kept(repr(options), lambda: SolvedTree(own.tree, options, own.limits))
        tree = vary(solved, variant.random, own.limits)
    return PosedTree(tree, options, name_leaves, own.limits)


def by(algorithm: str) -> Callable[[Tree, Options], Mapping[str, Any]]:
    return lambda tree, asked: {"algorithm": algorithm}


def drawn_for_pruning(variant: Variant, kind: str, level: int) -> tuple[Tree, dict[str, Any]]:
    """A tree that keeps the promises of that level of the default kind, and its options."""
    drawn = make_exercise(f"{kind} {variant.seed}", level, variant.conventions)
    return drawn_tree(drawn.tree), drawn.options


def with_names(tree: Tree, name_leaves: bool) -> Tree:
    """Unnamed leaves become L1, L2 and so on. The root's children always need a name."""
    labels = TreeGame(tree).labels
    written = {folded(label) for label in labels if label}
    leaf_names = (name for number in count(1) if folded(name := f"L{number}") not in written)
    taken, nodes = {NONE}, []
    for node, label in zip(tree.nodes, labels, strict=True):
        if not (label and label.strip()):
            label = next(leaf_names) if name_leaves or node.parent == 0 or label else None
        if label is None:
            nodes.append(node)
            continue
        name, numbers = label, count(2)
        while (plain := folded(name)) in taken or (name != label and plain in written):
            name = f"{label} {next(numbers)}"
        taken.add(plain)
        nodes.append(node.copy())
        nodes[-1].name = name
    return replace(tree, nodes=nodes)
