"""What a new worker does before it takes requests. A forked one finds most of it done."""

import gc
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module

from engine import kernels
from engine.api.plugins import REGISTRIES
from engine.games.catalogue import find_game
from engine.games.registry import GAMES
from engine.plugins.loading import PluginError, run_guarded

# Light workers stand idle until the server's own process hands them a job, so it goes first of all.
# Any lower, and a busy program beside the server would starve the searches.
_LIGHT_NICENESS, _LONG_NICENESS = 4, 9
_log = logging.getLogger("plyground")


def import_jobs(job_modules: Sequence[str]) -> None:
    for module in job_modules:
        import_module(module)
    for registry in REGISTRIES:
        len(registry)  # Loads them, which no request should wait for.
    gc.freeze()


@cache
def load_kernels() -> None:
    """A fork server runs this too, so it must leave no thread: start those in `warm_search`."""
    kernels.warm_up(_warm_games)


def _warm_games() -> None:
    for name in GAMES:
        try:
            run_guarded(find_game(name).warm_up_for_server)
        except PluginError as error:
            if error.__cause__ and kernels.is_cache_fault(error.__cause__):
                raise error.__cause__ from None
            _log.warning("The game %s did not warm up. %s", name, error)


def warm_light(job_modules: Sequence[str]) -> None:
    import_jobs(job_modules)
    _lower_priority(_LIGHT_NICENESS)
    if sys.platform == "linux":
        # Or, on being handed a job, it would push the server itself off its core.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def warm_bulk(job_modules: Sequence[str]) -> None:
    import_jobs(job_modules)
    _lower_priority(_LONG_NICENESS)


def warm_search(job_modules: Sequence[str]) -> None:
    load_kernels()
    warm_bulk(job_modules)


def _lower_priority(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
