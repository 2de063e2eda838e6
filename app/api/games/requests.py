"""Requests of the game routes."""

from dataclasses import fields
from typing import Annotated, Any, cast

from pydantic import ConfigDict, Field, StrictBool, StrictInt, StrictStr

from app.http.schemas import RequestBody, Seed
from engine.agents.agent import ReportingAgent
from engine.agents.levels import DEFAULT_SECONDS, MAX_SIMULATIONS, MAX_WEIGHT, Player
from engine.agents.registry import AGENTS, find_agent
from engine.analysis.choice import Method
from engine.evaluators.catalogue import EvaluatorChoice
from engine.evaluators.run_networks import SERVED_PREFIX, served_evaluator
from engine.games.board_game import AnyGame, LevelName
from engine.games.positions import Played, open_game
from engine.limits import Limits
from engine.search.deepening import DEEPEST

Seconds = Annotated[float, Field(gt=0, allow_inf_nan=False)]
Depth = Annotated[StrictInt, Field(ge=1, le=DEEPEST)]
Simulations = Annotated[StrictInt, Field(ge=1, le=MAX_SIMULATIONS)]
Weights = Annotated[
    dict[str, Annotated[float, Field(ge=-MAX_WEIGHT, le=MAX_WEIGHT)]],
    Field(max_length=100, fail_fast=True),
]


def examples(*bodies: Any) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": list(bodies)})


def _name_the_agents(schema: dict[str, Any]) -> None:
    schema["enum"] = list(AGENTS)


class GameRequest(RequestBody):
    position: Any = None
    """A board, or the moves of a game, in any of the game's notations. The start by default."""
    to_move: StrictStr | None = None
    """Who moves in `position`, where the board does not say."""
    moves: list[StrictInt | StrictStr] = Field([], max_length=1000, fail_fast=True)
    """Further moves to play from `position`."""
    rows: StrictInt | None = None
    """For `mnk`, as are `columns` and `k`."""
    columns: StrictInt | None = None
    k: StrictInt | None = None
    size: StrictInt | None = None
    """For `hex`, as is `swap`."""
    swap: StrictBool | None = None
    settings: dict[str, StrictBool | StrictInt] = Field({}, max_length=100, fail_fast=True)
    """Any game's settings by name, instead of the five fields above."""

    def set_up(self, name: str) -> tuple[AnyGame, Played]:
        named = self.model_dump(include={"rows", "columns", "k", "size", "swap"}, exclude_none=True)
        return open_game(name, self.settings | named, self.position, self.to_move, self.moves)


class EvaluatingRequest(GameRequest):
    evaluator: StrictStr | None = None
    """The game's first, or the level's own, by default. `runs/NAME` is the latest network of one of
    the server's runs, and `runs/NAME@10s` a checkpoint."""
    weights: Weights = Field({})
    """Weights for the evaluator's features, by name, in place of its own."""

    @property
    def names_a_run(self) -> bool:
        """A run's network changes as it trains, so such a request's reply is never cached."""
        return (self.evaluator or "").startswith(SERVED_PREFIX)

    def chosen_evaluator(self, game: AnyGame, limits: Limits) -> EvaluatorChoice | None:
        if self.evaluator and self.names_a_run:
            return served_evaluator(game, self.evaluator, limits.runs_folder)
        return self.evaluator


class PositionRequest(EvaluatingRequest):
    model_config = examples({"moves": [4, 1], "evaluator": "open_lines"})


class MoveRequest(EvaluatingRequest):
    """`depth`, `evaluator`, `weights`, `quiescence` and `simulations` adjust the level."""

    model_config = examples({"position": "XO..X....", "level": "best"})

    level: StrictStr = Field("best", json_schema_extra=_name_the_agents)
    """One of the game's `levels`: the engine's own, or another registered agent."""
    seed: Seed | None = None
    """The same seed repeats a game."""
    seconds: Seconds = DEFAULT_SECONDS
    """A cap on thinking time."""
    depth: Depth | None = None
    quiescence: StrictBool | None = None
    simulations: Simulations | None = None
    """Play by MCTS with this many. A network as `evaluator` then guides it (PUCT)."""

    def agent(self, game: AnyGame, limits: Limits) -> ReportingAgent:
        return find_agent(game, self.level, **self._changes(game, limits))

    def player(self, game: AnyGame, limits: Limits) -> Player:
        return Player(cast(LevelName, self.level), **self._changes(game, limits))

    def _changes(self, game: AnyGame, limits: Limits) -> dict[str, Any]:
        options = {option.name for option in fields(Player)} - {"level"}
        changes = self.model_dump(include=options, exclude_defaults=True)
        if "evaluator" in changes:
            changes["evaluator"] = self.chosen_evaluator(game, limits)
        return changes


class Thought(RequestBody):
    """How a move was chosen: what `/move` says, and `/explain` takes back."""

    move: StrictInt | StrictStr
    method: Method
    depth: Annotated[StrictInt, Field(ge=0, le=DEEPEST)] | None = None
    """How deep alpha-beta got. Null where it went to the end."""
    simulations: Simulations | None = None
    nodes: Annotated[StrictInt, Field(ge=1, le=2**53)] | None = None
    """Only from chess's compiled search. That many nodes repeat it."""
