"""Requests and replies of the routes that measure a searcher's techniques."""

from typing import Annotated

from pydantic import Field, StrictInt, StrictStr

from app.api.analysis.replies import Pass
from app.api.games.replies import Board, Move, Warned
from app.api.games.requests import GameRequest, examples
from app.http.schemas import Reply, RequestBody
from engine.agents.ablation import MAX_PLIES, NODES_PER_SEARCH

Off = Annotated[list[StrictStr], Field(max_length=100, fail_fast=True)]
Games = Annotated[StrictInt, Field(ge=0, le=10**6)]


class TechniqueSearchRequest(GameRequest):
    model_config = examples({"moves": ["e4", "e5"], "off": ["null_move"], "nodes": 10_000})

    off: Off = Field([])
    """The techniques to do without."""
    nodes: Annotated[StrictInt, Field(ge=1, le=NODES_PER_SEARCH)] = NODES_PER_SEARCH


class Match(RequestBody):
    """A match so far, for the side that does without."""

    wins: Games = 0
    draws: Games = 0
    losses: Games = 0
    moves: list[StrictInt | StrictStr] = Field([], max_length=MAX_PLIES, fail_fast=True)
    """Of the game under way."""


class TechniqueMatchRequest(Match):
    model_config = examples({"off": ["null_move"]})

    off: Off = Field([])
    """The techniques that one side does without. The other has them all."""


class Readiness(Reply):
    ready: bool
    """False while the search is being compiled, which is needed once. Ask again in a while."""


class TechniqueSearchReply(Readiness, Warned):
    passes: list[Pass]
    board: Board


class Elo(Reply):
    """Against the whole engine, with a 95% interval. Null is past what the games can measure."""

    estimate: int | None
    low: int | None
    high: int | None


class TechniqueMatchReply(Readiness):
    """Send back all but `ready`, `elo` and `board`, with the same `off`, to go on."""

    wins: int
    draws: int
    losses: int
    moves: list[Move]
    elo: Elo | None
    """Null until a game has ended."""
    board: Board
    """Where the play stopped."""
