"""A worker process: it runs the calls that arrive on standard input, until that closes."""

import gc
import os
import pickle
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from app.logs import WorkerFaultError, where_it_failed
from app.pool import progress, stop_time
from app.pool.errors import UnavailableError
from app.pool.replies import Packed, pack
from engine.errors import InputError

LENGTH_BYTES = 8
# NumPy's BLAS would start a thread for every core of the host, and nothing here uses it.
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
# Searches make millions of objects and almost no cycles; the default would sweep them constantly.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000
# Between jobs, so few objects are swept in under a millisecond.
_ALLOCATIONS_WORTH_A_SWEEP, _SWEEPS_BETWEEN_FULL_ONES = 2_000, 1_000


def command(module: str) -> list[str]:
    """-P keeps the server's own folder, and any engine.py in it, off the path."""
    return [sys.executable, "-P", "-m", module]


def frame(message: object) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return len(data).to_bytes(LENGTH_BYTES) + data


def begin(stop_time_file: str) -> int:
    """A worker's first call. It returns the process's id."""
    stop_time.current = stop_time.StopTime.in_file(Path(stop_time_file))
    return os.getpid()


def run_job(job: Callable[..., bytes], *arguments: Any) -> Packed:
    return pack(job(*arguments))


def collect_garbage() -> None:
    """Little and often. Left to pile up, small jobs' garbage would stall a later one for 50 ms."""
    allocations, sweeps_in_the_job, sweeps = gc.get_count()
    if sweeps_in_the_job or sweeps >= _SWEEPS_BETWEEN_FULL_ONES:
        gc.collect()
    elif allocations >= _ALLOCATIONS_WORTH_A_SWEEP:
        gc.collect(1)


def leave_signals_to_the_server() -> None:
    """Ctrl-C reaches a whole group, but the server must let its workers finish first."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Not a new session: Linux shares the cores evenly between sessions, whatever their niceness.
    if hasattr(os, "setpgrp"):
        os.setpgrp()


def guard_standard_streams() -> None:
    # A plugin's exit() closes the standard input, and its input() would read a request.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # A stray print must not land among the replies.


def main() -> None:
    leave_signals_to_the_server()
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    guard_standard_streams()

    def send(message: object) -> None:
        try:
            replies.write(frame(message))
            replies.flush()
        except ConnectionError:  # The server was killed.
            os._exit(0)

    progress.listeners.append(send)
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS, 50, _SWEEPS_BETWEEN_FULL_ONES)
    gc.enable()
    while length := int.from_bytes(requests.read(LENGTH_BYTES)):
        call = pickle.loads(requests.read(length))
        try:
            outcome = call()
        except (InputError, UnavailableError) as error:
            outcome = error
        except Exception as error:  # noqa: BLE001 - the server raises it again, as its own fault
            outcome = WorkerFaultError(where_it_failed(error))
        send(outcome)
        # After the reply, and so off the student's clock.
        del call, outcome
        collect_garbage()


if __name__ == "__main__":
    main()
