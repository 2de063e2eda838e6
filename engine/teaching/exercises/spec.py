"""The description of a question: its kind, and a level or the lecturer's own tree or position."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from engine.errors import InputError, listed, quote, suggestion
from engine.limits import DEFAULT_LIMITS, Limits
from engine.teaching.exercises.generator import CONVENTIONS
from engine.teaching.exercises.own import (
    OPTION_FIELDS,
    POSITION_FIELDS,
    TREE_FIELDS,
    Own,
    OwnPosition,
    OwnTree,
)
from engine.teaching.exercises.registry import DEFAULT_KIND, EXERCISE_KINDS

_TYPES: dict[str, tuple[type, str]] = {
    "level": (int, "a whole number"),
    "moves": (list, "a list"),
    "settings": (dict, "an object"),
    **dict.fromkeys(("vary", *CONVENTIONS), (bool, "true or false")),
    **dict.fromkeys(("kind", "read_as", "game", "to_move", "evaluator"), (str, "a text")),
}
_OF_A_TREE = [*TREE_FIELDS, *(field for _, field in OPTION_FIELDS if field not in CONVENTIONS)]
FIELDS = ["kind", "level", "vary", *CONVENTIONS, *_OF_A_TREE, *POSITION_FIELDS]


@dataclass(frozen=True)
class QuestionSpec:
    kind: str = DEFAULT_KIND
    level: int = 1
    conventions: Mapping[str, bool] = field(default_factory=dict)
    own: Own | None = None
    """None where the question is drawn from the seed."""

    def as_json(self) -> dict[str, Any]:
        source = self.own.as_json() if self.own else {"level": self.level}
        return {"kind": self.kind, **source, **self.conventions}


def read_spec(data: Mapping[str, Any], limits: Limits = DEFAULT_LIMITS) -> QuestionSpec:
    """A field that is null is left out. Whether a tree suits shows when the question is set."""
    given = {name: value for name, value in data.items() if value is not None}
    for name, value in given.items():
        _check(name, value)
    kind = EXERCISE_KINDS.find(given.get("kind", DEFAULT_KIND), "/kind")
    conventions = {name: given[name] for name in CONVENTIONS if name in given}
    own = _read_own(given, conventions, limits)
    if own and own.source != kind.takes:
        others = [each.name for each in EXERCISE_KINDS.values() if each.takes == own.source]
        raise InputError(
            f"The kind {quote(kind.name)} cannot be set from a {own.source}; "
            f"use {listed(others, 'or')}.",
            pointer="/kind",
        )
    return QuestionSpec(kind.name, 1 if own else given.get("level", 1), conventions, own)


def _check(name: str, value: Any) -> None:
    if name not in FIELDS:
        unknown = f"A question has no field {quote(name)}; {suggestion(name, FIELDS)}"
        raise InputError(unknown, pointer=f"/{name}")
    if name in _TYPES and type(value) is not _TYPES[name][0]:
        raise InputError(f"{quote(name)} must be {_TYPES[name][1]}.", pointer=f"/{name}")
    if name == "moves" and any(type(move) not in (int, str) for move in value):
        raise InputError("Each of “moves” must be a whole number or a text.", pointer="/moves")
    if name == "branching":
        widths = value if isinstance(value, list) else [value]
        if not widths or any(type(width) is not int or width < 1 for width in widths):
            raise InputError(
                "“branching” must be a whole number from 1, or a list of them.",
                pointer="/branching",
            )


def _read_own(given: dict[str, Any], conventions: dict[str, bool], limits: Limits) -> Own | None:
    of_tree = {name: given[name] for name in _OF_A_TREE if name in given}
    of_position = {name: given[name] for name in POSITION_FIELDS if name in given}
    for needed, fields in (("tree", of_tree), ("game", of_position)):
        if fields and needed not in fields:
            stray = next(iter(fields))
            raise InputError(
                f"{quote(stray)} goes with a {needed} of your own; "
                f"add {quote(needed)}, or leave it out.",
                pointer=f"/{stray}",
            )
    vary = given.get("vary", False)
    if of_tree and of_position:
        raise InputError("A question has a tree or a game, not both; drop one.", pointer="/game")
    if of_tree:
        return OwnTree(of_tree | conventions, vary, limits)
    if of_position:
        return OwnPosition(of_position, vary, limits)
    if vary:
        raise InputError(
            "“vary” changes the numbers of a tree of your own, and there is none; "
            "a level already gives each seed another question.",
            pointer="/vary",
        )
    return None
