"""One seeded exercise, of any kind."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from engine.errors import InputError, quote
from engine.figures import Figure, Moment, write_svg
from engine.plugins.loading import describe_failure
from engine.seeded_random import SeededRandom
from engine.teaching.exercises.blanks import ChoiceBlank, Entry
from engine.teaching.exercises.generator import CONVENTIONS, seed_text
from engine.teaching.exercises.own import Own
from engine.teaching.exercises.question import Question, Slip
from engine.teaching.exercises.registry import DEFAULT_KIND, EXERCISE_KINDS, RegisteredKind, Variant
from engine.teaching.exercises.spec import QuestionSpec
from engine.teaching.html_templates import render
from engine.teaching.links import pack_link
from engine.trees.writing.saved_file import write_saved_file
from engine.values import spoken

_STUDIO_LINK_VERSION = 1


@dataclass(frozen=True, repr=False)
class Exercise:
    kind: RegisteredKind
    seed: str
    level: int
    conventions: Mapping[str, bool]
    question: Question
    own: Own | None = None

    def __repr__(self) -> str:
        return f"<Exercise kind={self.kind.name!r} seed={self.seed!r} level={self.level}>"

    def _repr_html_(self) -> str:
        """What a notebook displays."""
        return render("notebook.html", exercise=self)

    @property
    def key(self) -> dict[str, Entry]:
        return {blank.name: blank.key for blank in self.question.blanks}

    @property
    def level_title(self) -> str:
        """Empty where the kind has only one level, and for a lecturer's own question."""
        levels = self.kind.levels
        has_levels = len(levels) > 1 and self.own is None
        return f"Level {self.level}: {levels[self.level - 1]}" if has_levels else ""

    @property
    def table(self) -> list[list[str]]:
        rows = self.question.table
        return [[cell if isinstance(cell, str) else spoken(cell) for cell in row] for row in rows]

    @cached_property
    def figure(self) -> Figure | None:
        tree = self.question.tree
        return Figure(tree.record, windows=False) if tree else None

    @property
    def blank_svg(self) -> str | None:
        return self._svg("blank")

    @property
    def worked_svg(self) -> str | None:
        return self._svg("last")

    def _svg(self, moment: Moment) -> str | None:
        if self.figure:
            return write_svg(self.figure.picture(moment))
        return self.question.board.svg if self.question.board else None

    def shown(self) -> dict[str, Any]:
        """All that a student is shown, as JSON. It holds no part of the key."""
        blanks = [
            {
                "name": blank.name,
                "type": blank.type,
                "prompt": blank.prompt,
                "choices": list(blank.choices) if isinstance(blank, ChoiceBlank) else [],
            }
            for blank in self.question.blanks
        ]
        return {
            "title": self.kind.title,
            "paragraphs": self.question.paragraphs,
            "table": self.table,
            "svg": self.blank_svg,
            "blanks": blanks,
        }

    @cached_property
    def slips(self) -> list[Slip]:
        blanks = {blank.name: blank for blank in self.question.blanks}
        with _blaming(self.kind):
            slips = list(self.question.slips)
            # Most slips agree on most blanks.
            for name, entry in dict.fromkeys(e for slip in slips for e in slip.answers.items()):
                if name not in blanks:
                    raise _failure(self.kind, f"A slip answers {quote(name)}, which is no blank.")
                if entry is not None:
                    blanks[name].show(entry)  # It raises where a number blank is given none.
        return slips

    @property
    def practice_path(self) -> str:
        """Short enough to type: a link with a level takes the usual for whatever is left out."""
        kind = {} if self.kind.name == DEFAULT_KIND else {"kind": self.kind.name}
        unusual = {n: str(on).lower() for n, on in self.conventions.items() if on != CONVENTIONS[n]}
        query = {"v": 1, **kind, "level": self.level, "seed": self.seed, **unusual}
        if self.own:
            own = {name: _link_text(value) for name, value in self.own.as_json().items()}
            query = {"v": 1, **kind, **own, **({"seed": self.seed} if self.own.vary else {})}
        return f"/practice?{urlencode(query, safe='@[],' if self.own else '@')}"

    @property
    def studio_path(self) -> str | None:
        """This very tree, to step through."""
        solution = self.question.tree
        if solution is None:
            return None
        view = {"tree": write_saved_file(solution.tree).text, "options": solution.options.as_json()}
        return f"/trees#{pack_link(view, _STUDIO_LINK_VERSION)}"


def _link_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))


def find_kind(name: str) -> RegisteredKind:
    return EXERCISE_KINDS.find(name, "/kind")


def set_exercise(
    kind_name: str, seed: int | str, level: int = 1, conventions: Mapping[str, bool] | None = None
) -> Exercise:
    return set_question(QuestionSpec(kind_name, level, conventions or {}), seed)


def set_question(spec: QuestionSpec, seed: int | str) -> Exercise:
    kind, text, level = find_kind(spec.kind), seed_text(seed), spec.level
    if level not in range(1, len(kind.levels) + 1):
        choices = f"1 to {len(kind.levels)}" if kind.levels[1:] else "1"
        raise InputError(f"There is no level {level}; use {choices}.", pointer="/level")
    course = {**CONVENTIONS, **spec.conventions} if kind.uses_conventions else {}
    # Unless it is to vary, a lecturer's own question is the same for every seed.
    is_fixed = spec.own is not None and not spec.own.vary
    random = SeededRandom("exercise", kind.name, level, "" if is_fixed else text)
    with _blaming(kind):
        question = kind.maker.make(Variant(text, level, random, course, spec.own))
    if not isinstance(question, Question):
        raise _failure(kind, "Its make() must return a Question.")
    return Exercise(kind, text, level, course, question, spec.own)


@contextmanager
def _blaming(kind: RegisteredKind) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        raise _failure(kind, describe_failure(error)) from error


def _failure(kind: RegisteredKind, reason: str) -> InputError:
    return InputError(f"The exercise {quote(kind.name)} failed. {reason}", pointer="/kind")
