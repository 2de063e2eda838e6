"""Real faults on a real server. Tests wait for states, and never time them."""

import json
import os
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count
from pathlib import Path

import httpx
import psutil
import pytest

from engine.learning.runs.folder import RunFolder
from tests.server import server_process

SOLVE = "/api/v1/trees/solve"
SEARCH = "/api/v1/games/connect4/search"
# With an hour to think in, a search that ends within a test was ended by the server.
ENDLESS = {"algorithm": "minimax"}
AN_HOUR = 3600
TEXTBOOK = {"tree": [[3, 12, 8], [2, 4, 6], [14, 5, 2]]}


def eventually(condition):
    give_up = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < give_up, "This never came about."
        time.sleep(0.02)
    return result


class Server:
    def __init__(self, url, process, log):
        self.url, self.process, self.log = httpx.URL(url), process, log
        self.client = httpx.Client(base_url=url, timeout=60, trust_env=False)

    def queue(self, lane="study"):
        return self.client.get("/readyz").json()["queues"][lane]

    def workers(self):
        """Not the fork servers, which are their parents."""
        return [each for each in self.family() if not each.children()]

    def family(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    @contextmanager
    def asking(self, route, body):
        """A client that sends a request, and leaves without its reply."""
        content = json.dumps(body)
        with socket.create_connection((self.url.host, self.url.port)) as connection:
            head = f"POST {route} HTTP/1.1\r\nHost: x\r\nContent-Length: {len(content)}\r\n\r\n"
            connection.sendall((head + content).encode())
            yield

    @contextmanager
    def searching(self):
        with self.asking(SEARCH, ENDLESS):
            eventually(lambda: self.queue()["running"] == 1)
            yield
        eventually(lambda: self.queue()["running"] == 0)


@contextmanager
def started(folder, **settings):
    log = folder / "log"
    with log.open("w") as file, server_process(log=file, **settings) as (url, process):
        yield Server(url, process, log)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    settings = {"max_search_seconds": AN_HOUR, "max_queue": 1, "cache_bytes": 40_000}
    settings |= {"log_level": "debug", "cors_origins": "https://course.example"}
    with started(tmp_path_factory.mktemp("faults"), **settings) as running:
        yield running


@pytest.fixture
def threads():
    with ThreadPoolExecutor(2) as pool:
        yield pool


def test_a_search_stops_when_its_client_leaves_and_its_worker_lives(server):
    before = server.workers()
    with server.searching():
        pass
    assert server.workers() == before


def test_light_work_does_not_wait_for_a_search(server):
    with server.searching():
        assert server.client.post(SOLVE, json=TEXTBOOK).json()["value"] == 3
        assert server.client.post("/api/v1/games/tictactoe/move", json={}).status_code == 200
        assert server.queue()["running"] == 1


def test_a_move_does_not_wait_for_studies_and_is_not_hurried_by_them(server):
    with server.searching(), server.asking(SEARCH, ENDLESS):
        eventually(lambda: server.queue()["waiting"] == 1)
        reply = server.client.post("/api/v1/games/connect4/move", json={"level": "easy"}).json()
        assert (reply["status"], reply["hurried"]) == ("ongoing", False)


@pytest.mark.parametrize(
    ("asked", "lane"),
    [
        ({"thought": {"move": 4, "method": "alphabeta", "simulations": None}}, "bulk"),
        ({"simulations": 10}, "study"),
    ],
)
def test_why_this_move_in_tic_tac_toe_waits_for_studies_only_if_it_samples(server, asked, lane):
    with suspended(server.workers()), server.asking("/api/v1/games/tictactoe/explain", asked):
        eventually(lambda: server.queue("bulk")["running"] + server.queue()["running"])
        assert server.queue(lane)["running"] == 1
    eventually(lambda: server.queue(lane)["running"] == 0)
    eventually(lambda: server.client.post(SOLVE, json={"tree": "1 " * 5_000}).status_code != 503)


@pytest.mark.slow
def test_a_run_stands_still_for_a_crowd_and_outlives_a_server_that_is_killed_then(tmp_path):
    folder, token = tmp_path / "runs", "a-token-for-tests"
    endless = {"name": "one", "kind": "neat", "task": "xor", "population": 2, "generations": 10_000}
    with started(tmp_path, runs_folder=folder, instructor_token=token) as server:
        server.client.post(
            "/api/v1/runs", json=endless, headers={"Authorization": f"Bearer {token}"}
        )
        eventually(lambda: server.client.get("/api/v1/runs/one").json()["generations"])
        (run,) = [each for each in server.family() if str(folder / "one") in each.cmdline()]
        workers, leaves = [each for each in server.workers() if each != run], count()

        def is_paused_by_one_more_request():
            crowd.enter_context(server.asking(SOLVE, {"tree": [next(leaves)]}))
            return run.status() == psutil.STATUS_STOPPED

        try:
            with suspended(workers), ExitStack() as crowd:
                eventually(is_paused_by_one_more_request)
                eventually(lambda: run.status() != psutil.STATUS_STOPPED)
                eventually(is_paused_by_one_more_request)
                server.process.kill()
            server.process.wait()
            done = RunFolder(folder / "one").record().history
            eventually(lambda: len(RunFolder(folder / "one").record().history) > len(done) + 1)
        finally:
            run.kill()


@pytest.mark.slow
def test_searches_keep_their_priority_through_a_crowd(tmp_path):
    with started(tmp_path) as server:
        with suspended(server.workers()), ExitStack() as crowd:
            for leaf in range(6):
                crowd.enter_context(server.asking(SOLVE, {"tree": [leaf]}))
            eventually(lambda: server.queue("light")["waiting"] == 4)
        for worker in searchers(server):
            # Niceness counts only within a session.
            assert os.getsid(worker.pid) == os.getsid(server.process.pid)
            assert os.sched_getscheduler(worker.pid) == os.SCHED_OTHER
            assert worker.nice() == min(19, psutil.Process().nice() + 9)


def test_a_bank_holds_up_no_other_large_body_and_ends_when_its_client_leaves(server):
    before = server.workers()
    with server.asking("/api/v1/teaching/bank", {"count": 500, "level": 5}):
        eventually(lambda: server.queue("bulk")["running"] == 1)
        bulk = [w for w in set(before) - set(searchers(server)) if w.nice() > os.nice(0) + 4]
        banker = eventually(lambda: [w for w in bulk if w.status() == "running"])[0]
        banker.suspend()
        assert server.client.post(SOLVE, json={"tree": "[1, 2]" + " " * 9000}).json()["value"] == 2
        assert server.queue("bulk")["running"] == 1
    eventually(lambda: not banker.is_running())
    eventually(lambda: len(server.workers()) == len(before))


def test_a_review_tells_its_place_in_the_queue_and_ends_as_ever(server):
    route = "/api/v1/games/chess/review"
    game = {"moves": ["e4", "e5", "Nf3", "Nc6", "Bc4", "Bc5", "d3", "d6"], "seconds": AN_HOUR}
    asking = partial(server.client.stream, "POST", route, headers={"Accept": "text/event-stream"})
    with suspended(searchers(server)), ExitStack() as requests:
        with asking(json=game):
            second = requests.enter_context(asking(json=game))
            data = (json.loads(line[5:]) for line in second.iter_lines() if line[:5] == "data:")
            assert next(data) == {"ahead": 1}
        later = requests.pop_all()
    with later:
        *_, reply = data
    assert (reply["complete"], len(reply["points"])) == (True, 9)
    assert server.client.post(route, json=game).json() == reply


def test_learned_moves_load_no_kernel_into_a_light_worker(server):
    before = searchers(server)
    for request in ({}, {"depth": 2}, {"simulations": 2}):
        body = {"evaluator": "learned", "level": "hard", **request}
        assert server.client.post("/api/v1/games/tictactoe/move", json=body).status_code == 200
    assert searchers(server) == before


def test_a_large_tree_leaves_the_light_lane_however_short_its_text(server):
    doubling = "".join(f"n{n}: [n{n + 1}, n{n + 1}]\n" for n in range(15)) + "n15 = 1"
    with server.asking(SOLVE, {"tree": doubling}):
        eventually(lambda: server.queue("bulk")["running"] == 1)
    eventually(lambda: server.queue("bulk")["running"] == 0)


def test_a_queue_shortens_a_running_search_and_the_reply_says_so(server, threads):
    slow = threads.submit(server.client.post, "/api/v1/games/hex/move", json={"seconds": AN_HOUR})
    eventually(lambda: server.queue("search")["running"] == 1)
    alone = server.client.post("/api/v1/games/hex/move", json={"seconds": 0.05}).json()
    assert (slow.result().json()["hurried"], slow.result().json()["status"]) == (True, "ongoing")
    assert (alone["stopped_early"], alone["hurried"]) == (True, False)


def test_past_the_queue_is_503_and_a_client_that_leaves_frees_its_place(server):
    # Suspended, or the queue would end the search.
    with server.searching(), suspended(searchers(server)):
        with server.asking(SEARCH, ENDLESS):
            eventually(lambda: server.queue()["waiting"] == 1)
            refused = server.client.post(SEARCH, json={"depth": 1})
            assert server.client.get("/readyz").status_code == 503
        eventually(lambda: server.queue()["waiting"] == 0)
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "2")
    assert "PLYGROUND_MAX_QUEUE" in refused.json()["detail"]


