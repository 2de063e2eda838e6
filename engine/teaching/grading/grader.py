"""Grade an answer: where it first goes wrong, how much of it earns credit, and why it is wrong."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from engine.teaching.grading.answers import Answer, is_rounded, same
from engine.teaching.grading.diagnosis import diagnose
from engine.teaching.grading.follow_through import FollowThrough
from engine.teaching.grading.mistaken_search import FIELDS
from engine.teaching.grading.mistakes import Diagnosis
from engine.teaching.grading.solved_tree import SolvedTree
from engine.trace.events import Visit
from engine.values import Score, spoken

_MAX_ERRORS_LISTED = 200
_NAMES = {"value": "The value", "alpha": "α", "beta": "β"}


@dataclass(frozen=True)
class Decision:
    """One thing that the student decided."""

    node: int
    field: str
    expected: Any
    given: Any
    right: bool
    follows: bool = False
    """Wrong, but only because of an earlier slip."""


@dataclass(frozen=True)
class WrongEntry:
    node: int
    field: str
    expected: Score | bool | None
    given: Score | bool | None
    follows: bool
    """It follows from an earlier slip, and costs nothing."""
    text: str


@dataclass(frozen=True)
class TreeGrade:
    correct: bool
    score: float
    graded: list[str]
    errors: list[WrongEntry]
    """The first 200, in the order of the search."""
    diagnosis: list[Diagnosis]


def grade(solved: SolvedTree, answer: Answer) -> TreeGrade:
    solved.require_markable()
    decisions = list(_Marker(solved, answer).decisions())
    wrong = [decision for decision in decisions if not decision.right]
    if wrong:
        # The first slip has nothing to follow from.
        wrong[0] = replace(wrong[0], follows=False)
    lost = sum(not decision.follows for decision in wrong)
    errors = [
        WrongEntry(d.node, d.field, d.expected, d.given, d.follows, _sentence(solved, d))
        for d in wrong[:_MAX_ERRORS_LISTED]
    ]
    diagnosis = diagnose(solved, answer) if wrong else []
    return TreeGrade(not wrong, 1 - lost / max(1, len(decisions)), answer.parts, errors, diagnosis)


class _Marker:
    def __init__(self, solved: SolvedTree, answer: Answer) -> None:
        self.solved, self.answer, self.key = solved, answer, solved.key
        self.follow = FollowThrough(solved, answer)

    def decisions(self) -> Iterator[Decision]:
        """In the order of the search."""
        answer, key = self.answer, self.key
        if 0 in answer.cut:
            yield Decision(0, "pruned", False, True, right=False)
        yield from self._visit(self.solved.root)
        if "value" in answer.parts:
            follows = self.follow.value is not None and same(answer.value, self.follow.value)
            yield Decision(
                0, "value", key.value, answer.value, same(answer.value, key.value), follows
            )
        if "best_move" in answer.parts:
            move = answer.best_move
            right = move == key.best_move or move in self.solved.search.best_moves
            follows = move is not None and move == self.follow.working.best_move
            yield Decision(0, "best_move", key.best_move, move, right, follows)

    def _visit(self, visit: Visit) -> Iterator[Decision]:
        graded = "pruned" in self.answer.parts and visit.id not in self.answer.cut
        children = self.solved.game.moves(visit.id)
        marked = {child for child in children if child in self.answer.cut}
        follows, decided = marked == self.follow.cuts.get(visit.id), False
        for child in visit.children:
            # The cuts below one node are one decision.
            if graded and not decided and (child.id in marked) == child.visited:
                decided = True
                yield Decision(child.id, "pruned", not child.visited, child.visited, False, follows)
            yield from self._visit(child) if child.visited else self._unvisited(child.id)
        if graded and not decided and marked and visit.children:
            yield Decision(min(marked), "pruned", True, True, right=True)
        if not visit.children:
            yield from self._below_the_depth_limit(visit.id, graded)
        yield from self._numbers(visit.id)

    def _subtree(self, root: int) -> list[int]:
        nodes = [root]
        for node in nodes:
            nodes.extend(self.solved.game.moves(node))
        return nodes

    def _unvisited(self, root: int) -> Iterator[Decision]:
        missed = "pruned" in self.answer.parts and root not in self.answer.cut
        for node in self._subtree(root):
            # Blanks where nothing belongs earn nothing, and a missed cut is charged once.
            yield from (decision for decision in self._numbers(node, missed) if not decision.right)

    def _below_the_depth_limit(self, horizon: int, graded: bool) -> Iterator[Decision]:
        below = self._subtree(horizon)[1:]
        if graded and (marked := [node for node in below if node in self.answer.cut]):
            yield Decision(marked[0], "pruned", False, True, right=False)
        for node in below:
            yield from (decision for decision in self._numbers(node) if not decision.right)

    def _numbers(self, node: int, forgiven: bool = False) -> Iterator[Decision]:
        for name in (name for name in FIELDS if (node, name) in self.answer.numbers):
            given, expected = self.answer.numbers[node, name], self.key.numbers.get((node, name))
            follows = any(same(given, number) for number in self.follow.numbers[node, name])
            if given is None:
                follows = node in self.answer.cut
            yield Decision(node, name, expected, given, same(given, expected), follows or forgiven)


def _sentence(solved: SolvedTree, decision: Decision) -> str:
    node = solved.called(decision.node)
    if decision.field == "pruned":
        return f"The search {'cuts' if decision.expected else 'does not cut'} {node}."
    if decision.field == "best_move":
        if decision.expected is None:
            return "No player chooses at the root, so there is no best move."
        return (
            f"The best move is the one to {solved.called(solved.game.moves(0)[decision.expected])}."
        )
    if decision.expected is None:
        unreached = (decision.node, "value") not in solved.key.numbers
        why = f"The search never reaches {node}" if unreached else "This algorithm keeps no α or β"
        return f"{why}, so nothing is written there."
    instead = "and it was left blank" if decision.given is None else f"not {spoken(decision.given)}"
    where = f"of {node}" if decision.field == "value" else f"on leaving {node}"
    rounded = is_rounded(decision.given, decision.expected)
    rule = " Write it exactly: a rounded decimal does not count." if rounded else ""
    return f"{_NAMES[decision.field]} {where} is {spoken(decision.expected)}, {instead}.{rule}"
