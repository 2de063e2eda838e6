"""A bank of questions to import into an LMS."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import Literal

from engine.limits import DEFAULT_LIMITS, Limits
from engine.teaching.banks.item import Item
from engine.teaching.banks.moodle import write_moodle
from engine.teaching.banks.qti import write_qti
from engine.teaching.class_lists.students import DEFAULT_SEED, numbered_students
from engine.teaching.class_lists.table import tidy
from engine.teaching.exercises.exercise import find_kind, set_question
from engine.teaching.exercises.generator import CONVENTIONS
from engine.teaching.exercises.registry import DEFAULT_KIND
from engine.teaching.exercises.spec import QuestionSpec

BankFormat = Literal["moodle", "canvas"]
_WHEN_OFF = {
    "prune_on_equal": "no cut on a tie",
    "fail_soft": "fail-hard",
    "update_before_test": "test first",
}


@dataclass(frozen=True)
class Bank:
    name: str
    media_type: str
    data: bytes


def make_bank(
    seed: int | str,
    count: int,
    level: int,
    conventions: Mapping[str, bool],
    form: BankFormat,
    limits: Limits = DEFAULT_LIMITS,
    kind: str = DEFAULT_KIND,
) -> Bank:
    return bank_for(QuestionSpec(kind, level, conventions), seed, count, form, limits)


def bank_for(
    spec: QuestionSpec,
    seed: int | str,
    count: int,
    form: BankFormat,
    limits: Limits = DEFAULT_LIMITS,
    title: str = "",
    points: float | None = None,
) -> Bank:
    """A lecturer's own question that does not vary stands once, whatever the `count`.

    Without `points`, each blank is worth one.
    """
    students = numbered_students(seed, count, limits)
    if spec.own and not spec.own.vary:
        students = students[:1]
    exercises = [set_question(spec, student.seed) for student in students]
    kind, level, chosen = spec.kind, spec.level, find_kind(spec.kind)
    conventions = spec.conventions if chosen.uses_conventions else {}
    source = f"level {level}"
    if spec.own:
        source = f"{spec.own.source} {sha256(ascii(spec.own.as_json()).encode()).hexdigest()[:6]}"
    unusual_kind = [] if kind == DEFAULT_KIND else [kind]
    # Canvas overwrites what it has imported under the same identifier, so each bank has its own.
    apart = [*unusual_kind, *([source] if spec.own else []), *([title] if title else [])]
    request = ascii((students[0].seed, level, {**CONVENTIONS, **conventions}, *apart))
    ident = f"plyground-{sha256(request.encode()).hexdigest()[:12]}"
    items = [Item(exercise, f"{ident}-{number}") for number, exercise in enumerate(exercises, 1)]
    differences = _what_sets_it_apart(tidy(str(seed)), conventions)
    title = title or ", ".join([chosen.title, source, *differences])
    stem = "-".join(
        [form, *unusual_kind, source.replace(" ", "-"), *map(_for_a_file_name, differences)]
    )
    if points is not None:
        # Moodle's importer takes no mark for a Cloze question, so its category has to say it.
        title += f" ({points} point{'s' * (points != 1)})"
    if form == "moodle":
        return Bank(f"{stem}.xml", "application/xml", write_moodle(title, items))
    return Bank(f"{stem}.zip", "application/zip", write_qti(title, items, ident, points))


def _what_sets_it_apart(seed: str, conventions: Mapping[str, bool]) -> list[str]:
    """Moodle pours banks of one title into one category, from which a quiz would draw a mixture."""
    unusual = [words for name, words in _WHEN_OFF.items() if not conventions.get(name, True)]
    return unusual if seed == DEFAULT_SEED else [f"seed {seed}", *unusual]


def _for_a_file_name(words: str) -> str:
    """Two seeds that differ only in case or in signs still get two names."""
    name = "-".join(re.findall("[a-z0-9]+", words.lower()))
    is_whole = name == words.replace(" ", "-") and " " not in words.partition("seed ")[2]
    return name if is_whole else f"{name}-{sha256(words.encode()).hexdigest()[:6]}"
