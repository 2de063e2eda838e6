"""The operating system's lock on a file, which ends with its process and is never copied.

Unlike the `filelock` package, this can also look at a lock, in a folder that is read-only.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

# Whoever looks at a lock holds it for an instant, so a writer tries more than once.
_PATIENCE_SECONDS = 1.0
_RETRY_SECONDS = 0.02

if sys.platform == "win32":
    import msvcrt

    def _take(file: BinaryIO, *, alone: bool) -> bool:
        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return False
        return True

else:
    import fcntl

    def _take(file: BinaryIO, *, alone: bool) -> bool:
        try:
            fcntl.flock(file, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True


class LockedError(Exception):
    pass


@contextmanager
def holding(path: Path, patience: float = _PATIENCE_SECONDS) -> Iterator[None]:
    deadline = time.monotonic() + patience
    with path.open("ab") as file:
        while not _take(file, alone=True):
            if time.monotonic() > deadline:
                raise LockedError
            time.sleep(_RETRY_SECONDS)
        yield


def is_held(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return not _take(file, alone=False)
    except OSError:  # No such file, or a file system without locks.
        return False
