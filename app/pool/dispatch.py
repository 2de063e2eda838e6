"""Hand a request's work to a worker process.

There are three lanes, so that nothing quick waits behind anything slow: `light` for small trees
and exercises, `bulk` for large ones, and `search` for games. anyio's own pool would share its
processes between all three and retire idle ones; here only search workers pay for Numba, and they
stay warm.
"""

import gzip
import hashlib
import math
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import anyio
import anyio.to_thread
from cachetools import LRUCache
from fastapi import Request, Response
from starlette.requests import ClientDisconnect

from app.pool import warming
from app.pool.fork_server import CAN_FORK, ForkServer
from app.pool.lane import Lane, Ticket, UnavailableError
from app.pool.replies import Packed
from app.pool.worker import WorkerLostError
from app.pool.worker_main import run_job
from app.settings import Settings
from engine import kernels
from engine.errors import InputError
from engine.limits import Limits

Job = Callable[..., bytes]

# A search stops itself at its deadline. Past that and this margin, its worker is killed.
_BACKSTOP_SECONDS = 20
# Up to these sizes a job takes some tens of milliseconds.
_LIGHT_BODY_BYTES = 8_192
_LIGHT_LIMITS = {"max_nodes": 1_000, "max_figure_nodes": 1_000}
# More light requests at once than one person's page sends.
_CROWD_SIZE = 5
# What Python spends on a cache entry besides its body.
_ENTRY_OVERHEAD_BYTES = 500
# No one reply may push out more than this share of the cache.
_LARGEST_ENTRY_SHARE = 8


class JobLostError(UnavailableError):
    """Unlike a full queue, this may well happen again to the same request."""


