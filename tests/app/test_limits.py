"""Every limit refuses on every route that takes a tree, with the workers' resources capped."""

import json
import sys

import httpx
import psutil
import pytest

from tests.app.schema import body_schema, document, is_about_runs
from tests.server import server_process

MOST_BYTES, MOST_CPU_SECONDS = 400 * 2**20, 15
DOUBLING = "".join(f"n{n}: [n{n + 1}, n{n + 1}]\n" for n in range(60)) + "n60 = 1"
TREES = {
    "flat": ("MAX_NODES", [1] * 10**6),
    "unfolding": ("MAX_NODES", DOUBLING),
    "deep": ("MAX_PLIES", "[" * 10**6),
    "long number": ("MAX_NUMBER_DIGITS", "9" * 10**6),
    "exponent": ("MAX_EXPONENT", "[1e999999999]"),
    "fraction": (
        "MAX_FRACTION_DIGITS",
        {"type": "chance", "children": [f"1/{10**90 + n}" for n in range(500)]},
    ),
    "name": ("MAX_NAME_LENGTH", {"name": "x" * 10**6, "value": 1}),
}
WIDE = {
    "nested JSON": [[1]] * 700_000,
    "nested text": "(" + "(1)" * 10**6 + ")",
    "lines": "1\n" * 10**6,
    "words": "a " * 10**6,
    "pairs": "{" + "a:1," * 900_000 + "}",
}
ROUTES = {
    "trees/solve": {},
    "trees/leaf-range": {"node": 1},
    "trees/export": {"format": "svg"},
    "exercises/grade": {"answer": {"value": 1}},
    "exercises/prompts": {},
    "exercises/check": {"prompt": 0, "answer": {}},
}
# These refuse some of the trees above for a reason of their own, so they get others.
OTHER_ROUTES = {
    "trees/unknown": {},
    "teaching/worksheet": {},
    "teaching/bank": {"format": "moodle"},
}
WITH_X = {
    "MAX_NODES": [1] * 10**6 + ["x"],
    "MAX_PLIES": "[" * 10**6 + "1, x",
    "MAX_EXPONENT": "[1e999999999, x]",
}


@pytest.fixture(scope="module")
def capped():
    """A poster. A worker past a cap dies or fails, and the reply is then no 422."""
    if sys.platform != "linux":
        pytest.skip("Capping another process's resources needs Linux.")
    with (
        server_process() as (url, process),
        httpx.Client(base_url=url, timeout=120, trust_env=False) as client,
    ):

        def post(route, body):
            for worker in psutil.Process(process.pid).children(recursive=True):
                spent, held = sum(worker.cpu_times()[:2]), worker.memory_info().vms
                worker.rlimit(
                    psutil.RLIMIT_CPU, (int(spent) + MOST_CPU_SECONDS, psutil.RLIM_INFINITY)
                )
                worker.rlimit(psutil.RLIMIT_AS, (held + MOST_BYTES, psutil.RLIM_INFINITY))
            return client.post(f"/api/v1/{route}", content=json.dumps(body, separators=(",", ":")))

        yield post


def assert_refused(reply, setting):
    assert reply.status_code == 422
    assert f"PLYGROUND_{setting}" in reply.json()["detail"]


@pytest.mark.slow
@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("kind", TREES)
def test_a_tree_past_a_limit(capped, route, kind):
    setting, tree = TREES[kind]
    assert_refused(capped(route, {"tree": tree, **ROUTES[route]}), setting)


@pytest.mark.slow
@pytest.mark.parametrize("route", OTHER_ROUTES)
@pytest.mark.parametrize("setting", WITH_X)
def test_a_question_past_a_limit(capped, route, setting):
    assert_refused(capped(route, {"tree": WITH_X[setting], **OTHER_ROUTES[route]}), setting)


@pytest.mark.slow
@pytest.mark.parametrize("kind", WIDE)
def test_too_many_nodes_in_any_form(capped, kind):
    assert_refused(capped("trees/solve", {"tree": WIDE[kind]}), "MAX_NODES")


@pytest.mark.slow
@pytest.mark.parametrize("game", ["tictactoe", "mnk", "connect4", "hex", "chess"])
def test_a_huge_position_or_list_of_moves(capped, game):
    for body in ({"position": "1" * 10**6}, {"position": [0] * 10**6}, {"moves": [1] * 10**6}):
        assert capped(f"games/{game}/move", body).status_code == 422


def test_no_tree_route_is_left_out_and_every_route_limits_its_body(client):
    api = document(client)
    for path, methods in api["paths"].items():
        if "post" in methods:
            schema = body_schema(api, methods["post"])
            fields = schema["properties"] if schema else {}
            assert ("tree" in fields) == (path.removeprefix("/api/v1/") in ROUTES | OTHER_ROUTES)
            limit = (16 if path.endswith(("/zip", "/papers/marks")) else 4) * 2**20
            reply = client.post(path.replace("{game}", "hex"), content=b" " * (limit + 1))
            if is_about_runs(methods):  # Refused before the body: there is no token, and no run.
                assert reply.status_code in (403, 404)
                continue
            assert (reply.status_code, "PLYGROUND_MAX_BODY_BYTES" in reply.text) == (413, True)
