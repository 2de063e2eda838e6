"""Requests and replies that set a question of any kind from its description, and mark it."""

from typing import Any

from pydantic import ConfigDict, Field, StrictBool, StrictStr

from app.api.exercises.schemas import Course, Entry, GradedBlank, NamedSlip
from app.api.trees.schemas import SolveOptions, TreeSource
from app.http.schemas import Reply, RequestBody, Seed
from engine.errors import InputError
from engine.limits import Limits
from engine.teaching.exercises.spec import FIELDS, QuestionSpec, read_spec

_EXAMPLE: Any = {"kind": "values", "tree": [[3, 12, 8], [2, 4, 6], [14, 5, 2]]}


class Description(Course, SolveOptions, TreeSource):
    """A question: its kind, and a level or one's own `tree` with its options, or `game`."""

    tree: Any = None
    """One's own, in place of `level`, for a kind that takes a tree."""
    vary: StrictBool = False
    """Give each seed that tree's shape and as many cutoffs, with other numbers."""
    playout_seed: Seed | None = None
    """For `mcts_step`: the `seed` of the simulations that come before the one asked for."""
    game: StrictStr | None = None
    """In place of `level`, for a kind that takes a position."""
    position: Any = None
    moves: list[Any] | None = Field(None, max_length=1000)
    """Played from the position."""
    to_move: StrictStr | None = None
    settings: dict[str, Any] | None = None
    evaluator: StrictStr | None = None

    def spec(self, limits: Limits) -> QuestionSpec:
        # Not model_dump, which would walk however deep a tree is nested.
        given = {name: getattr(self, name) for name in FIELDS if name in self.model_fields_set}
        return read_spec(given, limits)


class QuestionRequest(RequestBody):
    model_config = ConfigDict(json_schema_extra={"examples": [{"question": _EXAMPLE, "seed": 1}]})

    question: Description
    seed: Seed = ""

    def spec(self, limits: Limits) -> QuestionSpec:
        if self.question.seed is not None:
            raise InputError(
                "A student's seed goes beside the question; for MCTS's playouts give playout_seed.",
                pointer="/seed",
            )
        return self.question.spec(limits)


class MarkRequest(QuestionRequest):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"question": _EXAMPLE, "answers": {"value_0": "3"}}]}
    )

    answers: dict[str, Entry] = Field(max_length=1000)
    """By the blanks' names."""


class MarkedBlank(GradedBlank):
    prompt: str
    given: str
    credit: float
    """From 0 to 1."""
    follows: bool
    """It is wrong only because of an earlier slip, and costs nothing."""
    fault: str | None
    """Why what was written cannot be read. It then earns nothing."""


class MarkReply(Reply):
    correct: bool
    score: float
    """The mean of the blanks' credit."""
    blanks: list[MarkedBlank]
    slips: list[NamedSlip]
    """Each mistake that leads to all that was written."""
    working: list[str]
    studio_path: str | None
    """Opens the question's tree, solved."""