class WorkerPool:
    def __init__(self, settings: Settings, job_modules: Sequence[str]) -> None:
        """Each worker imports `job_modules` before it takes requests."""
        self.limits = settings.limits
        lowered: dict[str, Any] = {
            name: min(most, getattr(self.limits, name)) for name, most in _LIGHT_LIMITS.items()
        }
        self.light_limits = replace(self.limits, **lowered)
        self._job_modules = job_modules
        plain = ForkServer(partial(warming.import_jobs, job_modules)) if CAN_FORK else None
        with_kernels = ForkServer(warming.load_kernels, plain) if plain else None
        self._fork_servers = [each for each in (plain, with_kernels) if each]
        self.lanes = {
            # Two a core, so that one has a job while the busy server hands the other its next.
            "light": Lane(
                2 * settings.workers,
                settings.max_queue,
                partial(warming.warm_light, job_modules),
                plain,
            ),
            "bulk": Lane(1, settings.max_queue, partial(warming.warm_bulk, job_modules), plain),
            "search": Lane(
                settings.workers,
                settings.max_queue,
                partial(warming.warm_search, job_modules),
                with_kernels,
                kernels.clear_cache,
            ),
        }
        self.cache = LRUCache[bytes, Packed](settings.cache_bytes, _cost)

    def fork_early(self) -> None:
        """Before the event loop starts, this lets the workers share this process's imports."""
        kernels.available()  # The workers inherit the cache that this settles on.
        warming.import_jobs(self._job_modules)
        for each in self._fork_servers:
            each.start(as_a_copy=True)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Pages are served at once; a request for a worker waits until one is warm."""
        kernels.available()
        try:
            async with anyio.create_task_group() as group:
                for lane in self.lanes.values():
                    for number in range(lane.size):
                        group.start_soon(lane.keep_worker, number)
                yield
                group.cancel_scope.cancel()
        finally:
            for each in self._fork_servers:
                each.stop()

    async def run(
        self, lane: str, job: Job, arguments: tuple[Any, ...], ticket: Ticket, revision: object
    ) -> Packed:
        key = hashlib.sha256(
            repr((job.__module__, job.__name__, arguments[:-1], revision)).encode()
        )
        key.update(arguments[-1])
        if known := self.cache.get(key.digest()):
            return known
        run = partial(self._run_in, job=job, arguments=arguments, ticket=ticket, key=key.digest())
        if lane != "light":
            return await run(lane, self.limits)
        # Slow work yields only once a crowd has come. If it always did, any other busy program
        # on a lone user's machine would starve their searches.
        if self.lanes["light"].requests >= _CROWD_SIZE:
            self.lanes["bulk"].give_way()
            self.lanes["search"].give_way()
        if len(arguments[-1]) <= _LIGHT_BODY_BYTES:
            try:
                return await run("light", self.light_limits)
            except InputError as error:
                # A few bytes can unfold into a large tree, and only reading them shows it.
                if not any(self.light_limits.cite(name) in error.detail for name in _LIGHT_LIMITS):
                    raise
        return await run("bulk", self.limits)

    async def _run_in(
        self,
        lane: str,
        limits: Limits,
        job: Job,
        arguments: tuple[Any, ...],
        ticket: Ticket,
        key: bytes,
    ) -> Packed:
        async with self.lanes[lane].worker_for(ticket) as worker:
            # A class sends the same request at once, and the first may have been answered by now.
            if known := self.cache.get(key):
                return known
            try:
                with anyio.fail_after(limits.max_search_seconds + _BACKSTOP_SECONDS):
                    packed = await worker.call(partial(run_job, job, *arguments, limits))
            except (WorkerLostError, TimeoutError):
                raise JobLostError("The worker on this request was stopped; try again.") from None
        if packed.repeatable and _cost(packed) * _LARGEST_ENTRY_SHARE <= self.cache.maxsize:
            self.cache[key] = packed
        return packed


def _cost(packed: Packed) -> int:
    return len(packed.body) + _ENTRY_OVERHEAD_BYTES


@dataclass(frozen=True)
class Dispatch:
    """One lane, as one request sees it."""

    pool: WorkerPool
    lane: str
    request: Request

    async def answer(
        self, job: Job, *arguments: Any, shortest: float = math.inf, revision: object = None
    ) -> Response:
        """Reply with the JSON of `job(*arguments, limits)`. The last argument is the raw body.

        A queue may cut the job's thinking time down to `shortest`. A cached reply is used only
        under the same `revision`, which stands for any files that the job reads.
        """
        ticket = Ticket(shortest)
        outcome: Packed | Exception = ClientDisconnect()
        async with anyio.create_task_group() as group:
            group.start_soon(self._stop_when_the_client_leaves, ticket, group.cancel_scope)
            try:
                outcome = await self.pool.run(self.lane, job, arguments, ticket, revision)
            except (InputError, UnavailableError, RuntimeError) as error:
                outcome = error  # Raised below, outside the group that would wrap it.
            group.cancel_scope.cancel()
        if isinstance(outcome, Exception):
            raise outcome
        return await self._response(outcome)

    async def _stop_when_the_client_leaves(
        self, ticket: Ticket, waiting: anyio.CancelScope
    ) -> None:
        while (await self.request.receive())["type"] != "http.disconnect":
            pass
        if ticket.worker:
            ticket.end_by(0)  # Gentler than a kill, after which Numba would have to load again.
        else:
            waiting.cancel()

    async def _response(self, packed: Packed) -> Response:
        body, headers = packed.body, {}
        if packed.gzipped and "gzip" in self.request.headers.get("accept-encoding", ""):
            headers = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
        elif packed.gzipped:
            body = await anyio.to_thread.run_sync(gzip.decompress, body)
        return Response(body, headers=headers, media_type="application/json")


class Workers:
    def __init__(self, request: Request) -> None:
        pool: WorkerPool = request.app.state.pool
        self.light = Dispatch(pool, "light", request)
        """Moves on to `bulk` by itself when the tree proves large."""
        self.bulk = Dispatch(pool, "bulk", request)
        self.search = Dispatch(pool, "search", request)
