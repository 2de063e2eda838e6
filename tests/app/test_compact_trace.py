"""A compact trace, against the ordinary one and against tic-tac-toe counted afresh."""

import json
import subprocess
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from engine.analysis.named_search import run_named_search
from engine.analysis.search_plan import SearchPlan
from engine.clock import NO_DEADLINE, Deadline
from engine.errors import InputError
from engine.games.positions import open_game
from engine.limits import Limits
from tests.needs import program

MINIMAX = {"algorithm": "minimax", "trace": True}
SMALL_SEARCHES = [
    ("tictactoe", {"moves": [4, 1, 0]}),
    ("tictactoe", {"position": "XOXOXO.X."}),
    ("tictactoe", {"moves": [0, 4, 8, 2], "prefer_fast_wins": True, "order": "centre"}),
    ("tictactoe", {"depth": 4, "symmetry": True}),
    ("tictactoe", {"moves": [4, 1, 0, 8], "algorithm": "expectimax"}),
    ("connect4", {"moves": [1] * 6 + [2] * 6 + [5] * 6, "depth": 4}),
    ("chess", {"position": "7k/8/8/8/8/8/P7/K7 w - - 0 1", "depth": 4}),
    ("pig", {"depth": 4}),
]
LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]


def search(client, game="tictactoe", **asked):
    reply = client.post(f"/api/v1/games/{game}/search", json=MINIMAX | asked)
    assert reply.status_code == 200, reply.text
    return reply.json()


def test_the_viewer_cannot_tell_a_compact_trace_from_the_ordinary_one(client):
    pairs, shared = [], set()
    for game, asked in SMALL_SEARCHES:
        ordinary, compact = (
            search(client, game, **asked),
            search(client, game, **asked, compact=True),
        )
        emptied = dict.fromkeys(["nodes", "trace", "pruned", "principal_variation"])
        assert compact == ordinary | emptied | {"compact_trace": compact["compact_trace"]}
        assert "compact_trace" not in ordinary
        if len(compact["compact_trace"]["positions"]) < len(ordinary["nodes"]):
            shared.add(game)
        pairs.append([ordinary, compact])
    assert shared == {"tictactoe", "pig"}  # The others' positions hold their history.
    command = [program("node", "install Node.js"), Path(__file__).with_name("unfolded_trace.mjs")]
    done = subprocess.run(command, input=json.dumps(pairs).encode(), capture_output=True)
    assert done.returncode == 0, done.stderr.decode()[:3000]
    assert int(done.stdout) == sum(len(ordinary["trace"]) + 1 for ordinary, _ in pairs)


@cache
def played_out(cells):
    """A board's value, the boards after it, and how many games from it end in each result."""
    winners = {cells[int(line[0])] for line in LINES if len({cells[int(i)] for i in line}) == 1}
    if winners - {"."} or "." not in cells:
        value = ("X" in winners) - ("O" in winners)
        return value, [], Counter([value])
    mark, best = ("X", max) if cells.count(".") % 2 else ("O", min)
    after = [cells[:i] + mark + cells[i + 1 :] for i in range(9) if cells[i] == "."]
    below = [played_out(board) for board in after]
    return best(each[0] for each in below), after, sum((each[2] for each in below), Counter())


@pytest.mark.slow
def test_the_whole_of_tictactoe_is_every_game(client):
    reply = search(client, compact=True)
    trace = reply["compact_trace"]
    positions = trace["positions"]
    cells = [position["cells"] for position in positions]
    for board, position in zip(cells, positions, strict=True):
        value, after, _ = played_out(board)
        assert trace["nodes"][position["node"]]["value"] == value
        assert [cells[child] for child in position["children"]] == after

    @cache
    def size(index):
        return 1 + sum(map(size, positions[index]["children"]))

    assert (cells[0], len(cells), len(set(cells))) == ("." * 9, 5_478, 5_478)
    assert size(0) == reply["nodes_visited"] == 549_946
    assert played_out(cells[0])[2].total() == reply["leaves_evaluated"] == 255_168
    assert (reply["value"], reply["exact"], reply["warnings"]) == (0, True, [])


@pytest.mark.parametrize(
    "asked", [{"algorithm": "alphabeta"}, {"table": True}, {"deepening": True}, {"trace": False}]
)
def test_any_other_search_answers_as_if_it_had_not_been_asked(client, asked):
    asked = asked | {"moves": [4, 1, 0, 8], "depth": 3}
    assert search(client, **asked, compact=True) == search(client, **asked)


def searched(limits, deadline=NO_DEADLINE, compact_by=NO_DEADLINE):
    game, played = open_game("tictactoe", {}, None, None, [4, 1, 0])
    plan = SearchPlan(**MINIMAX)
    return run_named_search(game, played.states[-1], plan, deadline, limits, compact_by)


def test_one_past_either_limit_is_refused_with_the_reason(monkeypatch):
    whole = searched(Limits())
    records = len(whole.compact_record.firsts.nodes)
    assert searched(Limits(max_trace_nodes=records)).compact_record
    with pytest.raises(InputError, match=rf"{records - 1} \(PLYGROUND_MAX_TRACE_NODES\) positions"):
        searched(Limits(max_trace_nodes=records - 1))
    most = "engine.analysis.compact_search.MAX_UNFOLDED_NODES"
    monkeypatch.setattr(most, whole.nodes_visited)
    assert searched(Limits()).compact_record
    monkeypatch.setattr(most, whole.nodes_visited - 1)
    with pytest.raises(InputError, match="visits more than 1,060 nodes"):
        searched(Limits())


def test_an_endless_search_is_refused_for_its_size_without_a_deadline():
    game, played = open_game("connect4", {}, None, None, [])
    limits = Limits(max_trace_nodes=500)
    with pytest.raises(InputError, match="more than 500"):
        run_named_search(
            game, played.states[-1], SearchPlan(**MINIMAX), NO_DEADLINE, limits, NO_DEADLINE
        )


def test_only_its_own_deadline_stops_a_compact_trace():
    over = Deadline(0, lambda: 0)
    assert searched(Limits(), deadline=over).compact_record
    with pytest.raises(InputError, match="more than the time allowed"):
        searched(Limits(), compact_by=over)
