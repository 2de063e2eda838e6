"""Hold the server's training runs still while light requests crowd in.

The lowest priority is not enough. A core that has such work does not look for better, though jobs
wait on the next core; and under a CPU quota that work uses up the time of all the rest.
"""

import asyncio
import math
import os
import signal
import sys
import time
from contextlib import suppress

# The gap lets a run answer its cluster, and go on a little, in a crowd that never ends.
_PAUSE_SECONDS, _GAP_SECONDS = 0.5, 0.05


class Background:
    def __init__(self) -> None:
        self.groups: set[int] = set()
        """Process groups. Other threads add and remove them."""
        self._paused: set[int] = set()
        self._next_pause = -math.inf

    def pause_briefly(self) -> None:
        if sys.platform != "win32" and self.groups and time.monotonic() >= self._next_pause:
            self._next_pause = math.inf
            self._paused = self.groups.copy()
            self._signal(signal.SIGSTOP)
            asyncio.get_running_loop().call_later(_PAUSE_SECONDS, self.resume)

    def resume(self) -> None:
        if sys.platform != "win32":
            self._signal(signal.SIGCONT)
        self._paused, self._next_pause = set(), time.monotonic() + _GAP_SECONDS

    def _signal(self, number: int) -> None:
        for group in self._paused:
            with suppress(OSError):  # It has just ended.
                os.killpg(group, number)
