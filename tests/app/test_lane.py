"""Lanes of real workers, and the turns that they take on the cores."""

import _thread
import gc
import math
import os
import time
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

import anyio
import psutil
import pytest
from starlette.requests import ClientDisconnect

from app.api.analysis.jobs import review_game
from app.api.evolution.jobs import neat
from app.api.trees.jobs import solve
from app.pool import progress
from app.pool.errors import UnavailableError
from app.pool.fork_server import ForkServer
from app.pool.lane import Lane, Ticket
from app.pool.turns import Turns
from app.pool.worker import WorkerLostError
from engine.limits import DEFAULT_LIMITS

pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="module")
def lane_of():
    parent = ForkServer(int)
    yield partial(Lane, max_queue=4, warm_up=int, parent=parent)
    parent.stop()


@asynccontextmanager
async def running(*lanes):
    """Yields a function that takes a worker and holds it to the end."""
    with anyio.fail_after(60):
        async with anyio.create_task_group() as group, AsyncExitStack() as held:
            for lane in lanes:
                for number in range(lane.size):
                    group.start_soon(lane.keep_worker, number)
                await lane.ready.wait()
            yield lambda lane, ticket: held.enter_async_context(lane.worker_for(ticket))
            group.cancel_scope.cancel()


@asynccontextmanager
async def queued(lane, ticket):
    async def ask():
        async with lane.worker_for(ticket):
            pass

    async with anyio.create_task_group() as group:
        group.start_soon(ask)
        await until(lambda: ticket.queued)
        yield
        group.cancel_scope.cancel()


async def until(condition):
    while not condition():
        await anyio.sleep(0.005)


def is_stopped(worker):
    return psutil.Process(worker.pid).status() == psutil.STATUS_STOPPED


async def test_a_queue_hurries_the_search_that_it_waits_for(lane_of):
    async with running(lane := lane_of(1)) as take:
        worker = await take(lane, ticket := Ticket(shortest=0))
        assert worker.stop_time.moment == math.inf
        async with queued(lane, Ticket()):
            assert worker.stop_time.moment == ticket.started + 0.5


async def test_a_review_tells_the_server_how_far_it_has_got(lane_of, monkeypatch):
    reports = []
    monkeypatch.setattr(progress, "listeners", [reports.append])
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    review_game("tictactoe", b'{"moves": [4, 0, 8]}', DEFAULT_LIMITS)
    assert reports == [{"judged": judged, "positions": 4} for judged in (2, 3, 4)]
    async with running(lane := lane_of(1)) as take:
        worker = await take(lane, Ticket())
        await worker.call(partial(progress.report, 0, judged=2))
        assert worker.progress == {"judged": 2}


async def test_no_request_waits_for_ever(lane_of):
    async with running(lane := lane_of(1, max_wait_seconds=0.01)) as take:
        await take(lane, Ticket())
        with pytest.raises(UnavailableError, match="PLYGROUND_MAX_WAIT_SECONDS"):
            await take(lane, Ticket())
        assert lane.waiting == 0


async def test_one_kind_leaves_workers_for_others_even_when_it_fills_the_queue(lane_of):
    async with running(lane := lane_of(4, most_of_a_kind=4, max_queue=1, turns=Turns(4))) as take:
        for _ in range(3):
            await take(lane, Ticket(kind="slow"))
        async with queued(lane, last := Ticket(kind="slow")):
            assert (lane.waiting, lane.ahead_of(last)) == (1, 3)
            with pytest.raises(UnavailableError, match="queue is full"):
                await take(lane, Ticket(kind="slow"))
            assert await take(lane, Ticket(kind="quick"))


async def test_a_study_is_ended_before_those_behind_it_would_be_refused(lane_of):
    lane = lane_of(1, max_wait_seconds=3600, yields_to_others=True)
    async with running(lane) as take:
        worker = await take(lane, ticket := Ticket())
        async with queued(lane, Ticket()):
            assert worker.stop_time.moment == math.inf
            ticket.began -= 1800
            ticket.started -= 1800
            await until(lambda: worker.stop_time.moment == 0)


async def test_a_job_without_a_clock_is_killed_when_its_client_leaves(lane_of):
    async with running(lane := lane_of(1, kills_abandoned_jobs=True)) as take:
        async with lane.worker_for(ticket := Ticket()) as doomed:
            ticket.abandon()
            with pytest.raises(WorkerLostError):
                await doomed.call(partial(time.sleep, 3600))
        assert await (await take(lane, Ticket())).call(os.getpid) != doomed.pid
        with pytest.raises(ClientDisconnect):
            await take(lane, ticket)


