"""A bounded queue in front of a number of workers."""

import asyncio
import logging
import math
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass, field

import anyio
from starlette.requests import ClientDisconnect

from app.pool.errors import UnavailableError
from app.pool.fork_server import ForkServer
from app.pool.turns import Share, Turns
from app.pool.worker import Worker, WorkerLostError

# Searches are cut so that the queue as it stands would be served in about this long.
_DRAIN_SECONDS = 1.0
_RESTART_PAUSE_SECONDS = 1
_SECONDS_BETWEEN_CHECKS = 0.1
# After this many failed starts in a row for each worker, requests stop waiting for one.
_FAILED_STARTS_TOLERATED = 2
NO_WORKERS = "The workers have stopped, and new ones are being started; try again in a moment."
_log = logging.getLogger("plyground")


@dataclass(eq=False)
class Ticket:
    """One request's place in a lane."""

    shortest: float = math.inf
    """The least thinking time to which a queue may cut it."""
    game: str = ""
    kind: str = ""
    """Its job and its game. Requests of one kind cost much the same."""
    lane: "Lane | None" = None
    worker: Worker | None = None
    queued: float = 0
    began: float = 0
    started: float = 0
    """The same moment as `began`, on its worker's clock."""
    is_abandoned: bool = False

    def end_by(self, moment: float) -> None:
        if self.worker:
            self.worker.stop_time.moment = min(self.worker.stop_time.moment, moment)

    def abandon(self) -> None:
        self.is_abandoned = True
        if self.lane:
            self.lane.drop(self)


@dataclass
class _Line:
    """The requests of one kind, in the order in which they came."""

    waiting: dict[Ticket, asyncio.Future[Worker]] = field(default_factory=dict)
    running: set[Ticket] = field(default_factory=set)

    def __len__(self) -> int:
        return len(self.waiting) + len(self.running)


