"""The mistakes that a class made most, each with one student's question to show it on."""

from collections import defaultdict
from dataclasses import dataclass

from engine.teaching.exercises.marking import Marks
from engine.teaching.papers.feedback import correction
from engine.teaching.papers.marking import MarkedClass, Result

MOST_SHOWN = 10
UNNAMED = "unnamed"
_MOST_CORRECTIONS = 5


@dataclass(frozen=True)
class CommonMistake:
    """It names no student, so that it can be shown to the class."""

    question: int
    """From 1."""
    title: str
    code: str
    text: str
    students: int
    corrections: list[str]
    """Where the example's answer went wrong."""
    svg: str | None
    """The example, solved. None where the question has no tree."""
    link: str
    """The path that opens the example: in the studio, or else in Practice."""


def common_mistakes(marked: MarkedClass) -> list[CommonMistake]:
    """Named mistakes come first. An answer that two of them explain counts for both."""
    makers: dict[tuple[int, str], list[Result]] = defaultdict(list)
    for result in marked.results:
        for index, mark in enumerate(result.marks):
            for code in _codes(mark.grade):
                makers[index, code].append(result)
    order = sorted(makers, key=lambda key: (key[1] == UNNAMED, -len(makers[key]), key))
    return [_shown(marked, *key, makers[key]) for key in order[:MOST_SHOWN]]


def _codes(grade: Marks) -> set[str]:
    is_wrong = any(blank.given and not blank.right for blank in grade.blanks)
    return {slip.code for slip in grade.slips} or ({UNNAMED} if is_wrong else set())


def _shown(marked: MarkedClass, index: int, code: str, makers: list[Result]) -> CommonMistake:
    # The best of these answers shows the mistake with the least else going wrong.
    example = max(makers, key=lambda result: result.marks[index].grade.score)
    grade = example.marks[index].grade
    exercise = marked.paper.exercise(example.file.student, index)
    texts = {slip.code: slip.text for slip in grade.slips}
    wrong = sorted((b for b in grade.blanks if not b.right), key=lambda blank: not blank.given)
    return CommonMistake(
        index + 1,
        exercise.kind.title,
        code,
        texts.get(code, "Wrong answers that no typical mistake explains."),
        len(makers),
        [*map(correction, wrong[:_MOST_CORRECTIONS])],
        exercise.worked_svg,
        exercise.studio_path or exercise.practice_path,
    )
