"""Loading the kernel, with or without waiting for it to compile.

Compiling takes ten seconds or more, once. Whoever cannot wait leaves that to a process of lower
priority, and gets no searcher until Numba's cache has the result.
"""

import hashlib
import logging
import os
import subprocess
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Thread

from engine import kernels, lock
from engine.games.searcher import Searcher
from engine.processes.job import python_command

SWITCH = "PLYGROUND_CHESS_KERNEL"
_FOLDER = Path(__file__).parent
# Numba turns what the kernels import from these into constants.
_CONSTANTS = ("geometry.py", "layout.py", "techniques.py", "terms.py")
# Below its parent's searches, but not so far that a busy server never gets its kernel.
_NICENESS = 5
# Where the result cannot be kept, as on a full disk, every move would start another.
MAX_COMPILERS = 3

_loaded: list[Searcher] = []
_compilers: list[subprocess.Popen[bytes]] = []


def is_wanted() -> bool:
    return os.environ.get(SWITCH, "").lower() != "off" and kernels.available()


def searcher() -> Searcher | None:
    """It never waits for a compile."""
    if not is_wanted():
        return None
    running = [compiler for compiler in _compilers if compiler.poll() is None]
    load_if_compiled()
    if not (_loaded or running):
        _start_compiler()
    return _loaded[0] if _loaded else None


def load_or_compile() -> None:
    if _loaded or not is_wanted():
        return
    kernels.warm_up(lambda: _load(may_compile=True))
    with suppress(OSError):
        _marker().touch()


def load_if_compiled() -> None:
    if _loaded or not (is_wanted() and os.path.exists(_marker())):  # noqa: PTH110 - never raises
        return
    try:
        _load(may_compile=False)
    except Exception:  # noqa: BLE001 - the cache is gone, damaged or another processor's
        logging.getLogger("plyground").info("The chess kernel must be compiled again.")
        with suppress(OSError):
            _marker().unlink()


def _load(*, may_compile: bool) -> None:
    from engine.games.chess.compiled.deepening import ChessSearcher
    from engine.games.chess.compiled.entry_kernel import kernel

    _loaded.append(ChessSearcher(kernel(source_digest(), may_compile=may_compile)))


@cache
def source_digest() -> str:
    files = [*sorted(_FOLDER.glob("*kernel.py")), *(_FOLDER / name for name in _CONSTANTS)]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]


def _marker() -> Path:
    """It says that loading is worth a try, which spares a request the import of Numba."""
    folder = Path(os.environ.get("NUMBA_CACHE_DIR") or _FOLDER / "__pycache__")
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder / f"chess-{source_digest()}.compiled"


def _lock_file() -> Path:
    return _marker().with_suffix(".lock")


def _start_compiler() -> None:
    """Unless one is at work for another process."""
    if len(_compilers) >= MAX_COMPILERS or lock.is_held(_lock_file()):
        return
    with suppress(OSError):  # A sandbox may allow no more processes.
        command = python_command(compile_for_parent)
        compiler = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
        _compilers.append(compiler)


def compile_for_parent() -> None:
    def leave_with_parent() -> None:
        os.read(0, 1)  # The pipe closes when the parent ends, however it ends.
        os._exit(0)

    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    Thread(target=leave_with_parent, daemon=True).start()
    with suppress(lock.LockedError, KeyboardInterrupt), lock.holding(_lock_file()):
        load_or_compile()
