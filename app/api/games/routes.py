"""The game routes."""

import math
import re

from fastapi import APIRouter, Response

from app.api.games import jobs
from app.api.games.blame import GameJob
from app.api.games.replies import AgentsReply, GamesReply, MoveReply, PositionReply
from app.api.games.requests import (
    MoveRequest,
    PositionRequest,
)
from app.http.dependencies import NamedGame, RawBody, RequestWorkers
from app.http.openapi import takes
from app.pages.summaries import agent_listing, game_listing
from app.pool.dispatch import Dispatch
from app.pool.lane import Ticket
from app.pool.replies import Packed
from engine.agents.level_agents import LevelAgent
from engine.agents.registry import AGENTS
from engine.evaluators.catalogue import revisions
from engine.games.board_game import AnyGame

router = APIRouter(prefix="/api/v1", tags=["games"])

# The seconds to which a long queue may cut the thinking.
MIN_MOVE_SECONDS = 0.005
_SIMULATIONS_OR_AN_ESCAPE = re.compile(rb'"simulations"(?!: ?null)|\\u')


async def ask_about(
    game: AnyGame, lane: Dispatch, job: GameJob, body: bytes, ticket: Ticket
) -> Packed:
    """Any level may use a model, so no reply is served from the cache once one has changed."""
    ticket.game = game.name
    return await lane.run(job, (game.name, body), ticket, revisions(game))


async def answer_about(
    game: AnyGame, lane: Dispatch, job: GameJob, body: bytes, shortest: float = math.inf
) -> Response:
    return await lane.response(await ask_about(game, lane, job, body, Ticket(shortest)))


def moves_quickly(game: AnyGame, body: bytes) -> bool:
    """In any game, someone's own agent may be slow, and many simulations load the kernels.

    Only a worker parses the body, hence a guess. An escape could spell any name.
    """
    if not game.is_quick or _SIMULATIONS_OR_AN_ESCAPE.search(body):
        return False
    plugins = (f'"{name}"' for name, agent in AGENTS.items() if not isinstance(agent, LevelAgent))
    return not any(name.encode() in body for name in plugins)


@router.get("/games")
async def list_games() -> GamesReply:
    """The games, with their settings, levels and evaluators."""
    return GamesReply.model_validate(game_listing())


@router.get("/agents")
async def list_agents() -> AgentsReply:
    """The agents, and the games that each can play. An agent's name is a `level` for `/move`."""
    return AgentsReply.model_validate(agent_listing())


@router.post("/games/{game}/position", response_model=PositionReply, **takes(PositionRequest, 404))
async def position(chosen: NamedGame, body: RawBody, workers: RequestWorkers) -> Response:
    """Describe a position without searching it: the board, the legal moves, the evaluator's sum."""
    return await answer_about(chosen, workers.light, jobs.describe, body)


@router.post("/games/{game}/move", response_model=MoveReply, **takes(MoveRequest, 404, 409))
async def move(chosen: NamedGame, body: RawBody, workers: RequestWorkers) -> Response:
    """Let an agent play one move, or at a chance turn, roll the dice."""
    lane = workers.light if moves_quickly(chosen, body) else workers.search
    return await answer_about(chosen, lane, jobs.move, body, MIN_MOVE_SECONDS)
