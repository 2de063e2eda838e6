"""The routes that study a game."""

from fastapi import APIRouter, Response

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
from app.api.games.routes import answer_about, lane_to_play
from app.http.dependencies import NamedGame, RawBody, RequestWorkers
from app.http.openapi import takes

router = APIRouter(prefix="/api/v1/games", tags=["games"])

# The seconds to which a long queue may cut each kind of thinking. A study that is cut short is of
# little use, and the whole of tic-tac-toe's minimax must fit.
MIN_ANALYSIS_SECONDS, MIN_STUDY_SECONDS = 0.1, 2.5


@router.post("/{game}/analyse", response_model=AnalyseReply, **takes(AnalyseRequest, 404))
async def analyse(chosen: NamedGame, body: RawBody, workers: RequestWorkers) -> Response:
    """Value a position and each legal move in it."""
    return await answer_about(
        chosen, lane_to_play(chosen, workers), jobs.analyse, body, MIN_ANALYSIS_SECONDS
    )


@router.post("/{game}/search", response_model=SearchReply, **takes(SearchRequest, 404, 409))
async def search(chosen: NamedGame, body: RawBody, workers: RequestWorkers) -> Response:
    """Run one named algorithm and nothing else, so that its counts match a textbook's."""
    return await answer_about(chosen, workers.search, jobs.search, body, MIN_STUDY_SECONDS)


@router.post(
    "/{game}/search/export", response_model=ExportReply, **takes(SearchExportRequest, 404, 409)
)
async def export_search(chosen: NamedGame, body: RawBody, workers: RequestWorkers) -> Response:
    """Draw simulations of MCTS as SVG, with each step's board and UCB1 sums."""
    return await answer_about(chosen, workers.search, jobs.export_search, body, MIN_STUDY_SECONDS)


@router.post("/{game}/explain", response_model=ExplainReply, **takes(ExplainRequest, 404, 409))
async def explain(chosen: NamedGame, body: RawBody, workers: RequestWorkers) -> Response:
    """Open the search behind one of the engine's moves."""
    return await answer_about(chosen, workers.search, jobs.explain, body, MIN_STUDY_SECONDS)


@router.post("/{game}/review", response_model=ReviewReply, **takes(ReviewRequest, 404))
async def review(chosen: NamedGame, body: RawBody, workers: RequestWorkers) -> Response:
    """Value every position of a game, and find the move that threw it away."""
    return await answer_about(chosen, workers.search, jobs.review_game, body, MIN_STUDY_SECONDS)
