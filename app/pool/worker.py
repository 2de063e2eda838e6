"""The server's handle on one worker process."""

import asyncio
import os
import pickle
import signal
import socket
import sys
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar, cast

import anyio

from app.pool import worker_main
from app.pool.fork_server import ForkServer
from app.pool.stop_time import StopTime
from app.pool.worker_main import LENGTH_BYTES, frame

Result = TypeVar("Result")
_Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]
_NICEST = 19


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
        self._replies, self._requests = streams
        self._outcome: asyncio.Future[Any] | None = None
        self._gives_way = False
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
        return not self._listener.done() and self._outcome is None

    async def ended(self) -> None:
        await asyncio.wait([self._listener])

    async def call(self, function: Callable[[], Result]) -> Result:
        if self._listener.done():
            raise WorkerLostError
        self._outcome = asyncio.get_running_loop().create_future()
        with suppress(RuntimeError):  # uvloop's word for a closed pipe, which the listener reports.
            self._requests.write(frame(function))
        outcome = pickle.loads(await self._outcome)
        self._outcome = None
        if isinstance(outcome, Exception):
            raise outcome
        return cast(Result, outcome)

    async def _listen(self) -> None:
        with suppress(asyncio.IncompleteReadError, OSError):
            while True:
                length = int.from_bytes(await self._replies.readexactly(LENGTH_BYTES))
                message = await self._replies.readexactly(length)
                if self._outcome and not self._outcome.done():
                    self._outcome.set_result(message)
        if self._outcome and not self._outcome.done():
            self._outcome.set_exception(WorkerLostError())

    def give_way(self) -> None:
        """Run only on a core that would be idle. Without privileges, this cannot be undone."""
        if self._gives_way or sys.platform == "win32" or not self.pid:
            return
        self._gives_way = True
        with suppress(OSError):  # It may have died, and some sandboxes have no idle class.
            os.setpriority(os.PRIO_PROCESS, self.pid, _NICEST)
            if sys.platform == "linux":
                os.sched_setscheduler(self.pid, os.SCHED_IDLE, os.sched_param(0))

    def kill(self) -> None:
        self._signal(getattr(signal, "SIGKILL", signal.SIGTERM))

    def _signal(self, number: int) -> None:
        # Once the worker has ended, its number may be another program's.
        if self.pid and not self._listener.done():
            with suppress(OSError):
                os.kill(self.pid, number)
