"""The one function that Python calls, and the only one that Numba keeps on disk."""

from collections.abc import Callable
from typing import Any

import numba
from numba import types
from numba.core import event

from engine.games.chess.compiled.search_kernel import search
from engine.games.chess.compiled.support_kernel import first_board, first_entry, first_work

Kernel = Callable[[Any, Any, Any, int, int, int], int]

_int, _words = types.int64, types.int64[::1]
_SIGNATURE = _int(_words, _words, _words, _int, _int, _int)


class NotCompiledError(Exception):
    pass


def kernel(source_digest: str, *, may_compile: bool) -> Kernel:
    """Numba's cache misses a change in another file. It does go by what a function closes over,
    so this one closes over the digest of them all."""

    def search_root(work: Any, table: Any, boards: Any, depth: int, alpha: int, beta: int) -> int:
        _ = source_digest
        return search(first_work(work), first_entry(table), first_board(boards), depth, alpha, beta)

    class Guard(event.Listener):
        def on_start(self, compiling: Any) -> None:
            if compiling.data["dispatcher"].py_func is search_root and not may_compile:
                raise NotCompiledError

        def on_end(self, compiling: Any) -> None:
            pass

    install: Any = event.install_listener
    njit: Any = numba.njit  # Its types lack the last option.
    with install("numba:compile", Guard()):
        compiling = njit(_SIGNATURE, nogil=True, cache=True, no_cfunc_wrapper=True)
        compiled: Kernel = compiling(search_root)
    return compiled
