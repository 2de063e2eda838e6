"""The instructor's routes. Hundreds of variants take seconds, so they use the bulk lane."""

from fastapi import APIRouter, Response

from app.api.exports.schemas import ExportReply
from app.api.teaching import jobs
from app.api.teaching.schemas import (
    BankReply,
    BankRequest,
    ClassListReply,
    ClassListRequest,
    WorksheetRequest,
)
from app.http.dependencies import RawBody, RequestWorkers
from app.http.openapi import takes

router = APIRouter(prefix="/api/v1/teaching", tags=["teaching"])


@router.post("/class-list", response_model=ClassListReply, **takes(ClassListRequest))
async def class_list(body: RawBody, workers: RequestWorkers) -> Response:
    """How a class list is read: its columns, and each student's name and seed."""
    return await workers.light.answer(jobs.class_list, body)


@router.post("/worksheet", response_model=ExportReply, **takes(WorksheetRequest))
async def worksheet(body: RawBody, workers: RequestWorkers) -> Response:
    """Two files, in HTML or LaTeX: a page for each variant or student, and the answer key."""
    return await workers.bulk.answer(jobs.worksheet, body)


@router.post("/bank", response_model=BankReply, **takes(BankRequest))
async def bank(body: RawBody, workers: RequestWorkers) -> Response:
    """A question bank, as Moodle XML or as a QTI 1.2 package for Canvas."""
    return await workers.bulk.answer(jobs.bank, body)
