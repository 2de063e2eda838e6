import json
import shutil
import sys
from pathlib import Path

import httpx
import pytest

from app.api.games import jobs
from app.pool import stop_time
from engine.limits import DEFAULT_LIMITS
from tests.app.schema import check_reply
from tests.engine.games.every_game import RELEASED_NIM_SOURCE
from tests.server import running_server

GAMES = "/api/v1/games"
ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("game", ["mnk", "connect4", "hex", "chess"])
def test_every_route_answers_in_its_schema(client, game):
    def post(route, **body):
        response = client.post(f"{GAMES}/{game}/{route}", json=body)
        assert response.status_code == 200, response.text
        check_reply(client, response)
        return response.json()

    asked = {"level": "medium", "seed": 7}
    moved = post("move", **asked)
    assert post("position", moves=[moved["move"]])["position"] == moved["position"]
    assert post("explain", **asked, thought=moved["thought"])["agrees"]
    assert len(post("review", moves=[moved["move"]], seconds=0.2)["points"]) == 2
    assert len(post("analyse", seconds=0.2)["moves"]) == len(post("position")["legal_moves"])
    assert post("search", depth=1, trace=True)["nodes"][1]["cells"]
    assert post("search", algorithm="mcts", simulations=20)["visits"]
    solved = post("search", algorithm="solver", seconds=0.1)
    if solved["move"] is None:
        assert solved["stopped_early"]
    else:
        assert solved["move"] in post("position")["legal_moves"]
    assert solved["exact"] == (solved["value"] is not None) == (not solved["stopped_early"])


@pytest.mark.parametrize(
    ("game", "body", "winning_move"),
    [
        ("mnk", {"position": "XX.OO...."}, 2),
        ("connect4", {"moves": [4, 4, 5, 5, 6, 7]}, 3),
        ("hex", {"size": 3, "moves": ["a1", "b1", "a2", "b3"]}, "a3"),
        ("chess", {"moves": ["f3", "e5", "g4"]}, "d8h4"),
    ],
)
def test_the_solver_proves_a_win_in_one(client, game, body, winning_move):
    solved = client.post(f"{GAMES}/{game}/search", json={"algorithm": "solver", **body}).json()
    assert (solved["move"], solved["exact"], solved["stopped_early"]) == (winning_move, True, False)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize(
    ("game", "position", "winning_move"),
    [
        ("mnk", {"position": "XX.OO...."}, 2),
        ("connect4", {"moves": [4, 4, 5, 5, 6, 7]}, 3),
        ("chess", {"moves": ["f3", "e5", "g4"]}, "d8h4"),
    ],
)
def test_no_queue_costs_a_level_its_first_ply(monkeypatch, level, game, position, winning_move):
    monkeypatch.setattr(stop_time, "current", stop_time.StopTime(bytearray(16)))
    monkeypatch.setattr(stop_time.current, "now", lambda: 1.0)
    body = json.dumps({**position, "level": level, "seed": 1}).encode()
    reply = json.loads(jobs.move(game, body, DEFAULT_LIMITS))
    assert (reply["move"], reply["thought"]["depth"]) == (winning_move, 1)


def test_the_solver_counts_the_nodes_that_it_searches(client):
    def nodes(*moves):
        body = {"algorithm": "solver", "moves": moves}
        return client.post(f"{GAMES}/tictactoe/search", json=body).json()["nodes_visited"]

    # With one cell left there is a root and one child, at the least.
    assert nodes(4) > nodes(4, 0, 8, 2, 1, 7, 3, 5) >= 2


@pytest.mark.parametrize(
    ("game", "body", "cause", "pointer"),
    [
        ("connect4", {"position": "111111", "moves": [1]}, "full", "/moves/0"),
        ("hex", {"size": 14}, "3 to 13", "/size"),
        ("hex", {"moves": ["a1", "a1"]}, "a1", "/moves/1"),
        ("mnk", {"k": 4}, "do not fit", "/k"),
        ("tictactoe", {"size": 3}, "no setting", "/size"),
        ("chess", {"position": "8/8/8/8/8/8/8/8 w - - 0 1"}, "king", "/position"),
        ("chess", {"moves": ["e5"]}, "e5", "/moves/0"),
        ("chess", {"evaluator": "materail"}, "“material”?", "/evaluator"),
    ],
)
def test_an_illegal_request_says_why(client, game, body, cause, pointer):
    problem = client.post(f"{GAMES}/{game}/move", json=body).json()
    assert (problem["status"], problem["pointer"]) == (422, pointer)
    assert cause in problem["detail"]


