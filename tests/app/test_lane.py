"""A lane of two real workers, while it gives way to a crowd."""

import math
from contextlib import asynccontextmanager

import anyio
import pytest

from app.pool import lane as lanes
from app.pool.lane import Lane, Ticket, UnavailableError

pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    return "asyncio"


@asynccontextmanager
async def lane_with_one_resting():
    lane = Lane(2, max_queue=4, warm_up=int)
    with anyio.fail_after(60):
        async with anyio.create_task_group() as group:
            for number in range(2):
                group.start_soon(lane.keep_worker, number)
            await lane.ready.wait()
            lane.give_way()
            async with lane.worker_for(Ticket()) as resting:
                pass
            yield lane, resting
            group.cancel_scope.cancel()


async def is_served_at_once(lane):
    with anyio.move_on_after(0.2):
        async with lane.worker_for(Ticket()):
            return True
    return False


async def test_one_worker_takes_every_search_and_is_hurried_for_it():
    async with lane_with_one_resting() as (lane, _):
        async with lane.worker_for(ticket := Ticket(shortest=0)) as worker:
            assert worker.stop_time.moment == math.inf
            assert not await is_served_at_once(lane)
            assert worker.stop_time.moment == ticket.started + 0.5
        assert await is_served_at_once(lane)


async def test_the_rest_ends_after_the_crowd(monkeypatch):
    async with lane_with_one_resting() as (lane, _):
        monkeypatch.setattr(lanes, "_REST_SECONDS", 0)
        lane.give_way()
        async with lane.worker_for(Ticket()):
            assert await is_served_at_once(lane)


async def test_the_resting_worker_stands_in_for_one_that_dies():
    async with lane_with_one_resting() as (lane, resting):
        async with lane.worker_for(Ticket()) as doomed:
            doomed.kill()
            await doomed.ended()
        async with lane.worker_for(Ticket()) as worker:
            assert worker is resting


async def test_a_request_does_not_wait_for_workers_that_cannot_start():
    repairs = []
    lane = Lane(1, max_queue=4, warm_up=len, repair=lambda: repairs.append(True))
    with anyio.fail_after(60):
        async with anyio.create_task_group() as group:
            group.start_soon(lane.keep_worker, 0)
            with pytest.raises(UnavailableError, match="workers have stopped"):
                await lane.worker_for(Ticket()).__aenter__()
            group.cancel_scope.cancel()
    assert len(repairs) == 2
