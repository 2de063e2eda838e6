"""Numba and its cache.

Compiled code lives in files whose names end in kernel.py. Each costs memory and time, so in a
server only the workers for moves and studies import those, and the runs.
"""

import os
import tempfile
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path


@cache
def available() -> bool:
    """Call this before importing a kernel. It also finds Numba a cache that it can write."""
    if (given := os.environ.get("NUMBA_CACHE_DIR")) is not None and not _is_writable(given):
        del os.environ["NUMBA_CACHE_DIR"]
    if "NUMBA_CACHE_DIR" not in os.environ and not os.access(Path(__file__).parent, os.W_OK):
        # A folder of our own: Numba unpickles what it finds there.
        os.environ["NUMBA_CACHE_DIR"] = tempfile.mkdtemp(prefix="plyground-numba-")
    return find_spec("numba") is not None


def _is_writable(folder: str) -> bool:
    with suppress(OSError):
        Path(folder).mkdir(parents=True, exist_ok=True)
    return os.access(folder, os.W_OK | os.X_OK)


def warm_up(first_use: Callable[[], object]) -> None:
    """Compile or load the kernels that this calls, afresh if their cache is damaged."""
    try:
        first_use()
    except Exception as error:
        if not is_cache_fault(error):
            raise
        clear_cache()
        first_use()


def is_cache_fault(error: BaseException) -> bool:
    """A damaged file can raise almost anything, so this goes by where it was raised."""
    frames = traceback.walk_tb(error.__traceback__)
    return any(frame.f_globals.get("__name__") == "numba.core.caching" for frame, _ in frames)


def clear_cache() -> None:
    """Numba fails on a damaged cache file, every time, but compiles afresh where there is none."""
    folder = Path(os.environ.get("NUMBA_CACHE_DIR") or Path(__file__).parent)
    for cached in folder.rglob("*kernel.*.nb[ic]"):
        with suppress(OSError):
            cached.unlink()