@dataclass(eq=False)
class Lane:
    size: int
    max_queue: int
    warm_up: Callable[[], object]
    max_wait_seconds: float = math.inf
    parent: ForkServer | None = None
    most_of_a_kind: int | None = None
    """With this, each kind of job has a line of its own, and may hold only so many workers."""
    turns: Turns | None = None
    weight: float = 1
    """Its share of the turns."""
    kills_abandoned_jobs: bool = False
    """For jobs that never look at the clock, and so cannot be asked to stop."""
    yields_to_others: bool = False
    """Its jobs are also cut short for the sake of other kinds and other lanes."""

    def __post_init__(self) -> None:
        self._width = self.most_of_a_kind or self.size
        self._share = Share(self.weight)
        self._lines = defaultdict[str, _Line](_Line)
        self._idle: list[Worker] = []
        self._alive: set[int] = set()
        self._failed_starts = 0
        self._next_check: asyncio.TimerHandle | None = None
        self.ready = anyio.Event()

    @property
    def waiting(self) -> int:
        return sum(len(line.waiting) for line in self._lines.values())

    @property
    def running(self) -> int:
        return sum(len(line.running) for line in self._lines.values())

    @property
    def requests(self) -> int:
        return sum(map(len, self._lines.values()))

    @property
    def alive(self) -> int:
        return len(self._alive)

    @property
    def cannot_start(self) -> bool:
        return not self.alive and self._failed_starts >= _FAILED_STARTS_TOLERATED * self.size

    @property
    def is_full(self) -> bool:
        return self.waiting >= self.max_queue and bool(self.waiting or not self._idle)

    def ahead_of(self, ticket: Ticket) -> int:
        """The requests of its kind that came sooner, and have not been answered."""
        line = self._line_of(ticket)
        return len(line.running) + sum(other.queued < ticket.queued for other in line.waiting)

    async def keep_worker(self, number: int) -> None:
        """Run one worker, and another in its place whenever it ends."""
        while True:
            try:
                async with Worker.running(self.parent) as worker:
                    await worker.call(self.warm_up)
                    self._alive.add(number)
                    self._failed_starts = 0
                    self._take_back(worker)
                    if self.alive == self.size:
                        self.ready.set()
                    await worker.ended()
                    if not worker.was_dismissed:
                        self._alive.discard(number)
                        _log.warning("A worker ended, and is being replaced.")
            except (WorkerLostError, RuntimeError, OSError):
                _log.exception("A worker failed to start.")
                self._alive.discard(number)
                self._note_failed_start()
                await anyio.sleep(_RESTART_PAUSE_SECONDS)

    def _note_failed_start(self) -> None:
        self._failed_starts += 1
        if self.cannot_start:
            for ticket in [each for line in self._lines.values() for each in line.waiting]:
                self._refuse(ticket, UnavailableError(NO_WORKERS))

    @asynccontextmanager
    async def worker_for(self, ticket: Ticket) -> AsyncIterator[Worker]:
        line = self._line_of(ticket)
        self._check_admission(ticket, line)
        ticket.lane, ticket.queued = self, time.monotonic()
        given = line.waiting[ticket] = asyncio.get_running_loop().create_future()
        try:
            self._hand_out()
            self._hurry(line)
            worker = given.result() if given.done() else await self._wait(ticket, given)
            if ticket.is_abandoned:
                raise ClientDisconnect
            with self.turns.taken_by(worker, self._share) if self.turns else nullcontext():
                yield worker
        finally:
            line.waiting.pop(ticket, None)
            line.running.discard(ticket)
            used, ticket.worker, ticket.lane = ticket.worker, None, None
            if used:
                self._take_back(used)

    def drop(self, ticket: Ticket) -> None:
        """Its client has left."""
        if not ticket.worker:
            self._refuse(ticket, ClientDisconnect())
        elif self.kills_abandoned_jobs:
            ticket.worker.dismiss()
        else:
            ticket.end_by(0)  # Gentler than a kill, which would lose what the worker has loaded.

    def _line_of(self, ticket: Ticket) -> _Line:
        return self._lines[ticket.kind if self.most_of_a_kind else ""]

    def _check_admission(self, ticket: Ticket, line: _Line) -> None:
        if ticket.is_abandoned:
            raise ClientDisconnect
        if self.cannot_start:
            raise UnavailableError(NO_WORKERS)
        # Workers that are still starting count as free, so that the first requests wait for them.
        free = self.size - self.running if self._may_grow(line) else 0
        if self.waiting >= self.max_queue and len(line.waiting) >= free:
            raise UnavailableError(
                f"The queue is full at {self.max_queue:,} (PLYGROUND_MAX_QUEUE); "
                "try again in a moment."
            )

    async def _wait(self, ticket: Ticket, given: asyncio.Future[Worker]) -> Worker:
        def give_up() -> None:
            too_long = (
                f"No worker came free in {self.max_wait_seconds:g} s "
                "(PLYGROUND_MAX_WAIT_SECONDS); try again in a moment."
            )
            self._refuse(ticket, UnavailableError(too_long))

        timer = asyncio.get_running_loop().call_later(self.max_wait_seconds, give_up)
        try:
            return await given
        finally:
            timer.cancel()

    def _refuse(self, ticket: Ticket, error: Exception) -> None:
        given = self._line_of(ticket).waiting.pop(ticket, None)
        if given and not given.done():
            given.set_exception(error)

    def _take_back(self, worker: Worker) -> None:
        if worker.usable:
            self._idle.append(worker)
        else:
            worker.kill()
        self._hand_out()

    def _hand_out(self) -> None:
        """The worker that was used last goes first, so that the spare ones stay small."""
        while self._idle and (line := self._next_line()):
            ticket, given = next(iter(line.waiting.items()))
            if given.cancelled():
                del line.waiting[ticket]
            elif (worker := self._idle.pop()).usable:
                del line.waiting[ticket]
                line.running.add(ticket)
                ticket.worker = worker
                ticket.began, ticket.started = time.monotonic(), worker.now()
                worker.stop_time.moment, worker.progress = math.inf, None
                given.set_result(worker)
                self._hurry(line)
                self._check_soon()

    def _next_line(self) -> _Line | None:
        """The one that has waited longest. Among long jobs, first the kind that holds fewest."""

        def place(line: _Line) -> tuple[int, float]:
            return len(line.running) if self.turns else 0, next(iter(line.waiting)).queued

        lines = (each for each in self._lines.values() if each.waiting and self._may_grow(each))
        return min(lines, key=place, default=None)

    def _may_grow(self, line: _Line) -> bool:
        """Long jobs leave half of the workers to kinds that have none, which may be quick ones."""
        if self.turns and self.most_of_a_kind and 2 * self.running > self.size:
            return not line.running
        return len(line.running) < self._width

    def _hurry(self, line: _Line) -> None:
        """Share the time out, among the searches already running too."""
        at_work, load, portion = self._width, len(line), 1.0
        if self.turns:
            at_work = min(at_work, self.turns.at_once)
            if self.yields_to_others:
                load += self.turns.jobs_besides([ticket.worker for ticket in line.running])
            else:
                portion = self.turns.portion_of(self._share)
        if load > at_work:
            share = _DRAIN_SECONDS * at_work * portion / load
            for ticket in line.running:
                ticket.end_by(ticket.started + max(share, ticket.shortest))

    def _check_soon(self) -> None:
        if self.yields_to_others and self.running and not self._next_check:
            loop = asyncio.get_running_loop()
            self._next_check = loop.call_later(_SECONDS_BETWEEN_CHECKS, self._end_overdue_jobs)

    def _end_overdue_jobs(self) -> None:
        """Whatever its `shortest`: a result in part is better than refusals for those behind it."""
        patience = self.max_wait_seconds / 2
        for line in self._lines.values():
            for ticket in line.running:
                assert ticket.worker
                held = time.monotonic() - ticket.began
                paused = held - (ticket.worker.now() - ticket.started)
                expected_wait = held * len(line.waiting) / len(line.running)
                if max(paused, expected_wait) > patience:
                    ticket.end_by(0)
        self._next_check = None
        self._check_soon()
