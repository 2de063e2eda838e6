"""Requests of the routes that study a game."""

from dataclasses import fields
from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt, StrictStr

from app.api.algorithms.schemas import GameAlgorithm
from app.api.games.requests import (
    Depth,
    EvaluatingRequest,
    GameRequest,
    MoveRequest,
    Seconds,
    Simulations,
    Thought,
    examples,
)
from app.http.schemas import Seed
from engine.analysis.search_plan import MAX_EXPLORATION, SearchPlan
from engine.games.board_game import AnyGame
from engine.limits import Limits

Exploration = Annotated[float, Field(strict=True, ge=0, le=MAX_EXPLORATION)]


class ExplainRequest(MoveRequest):
    """The request that was sent to `/move`, with the `thought` of its reply."""

    model_config = examples({"position": "XOX.O.X..", "seed": 1})

    thought: Thought | None = None
    """Without it the engine chooses a move first."""


class AnalyseRequest(GameRequest):
    model_config = examples({"moves": [4, 1]})

    seconds: Seconds = 2
    """A cap on thinking time."""


class ReviewRequest(GameRequest):
    model_config = examples({"moves": [4, 1, 0, 8, 3, 5, 6]})

    seconds: Seconds = 6
    """A cap on the time for the whole game."""


class SearchRequest(EvaluatingRequest):
    model_config = examples({"depth": 1, "evaluator": "open_lines"})

    algorithm: GameAlgorithm = "alphabeta"
    """Under `expectimax` the opponent of the side to move chooses at random. Left out, it is `mcts`
    for a network as `evaluator` with `simulations` and no `depth`."""
    depth: Depth | None = None
    order: StrictStr = "given"
    table: StrictBool = False
    """Keep a transposition table."""
    symmetry: StrictBool = False
    """Skip moves that mirror a sibling, and let mirror images share the table."""
    quiescence: StrictBool = False
    """Follow captures past `depth`."""
    deepening: StrictBool = False
    """Search at depth 1, 2, … up to `depth` or the deadline. The counts are of all the passes."""
    book: StrictBool = False
    """Let `solver` use the opening book."""
    prefer_fast_wins: StrictBool = False
    """Take one point off a win for each ply it takes."""
    simulations: Simulations | None = None
    """For `mcts`; 1,000 by default."""
    rave: StrictBool | None = None
    """For `mcts`; on by default in Hex only."""
    exploration: Exploration | None = None
    """UCB1's constant for `mcts`; 1.4 by default. In Hex it selects plain UCT, which has steps."""
    seed: Seed | None = None
    seconds: Seconds | None = None
    """The server's limit by default."""
    trace: StrictBool = False
    compact: StrictBool = False
    """With `trace`: where the search allows it, send `compact_trace` in place of `nodes` and
    `trace`. Minimax and expectimax do, without `table`, `deepening` or `quiescence`. One
    that is too large for it is refused, with the pointer `/compact`."""

    def plan(self, game: AnyGame, limits: Limits) -> SearchPlan:
        options = {option.name for option in fields(SearchPlan)}
        given = self.model_dump(include=options, exclude_unset=True)
        given["evaluator"] = self.chosen_evaluator(game, limits)
        return SearchPlan(**given)


class SearchExportRequest(SearchRequest):
    """The body of a search by `mcts`, and what to draw of it."""

    model_config = examples({"algorithm": "mcts", "simulations": 12, "seed": 1, "simulation": 12})

    simulation: Annotated[StrictInt, Field(ge=1)] | Literal["all"] = "all"
