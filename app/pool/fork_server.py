"""A process that has done the imports, and starts others as copies of itself. Linux only.

A copy starts in milliseconds, and shares its memory with the rest. The standard library's fork
server allows one set of imports to a program and must do them afresh; here the first is a copy of
the server itself, and a second, copied from the first, adds the kernels.
"""

import ctypes
import gc
import os
import pickle
import signal
import socket
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NoReturn

from app.pool import worker_main

CAN_FORK = sys.platform == "linux"
_LONGEST_MESSAGE = 65_536
_PR_SET_PDEATHSIG = 1


class ForkServer:
    """The server's handle on one. If the process ends, the next `fork` starts another."""

    def __init__(self, prepare: Callable[[], object], parent: "ForkServer | None" = None) -> None:
        self._prepare, self._parent = prepare, parent
        self._requests: socket.socket | None = None
        self._reap: Callable[[], object] = lambda: None

    def start(self, as_a_copy: bool = False) -> socket.socket:
        """`as_a_copy` of this process is only for one that has no event loop or socket yet."""
        self.stop()
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            ours.send(pickle.dumps(self._prepare))
            if self._parent:
                self._parent.fork(__name__, theirs)
            elif as_a_copy and not _has_threads():
                if (copy := os.fork()) == 0:
                    _become(__name__, theirs.fileno(), ours, is_fresh=False)
                self._reap = partial(_kill_copy, copy)
            else:
                fresh = subprocess.Popen(
                    worker_main.command(__name__),
                    stdin=theirs.fileno(),
                    env=os.environ | worker_main.ONE_THREAD,
                )
                self._reap = partial(_kill_fresh, fresh)
        ours.setblocking(False)
        self._requests = ours
        return ours

    def fork(self, module: str, connection: socket.socket) -> None:
        """Have the module's `main` run, with the connection as its standard input and output."""
        message = [module.encode()], [connection.fileno()]
        try:
            socket.send_fds(self._requests or self.start(), *message)
        except ConnectionError:
            socket.send_fds(self.start(), *message)

    def stop(self) -> None:
        if self._requests:
            self._requests.close()
            with suppress(OSError):
                self._reap()
        self._requests = None


def _kill_copy(pid: int) -> None:
    os.kill(pid, signal.SIGKILL)
    os.waitpid(pid, 0)


def _kill_fresh(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()


def _has_threads() -> bool:
    """A plugin may have started one. A copy would lack it, yet keep any lock that it held."""
    with suppress(OSError):
        return len([*Path("/proc/self/task").iterdir()]) > 1
    return True


def _end_with_the_parent() -> None:
    """Even in the middle of a compile or a search, where nobody reads that the server has gone."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL), 0, 0, 0)


def _become(module: str, connection: int, parents_own: socket.socket, is_fresh: bool) -> NoReturn:
    try:
        _end_with_the_parent()
        parents_own.close()
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        os.environ.update(worker_main.ONE_THREAD)
        os.dup2(connection, 0)
        os.dup2(connection, 1)
        os.close(connection)
        if is_fresh:
            os.execv(sys.executable, worker_main.command(module))
        (worker_main.main if module == worker_main.__name__ else main)()
    except Exception:  # noqa: BLE001 - a copy must never return into its parent's code
        traceback.print_exc()
    finally:
        os._exit(0)


def main() -> None:
    _end_with_the_parent()
    worker_main.leave_signals_to_the_server()
    requests = socket.socket(fileno=os.dup(0))
    worker_main.guard_standard_streams()
    # A worker that needs what failed here fails in the same way, and says why.
    with suppress(Exception):
        pickle.loads(requests.recv(_LONGEST_MESSAGE))()
    gc.freeze()  # A collection in a copy would write to every page that it shares.
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # The system then clears away those that end.
    while (message := socket.recv_fds(requests, _LONGEST_MESSAGE, 1))[1]:
        module, (connection,) = message[:2]
        sys.stdout.flush()  # Or a copy would print it again.
        is_fresh = _has_threads()
        with suppress(OSError):  # Out of memory: the server sees the connection close.
            if os.fork() == 0:
                _become(module.decode(), connection, requests, is_fresh)
        os.close(connection)


if __name__ == "__main__":
    main()
