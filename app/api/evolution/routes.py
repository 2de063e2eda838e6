"""The routes that evolve networks."""

from fastapi import APIRouter, Response

from app.api.analysis.routes import MIN_STUDY_SECONDS
from app.api.evolution import jobs
from app.api.evolution.replies import BirthReply, NeatReply, PoleBehaviour, XorBehaviour
from app.api.evolution.requests import BehaviourRequest, BirthRequest, NeatRequest
from app.http.dependencies import RawBody, RequestWorkers
from app.http.openapi import takes

router = APIRouter(prefix="/api/v1/evolution/neat", tags=["evolution"])


@router.post("", response_model=NeatReply, **takes(NeatRequest))
async def neat(body: RawBody, workers: RequestWorkers) -> Response:
    """Run NEAT until it solves the task, or the generations or the time run out."""
    return await workers.study.answer(jobs.neat, body, shortest=MIN_STUDY_SECONDS)


@router.post("/birth", response_model=BirthReply, **takes(BirthRequest))
async def birth(body: RawBody, workers: RequestWorkers) -> Response:
    """Repeat a run as far as one network, and show where each of its genes came from."""
    return await workers.study.answer(jobs.birth, body, shortest=MIN_STUDY_SECONDS)


@router.post("/behaviour", response_model=XorBehaviour | PoleBehaviour, **takes(BehaviourRequest))
async def behaviour(body: RawBody, workers: RequestWorkers) -> Response:
    """Show what a network computes: its output over XOR's plane, or how it moves the cart."""
    return await workers.light.answer(jobs.behaviour, body)