def searchers(server):
    """Only the workers for moves and studies load Numba."""
    return [w for w in server.workers() if "llvmlite" in Path(f"/proc/{w.pid}/maps").read_text()]


@contextmanager
def suspended(workers):
    with ExitStack() as stack:
        for each in workers:
            each.suspend()
            stack.callback(each.resume)
        yield


@pytest.mark.slow
def test_a_killed_worker_fails_one_request_and_the_pool_heals(server, threads):
    doomed = threads.submit(server.client.post, SEARCH, json=ENDLESS)
    eventually(lambda: server.queue()["running"] == 1)
    before = server.workers()
    eventually(lambda: [w for w in searchers(server) if w.status() == "running"])[0].kill()
    assert (doomed.result().status_code, "stopped" in doomed.result().json()["detail"]) == (
        503,
        True,
    )
    assert server.client.post(SEARCH, json={"depth": 2}).json()["nodes_visited"] > 7
    eventually(lambda: (len(server.workers()), server.queue()["workers"]) == (len(before), 5))


@pytest.mark.slow
def test_healthz_answers_head_and_notices_that_every_worker_has_died(server):
    assert server.client.head("/healthz").status_code == 200
    for each in reversed(server.family()):
        each.kill()
    eventually(lambda: server.client.head("/healthz").status_code == 503)
    eventually(lambda: server.client.get("/healthz").status_code == 200)


