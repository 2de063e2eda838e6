"""The work behind each exercise route, as it runs in a worker process."""

from dataclasses import asdict

from app.api.exercises import replies
from app.api.exercises.question_schemas import MarkRequest, QuestionRequest
from app.api.exercises.schemas import CheckRequest, ExerciseRequest, GradeRequest, PromptsRequest
from app.http.bodies import read_body
from app.pool.replies import repeatable
from engine.errors import InputError
from engine.limits import Limits
from engine.teaching.exercises.exercise import Exercise, set_exercise, set_question
from engine.teaching.exercises.generator import CONVENTIONS, make_exercise
from engine.teaching.exercises.marking import Grade, grade_blanks, mark
from engine.teaching.exercises.registry import DEFAULT_KIND
from engine.teaching.grading import grader as grading
from engine.teaching.grading import stepwise
from engine.teaching.grading.answers import read_answer
from engine.teaching.grading.solved_tree import SolvedTree


def exercise(body: bytes, limits: Limits) -> bytes:
    request = read_body(ExerciseRequest, body, limits)
    conventions = request.conventions()
    if request.kind != DEFAULT_KIND:
        made = set_exercise(request.kind, request.seed, request.level, conventions)
        return repeatable(replies.exercise_json(made))
    drawn = make_exercise(
        request.seed, request.level, conventions, request.focus, request.generator
    )
    return repeatable(replies.tree_exercise_json(drawn))


def question(body: bytes, limits: Limits) -> bytes:
    return repeatable(_set(read_body(QuestionRequest, body, limits), limits).shown())


def mark_answers(body: bytes, limits: Limits) -> bytes:
    request = read_body(MarkRequest, body, limits)
    made = _set(request, limits)
    marks = mark(made, request.answers, limits)
    return repeatable({**asdict(marks), "studio_path": made.studio_path})


def _set(request: QuestionRequest, limits: Limits) -> Exercise:
    try:
        return set_question(request.spec(limits), request.seed)
    except InputError as error:
        error.pointer = f"/question{error.pointer or ''}"
        raise


def grade(body: bytes, limits: Limits) -> bytes:
    request = read_body(GradeRequest, body, limits)
    if request.kind == DEFAULT_KIND and request.answer.blanks is None:
        return repeatable(replies.tree_grade_json(_grade_tree(request, limits)))
    return repeatable(replies.grade_json(_grade_blanks(request, limits)))


def _grade_blanks(request: GradeRequest, limits: Limits) -> Grade:
    if request.seed is None:
        raise InputError("The request has no “seed”; add the exercise's.", pointer="/seed")
    if request.tree is not None or request.answer.model_fields_set != {"blanks"}:
        raise InputError(
            "A seeded exercise is graded by its blanks alone; give “blanks”, and no tree.",
            pointer="/answer",
        )
    conventions = {name: on for name, on in request.chosen().items() if name in CONVENTIONS}
    made = set_exercise(request.kind, request.seed, request.level, conventions)
    return grade_blanks(made, request.answer.blanks or {}, limits)


def _grade_tree(request: GradeRequest, limits: Limits) -> grading.TreeGrade:
    tree = request.read(limits)
    # Not model_dump, which would walk however deep a value is nested.
    written = {name: getattr(request.answer, name) for name in request.answer.model_fields_set}
    written["nodes"] = [
        {name: getattr(node, name) for name in node.model_fields_set}
        for node in request.answer.nodes or ()
    ]
    solved = SolvedTree(tree, request.chosen(), limits)
    answer = read_answer(written, tree, limits, solved.options.traits.uses_payoffs)
    return grading.grade(solved, answer)


def list_prompts(body: bytes, limits: Limits) -> bytes:
    request = read_body(PromptsRequest, body, limits)
    solved = SolvedTree(request.read(limits), request.chosen(), limits, trace=True)
    return repeatable({"prompts": [*map(replies.prompt_json, stepwise.prompts(solved, limits))]})


def check(body: bytes, limits: Limits) -> bytes:
    request = read_body(CheckRequest, body, limits)
    solved = SolvedTree(request.read(limits), request.chosen(), limits, trace=True)
    checked = stepwise.check(solved, request.prompt, dict(request.answer), limits)
    return repeatable(replies.check_json(checked))
