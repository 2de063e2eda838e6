"""The work behind each route for papers, as it runs in a worker process. None is cached."""

from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator

from app.api.papers.schemas import (
    HandedInFile,
    MarkingRequest,
    PaperFilesRequest,
    PaperRequest,
    PaperScoreRequest,
    StudentPaperRequest,
)
from app.api.teaching.schemas import ClassListRequest
from app.http.bodies import read_body
from app.json_output import json_bytes
from app.pool import stop_time
from engine.errors import InputError, counted, quote
from engine.limits import Limits
from engine.teaching.class_lists.students import numbered_students
from engine.teaching.links import checked_site
from engine.teaching.papers.hand_ins import HandIn
from engine.teaching.papers.handouts import VARIANT_SEED, check_size, make_handout
from engine.teaching.papers.marking import mark_class
from engine.teaching.papers.mistakes import common_mistakes
from engine.teaching.papers.packing import MadeFile
from engine.teaching.papers.paper import plain_number
from engine.teaching.papers.report import report_files, summary
from engine.teaching.papers.roster import for_marking, read_roster
from engine.teaching.papers.scoring import mark_answers, percent_of, total_of

# The pool kills a worker 20 s after a search's limit. Stopping before then gives a clear message.
_EXTRA_MARKING_SECONDS = 16


def read(body: bytes, limits: Limits) -> bytes:
    return json_bytes(read_body(PaperRequest, body, limits).read(limits).summary())


def questions(body: bytes, limits: Limits) -> bytes:
    request = read_body(StudentPaperRequest, body, limits)
    exercises = request.read(limits).exercises(request.student)
    return json_bytes({"questions": [exercise.shown() for exercise in exercises]})


def score(body: bytes, limits: Limits) -> bytes:
    request = read_body(PaperScoreRequest, body, limits)
    paper = request.read(limits)
    if len(request.answers) != len(paper.questions):
        wanted = counted(len(paper.questions), "question")
        raise InputError(f"The paper has {wanted}; give an object for each.", pointer="/answers")
    marks = mark_answers(paper, request.student, request.answers, limits)
    return json_bytes(
        {
            "marks": [plain_number(mark.points) for mark in marks],
            "total": plain_number(total_of(marks)),
            "percent": plain_number(percent_of(paper, marks)),
        }
    )


def files(body: bytes, limits: Limits) -> bytes:
    request = read_body(PaperFilesRequest, body, limits)
    paper = request.read(limits)
    if request.class_list:
        listed = request.class_list.read(limits)
        students, warnings = listed.students, listed.warnings
    else:
        students, warnings = numbered_students(VARIANT_SEED, request.count, limits), []
    if request.make != "scorm":
        check_size(paper, len(students), limits)
    made, notes = make_handout(paper, request.make, students, request.format, request.site, limits)
    return json_bytes({"files": _encoded(made), "warnings": [*warnings, *notes]})


def class_list(body: bytes, limits: Limits) -> bytes:
    return json_bytes(read_body(ClassListRequest, body, limits).read(for_marking(limits)))


def marks(body: bytes, limits: Limits) -> bytes:
    deadline = stop_time.current.now() + limits.max_search_seconds + _EXTRA_MARKING_SECONDS

    def keep_to_the_deadline() -> None:
        if stop_time.current.now() > deadline:
            raise InputError(
                "Marking so many takes longer than this server allows; mark the class in parts, "
                "or use the command `plyground mark`."
            )

    request = read_body(MarkingRequest, body, limits)
    paper, site, given = request.read(limits), checked_site(request.site), request.class_list
    roster = None
    if given:
        roster = read_roster(given.text, given.name_columns, given.seed_column, limits)
    marked = mark_class(
        paper, _decoded(request.files), roster, limits, after_each=keep_to_the_deadline
    )
    mistakes = common_mistakes(marked)
    made = _encoded(report_files(marked, mistakes, site))
    warnings = roster.warnings if roster else []
    return json_bytes({**summary(marked, mistakes), "files": made, "warnings": warnings})


def _decoded(given: Iterable[HandedInFile]) -> Iterator[HandIn]:
    for index, file in enumerate(given):
        try:
            yield HandIn(file.name, b64decode(file.base64, validate=True))
        except ValueError:
            raise InputError(
                f"The content of {quote(file.name)} is not base64; encode its bytes.",
                pointer=f"/files/{index}/base64",
            ) from None


def _encoded(made: Iterable[MadeFile]) -> list[dict[str, str]]:
    return [
        {"name": file.name, "media_type": file.media_type, "base64": b64encode(file.data).decode()}
        for file in made
    ]