@pytest.mark.slow
def test_a_damaged_kernel_cache_heals(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "kernels"))
    with started(tmp_path) as server:
        indexes = list(tmp_path.glob("kernels/*/*.nbi"))
        for index in indexes:
            index.write_bytes(b"")
        searchers(server)[0].parent().kill()
        eventually(lambda: server.queue("search")["workers"] == 0)
        reply = server.client.post("/api/v1/games/connect4/move", json={}, timeout=180)
        assert (reply.json()["move"], server.client.get("/healthz").status_code) == (4, 200)
    assert indexes
    assert all(index.stat().st_size for index in indexes)


def test_a_repeated_request_needs_no_worker_and_the_cache_is_bounded(server):
    first = server.client.post(SEARCH, json={"depth": 3})
    with server.searching():
        assert server.client.post(SEARCH, json={"depth": 3}).content == first.content
        assert server.queue()["running"] == 1
    for leaf in range(60):
        server.client.post(SOLVE, json={"tree": [[leaf, 1], [2, 3]]})
    assert 30_000 < server.client.get("/readyz").json()["cache_bytes"] <= 40_000


def test_a_large_reply_reaches_a_client_that_takes_no_gzip(server):
    body = {"tree": list(range(500))}
    plain = server.client.post(SOLVE, json=body, headers={"Accept-Encoding": "identity"})
    assert "content-encoding" not in plain.headers
    assert plain.json() == server.client.post(SOLVE, json=body).json()


def test_cors_can_be_narrowed(server):
    def allowed(origin):
        reply = server.client.post(SOLVE, json=TEXTBOOK, headers={"Origin": origin})
        return reply.headers.get("access-control-allow-origin")

    assert allowed("https://course.example") == "https://course.example"
    assert allowed("https://other.example") is None


def test_logs_are_json_and_hold_no_trees_seeds_or_names(server):
    server.client.post(SOLVE, json={"tree": {"name": "SECRET", "value": "SECRET"}})
    server.client.post("/api/v1/exercises", json={"seed": "SECRET"})
    for address in ("/trees?tree=SECRET", "/practice?seed=SECRET", "/play/SECRET", "/SECRET"):
        server.client.get(address)
    eventually(lambda: "/play/{game}" in server.log.read_text())
    entries = [json.loads(line) for line in server.log.read_text().splitlines()]
    assert {"route": SOLVE, "status": 422}.items() <= next(
        entry for entry in entries if entry.get("status") == 422
    ).items()
    assert "SECRET" not in server.log.read_text()


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL], ids=lambda stop: stop.name)
def test_no_process_outlives_the_server_and_sigterm_finishes_its_work(stop, tmp_path, threads):
    with started(tmp_path) as server:
        workers = server.family()
        in_flight = threads.submit(server.client.post, SEARCH, json={**ENDLESS, "seconds": 2})
        eventually(lambda: server.queue()["running"] == 1)
        server.process.send_signal(stop)
        server.process.wait(60)
        if stop is signal.SIGTERM:
            assert in_flight.result().json()["stopped_early"]
        eventually(lambda: not any(w.is_running() and w.status() != "zombie" for w in workers))
        assert len(workers) == 14
