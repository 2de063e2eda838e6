"""Nothing waits for the chess kernel to compile, and the compiler does not outlive its user."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
import pytest

from engine import lock
from tests.chess_kernel import compiled_chess

pytestmark = pytest.mark.slow

# For each line that it reads, it says whether it has the searcher.
ASKER = """
import sys
from engine.games.catalogue import find_game
for _ in sys.stdin:
    print(bool(find_game("chess").searcher()), flush=True)
"""


@pytest.fixture(scope="module", autouse=True)
def _compiled():
    with compiled_chess():
        yield


@contextmanager
def asker(cache):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", ASKER], env=environment, **pipes) as process:

        def has_searcher():
            print(file=process.stdin, flush=True)
            return {"True\n": True, "False\n": False}[process.stdout.readline()]

        yield has_searcher, psutil.Process(process.pid)


def wait_for(condition):
    end = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.1)


def copy_of_the_cache(folder):
    from numba.core.caching import _CacheLocator

    from engine.games.chess.compiled import entry_kernel

    source = Path(entry_kernel.__file__)
    real = Path(os.environ.get("NUMBA_CACHE_DIR") or source.parent)
    copy = folder / _CacheLocator.get_suitable_cache_subpath(str(source))
    copy.mkdir()
    for file in real.rglob("entry_kernel.*.nb[ic]"):
        shutil.copy(file, copy)
    return copy


def marker_in(folder):
    from engine.games.chess.compiled.loading import source_digest

    return folder / f"chess-{source_digest()}.compiled"


def test_a_damaged_cache_starts_one_compiler_which_ends_with_its_parent(tmp_path):
    for file in copy_of_the_cache(tmp_path).iterdir():
        file.write_bytes(b"damaged")
    marker_in(tmp_path).touch()
    with ExitStack() as stack:
        first, parent = stack.enter_context(asker(tmp_path))
        second, bystander = stack.enter_context(asker(tmp_path))
        assert [first(), first()] == [False, False]
        [compiler] = parent.children()
        held = marker_in(tmp_path).with_suffix(".lock")
        wait_for(lambda: lock.is_held(held))
        assert compiler.nice() == min(parent.nice() + 5, 19)
        assert not second()
        assert bystander.children() == []
        parent.kill()
        wait_for(lambda: not lock.is_held(held))
    assert not marker_in(tmp_path).exists()


def test_the_searcher_arrives_once_the_compiler_is_done(tmp_path):
    copy_of_the_cache(tmp_path)  # So the compiler is done at once.
    with asker(tmp_path) as (has_searcher, _):
        assert not has_searcher()
        wait_for(has_searcher)


def test_a_cache_that_cannot_be_written_is_passed_over(tmp_path):
    (tmp_path / "file").touch()  # Even root can make no folder below it.
    with asker(tmp_path / "file" / "cache") as (has_searcher, _):
        wait_for(has_searcher)


def test_a_compiler_that_leaves_nothing_is_not_started_for_ever(tmp_path, monkeypatch):
    from engine.games.chess.compiled import loading

    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(loading, "python_command", lambda _: [sys.executable, "-c", ""])
    monkeypatch.setattr(loading, "_loaded", [])
    monkeypatch.setattr(loading, "_compilers", compilers := [])
    for _ in range(2 * loading.MAX_COMPILERS):
        assert loading.searcher() is None
        compilers[-1].communicate()
    assert len(compilers) == loading.MAX_COMPILERS


def test_a_change_in_any_file_of_the_kernel_misses_the_cache():
    from engine.games.chess.compiled.entry_kernel import NotCompiledError, kernel
    from engine.games.chess.compiled.loading import source_digest

    kernel(source_digest(), may_compile=False)
    with pytest.raises(NotCompiledError):
        kernel("another digest", may_compile=False)
