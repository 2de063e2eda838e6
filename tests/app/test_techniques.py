"""Chess where there is no kernel, and what the lab says of its techniques."""

from itertools import count

import pytest

from engine.agents.ablation import Elo, shipped_figures
from engine.agents.levels import Player, choose_move
from engine.agents.match import MatchScore
from engine.clock import Deadline
from engine.games.catalogue import find_game

pytest.importorskip("chess")


@pytest.mark.parametrize("route", ["search", "match"])
def test_a_game_without_a_searcher_says_so(client, route):
    reply = client.post(f"/api/v1/games/tictactoe/techniques/{route}", json={})
    assert reply.status_code == 422
    assert "no search here whose techniques" in reply.json()["detail"]


def test_the_page_names_what_the_server_lacks(client):
    assert "no compiled chess search" in client.get("/lab/chess").text


def test_elo_follows_the_share_of_the_points():
    # Wilson's interval for 75 of 100 is 65.7% to 82.5%.
    assert Elo.of(MatchScore(70, 10, 20)) == Elo(191, 113, 269)
    assert Elo.of(MatchScore(0, 0, 10)) == Elo(None, None, -166)
    assert Elo.of(MatchScore(10, 0, 0)) == Elo(None, 166, None)


def test_every_technique_has_a_shipped_match_and_every_term_its_weights():
    from engine.games.chess.compiled import techniques, terms

    assert list(shipped_figures(find_game("chess"))["without"]) == ["", *techniques.TECHNIQUES]
    assert len(terms.tuned_weights()) == terms.TERM_COUNT


@pytest.mark.parametrize("nodes", [30, 300, 1_500])
def test_until_the_kernel_is_ready_best_begins_with_the_search_of_hard(nodes):
    game = find_game("chess")
    state = game.read_position("r3k3/8/2n5/8/3P4/8/8/R3K2B w - - 0 1", None)

    def choice_of(level):
        ticks = count()  # The search asks the time at each node.
        return choose_move(game, state, Player(level), None, Deadline(nodes, lambda: next(ticks)))

    hard, best = choice_of("hard"), choice_of("best")
    assert best == hard if hard.stopped_early else best.depth >= hard.depth