async def test_jobs_take_turns_and_a_pause_is_off_the_clock(lane_of):
    async with running(lane := lane_of(2, turns=Turns(1))) as take:
        workers = [await take(lane, Ticket()) for _ in range(2)]
        for worker in workers * 2:
            await until(partial(is_stopped, worker))
            assert sum(each.is_paused for each in workers) == 1
        assert all(worker.now() < time.monotonic() - 0.04 for worker in workers)


async def test_a_new_job_goes_before_those_that_have_run_for_a_while(lane_of):
    async with running(lane := lane_of(2, turns=Turns(1))) as take:
        old = await take(lane, Ticket())
        await anyio.sleep(0.06)
        new = await take(lane, Ticket())
        assert (old.is_paused, new.is_paused) == (True, False)


async def test_a_stream_of_new_jobs_does_not_starve_an_old_one(lane_of):
    async with running(lane := lane_of(2, turns=Turns(1))) as take:
        old = await take(lane, Ticket())
        await anyio.sleep(0.06)
        async with lane.worker_for(Ticket()) as new:
            old._paused_at -= 60
            lane.turns._choose()
            assert (old.is_paused, new.is_paused) == (False, True)


async def test_a_move_takes_the_core_from_studies_at_once(lane_of):
    turns = Turns(1)
    moves, studies = lane_of(1, turns=turns, weight=3), lane_of(2, turns=turns)
    async with running(moves, studies) as take:
        others = [await take(studies, Ticket()) for _ in range(2)]
        mover = await take(moves, Ticket())
        assert [each.is_paused for each in (mover, *others)] == [False, True, True]
        await until(lambda: mover.is_paused)  # Nor do the studies starve.


async def test_moves_in_a_queue_share_only_the_turns_that_studies_leave_them(lane_of):
    turns = Turns(1)
    moves, studies = lane_of(1, turns=turns, weight=3), lane_of(1, turns=turns)
    async with running(moves, studies) as take:
        await take(studies, Ticket())
        worker = await take(moves, ticket := Ticket(shortest=0))
        assert worker.stop_time.moment == math.inf
        async with queued(moves, Ticket()):
            assert worker.stop_time.moment == ticket.started + 0.75 / 2


async def test_searches_leave_a_core_to_a_crowd_and_then_regain_it(lane_of):
    async with running(lane := lane_of(2, turns=(turns := Turns(2, crowd_seconds=3600)))) as take:
        turns.note_crowd()
        workers = [await take(lane, Ticket()) for _ in range(2)]
        assert sum(each.is_paused for each in workers) == 1
        turns.crowd_seconds = 0
        turns.note_crowd()
        await until(lambda: not any(each.is_paused or is_stopped(each) for each in workers))


async def test_a_job_may_say_that_the_server_is_too_busy(lane_of):
    async with running(lane := lane_of(1)) as take:
        worker = await take(lane, Ticket())
        worker.stop_time.moment = 0
        body = b'{"task": "tictactoe", "population": 2}'
        with pytest.raises(UnavailableError, match="queue"):
            await worker.call(partial(neat, body, DEFAULT_LIMITS))


async def test_small_jobs_leave_no_garbage_to_stall_a_later_one(lane_of):
    async with running(lane := lane_of(1)) as take:
        worker = await take(lane, Ticket())
        body = b'{"tree": [[3, 12, 8], [2, 4, 6], [14, 5, 2]], "trace": true}'
        await worker.call(partial(solve, body, DEFAULT_LIMITS))
        await worker.call(gc.collect)
        for _ in range(100):
            await worker.call(partial(solve, body, DEFAULT_LIMITS))
        assert await worker.call(gc.collect) < 2_000


async def test_a_request_does_not_wait_for_workers_that_cannot_start(lane_of):
    lane = lane_of(1, warm_up=len)
    with anyio.fail_after(60):
        async with anyio.create_task_group() as group:
            group.start_soon(lane.keep_worker, 0)
            with pytest.raises(UnavailableError, match="workers have stopped"):
                await lane.worker_for(Ticket()).__aenter__()
            group.cancel_scope.cancel()


@pytest.mark.parametrize("has_fork", [False, True], ids=["no fork", "a plugin's thread"])
async def test_a_worker_is_a_new_python_where_a_copy_would_be_unsafe(lane_of, has_fork):
    start_a_thread = partial(_thread.start_new_thread, time.sleep, (3600,))
    parent = ForkServer(start_a_thread)
    try:
        async with running(lane := lane_of(1, parent=parent if has_fork else None)) as take:
            pid = await (await take(lane, Ticket())).call(os.getpid)
            assert psutil.Process(pid).cmdline()[-1] == "app.pool.worker_main"
    finally:
        parent.stop()
