"""A worker's clock, and the moment at which the server wants its search to end.

Both live in a file that the two processes map. So the server can bring the moment forward while the
search runs, when others are waiting or the client has left, and can stop the clock for a pause.
"""

import math
import mmap
import time
from pathlib import Path
from typing import Self

_MOMENT, _PAUSED_SECONDS = 0, 1
_BYTES = 16
_FAR_FUTURE = 1e9


class StopTime:
    def __init__(self, cells: mmap.mmap | bytearray) -> None:
        self._cells = memoryview(cells).cast("d")

    @classmethod
    def in_file(cls, path: Path) -> Self:
        with path.open("r+b") as file:
            file.truncate(_BYTES)
            return cls(mmap.mmap(file.fileno(), _BYTES))

    @property
    def moment(self) -> float:
        """As `now` counts."""
        return self._cells[_MOMENT]

    @moment.setter
    def moment(self, moment: float) -> None:
        self._cells[_MOMENT] = moment

    def leave_out(self, seconds: float) -> None:
        """The server calls this before it lets a paused worker go on."""
        self._cells[_PAUSED_SECONDS] += seconds

    def now(self) -> float:
        """The monotonic clock, which all processes share, less the worker's pauses."""
        cells = self._cells
        while True:
            paused = cells[_PAUSED_SECONDS]
            now = time.monotonic()
            if cells[_PAUSED_SECONDS] == paused:  # Or a pause came between the two readings.
                return now - paused

    def clock(self) -> float:
        """The time, except that past the stop time every deadline is over."""
        now = self.now()
        return now if now < self._cells[_MOMENT] else now + _FAR_FUTURE


current = StopTime(bytearray(_BYTES))
"""This process's own. A worker replaces it with the one that the server writes."""
current.moment = math.inf
