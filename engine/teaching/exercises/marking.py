"""Grade the blanks of an exercise of any kind."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from engine.errors import InputError, quote, suggestion
from engine.limits import DEFAULT_LIMITS, Limits
from engine.teaching.exercises.blanks import Blank, Entry
from engine.teaching.exercises.exercise import Exercise
from engine.teaching.grading.mistakes import Diagnosis
from engine.trees.place import Pointer

_BLANKS = Pointer(Pointer(None, "answer"), "blanks")


@dataclass(frozen=True)
class GradedBlank:
    name: str
    right: bool
    expected: str


@dataclass(frozen=True)
class Grade:
    correct: bool
    score: float
    """The share of all the blanks that are right. An empty one is wrong."""
    blanks: list[GradedBlank]
    slips: list[Diagnosis]
    """Each mistake that leads to all that was written."""
    working: list[str]


@dataclass(frozen=True)
class MarkedBlank(GradedBlank):
    prompt: str
    given: str
    """Empty where nothing could be read."""
    credit: float
    """From 0 to 1."""
    follows: bool
    """It is wrong only because of an earlier slip, and costs nothing."""
    fault: str | None
    """Why what was written cannot be read."""


@dataclass(frozen=True)
class Marks:
    correct: bool
    score: float
    """The share of the points: the mean of the blanks' credit."""
    blanks: list[MarkedBlank]
    slips: list[Diagnosis]
    working: list[str]


def grade_blanks(
    exercise: Exercise, written: Mapping[str, Any], limits: Limits = DEFAULT_LIMITS
) -> Grade:
    """Right or wrong, blank by blank. An answer that cannot be read is refused."""
    blanks = {blank.name: blank for blank in exercise.question.blanks}
    for name in written:
        if name not in blanks:
            unknown = f"There is no blank {quote(name)}; {suggestion(name, blanks)}"
            raise Pointer(_BLANKS, name).error(unknown)
    given, faults = _read(blanks, written, limits)
    if faults:
        raise next(iter(faults.values()))
    if not given:
        raise InputError("The answer is empty; fill in a blank.", pointer="/answer/blanks")
    graded = [
        GradedBlank(name, name in given and b.matches(given[name], b.key), b.show(b.key))
        for name, b in blanks.items()
    ]
    right = sum(each.right for each in graded)
    slips, working = _name_slips(exercise, blanks, given), list(exercise.question.working)
    return Grade(right == len(graded), right / len(graded), graded, slips, working)


def mark(exercise: Exercise, written: Mapping[str, Any], limits: Limits = DEFAULT_LIMITS) -> Marks:
    """With partial credit. Whatever was written gets a mark: what cannot be read earns nothing."""
    question = exercise.question
    blanks = {blank.name: blank for blank in question.blanks}
    given, faults = _read(blanks, written, limits)
    wrong = {
        name for name, entry in given.items() if not blanks[name].matches(entry, blanks[name].key)
    }
    leads = question.follow_through(given) if wrong and question.follow_through else ()
    following = {n for n, entry in leads if n in wrong and blanks[n].matches(given[n], entry)}
    marked = [
        MarkedBlank(
            name,
            right=name in given and name not in wrong,
            expected=blank.show(blank.key),
            prompt=blank.prompt,
            given=blank.show(given[name]) if name in given else "",
            credit=1.0
            if name in following
            else blank.credit(given[name])
            if name in given
            else 0.0,
            follows=name in following,
            fault=faults[name].detail if name in faults else None,
        )
        for name, blank in blanks.items()
    ]
    return Marks(
        all(each.right for each in marked),
        sum(each.credit for each in marked) / len(marked),
        marked,
        _name_slips(exercise, blanks, given),
        list(question.working),
    )


def _name_slips(
    exercise: Exercise, blanks: Mapping[str, Blank], given: Mapping[str, Entry]
) -> list[Diagnosis]:
    def explains(answers: Mapping[str, Entry | None]) -> bool:
        for name, entry in given.items():
            led_to = answers.get(name, blanks[name].key)
            if led_to is None or not blanks[name].matches(entry, led_to):
                return False
        return True

    named: dict[str, Diagnosis] = {}
    for slip in () if explains({}) else exercise.slips:
        if explains(slip.answers):
            named.setdefault(slip.code, Diagnosis(slip.code, slip.advice))
    return [*named.values()]


def _read(
    blanks: Mapping[str, Blank], written: Mapping[str, Any], limits: Limits
) -> tuple[dict[str, Entry], dict[str, InputError]]:
    given, faults = {}, {}
    for name, entry in written.items():
        if (
            name in blanks
            and entry is not None
            and not (isinstance(entry, str) and not entry.strip())
        ):
            try:
                given[name] = blanks[name].read(entry, Pointer(_BLANKS, name), limits)
            except InputError as error:
                faults[name] = error
    return given, faults
