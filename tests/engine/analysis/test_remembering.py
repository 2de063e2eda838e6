"""What is remembered of a position must hold for each of its images."""

from inspect import unwrap
from random import Random

import pytest

from engine.analysis.remembering import once_per_position
from engine.analysis.values import is_tiny, solve_tiny
from engine.games.catalogue import find_game


def test_the_nine_first_moves_of_tic_tac_toe_are_three():
    game, worked_on = find_game("tictactoe"), []
    remembered = once_per_position(lambda _, state: worked_on.append(state))
    start = game.read_position(None, None)
    for move in game.moves(start):
        remembered(game, game.result(start, move))
    assert len(worked_on) == 3


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("tictactoe", {}),
        ("mnk", {"rows": 2, "columns": 4}),
        ("mnk", {"rows": 2, "columns": 4, "k": 2}),
        ("hex", {"size": 3}),
        ("hex", {"size": 3, "swap": True}),
    ],
)
def test_a_remembered_verdict_is_that_of_a_fresh_search(name, settings):
    game, random, verdicts = find_game(name, settings), Random(1), set()
    for _ in range(30):
        state = game.read_position(None, None)
        while game.outcome(state) is None:
            state = game.result(state, random.choice(game.moves(state)))
            assert is_tiny(game, state) or game.outcome(state) is not None
            assert solve_tiny(game, state) == unwrap(solve_tiny)(game, state)
            verdicts.add(solve_tiny(game, state))
    assert len(verdicts) > 2
