"""A bounded queue in front of a number of workers."""

import logging
import math
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

import anyio

from app.pool.fork_server import ForkServer
from app.pool.worker import Worker, WorkerLostError

# Searches are cut so that the queue as it stands would be served in about this long.
_DRAIN_SECONDS = 1.0
_RESTART_PAUSE_SECONDS = 1
_REST_SECONDS = 60
# After this many failed starts in a row for each worker, requests stop waiting for one.
_FAILED_STARTS_TOLERATED = 2
NO_WORKERS = "The workers have stopped, and new ones are being started; try again in a moment."
_log = logging.getLogger("plyground")


class UnavailableError(Exception):
    """The server cannot do this now, but might in a moment."""


@dataclass(eq=False)
class Ticket:
    """One request's place in a lane."""

    shortest: float = math.inf
    """The least thinking time to which a queue may cut it."""
    worker: Worker | None = None
    started: float = 0

    def end_by(self, moment: float) -> None:
        if self.worker:
            self.worker.stop_time.moment = min(self.worker.stop_time.moment, moment)


class Lane:
    def __init__(
        self,
        size: int,
        max_queue: int,
        warm_up: Callable[[], object],
        parent: ForkServer | None = None,
        repair: Callable[[], None] = lambda: None,
    ) -> None:
        """`repair` runs whenever a worker fails to start, before the next is tried."""
        self.size = size
        self._max_queue = max_queue
        self._warm_up = warm_up
        self._parent = parent
        self._repair = repair
        self._failed_starts = 0
        self._waits: set[anyio.CancelScope] = set()
        self._return, self._idle = anyio.create_memory_object_stream[Worker](math.inf)
        self._alive: dict[int, Worker] = {}
        self._running: set[Ticket] = set()
        self._resting: Worker | None = None
        self._rest_until = -math.inf
        self.ready = anyio.Event()

    @property
    def waiting(self) -> int:
        return len(self._waits)

    @property
    def cannot_start(self) -> bool:
        return not self.alive and self._failed_starts >= _FAILED_STARTS_TOLERATED * self.size

    @property
    def alive(self) -> int:
        return len(self._alive)

    @property
    def running(self) -> int:
        return len(self._running)

    @property
    def requests(self) -> int:
        return self.running + self.waiting

    @property
    def is_full(self) -> bool:
        return self.requests >= self.size + self._max_queue

    async def keep_worker(self, number: int) -> None:
        """Run one worker, and another in its place whenever it ends."""
        while True:
            try:
                async with Worker.running(self._parent) as worker:
                    await worker.call(self._warm_up)
                    self._return.send_nowait(worker)
                    self._alive[number] = worker
                    self._failed_starts = 0
                    if self.alive == self.size:
                        self.ready.set()
                    await worker.ended()
                _log.warning("A worker ended, and is being replaced.")
            except (WorkerLostError, RuntimeError, OSError):
                _log.exception("A worker failed to start.")
                self._note_failed_start()
                await anyio.sleep(_RESTART_PAUSE_SECONDS)
            self._alive.pop(number, None)
            self._end_rest()

    def _note_failed_start(self) -> None:
        self._failed_starts += 1
        self._repair()
        if self.cannot_start:
            for wait in self._waits:
                wait.cancel()

    def give_way(self) -> None:
        """Lower every worker's priority, and rest one of them for a while.

        Priority is not enough under a CPU quota: searches that fill every idle moment use the
        quota up, and then the whole server is paused.
        """
        self._rest_until = time.monotonic() + _REST_SECONDS
        for worker in self._alive.values():
            worker.give_way()

    @asynccontextmanager
    async def worker_for(self, ticket: Ticket) -> AsyncIterator[Worker]:
        worker = await self._wait_for_a_worker()
        ticket.worker, ticket.started = worker, time.monotonic()
        worker.stop_time.moment = math.inf
        self._running.add(ticket)
        self._hurry()
        try:
            yield worker
        finally:
            self._running.remove(ticket)
            ticket.worker = None
            self._take_back(worker)

    def _take_back(self, worker: Worker) -> None:
        if not worker.usable:
            worker.kill()
        elif self.alive > 1 and not self._resting and time.monotonic() < self._rest_until:
            self._resting = worker
        else:
            self._return.send_nowait(worker)

    def _end_rest(self) -> None:
        if self._resting:
            self._return.send_nowait(self._resting)
            self._resting = None

    async def _wait_for_a_worker(self) -> Worker:
        if self.is_full:
            raise UnavailableError(
                f"The queue is full at {self._max_queue:,} (PLYGROUND_MAX_QUEUE); "
                "try again in a moment."
            )
        if time.monotonic() >= self._rest_until:
            self._end_rest()
        with anyio.CancelScope() as wait:
            self._waits.add(wait)
            try:
                self._hurry()
                while not self.cannot_start:
                    if (worker := await self._idle.receive()).usable:
                        return worker
            finally:
                self._waits.remove(wait)
        raise UnavailableError(NO_WORKERS)

    def _hurry(self) -> None:
        """Share the time out, among the searches already running too."""
        at_work = self.size - bool(self._resting)
        if (queued := self.requests - at_work) > 0:
            share = _DRAIN_SECONDS * at_work / (at_work + queued)
            for ticket in self._running:
                ticket.end_by(ticket.started + max(share, ticket.shortest))
