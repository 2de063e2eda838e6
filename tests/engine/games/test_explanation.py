import time
from types import SimpleNamespace

import pytest

from engine.agents.levels import Player, choose_move
from engine.analysis.choice import Choice
from engine.analysis.explanation import explain
from engine.clock import NO_DEADLINE, Deadline
from engine.games.catalogue import find_game
from engine.games.positions import set_up
from engine.limits import DEFAULT_LIMITS, Limits
from tests.engine.games.every_game import GAMES, ongoing_states

TICTACTOE = find_game("tictactoe")


def explained(game, state, level, seed=3, limits=DEFAULT_LIMITS):
    choice = choose_move(game, state, Player(level), seed, NO_DEADLINE)
    found = explain(game, state, Player(level), choice, seed, Deadline(60, time.monotonic), limits)
    return SimpleNamespace(
        **vars(found), move=choice.move, written=game.write_move(state, choice.move)
    )


def arrives_at(reply):
    if reply.sampled:
        return reply.written if reply.sampled.move == reply.move else None
    return reply.record.nodes[reply.record.principal_variation[1]].move


@pytest.mark.parametrize("level", ["easy", "medium"])
@pytest.mark.parametrize("name", GAMES)
def test_the_search_shown_arrives_at_the_move_played(name, level):
    for state in ongoing_states(GAMES[name], 1, every=6)[:3]:
        reply = explained(GAMES[name], state, level)
        assert reply.shown in ("search", "visits")
        assert arrives_at(reply) == reply.written


def test_a_move_that_had_no_time_is_not_credited_with_a_search():
    state, player = set_up(TICTACTOE), Player("hard")
    choice = choose_move(TICTACTOE, state, player, 3, Deadline(0, time.monotonic))
    found = explain(TICTACTOE, state, player, choice, 3, NO_DEADLINE, DEFAULT_LIMITS)
    assert (choice.depth, found.shown) == (0, "nothing")
    assert "time ran out" in found.notes[0]


@pytest.mark.parametrize("level", ["hard", "best"])
def test_tic_tac_toe_is_shown_whole(level):
    for seed, state in enumerate(ongoing_states(TICTACTOE, 2)[:12]):
        reply = explained(TICTACTOE, state, level, seed)
        assert (reply.shown, arrives_at(reply)) == ("search", reply.written)


def test_a_tie_is_explained():
    notes = explained(TICTACTOE, set_up(TICTACTOE), "best").notes
    assert "ties with 8 other moves" in notes[-1]
    assert "the most ways to go wrong, 7; the seed chose among the 4 that do." in notes[-1]


def test_a_search_too_large_is_shown_shallower_and_says_so():
    reply = explained(
        TICTACTOE, set_up(TICTACTOE, "X........"), "best", limits=Limits(max_trace_nodes=50)
    )
    assert (reply.shown, reply.written, arrives_at(reply)) == ("shallower", 4, 4)
    assert "too large to trace" in reply.notes[0]


def test_a_kernel_move_is_shown_by_a_stand_in_that_agrees():
    game = find_game("connect4")
    for state in ongoing_states(game, 2, every=8)[:4]:
        reply = explained(game, state, "best")
        assert "solver chose" in reply.notes[0]
        assert arrives_at(reply) == reply.written


def test_a_narrow_search_speaks_only_of_the_moves_that_it_searched():
    game = find_game("mnk", {"rows": 9, "columns": 9, "k": 5})
    notes = " ".join(explained(game, set_up(game, moves=[40]), "medium").notes)
    assert "At most 8 promising moves" in notes
    four = set_up(game, moves=[0, 80, 1, 70, 2, 78, 3])
    assert "the only one of the 74 legal moves" in explained(game, four, "medium").notes[-1]
    last = [explained(game, s, "medium").notes[-1] for s in ongoing_states(game, 1, every=4)]
    assert any("8 were searched. No other of those" in note for note in last)
    assert not any("No other move" in note for note in last)


@pytest.mark.parametrize(
    ("name", "moves", "move", "left_out"),
    [("chess", ["e4", "d5", "exd5"], "Qxd5", False), ("connect4", [1, 2, 1, 2, 1], 1, True)],
)
def test_moves_are_said_to_be_left_out_only_if_some_were(name, moves, move, left_out):
    game = GAMES[name]
    state = set_up(game, moves=moves)
    choice = Choice(game.read_move(state, move), "alphabeta", depth=1)
    reply = explain(game, state, Player("best"), choice, 1, NO_DEADLINE, DEFAULT_LIMITS)
    assert reply.record
    assert ("left out" in " ".join(reply.notes)) == left_out
