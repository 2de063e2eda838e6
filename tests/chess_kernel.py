"""The compiled chess search, for the slow tests that ask for it. All others run without."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from engine import lock

COMPILE_SECONDS = 600


@contextmanager
def compiled_chess():
    """Programs started meanwhile have it too. Tests that run side by side share one compile."""
    pytest.importorskip("chess")
    pytest.importorskip("numba")
    from engine.games.chess.compiled import loading

    with pytest.MonkeyPatch.context() as patch:
        patch.delenv(loading.SWITCH)
        turn = Path(tempfile.gettempdir(), f"plyground-tests-{loading.source_digest()}.lock")
        with lock.holding(turn, COMPILE_SECONDS):
            loading.load_or_compile()
        yield loading.searcher()
