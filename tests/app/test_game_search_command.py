"""MCTS on a game, a simulation at a time, in the command line and as figures."""

import json
from xml.etree import ElementTree

from tests.app.schema import check_reply
from tests.app.test_cli import plyground

ASKED = {"position": "XOX.O..X.", "algorithm": "mcts", "simulations": 9, "seed": 1}
FLAGS = [part for name, value in ASKED.items() for part in (f"--{name}", str(value))]
SEARCH = "/api/v1/games/tictactoe/search"


def test_the_command_and_the_route_give_the_same_simulations(client, tmp_path):
    reply = client.post(SEARCH, json=ASKED | {"trace": True}).json()
    printed = json.loads(plyground("search", "tictactoe", *FLAGS, "--trace", "--json")[1])
    assert (printed["uct"], printed["visits"]) == (reply["uct"], reply["visits"])

    told = plyground("search", "tictactoe", *FLAGS, "--trace", "-o", str(tmp_path))[1]
    response = client.post(f"{SEARCH}/export", json=ASKED)
    check_reply(client, response)
    for file, step in zip(response.json()["files"], reply["uct"]["steps"], strict=True):
        assert (tmp_path / file["name"]).read_text("utf-8") == file["text"]
        drawn = {each.text for each in ElementTree.fromstring(file["text"]).iterfind(".//{*}text")}
        candidates = [each for choice in step["selections"] for each in choice["candidates"]]
        sums = {f"{each['sum']:.3f}".replace("-", "−") for each in candidates if each["visits"]}
        assert sums <= drawn
        assert all(f"| {each}" in told for each in sums)


def test_only_simulations_that_were_kept_are_drawn(client):
    for changes, reason in [({"simulation": 10}, "1 to 9"), ({"rave": True}, "Only plain MCTS")]:
        response = client.post(f"{SEARCH}/export", json=ASKED | changes)
        assert (response.status_code, reason in response.json()["detail"]) == (422, True)
