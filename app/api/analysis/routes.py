"""The routes that study a game."""

from functools import partial

from fastapi import APIRouter, Request, Response

from app.api.analysis import jobs
from app.api.analysis.replies import AnalyseReply, ExplainReply, ReviewReply, SearchReply
from app.api.analysis.requests import (
    AnalyseRequest,
    ExplainRequest,
    ReviewRequest,
    SearchExportRequest,
    SearchRequest,
)
from app.api.exports.schemas import ExportReply
from app.api.games.routes import answer_about, ask_about, moves_quickly
from app.http.dependencies import NamedGame, RawBody, RequestWorkers
from app.http.openapi import takes
from app.http.progress import wants_progress, with_progress
from app.pool.dispatch import Dispatch, Workers
from engine.games.board_game import AnyGame

router = APIRouter(prefix="/api/v1/games", tags=["games"])

# The seconds to which a long queue may cut each kind of thinking. A study that is cut short is of
# little use, and the whole of tic-tac-toe's minimax must fit.
MIN_ANALYSIS_SECONDS, MIN_STUDY_SECONDS = 0.1, 2.5


def _lane_for(game: AnyGame, workers: Workers) -> Dispatch:
    """What takes milliseconds should not wait behind what takes seconds."""
    return workers.light if game.is_quick else workers.study


@router.post("/{game}/analyse", response_model=AnalyseReply, **takes(AnalyseRequest, 404))
async def analyse(chosen: NamedGame, body: RawBody, workers: RequestWorkers) -> Response:
    """Value a position and each legal move in it."""
    return await answer_about(
        chosen, _lane_for(chosen, workers), jobs.analyse, body, MIN_ANALYSIS_SECONDS
    )


@router.post("/{game}/search", response_model=SearchReply, **takes(SearchRequest, 404, 409))
async def search(chosen: NamedGame, body: RawBody, workers: RequestWorkers) -> Response:
    """Run one named algorithm and nothing else, so that its counts match a textbook's."""
    return await answer_about(chosen, workers.study, jobs.search, body, MIN_STUDY_SECONDS)


@router.post(
    "/{game}/search/export", response_model=ExportReply, **takes(SearchExportRequest, 404, 409)
)
async def export_search(chosen: NamedGame, body: RawBody, workers: RequestWorkers) -> Response:
    """Draw simulations of MCTS as SVG, with each step's board and UCB1 sums."""
    return await answer_about(chosen, workers.study, jobs.export_search, body, MIN_STUDY_SECONDS)


@router.post("/{game}/explain", response_model=ExplainReply, **takes(ExplainRequest, 404, 409))
async def explain(chosen: NamedGame, body: RawBody, workers: RequestWorkers) -> Response:
    """Open the search behind one of the engine's moves."""
    # A quick game's trace is only a large tree: too much for `light`, but far less than a study.
    lane = workers.bulk if moves_quickly(chosen, body) else workers.study
    return await answer_about(chosen, lane, jobs.explain, body, MIN_STUDY_SECONDS)


@router.post("/{game}/review", response_model=ReviewReply, **takes(ReviewRequest, 404))
async def review(
    chosen: NamedGame, body: RawBody, workers: RequestWorkers, request: Request
) -> Response:
    """Value every position of a game, and find the move that threw it away.

    With `Accept: text/event-stream`, a review that takes long sends its progress as events, and
    only a very long queue cuts it short.
    """
    lane = _lane_for(chosen, workers)
    if wants_progress(request):
        return await with_progress(lane, partial(ask_about, chosen, lane, jobs.review_game, body))
    return await answer_about(chosen, lane, jobs.review_game, body, MIN_STUDY_SECONDS)
