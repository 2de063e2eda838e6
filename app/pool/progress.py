"""How far a job has got, on its way from a worker."""

from collections.abc import Callable


class Progress(dict[str, int]):
    """Its own type, so that the server can tell it from a reply."""


listeners: list[Callable[[Progress], None]] = []
"""A worker adds one that tells the server."""


def report(**counts: int) -> None:
    for listener in listeners:
        listener(Progress(counts))