@pytest.mark.slow
def test_a_dropped_in_game_is_served_and_a_missing_extra_is_explained(tmp_path, monkeypatch):
    # The workers, too, must import the copy.
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    for folder in ("app", "engine", "static", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "engine" / "games" / "nim.py").write_text(RELEASED_NIM_SOURCE, "utf-8")
    # In the copy's own folder these come first on the path, as if neither library were there.
    (tmp_path / "chess.py").write_text("raise ModuleNotFoundError(name='chess')")
    with (tmp_path / "engine" / "kernels.py").open("a") as kernels:
        kernels.write("available = lambda: False")
    program = tmp_path / "serve"
    program.write_text(f"#!{sys.executable}\nfrom app.cli.main import main\nmain()")
    program.chmod(0o755)
    with (
        running_server(program, workers=1) as url,
        httpx.Client(base_url=url, trust_env=False) as client,
    ):
        assert client.post(f"{GAMES}/nim/move", json={}).json()["move"] == "2 from 1"
        assert client.get("/play/nim").status_code == 200
        assert client.get(GAMES).json()["broken"] == []
        assert "pip install" in client.get("/play/chess").text
        assert "pip install" in client.post(f"{GAMES}/chess/move", json={}).json()["detail"]
        # Without Numba the readable search plays.
        for game in ("connect4", "hex"):
            reply = client.post(f"{GAMES}/{game}/move", json={"seconds": 0.2}).json()
            assert reply["thought"]["method"] in ("alphabeta", "mcts")


def test_a_review_of_no_moves_is_refused_and_gives_no_all_clear(client):
    reply = client.post(f"{GAMES}/connect4/review", json={})
    assert (reply.status_code, reply.json()["pointer"]) == (422, "/moves")


def test_a_long_seed_is_told_its_limit(client):
    reply = client.post(f"{GAMES}/hex/move", json={"seed": "x" * 201})
    assert "at most 200 characters" in reply.json()["detail"]


@pytest.mark.parametrize(
    ("game", "position", "moves"),
    [
        ("connect4", "44", [4, 4, 5]),
        ("hex", "(;SZ[7];B[a1];W[b2])", ["a1", "b2", "c3"]),
        ("chess", "1. e4 e5", ["e2e4", "e7e5", "g1f3"]),
        ("tictactoe", "a3 b2", [0, 4, 8]),
    ],
)
def test_moves_inside_a_position_count_as_moves(client, game, position, moves):
    def post(route, **body):
        return client.post(f"{GAMES}/{game}/{route}", json=body).raise_for_status().json()

    split = {"position": position, "moves": moves[2:]}
    described, record = post("position", **split), post("position", moves=moves)["record"]
    assert described["record"] == record
    assert (record["start"], record["moves"]) == (None, moves)
    assert described["history"] == record["names"][2:]
    review = post("review", **split, seconds=0.1)
    assert (review["history"], len(review["points"])) == (record["names"], 4)


@pytest.mark.parametrize("route", ["position", "move", "analyse", "search", "explain", "review"])
def test_every_route_passes_on_a_positions_warning(client, route):
    reply = client.post(f"{GAMES}/tictactoe/{route}", json={"position": "a1 b2 c3 a2 c2"})
    assert "bottom left" in reply.json()["warnings"][0]


@pytest.mark.parametrize(
    ("game", "move", "name"), [("tictactoe", 2, "row 1, column 3"), ("connect4", 3, "column 3")]
)
def test_a_move_has_one_name_which_can_be_sent_back(client, game, move, name):
    described = client.post(f"{GAMES}/{game}/position", json={"moves": [name]}).json()
    assert (described["history"], described["record"]["moves"]) == ([name], [move])
    searched = client.post(f"{GAMES}/{game}/search", json={"depth": 1, "trace": True}).json()
    node = next(node for node in searched["nodes"] if node["move"] == move)
    assert node["move_name"] == name
    assert node["label"].endswith(name)
