"""A tree under its options, solved, with what grading needs to know about it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import compress, product
from typing import Any, NamedTuple

from engine.errors import InputError, listed
from engine.limits import DEFAULT_LIMITS, Limits
from engine.teaching.grading.mistaken_search import (
    FIELDS,
    NO_MISSTEPS,
    VARIANTS,
    HandSearch,
    Missteps,
    Working,
)
from engine.teaching.grading.mistakes import ADVICE, Mistake
from engine.trees.options import Options
from engine.trees.solve import record_search
from engine.trees.tree import Tree

# Twenty mistaken searches of a tree that no one could work by hand would only hold up a worker.
_MOST_NODES_TO_DIAGNOSE = 2_000
_CONVENTIONS = {
    "prune_on_equal": ("cuts only at α > β", "cuts at α ≥ β"),
    "fail_soft": ("clamps a node’s value to its window", "returns the best value found"),
    "update_before_test": ("tests for a cutoff before updating", "updates before the cutoff test"),
}


class WrongWay(NamedTuple):
    mistake: Mistake
    advice: str
    options: Options
    missteps: Missteps


class SolvedTree:
    def __init__(
        self,
        tree: Tree,
        options: Mapping[str, Any],
        limits: Limits = DEFAULT_LIMITS,
        trace: bool = False,
    ) -> None:
        self.tree = tree
        self.search = record_search(tree, options, trace=trace, limits=limits)
        self.game, self.options, self.order = (
            self.search.game,
            self.search.options,
            self.search.order,
        )
        self.root = self.search.recorder.visits[0]

    @cached_property
    def key(self) -> Working:
        """The right answer, from the engine."""
        visits, windowed = self.search.recorder.visits, self.options.conventions is not None
        best = self.root.best_child
        working = Working(self.root.value, self.game.moves(0).index(best.id) if best else None)
        for visit in visits:
            if not visit.visited:
                working.pruned.add(visit.id)
                continue
            numbers = (
                (visit.value, visit.alpha, visit.beta) if windowed else (visit.value, None, None)
            )
            working.numbers |= {
                (visit.id, name): n for name, n in zip(FIELDS, numbers, strict=True)
            }
        return working

    @property
    def can_be_worked_by_hand(self) -> bool:
        """The search by hand knows only the standard loop, on single numbers."""
        return self.options.traits.uses_standard_loop and not self.options.traits.uses_payoffs

    def require_markable(self) -> None:
        """An answer has one set of MAX's numbers for each node, from one search."""
        self.options.require_plain("Marking a whole search")
        if self.options.algorithm in ("negamax", "pvs"):
            raise InputError(
                f"A whole search cannot be marked as {self.options.algorithm} writes it; "
                "use alphabeta.",
                pointer="/algorithm",
            )

    def by_hand(self, missteps: Missteps = NO_MISSTEPS, **conventions: Any) -> Working:
        options = replace(self.options, **conventions) if conventions else self.options
        return HandSearch(self.game, options, self.order, missteps).run()

    def mistaken_workings(self, *, windows: bool = True) -> Iterator[tuple[Mistake, str, Working]]:
        """Each mistake, what to say about it, and an answer that it leads to. Some may be right."""
        for way in self.ways_to_go_wrong(windows=windows):
            search = HandSearch(self.game, way.options, self.order, way.missteps)
            yield way.mistake, way.advice, search.run()

    def ways_to_go_wrong(
        self, *, with_right_value: bool = True, windows: bool = True
    ) -> Iterator[WrongWay]:
        """Other conventions, and then slips.

        No convention changes the root's value, so only an answer with the right one needs them.
        Without `windows`, conventions that change only the α and β written down are left out.
        """
        if not self.can_be_worked_by_hand or len(self.tree.nodes) > _MOST_NODES_TO_DIAGNOSE:
            return
        if self.options.conventions and with_right_value:
            yield from self._other_conventions(windows)
        for mistake, variants in VARIANTS.items():
            for missteps in variants:
                yield WrongWay(mistake, ADVICE[mistake], self.options, missteps)

    def _other_conventions(self, windows: bool) -> Iterator[WrongWay]:
        """Those that differ least from this course's come first."""
        ours = {name: getattr(self.options, name) for name in _CONVENTIONS}
        for *flips, on_edges in sorted(product((False, True), repeat=4), key=sum)[1:]:
            changed: dict[str, Any] = {name: not ours[name] for name in compress(ours, flips)}
            if not windows and (on_edges or "update_before_test" in changed):
                continue
            theirs = [_CONVENTIONS[name][value] for name, value in changed.items()]
            here = [_CONVENTIONS[name][not value] for name, value in changed.items()]
            if on_edges:
                theirs.append("writes the window that a node was given")
                here.append("writes α and β as they stand on leaving the node")
            text = f"This is right in a course that {listed(theirs)}, but this one {listed(here)}."
            missteps = Missteps(writes_entry_window=on_edges)
            yield WrongWay("other_convention", text, replace(self.options, **changed), missteps)

    def called(self, node: int) -> str:
        if label := self.game.labels[node]:
            return label
        parent = self.tree.nodes[node].parent
        if parent is None:
            return "the root"
        return f"leaf {self.game.moves(parent).index(node) + 1} of {self.game.labels[parent]}"
