"""Hand a request's work to a worker process, and withdraw it if the client leaves."""

import asyncio
import gzip
import math
from dataclasses import dataclass
from typing import Any

import anyio.to_thread
from fastapi import Request, Response

from app.pool.lane import Ticket
from app.pool.pool import Job, WorkerPool
from app.pool.replies import Packed

# Most requests are answered sooner, and so are spared the cost of watching their client.
_UNWATCHED_SECONDS = 0.1
# Up to so many bytes, handing the work to a thread would cost more than doing it.
_UNPACKED_IN_THE_LOOP = 8_192


@dataclass(frozen=True)
class Dispatch:
    """One lane, as one request sees it."""

    pool: WorkerPool
    lane: str
    request: Request

    async def answer(self, job: Job, *arguments: Any, shortest: float = math.inf) -> Response:
        """Reply with the JSON of `job(*arguments, limits)`. The last argument is the raw body.

        A queue may cut the job's thinking time down to `shortest`.
        """
        return await self.response(await self.run(job, arguments, Ticket(shortest), None))

    async def run(
        self, job: Job, arguments: tuple[Any, ...], ticket: Ticket, revision: object
    ) -> Packed:
        """A cached reply is used only under the same `revision`: that of the job's files."""

        def watch() -> None:
            pending.append(asyncio.create_task(self._abandon_when_the_client_leaves(ticket)))

        pending: list[asyncio.TimerHandle | asyncio.Task[None]] = [
            asyncio.get_running_loop().call_later(_UNWATCHED_SECONDS, watch)
        ]
        try:
            return await self.pool.run(self.lane, job, arguments, ticket, revision)
        finally:
            for each in pending:
                each.cancel()

    async def _abandon_when_the_client_leaves(self, ticket: Ticket) -> None:
        while (await self.request.receive())["type"] != "http.disconnect":
            pass
        ticket.abandon()

    async def response(self, packed: Packed) -> Response:
        if packed.gzipped and "gzip" in self.request.headers.get("accept-encoding", ""):
            headers = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
            return Response(packed.body, headers=headers, media_type="application/json")
        return Response(await unpacked(packed), media_type="application/json")


async def unpacked(packed: Packed) -> bytes:
    if not packed.gzipped:
        return packed.body
    if len(packed.body) <= _UNPACKED_IN_THE_LOOP:
        return gzip.decompress(packed.body)
    return await anyio.to_thread.run_sync(gzip.decompress, packed.body)


class Workers:
    def __init__(self, request: Request) -> None:
        pool: WorkerPool = request.app.state.pool
        self.light = Dispatch(pool, "light", request)
        """Moves on to `bulk` by itself when the tree proves large."""
        self.bulk = Dispatch(pool, "bulk", request)
        self.search = Dispatch(pool, "search", request)
        """For moves alone, so that none waits behind a study."""
        self.study = Dispatch(pool, "study", request)
        """For all other long thinking: analyses, reviews, the lab and evolution."""
