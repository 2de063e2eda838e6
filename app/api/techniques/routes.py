"""The routes that measure a searcher's techniques. Of the built-in games, chess has them."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Response

from app.api.games.routes import answer_about
from app.api.techniques import jobs
from app.api.techniques.schemas import (
    TechniqueMatchReply,
    TechniqueMatchRequest,
    TechniqueSearchReply,
    TechniqueSearchRequest,
)
from app.http.dependencies import RawBody, RequestWorkers
from app.http.openapi import takes
from engine.games.board_game import AnyGame
from engine.games.catalogue import find_game

router = APIRouter(prefix="/api/v1/games/{game}/techniques", tags=["games"])


async def _game(game: Annotated[str, Path(json_schema_extra={"default": "chess"})]) -> AnyGame:
    """/docs offers the game that suits these routes' examples."""
    return find_game(game)


_Game = Annotated[AnyGame, Depends(_game)]


@router.post(
    "/search", response_model=TechniqueSearchReply, **takes(TechniqueSearchRequest, 404, 409)
)
async def search_without(chosen: _Game, body: RawBody, workers: RequestWorkers) -> Response:
    """Run chess's compiled search with techniques turned off, and give each depth's line."""
    return await answer_about(chosen, workers.study, jobs.search, body)


@router.post("/match", response_model=TechniqueMatchReply, **takes(TechniqueMatchRequest, 404, 409))
async def match_without(chosen: _Game, body: RawBody, workers: RequestWorkers) -> Response:
    """Play a little more of a match between chess's engine and itself with techniques off."""
    return await answer_about(chosen, workers.study, jobs.match, body)
