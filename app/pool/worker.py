"""The server's handle on one worker process."""

import asyncio
import math
import os
import pickle
import signal
import socket
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar, cast

import anyio

from app.pool import worker_main
from app.pool.fork_server import ForkServer
from app.pool.progress import Progress
from app.pool.stop_time import StopTime
from app.pool.worker_main import LENGTH_BYTES, frame

Result = TypeVar("Result")
_Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class WorkerLostError(Exception):
    pass


@asynccontextmanager
async def _spawned() -> AsyncIterator[_Streams]:
    process = await asyncio.create_subprocess_exec(
        *worker_main.command(worker_main.__name__),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        env=os.environ | worker_main.ONE_THREAD,
    )
    assert process.stdin
    assert process.stdout
    try:
        yield process.stdout, process.stdin
    finally:
        process.stdin.close()
        with suppress(ProcessLookupError):
            process.kill()
        with anyio.CancelScope(shield=True):
            await process.wait()


@asynccontextmanager
async def _forked(parent: ForkServer) -> AsyncIterator[_Streams]:
    ours, theirs = socket.socketpair()
    with theirs:
        replies, requests = await asyncio.open_connection(sock=ours)
        parent.fork(worker_main.__name__, theirs)
    try:
        yield replies, requests
    finally:
        requests.close()


class Worker:
    def __init__(self, streams: _Streams, stop_time: StopTime) -> None:
        self.stop_time = stop_time
        self.pid: int | None = None
        self.progress: Progress | None = None
        self.was_dismissed = False
        self._replies, self._requests = streams
        self._outcome: asyncio.Future[Any] | None = None
        self._paused_at: float | None = None
        self._backstop: asyncio.TimerHandle | None = None
        self._listener = asyncio.create_task(self._listen())

    @classmethod
    @asynccontextmanager
    async def running(cls, parent: ForkServer | None) -> AsyncIterator[Self]:
        """A copy of `parent`, or without one a new Python."""
        handle, name = tempfile.mkstemp(prefix="plyground-stop-time-")
        os.close(handle)
        try:
            stop_time = StopTime.in_file(Path(name))
            async with _forked(parent) if parent else _spawned() as streams:
                worker = cls(streams, stop_time)
                try:
                    worker.pid = await worker.call(partial(worker_main.begin, name))
                    with suppress(OSError):  # Now, so that even a killed server leaves no file.
                        Path(name).unlink()
                    yield worker
                finally:
                    worker.kill()
                    worker._listener.cancel()
        finally:
            with suppress(OSError):  # Windows keeps a file while it is mapped.
                Path(name).unlink()

    @property
    def usable(self) -> bool:
        return not (self._listener.done() or self._outcome or self.was_dismissed)

    @property
    def is_paused(self) -> bool:
        return self._paused_at is not None

    @property
    def seconds_paused(self) -> float:
        """Since it last ran."""
        return 0 if self._paused_at is None else time.monotonic() - self._paused_at

    async def ended(self) -> None:
        await asyncio.wait([self._listener])

    async def call(self, function: Callable[[], Result], seconds: float = math.inf) -> Result:
        """The worker is killed if it takes more than `seconds`, not counting its pauses."""
        if self._listener.done():
            raise WorkerLostError
        self._outcome = asyncio.get_running_loop().create_future()
        with suppress(RuntimeError):  # uvloop's word for a closed pipe, which the listener reports.
            self._requests.write(frame(function))
        self._kill_at(self.now() + seconds)
        try:
            outcome = await self._outcome
        finally:
            if self._backstop:
                self._backstop.cancel()
        self._outcome = None
        if isinstance(outcome, Exception):
            raise outcome
        return cast(Result, outcome)

    def now(self) -> float:
        """Its own clock, which stands still while it is paused."""
        return self.stop_time.now() - self.seconds_paused

    def _kill_at(self, moment: float) -> None:
        if (left := moment - self.now()) <= 0:
            self.kill()
        elif left < math.inf:
            self._backstop = asyncio.get_running_loop().call_later(left, self._kill_at, moment)

    async def _listen(self) -> None:
        try:
            with suppress(asyncio.IncompleteReadError, OSError):
                while True:
                    length = int.from_bytes(await self._replies.readexactly(LENGTH_BYTES))
                    self._receive(pickle.loads(await self._replies.readexactly(length)))
        finally:
            if self._outcome and not self._outcome.done():
                self._outcome.set_exception(WorkerLostError())

    def _receive(self, message: object) -> None:
        if isinstance(message, Progress):
            self.progress = message
        elif self._outcome and not self._outcome.done():
            self._outcome.set_result(message)

    def pause(self) -> None:
        """Windows has no such signal, and shares the cores by itself."""
        if sys.platform != "win32" and self._paused_at is None:
            self._signal(signal.SIGSTOP)
            self._paused_at = time.monotonic()

    def resume(self) -> None:
        if sys.platform != "win32" and self._paused_at is not None:
            self.stop_time.leave_out(time.monotonic() - self._paused_at)
            self._paused_at = None
            self._signal(signal.SIGCONT)

    def dismiss(self) -> None:
        """Kill a worker that is not at fault."""
        self.was_dismissed = True
        self.kill()

    def kill(self) -> None:
        self._signal(getattr(signal, "SIGKILL", signal.SIGTERM))

    def _signal(self, number: int) -> None:
        # Once the worker has ended, its number may be another program's.
        if self.pid and not self._listener.done():
            with suppress(OSError):
                os.kill(self.pid, number)
