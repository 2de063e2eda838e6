"""How far a job has got, on its way from a worker."""

import time
from collections.abc import Callable

# Each report wakes the server, so a job that ends sooner than this sends none.
_QUIET_SECONDS = 0.1


class Progress(dict[str, int]):
    """Its own type, so that the server can tell it from a reply."""


listeners: list[Callable[[Progress], None]] = []
"""A worker adds one that tells the server."""


def report(began: float, **counts: int) -> None:
    """`began` is when the job did, by the monotonic clock."""
    if time.monotonic() - began >= _QUIET_SECONDS:
        for listener in listeners:
            listener(Progress(counts))
