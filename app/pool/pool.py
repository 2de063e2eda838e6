"""The server's workers, in four lanes, so that nothing quick waits behind anything slow.

`light` takes small trees and exercises, `bulk` large ones, `search` the games' moves, and `study`
all other thinking about a game. anyio's own pool would share its processes between them and retire
idle ones; here only the last two pay for Numba, and they stay warm.
"""

import hashlib
import os
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from typing import Any

import anyio
from cachetools import LRUCache
from starlette.requests import ClientDisconnect

from app.pool import warming
from app.pool.background import Background
from app.pool.errors import JobLostError
from app.pool.fork_server import CAN_FORK, ForkServer
from app.pool.lane import Lane, Ticket
from app.pool.replies import Packed
from app.pool.turns import Turns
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
# How many light requests at once make a crowd, and for how many seconds it then keeps a core.
# Under a CPU quota priorities protect nothing, so it takes only more than one page would send.
_CROWD, _CROWD_UNDER_A_QUOTA = (10, 0.1), (5, 2.0)
# Moves get this many turns for each one of another lane.
_WEIGHT_OF_MOVES = 3
# What Python spends on a cache entry besides its body.
_ENTRY_OVERHEAD_BYTES = 500
# No one reply may push out more than this share of the cache.
_LARGEST_ENTRY_SHARE = 8


class WorkerPool:
    def __init__(self, settings: Settings, job_modules: Sequence[str]) -> None:
        """Each worker imports `job_modules` before it takes requests."""
        self.limits = settings.limits
        lowered: dict[str, Any] = {
            name: min(most, getattr(self.limits, name)) for name, most in _LIGHT_LIMITS.items()
        }
        self.light_limits = replace(self.limits, **lowered)
        self.cache = LRUCache[bytes, Packed](settings.cache_bytes, _cost)
        self._job_modules = job_modules
        may_have_a_quota = settings.workers < (os.cpu_count() or 1)
        self._crowd_size, crowd_seconds = _CROWD_UNDER_A_QUOTA if may_have_a_quota else _CROWD
        self._turns = Turns(settings.workers, crowd_seconds)
        self.background = Background()
        plain = ForkServer(partial(warming.import_jobs, job_modules)) if CAN_FORK else None
        with_kernels = ForkServer(warming.load_kernels, plain) if plain else None
        self._fork_servers = [each for each in (plain, with_kernels) if each]
        self.lanes = self._lanes(settings, plain, with_kernels)

    def _lanes(
        self, settings: Settings, plain: ForkServer | None, with_kernels: ForkServer | None
    ) -> dict[str, Lane]:
        def lane(size: int, warm_up: Callable[[Sequence[str]], None], **more: Any) -> Lane:
            warm = partial(warm_up, self._job_modules)
            return Lane(size, settings.max_queue, warm, settings.max_wait_seconds, **more)

        cores, turns = settings.workers, self._turns
        # A spare worker costs a few megabytes where it is forked, and otherwise a hundred.
        studies_of_a_kind = cores if CAN_FORK else (cores + 1) // 2
        return {
            # Two a core, so that one has a job while the busy server hands the other its next.
            "light": lane(
                2 * cores, warming.warm_light, parent=plain, most_of_a_kind=max(2, 2 * cores - 1)
            ),
            "bulk": lane(
                4 if CAN_FORK else 2,
                warming.warm_bulk,
                parent=plain,
                most_of_a_kind=1,
                turns=turns,
                kills_abandoned_jobs=True,
            ),
            "search": lane(
                cores,
                warming.warm_search,
                parent=with_kernels,
                turns=turns,
                weight=_WEIGHT_OF_MOVES,
            ),
            "study": lane(
                3 * cores + 2 if CAN_FORK else studies_of_a_kind + 1,
                warming.warm_search,
                parent=with_kernels,
                most_of_a_kind=studies_of_a_kind,
                turns=turns,
                yields_to_others=True,
            ),
        }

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
        ticket.kind = f"{job.__module__}.{job.__name__} {ticket.game}"
        key = hashlib.sha256(repr((ticket.kind, arguments[:-1], revision)).encode())
        key.update(arguments[-1])
        if known := self.cache.get(key.digest()):
            return known
        run = partial(self._run_in, job=job, arguments=arguments, ticket=ticket, key=key.digest())
        if lane != "light":
            return await run(lane, self.limits)
        if self.lanes["light"].requests >= self._crowd_size:
            self._turns.note_crowd()
            self.background.pause_briefly()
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
            call = partial(run_job, job, *arguments, limits)
            try:
                packed = await worker.call(call, limits.max_search_seconds + _BACKSTOP_SECONDS)
            except WorkerLostError:
                if ticket.is_abandoned:
                    raise ClientDisconnect from None
                raise JobLostError("The worker on this request was stopped; try again.") from None
        if packed.repeatable and _cost(packed) * _LARGEST_ENTRY_SHARE <= self.cache.maxsize:
            self.cache[key] = packed
        return packed


def _cost(packed: Packed) -> int:
    return len(packed.body) + _ENTRY_OVERHEAD_BYTES
