"""A reply as server-sent events: how far its job has got, and then the result.

It is all one request, so any replica can answer it and nothing is stored.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.responses import StreamingResponse

from app.http.problems import problem_for
from app.json_output import json_bytes
from app.pool.dispatch import Dispatch, unpacked
from app.pool.lane import Ticket
from app.pool.replies import Packed

_MEDIA_TYPE = "text/event-stream"
_SECONDS_BETWEEN_REPORTS, _SECONDS_BETWEEN_REPORTS_IN_A_QUEUE = 0.25, 1
# nginx would otherwise hold the events back until it had a bufferful.
_HEADERS = {"X-Accel-Buffering": "no", "Cache-Control": "no-store"}


def wants_progress(request: Request) -> bool:
    return _MEDIA_TYPE in request.headers.get("accept", "")


async def with_progress(
    lane: Dispatch, run: Callable[[Ticket], Coroutine[Any, Any, Packed]]
) -> Response:
    """Like `lane.answer`, and the very same where the job ends before the first report is due."""
    ticket = Ticket()
    work = asyncio.create_task(run(ticket))
    work.add_done_callback(lambda _: work.cancelled() or work.exception())  # Nobody may be left.
    await asyncio.wait([work], timeout=_SECONDS_BETWEEN_REPORTS)
    if work.done():
        return await lane.response(work.result())
    return StreamingResponse(_events(work, ticket), headers=_HEADERS, media_type=_MEDIA_TYPE)


async def _events(work: asyncio.Task[Packed], ticket: Ticket) -> AsyncIterator[bytes]:
    while not work.done():
        yield _event("progress", json_bytes(_progress_of(ticket)))
        pause = _SECONDS_BETWEEN_REPORTS if ticket.worker else _SECONDS_BETWEEN_REPORTS_IN_A_QUEUE
        await asyncio.wait([work], timeout=pause)
    if isinstance(error := work.exception(), Exception):
        yield _event("problem", bytes(problem_for(error).body))
    else:
        yield _event("reply", await unpacked(work.result()))


def _progress_of(ticket: Ticket) -> dict[str, int]:
    if ticket.worker:
        return {"ahead": 0, **(ticket.worker.progress or {})}
    return {"ahead": ticket.lane.ahead_of(ticket) if ticket.lane else 0}


def _event(name: str, data: bytes) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (name.encode(), data)
