"""A paper as sheets with their key, as banks for an LMS, or as a SCORM package."""

from collections.abc import Sequence
from typing import Literal

from engine.errors import InputError
from engine.limits import Limits
from engine.teaching.banks.bank import BankFormat, bank_for
from engine.teaching.class_lists.students import Student
from engine.teaching.papers.packing import MadeFile
from engine.teaching.papers.paper import Paper, naming_question, plain_number
from engine.teaching.papers.scorm import scorm_package
from engine.teaching.worksheets.worksheet import WorksheetFormat, write_sheets

Handout = Literal["sheets", "moodle", "canvas", "scorm"]
VARIANT_SEED = "sheet"
# Each costs about what a one-question sheet does, and a paper has several.
_QUESTIONS_PER_VARIANT = 4


def make_handout(
    paper: Paper,
    wanted: Handout,
    students: Sequence[Student],
    form: WorksheetFormat,
    site: str,
    limits: Limits,
) -> tuple[list[MadeFile], list[str]]:
    """The files, and any warnings. A bank has as many variants as there are students."""
    if wanted == "sheets":
        return _sheets(paper, students, form)
    if wanted == "scorm":
        return [scorm_package(paper, site)], []
    return _banks(paper, len(students), wanted, limits), []


def _sheets(
    paper: Paper, students: Sequence[Student], form: WorksheetFormat
) -> tuple[list[MadeFile], list[str]]:
    """No sheet links to Practice, which would solve it."""
    headings = [
        f"Question {number} ({plain_number(each.points)} point{'s' * (each.points != 1)})"
        for number, each in enumerate(paper.questions, 1)
    ]
    exercises = [paper.exercises(student.seed) for student in students]
    made = write_sheets(students, exercises, form, paper.title, None, headings)
    files = [
        MadeFile(file.name.replace("worksheet", paper.stem), file.media_type, file.text.encode())
        for file in made.files
    ]
    return files, made.warnings


def _banks(paper: Paper, count: int, form: BankFormat, limits: Limits) -> list[MadeFile]:
    """A bank for each question, so that a quiz can draw one from each."""
    files = []
    for index, question in enumerate(paper.questions):
        title, seed = f"{paper.title}, question {index + 1}", f"{paper.id}-{index + 1}"
        points = plain_number(question.points)
        with naming_question(index):
            bank = bank_for(question.spec, seed, count, form, limits, title, points)
        name = f"{paper.stem}-{form}-{index + 1}.{bank.name.rpartition('.')[2]}"
        files.append(MadeFile(name, bank.media_type, bank.data))
    return files


def check_size(paper: Paper, variants: int, limits: Limits) -> None:
    """For the server, where a request has only seconds."""
    most = _QUESTIONS_PER_VARIANT * limits.max_variants
    if variants * len(paper.questions) > most:
        raise InputError(
            f"{variants:,} variants of {len(paper.questions)} questions are over {most:,} in all; "
            "ask for fewer, or use the command `plyground paper`."
        )
