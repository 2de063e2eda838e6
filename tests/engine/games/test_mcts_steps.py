"""The steps of MCTS on a board game, replayed against a naive tic-tac-toe."""

import math
from collections import defaultdict

import pytest

from app.api.analysis.search_reply import search_fields
from engine.analysis.named_search import run_named_search
from engine.analysis.search_plan import SearchPlan
from engine.clock import NO_DEADLINE
from engine.errors import InputError
from engine.games.positions import open_game
from engine.limits import DEFAULT_LIMITS, Limits
from tests.engine.games.naive_tictactoe import outcome


def search(name="tictactoe", position=None, limits=DEFAULT_LIMITS, settings=None, **options):
    game, played = open_game(name, settings or {}, position, None, ())
    state, plan = played.states[-1], SearchPlan(**{"algorithm": "mcts", "seed": 1, **options})
    return search_fields(game, state, run_named_search(game, state, plan, NO_DEADLINE, limits))


@pytest.mark.parametrize(("position", "constant"), [(".........", None), ("XO..X....", 0.5)])
def test_every_sum_follows_from_the_simulations_before_it(position, constant):
    reply = search(position=position, simulations=300, exploration=constant, trace=True)
    results = defaultdict(list)
    assert len(reply["uct"]["steps"]) == 300
    for step in reply["uct"]["steps"]:
        line, board = (), position
        for selection in step["selections"]:
            mover = "X" if board.count("X") == board.count("O") else "O"
            assert (selection["cells"], selection["player"]) == (board, mover)
            sign, log = 1 if mover == "X" else -1, math.log(len(results[line]) + 1)
            seen = {move: results[*line, move] for move in range(9) if board[move] == "."}
            sums = {
                move: sign * sum(got) / len(got) + (constant or 1.4) * math.sqrt(log / len(got))
                for move, got in seen.items()
                if got
            }
            shown = {each["move"]: each["sum"] for each in selection["candidates"]}
            move = selection["candidates"][0]["move"]
            if len(sums) < len(seen):
                assert (shown.pop(move), step["expanded"]) == (None, True)
            else:
                assert sums[move] == pytest.approx(max(sums.values()))
            assert shown == pytest.approx(sums, abs=1e-6)
            for each in selection["candidates"]:
                got = seen[each["move"]]
                assert (each["visits"], each["total"]) == (len(got), sign * sum(got))
            line, board = (*line, move), board[:move] + mover + board[move + 1 :]
        assert step["cells"] == board
        assert board.count(".") - step["playout_cells"].count(".") == step["playout_plies"]
        assert step["value"] == outcome(step["playout_cells"])
        for length in range(len(line) + 1):
            results[line[:length]].append(step["value"])
    assert all(each["visits"] == len(results[(each["move"],)]) for each in reply["visits"])
    assert reply["exact"] is False


def test_a_trace_changes_nothing_and_keeps_to_its_limit():
    plain = search(simulations=200)
    traced = search(simulations=200, trace=True, limits=Limits(max_trace_nodes=300))
    assert 5 < len(traced["uct"]["steps"]) < 30
    assert plain == {**traced, "uct": None}
    assert search(simulations=200, exploration=0)["visits"] != plain["visits"]


def test_hex_has_steps_only_as_plain_uct():
    asked = {"settings": {"size": 3}, "simulations": 20, "trace": True}
    with_rave = search("hex", **asked, exploration=1, rave=True)
    assert (with_rave["uct"], with_rave["warnings"]) == (
        None,
        ["This search makes no use of trace."],
    )
    assert len(search("hex", **asked, exploration=1)["uct"]["steps"]) == 20


def test_a_constant_is_refused_by_a_search_that_has_none():
    with pytest.raises(InputError, match="Alpha-beta has no use for exploration"):
        search(algorithm="alphabeta", exploration=2)


@pytest.mark.parametrize("constant", [-1, math.nan, "2", True, 10**400])
def test_a_constant_that_is_no_use_is_refused(constant):
    with pytest.raises(InputError, match="exploration cannot be"):
        search(exploration=constant)
