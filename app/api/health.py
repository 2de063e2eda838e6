"""Whether the server can take work."""

from typing import Literal

import anyio
from fastapi import APIRouter, Request, Response

from app.http.schemas import Reply
from app.pool.errors import UnavailableError
from app.pool.lane import NO_WORKERS
from app.pool.pool import WorkerPool

router = APIRouter(tags=["server"])
_PATIENCE_SECONDS = 20


class Health(Reply):
    status: Literal["ok"] = "ok"


class Queue(Reply):
    workers: int
    """Those that are up and warm."""
    running: int
    waiting: int


class Readiness(Reply):
    ready: bool
    queues: dict[str, Queue]
    """`light`, `bulk`, `search` and `study`."""
    cache_bytes: int


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz")
async def health(request: Request) -> Health:
    """200 once every worker is up and its kernels are compiled. Until then it waits, then 503.

    Also 503, at once, while a queue has lost all its workers.
    """
    pool: WorkerPool = request.app.state.pool
    for lane in pool.lanes.values():
        if lane.cannot_start or (lane.ready.is_set() and not lane.alive):
            raise UnavailableError(NO_WORKERS)
    with anyio.move_on_after(_PATIENCE_SECONDS):
        for lane in pool.lanes.values():
            await lane.ready.wait()
        return Health()
    raise UnavailableError("The engine is still compiling; try again in a moment.")


@router.head("/readyz", include_in_schema=False)
@router.get("/readyz", responses={503: {"model": Readiness, "description": "Warming up, or full."}})
async def readiness(request: Request, response: Response) -> Readiness:
    """The queues, at once. 503 while a queue has no warm worker, or is full."""
    pool: WorkerPool = request.app.state.pool
    ready = all(lane.alive and not lane.is_full for lane in pool.lanes.values())
    response.status_code = 200 if ready else 503
    queues = {
        name: Queue(workers=lane.alive, running=lane.running, waiting=lane.waiting)
        for name, lane in pool.lanes.items()
    }
    return Readiness(ready=ready, queues=queues, cache_bytes=int(pool.cache.currsize))
