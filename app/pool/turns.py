"""Share the cores among long jobs, in slices, by pausing the workers whose turn it is not.

Priorities could not do this: without privileges a lowered one never comes back, and jobs that fill
every idle moment use up a container's CPU quota, which pauses light work too.
"""

import asyncio
import math
import time
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from app.pool.worker import Worker

_SLICE_SECONDS = 0.05
# Until a job has run this long it may be a short one, and goes before those that have run longer.
_SHORT_JOB_SECONDS = 0.5
# A pause of one second takes this much off a job's age, so that none starves.
_AGE_LOST_IN_A_PAUSE = 0.1


@dataclass(eq=False)
class Share:
    """One lane's claim on the cores."""

    weight: float
    used: float = 0
    """Its recent seconds over its weight, less those of the busy lane that has had least."""


class Turns:
    def __init__(self, cores: int, crowd_seconds: float = 0) -> None:
        self._cores, self.crowd_seconds = cores, crowd_seconds
        self._jobs: dict[Worker, Share] = {}
        """The next in turn come first."""
        self._seconds_run: dict[Worker, float] = {}
        self._shares: set[Share] = set()
        self._charged_at = self._crowd_until = -math.inf
        self._slice: asyncio.TimerHandle | None = None

    @property
    def at_once(self) -> int:
        is_crowded = time.monotonic() < self._crowd_until
        return max(1, self._cores - is_crowded)

    def portion_of(self, share: Share) -> float:
        """The part of the turns that it gets beside the lanes that are busy now."""
        return share.weight / sum(each.weight for each in {share, *self._jobs.values()})

    def jobs_besides(self, workers: Collection[Worker | None]) -> int:
        return sum(worker not in workers for worker in self._jobs)

    def note_crowd(self) -> None:
        """Leave one core to light work for a moment, if there is another."""
        self._crowd_until = time.monotonic() + self.crowd_seconds

    @contextmanager
    def taken_by(self, worker: Worker, share: Share) -> Iterator[None]:
        self._charge()
        self._shares.add(share)
        self._jobs[worker], self._seconds_run[worker] = share, 0
        self._choose()
        try:
            yield
        finally:
            self._charge()
            del self._jobs[worker], self._seconds_run[worker]
            worker.resume()
            self._choose()

    def _end_slice(self) -> None:
        self._slice = None
        self._charge()
        self._jobs = dict(sorted(self._jobs.items(), key=lambda job: not job[0].is_paused))
        self._choose()

    def _charge(self) -> None:
        now = time.monotonic()
        for worker, share in self._jobs.items():
            if not worker.is_paused:
                share.used += (now - self._charged_at) / share.weight
                self._seconds_run[worker] += now - self._charged_at
        self._charged_at = now
        least = min((share.used for share in self._jobs.values()), default=0)
        # So a lane that was idle goes first, and none can save up or run into debt for long.
        for share in self._shares:
            share.used = max(-_SLICE_SECONDS, min(share.used - least, _SLICE_SECONDS))

    def _age(self, worker: Worker) -> int:
        """In whole slices, so that a job is not paused for another that is hardly younger."""
        is_ending = worker.stop_time.moment == 0
        run = 0 if is_ending else min(self._seconds_run[worker], _SHORT_JOB_SECONDS)
        return int((run - _AGE_LOST_IN_A_PAUSE * worker.seconds_paused) / _SLICE_SECONDS)

    def _choose(self) -> None:
        earlier: Counter[Share] = Counter()
        used_after_a_slice = {}
        for worker in sorted(self._jobs, key=self._age):
            share = self._jobs[worker]
            earlier[share] += 1
            used_after_a_slice[worker] = share.used + earlier[share] * _SLICE_SECONDS / share.weight
        in_turn = sorted(self._jobs, key=used_after_a_slice.__getitem__)
        at_once = self.at_once
        for worker in in_turn[at_once:]:
            worker.pause()
        for worker in in_turn[:at_once]:
            worker.resume()
        if len(in_turn) > 1 and not self._slice:
            self._slice = asyncio.get_running_loop().call_later(_SLICE_SECONDS, self._end_slice)
