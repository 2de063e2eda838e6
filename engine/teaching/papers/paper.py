"""A paper: a title, and questions with their points. docs/papers.md describes its file."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from hashlib import sha256
from typing import Any

from engine.errors import InputError, quote, suggestion
from engine.limits import DEFAULT_LIMITS, Limits
from engine.teaching.class_lists.cells import as_typed
from engine.teaching.class_lists.table import tidy
from engine.teaching.exercises.exercise import Exercise, set_question
from engine.teaching.exercises.spec import QuestionSpec, read_spec
from engine.teaching.links import pack_link
from engine.teaching.papers.versioned import PAPER_FORMAT, VERSION, read_versioned
from engine.teaching.worksheets.worksheet import LONGEST_TITLE

MAX_QUESTIONS = 30
MAX_POINTS = 100
HUNDREDTH = Decimal("0.01")
_FIELDS = ("format", "version", "title", "questions")
_LINK_VERSION = 1


@dataclass(frozen=True)
class PaperQuestion:
    points: Decimal
    description: str
    """Its JSON without the points, on one line, with every number as it was written."""
    spec: QuestionSpec
    sample: Exercise
    """One variant. Making it has shown that the question can be set."""

    @property
    def varies(self) -> bool:
        return self.spec.own is None or self.spec.own.vary

    @property
    def about(self) -> str:
        source = "Your own" if self.spec.own else self.sample.level_title or "Drawn"
        return f"{source}, {'different for each student' if self.varies else 'the same for all'}"


@dataclass(frozen=True)
class Paper:
    title: str
    questions: list[PaperQuestion]

    @cached_property
    def id(self) -> str:
        """The points are left out, so that they can be changed after the paper is handed in."""
        return _digest([self.title, *(question.description for question in self.questions)])

    @property
    def points(self) -> Decimal:
        return sum((question.points for question in self.questions), Decimal())

    @property
    def stem(self) -> str:
        """For the names of files."""
        return "-".join(re.findall(r"[^\W_]+", self.title.lower()))[:40].strip("-") or "paper"

    @property
    def text(self) -> str:
        """The file, with a line for each question."""
        lines = []
        for question in self.questions:
            parts = [f'"points": {plain_number(question.points)}', question.description[1:-1]]
            lines.append(f"    {{{', '.join(filter(None, parts))}}}")
        return (
            f'{{\n  "format": "{PAPER_FORMAT}",\n  "version": {VERSION},\n'
            f'  "title": {_exact_text(self.title)},\n  "questions": [\n'
            + ",\n".join(lines)
            + "\n  ]\n}\n"
        )

    @property
    def fragment(self) -> str:
        """What follows the # of its link."""
        return pack_link(self.text, _LINK_VERSION)

    def summary(self) -> dict[str, Any]:
        questions = [
            {
                "points": plain_number(question.points),
                "title": question.sample.kind.title,
                "about": question.about,
                "description": question.description,
            }
            for question in self.questions
        ]
        return {
            "id": self.id,
            "title": self.title,
            "points": plain_number(self.points),
            "questions": questions,
            "stem": self.stem,
            "text": self.text,
            "link": f"/paper#{self.fragment}",
        }

    def exercises(self, student: str) -> list[Exercise]:
        """The same on the sheet, in the browser and in marking."""
        return [self.exercise(student, index) for index in range(len(self.questions))]

    def exercise(self, student: str, index: int) -> Exercise:
        question = self.questions[index]
        if not question.varies:
            return question.sample
        with naming_question(index):
            return set_question(question.spec, _digest([self.id, index, student_key(student)]))


def read_paper(written: object, limits: Limits = DEFAULT_LIMITS) -> Paper:
    """`written` is the file's text, or its JSON already read."""
    data = read_versioned(written, PAPER_FORMAT)
    for field in data:
        if field not in _FIELDS:
            raise InputError(f"A paper has no {quote(field)}; {suggestion(field, _FIELDS)}")
    title, questions = data.get("title"), data.get("questions")
    if not isinstance(title, str) or not 1 <= len(tidy(title)) <= LONGEST_TITLE:
        raise InputError(
            f"Give the paper a title of 1 to {LONGEST_TITLE} characters.", pointer="/title"
        )
    if not isinstance(questions, list) or not 1 <= len(questions) <= MAX_QUESTIONS:
        raise InputError(
            f"Give the paper a list of 1 to {MAX_QUESTIONS} questions.", pointer="/questions"
        )
    read = []
    for index, question in enumerate(questions):
        with naming_question(index):
            read.append(_read_question(question, limits))
    return Paper(tidy(title), read)


def student_key(number: str) -> str:
    """Case does not count, nor do the leading zeros that a spreadsheet drops."""
    typed = as_typed(tidy(number)).casefold()
    return (typed.lstrip("0") or "0") if typed.isdecimal() else typed


def plain_number(points: Decimal) -> int | float:
    return int(points) if points == int(points) else float(points)


@contextmanager
def naming_question(index: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        pointer = f"/questions/{index}{error.pointer or ''}"
        raise InputError(f"Question {index + 1}: {error.detail}", pointer=pointer) from None


def _read_question(written: object, limits: Limits) -> PaperQuestion:
    if not isinstance(written, dict):
        raise InputError('Write it as an object, such as {"points": 5, "level": 2}.')
    points = written.get("points", 1)
    points = Decimal(str(points)) if type(points) in (int, float, Decimal) else Decimal()
    if not (points.is_finite() and HUNDREDTH <= points <= MAX_POINTS) or points % HUNDREDTH:
        raise InputError(
            f"Its points must be a number from {HUNDREDTH} to {MAX_POINTS}, with at most two "
            "decimal places.",
            pointer="/points",
        )
    description = {name: written[name] for name in sorted(written) if name != "points"}
    spec = read_spec(description, limits)
    return PaperQuestion(points, _exact_text(description), spec, set_question(spec, "sample"))


def _exact_text(value: object) -> str:
    """json.dumps cannot write a Decimal. The order of keys stays, since it orders a tree."""
    if isinstance(value, dict):
        pairs = [f"{_exact_text(key)}: {_exact_text(entry)}" for key, entry in value.items()]
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_exact_text, value))}]"
    if isinstance(value, Decimal):
        return str(value)
    # Only half of a surrogate pair is escaped: no file in UTF-8 could hold it.
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace").decode()


def _digest(parts: list[object]) -> str:
    return sha256(json.dumps(parts).encode()).hexdigest()[:16]
