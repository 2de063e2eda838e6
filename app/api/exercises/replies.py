"""Exercises and grades as JSON."""

from dataclasses import asdict
from typing import Any

from engine.teaching.exercises.exercise import Exercise
from engine.teaching.exercises.generator import GENERATOR, LEVELS, TreeExercise
from engine.teaching.exercises.marking import Grade
from engine.teaching.exercises.registry import DEFAULT_KIND
from engine.teaching.grading.grader import TreeGrade, WrongEntry
from engine.teaching.grading.mistaken_search import FIELDS
from engine.teaching.grading.stepwise import CheckedPrediction, Prompt
from engine.values import exact_text, json_score

Json = dict[str, Any]


def tree_exercise_json(drawn: TreeExercise) -> Json:
    level = LEVELS[drawn.level]
    about = {"title": level.title, "description": level.description}
    return {"kind": DEFAULT_KIND, **vars(drawn), **about, "question": None}


def exercise_json(exercise: Exercise) -> Json:
    """It holds no part of the key."""
    return {
        "kind": exercise.kind.name,
        "seed": exercise.seed,
        "level": exercise.level,
        "title": exercise.kind.title,
        "description": exercise.kind.description,
        "focus": None,
        "generator": GENERATOR,
        "tree": None,
        "options": exercise.conventions,
        "question": exercise.shown(),
    }


def grade_json(grade: Grade) -> Json:
    of_trees: Json = {"first_error": None, "errors": [], "diagnosis": []}
    return {**asdict(grade), "graded": ["blanks"], **of_trees}


def tree_grade_json(grade: TreeGrade) -> Json:
    errors = [*map(_error_json, grade.errors)]
    return {
        "correct": grade.correct,
        "score": grade.score,
        "graded": grade.graded,
        "first_error": errors[0] if errors else None,
        "errors": errors,
        "diagnosis": [*map(asdict, grade.diagnosis)],
    }


def _error_json(error: WrongEntry) -> Json:
    expected = error.expected if error.field in FIELDS else None
    given = error.given if error.field in FIELDS else None
    return {
        "node": error.node,
        "field": error.field,
        "expected": error.expected if expected is None else json_score(expected),
        "expected_text": None if expected is None else exact_text(expected),
        "given": error.given if given is None else json_score(given),
        "follows": error.follows,
        "text": error.text,
    }


def prompt_json(prompt: Prompt) -> Json:
    fields = list(prompt.expected)
    return {"frame": prompt.frame, "node": prompt.node, "text": prompt.text, "fields": fields}


def check_json(checked: CheckedPrediction) -> Json:
    return {
        "correct": not checked.wrong_fields,
        "wrong_fields": checked.wrong_fields,
        "rounded": checked.rounded,
        "expected": {
            name: exact_text(entry) if name in FIELDS else entry
            for name, entry in checked.prompt.expected.items()
        },
        "text": checked.prompt.reason,
        "diagnosis": [*map(asdict, checked.diagnosis)],
    }
