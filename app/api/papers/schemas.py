"""Requests and replies of the routes for papers."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any

from pydantic import ConfigDict, Field, StrictInt, StrictStr, StringConstraints

from app.api.exercises.schemas import QuestionReply
from app.api.teaching.schemas import BankReply, ClassListRequest
from app.http.schemas import Reply, RequestBody
from engine.errors import InputError
from engine.limits import Limits
from engine.teaching.papers.answer_file import LONGEST_NAME
from engine.teaching.papers.hand_ins import MAX_FILES
from engine.teaching.papers.handouts import Handout
from engine.teaching.papers.marking import Problem
from engine.teaching.papers.mistakes import CommonMistake
from engine.teaching.papers.paper import Paper, read_paper
from engine.teaching.worksheets.worksheet import WorksheetFormat

_PAPER = {
    "format": "plyground-paper",
    "version": 1,
    "title": "Week 4",
    "questions": [{"points": 5, "level": 2}],
}


# A whole class sends the same text, and reading it makes a sample of every question.
_read_and_keep = lru_cache(maxsize=8)(read_paper)
_LONGEST_PAPER_KEPT = 8_192


def _example(**fields: Any) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": [{"paper": _PAPER, **fields}]})  # type: ignore[dict-item]


class PaperRequest(RequestBody):
    model_config = _example()

    paper: StrictStr | dict[str, Any]
    """A paper's file, as JSON or as its text."""

    def read(self, limits: Limits) -> Paper:
        try:
            is_kept = isinstance(self.paper, str) and len(self.paper) <= _LONGEST_PAPER_KEPT
            return (_read_and_keep if is_kept else read_paper)(self.paper, limits)
        except InputError as error:
            error.pointer = f"/paper{error.pointer or ''}"
            raise


class PaperQuestionSummary(Reply):
    points: float
    title: str
    about: str
    description: str
    """Its JSON without the points, as text, so that no number is rounded on the way."""


class PaperReply(Reply):
    id: str
    """Answer files carry it. It changes with the title and the questions, but not the points."""
    title: str
    points: float
    questions: list[PaperQuestionSummary]
    stem: str
    """For the names of files."""
    text: str
    """The file, tidied."""
    link: str
    """The path of the students' page."""


class StudentPaperRequest(PaperRequest):
    model_config = _example(student="00123")

    student: Annotated[StrictStr, StringConstraints(pattern=r"\S", max_length=LONGEST_NAME)]
    """A number or a login, which chooses the variants."""


class StudentPaperReply(Reply):
    questions: list[QuestionReply]


class PaperScoreRequest(StudentPaperRequest):
    model_config = _example(student="00123", answers=[{"value": "3"}])

    answers: list[dict[str, StrictStr]]
    """For each question, by the names of its blanks."""


class PaperScoreReply(Reply):
    marks: list[float]
    total: float
    percent: float


class PaperFilesRequest(PaperRequest):
    model_config = _example(make="sheets", count=2)

    make: Handout = "sheets"
    count: StrictInt = 1
    """How many variants: of the sheets, or in each question's bank."""
    class_list: ClassListRequest | None = None
    """Sheets for each student, in place of `count`."""
    format: WorksheetFormat = "html"
    site: StrictStr = Field("", max_length=200)
    """Where students open Plyground. A SCORM package needs it."""


class PaperFilesReply(Reply):
    files: list[BankReply]
    warnings: list[str]


class HandedInFile(RequestBody):
    name: StrictStr = Field(max_length=1000)
    """With its folders, in whose names an LMS says who handed it in."""
    base64: StrictStr


class MarkingRequest(PaperRequest):
    model_config = _example(files=[{"name": "empty.json", "base64": ""}])

    files: list[HandedInFile] = Field(max_length=MAX_FILES)
    """Answer files, or zips of them. None is stored."""
    class_list: ClassListRequest | None = None
    site: StrictStr = Field("", max_length=200)
    """For the links in the page of mistakes."""


class MarkedStudent(Reply):
    name: str
    number: str
    file: str
    marks: list[float]
    total: float


# These two only give the engine's classes their names in the API.
@dataclass(frozen=True)
class MarkingProblem(Problem):
    pass


@dataclass(frozen=True)
class ClassMistake(CommonMistake):
    pass


class MarkingReply(PaperFilesReply):
    title: str
    points: float
    students: list[MarkedStudent]
    problems: list[MarkingProblem]
    mistakes: list[ClassMistake]
