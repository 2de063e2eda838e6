"""Name the mistakes that, built into the search, reproduce all of an answer."""

from engine.teaching.grading.answers import Answer, same
from engine.teaching.grading.mistaken_search import FIELDS, HandSearch
from engine.teaching.grading.mistakes import Diagnosis
from engine.teaching.grading.solved_tree import SolvedTree, WrongWay


def diagnose(solved: SolvedTree, answer: Answer) -> list[Diagnosis]:
    found: dict[str, Diagnosis] = {}
    is_right = "value" not in answer.parts or same(answer.value, solved.root.value)
    for way in solved.ways_to_go_wrong(with_right_value=is_right):
        if way.mistake not in found and _Retracing(solved, way, answer).arrives_at_the_answer():
            found[way.mistake] = Diagnosis(way.mistake, way.advice)
    return list(found.values())


class _DisagreementError(Exception):
    pass


class _Retracing(HandSearch):
    """A mistaken search that gives up where it parts from the answer, as most soon do."""

    def __init__(self, solved: SolvedTree, way: WrongWay, answer: Answer) -> None:
        super().__init__(solved.game, way.options, solved.order, way.missteps)
        self._solved, self._answer = solved, answer

    def arrives_at_the_answer(self) -> bool:
        try:
            working = self.run()
        except _DisagreementError:
            return False
        return self._answer.agrees_with(working, self._solved.tree, self._solved.search.best_moves)

    def left(self, node: int) -> None:
        answer, working = self._answer, self.working
        if "pruned" in answer.parts and not answer.cut >= working.pruned:
            raise _DisagreementError
        for name in FIELDS:
            at = node, name
            if at in answer.numbers and not same(answer.numbers[at], working.numbers[at]):
                raise _DisagreementError
