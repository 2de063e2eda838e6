"""The short cut to the workers' routes must answer as FastAPI's own routing does."""

import pytest

from app.api.games import routes as games
from app.api.runs import routes as runs
from app.api.trees import routes as trees
from app.http.job_routes import JobRoutesFirst

TREE = "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]"
HEADERS = ("content-type", "content-security-policy", "access-control-allow-origin")


def test_only_routes_that_need_nothing_else_are_cut_short():
    paths = JobRoutesFirst(None, [trees.router, games.router, runs.router])._targets

    assert {"/api/v1/trees/solve", "/api/v1/games/hex/move"} <= set(paths)
    assert not [path for path in paths if "/runs" in path], "those check the instructor's token"


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b'{"position": "XO..X...."}', 200),
        (b"{", 400),
        (b'{"position": "XXXOO...."}', 409),
        (b" " * 5_000_000, 413),
        (b'{"level": "bets"}', 422),
    ],
    ids=["a move", "not JSON", "game over", "too large", "unknown level"],
)
def test_replies_and_problems_carry_the_usual_headers(client, body, status):
    origin = {"Origin": "https://example.edu"}
    short = client.post("/api/v1/games/tictactoe/move", content=body, headers=origin)
    usual = client.post("/api/v1/games/no-such-game/move", content=b"{}", headers=origin)

    assert (short.status_code, usual.status_code) == (status, 404)
    for name in HEADERS[status == 200 :]:
        assert short.headers[name] == usual.headers[name]


def test_a_reply_is_compressed_only_for_a_client_that_asks(client):
    body = {"tree": TREE, "trace": True}
    packed, plain = (
        client.post("/api/v1/trees/solve", json=body, headers={"Accept-Encoding": encoding})
        for encoding in ("gzip", "identity")
    )

    assert packed.headers["content-encoding"] == "gzip"
    assert "content-encoding" not in plain.headers
    assert packed.json() == plain.json()
    assert plain.json()["value"] == 3
