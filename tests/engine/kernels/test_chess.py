"""The chess kernel, with the `chess` library as the judge of the rules."""

import json
import time
from collections import Counter
from random import Random

import numpy as np
import pytest

from app.api.analysis import jobs as analysis_jobs
from app.api.games import jobs as game_jobs
from app.pool import stop_time
from benchmarks.chess_techniques import mean_nodes
from engine.agents import ablation
from engine.agents.levels import Player, choose_move
from engine.analysis.passes import passes_behind
from engine.clock import NO_DEADLINE, Deadline
from engine.games.catalogue import find_game
from engine.games.searcher import Plan
from engine.games.verdict import Verdict
from engine.limits import DEFAULT_LIMITS
from tests.chess_kernel import compiled_chess

chess = pytest.importorskip("chess")
pytestmark = pytest.mark.slow
game = find_game("chess")

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
WAC_001 = "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - - 0 1"
PINNED_PAWNS = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"
PROMOTIONS = "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1"
MANY_QUEENS = "qqqqkqqq/1q4q1/8/8/8/8/1Q4Q1/QQQQKQQQ w - - 0 1"
TIME_IS_UP = Deadline(0, time.monotonic)


@pytest.fixture(scope="module")
def searcher():
    with compiled_chess() as compiled:
        yield compiled


@pytest.fixture(scope="module")
def walk(searcher):
    from engine.games.chess.compiled.memory import Memory
    from engine.games.chess.compiled.terms import tuned_weights
    from tests.engine.kernels import chess_probes

    memory = Memory(tuned_weights())

    def walk_from(state, depth):
        memory.start_afresh(state)
        rows = np.zeros((256, 4), np.int64)
        return chess_probes.walk(memory.words[2], depth, rows), [r for r in rows.tolist() if r[0]]

    return walk_from


def at(position):
    return game.read_position(position, None)


def random_games(count, starts, plies=300):
    """Moves are often taken back, so that positions repeat."""
    for seed in range(count):
        random, board = Random(seed), chess.Board(starts[seed % len(starts)])
        state = at(board.fen())
        while not state.ending and len(board.move_stack) < plies:
            yield state, board
            move = random.choice(state.moves)
            if len(board.move_stack) > 1 and random.random() < 0.3:
                last = board.move_stack[-2]
                back = chess.Move(last.to_square, last.from_square)
                move = back if back in state.moves else move
            board.push(move)
            state = state.after(move)


def test_perft_and_the_moves_of_random_games_are_the_librarys(walk):
    from engine.games.chess.compiled.memory import key_of, number_of
    from engine.games.chess.state import arrangement_of

    published = {chess.STARTING_FEN: 4_865_609, PINNED_PAWNS: 674_624}
    assert {fen: walk(at(fen), 5)[0] for fen in published} == published
    published = {KIWIPETE: 4_085_603, PROMOTIONS: 422_333}
    assert {fen: walk(at(fen), 4)[0] for fen in published} == published

    starts = [chess.STARTING_FEN, KIWIPETE, PINNED_PAWNS, PROMOTIONS]
    for state, board in random_games(12, starts, plies=60):
        rows = {number: facts for number, *facts in walk(state, 1)[1]}
        assert set(rows) == {number_of(board, move) for move in board.legal_moves}
        key = key_of(arrangement_of(board))
        for move in state.moves:
            change, clock, in_check = rows[number_of(board, move)]
            board.push(move)
            assert (clock, in_check) == (board.halfmove_clock, board.is_check())
            # The kernel keeps the right of a pinned pawn to take in passing, for that one ply.
            if board.has_legal_en_passant() == board.has_pseudo_legal_en_passant():
                assert change == key ^ key_of(arrangement_of(board))
            board.pop()


def test_a_move_scores_as_a_draw_just_where_the_rules_say_so(searcher):
    """Counting material only, and with one side ahead, nothing else scores 0."""
    starts = [
        "4k3/8/8/8/8/8/8/R3K3 w - - 80 1",
        "4k3/8/8/8/8/8/7P/Q3K3 w - - 0 1",
        "4k3/8/8/8/8/8/8/2B1KB2 w - - 40 1",
        "4k3/8/8/8/8/8/8/1N2K1N1 w - - 0 1",
        "7k/8/6K1/8/8/8/8/R7 w - - 99 1",
    ]
    seen = Counter()
    off = ("evaluation", "quiescence", "check_extensions")
    for state, board in random_games(40, starts, plies=40):
        for move in state.moves:
            board.push(move)
            draws = {
                "repetition": board.is_repetition(3),
                "fifty": board.is_fifty_moves(),
                "material": board.is_insufficient_material(),
            }
            if not board.is_stalemate():
                [found] = searcher(state, Plan(1, off=off, moves=[move]), NO_DEADLINE).passes
                assert (found.verdict.value == 0) == any(draws.values()), board.fen()
                assert (abs(found.verdict.value) > 1000) == board.is_checkmate()
                seen.update(name for name, holds in draws.items() if holds)
            board.pop()
    assert min(seen[name] for name in ("repetition", "fifty", "material")) > 0


def test_a_stalemate_is_a_draw(searcher):
    state = at("7k/8/6K1/8/8/8/8/5Q2 w - - 0 1")
    found = searcher(state, Plan(2, moves=[chess.Move.from_uci("f1f7")]), NO_DEADLINE)
    assert found.passes[-1].verdict == Verdict(0, False)


def test_the_node_count_signature(searcher):
    """It changes with the search or the weights. Then measure docs/chess.md again."""
    positions = [None, KIWIPETE, PINNED_PAWNS, PROMOTIONS]

    def counts(*off):
        return [searcher(at(each), Plan(9, off=off), NO_DEADLINE).nodes for each in positions]

    assert counts() == counts() == [64_997, 58_555, 12_043, 19_631]
    # The search that tuning plays by. If it changes, that command makes other weights.
    assert counts("continuations", "exchanges") == [32_374, 97_813, 19_839, 25_879]


def test_the_labs_figures_are_this_engines(searcher):
    """If not, run `python -m benchmarks.chess_techniques --save`."""
    saved = ablation.shipped_figures(game)["without"]
    assert saved[""]["nodes"] == mean_nodes(game, searcher, [])


def test_each_technique_changes_the_search(searcher):
    offs = [(), *([name] for name in game.techniques)]
    counts = {searcher(at(None), Plan(7, off=off), NO_DEADLINE).nodes for off in offs}
    assert len(counts) == len(offs)


def test_ordering_and_null_windows_leave_the_score_alone(searcher):
    guesses = ("null_move", "reductions", "futility", "exchanges", "table")
    for state, _ in list(random_games(2, [chess.STARTING_FEN, KIWIPETE], plies=30))[::6]:
        plans = [guesses, (*guesses, "null_windows", "killers", "history", "continuations")]
        one, other = (searcher(state, Plan(3, off=off), NO_DEADLINE).passes[-1] for off in plans)
        assert one.verdict == other.verdict


def test_both_colours_are_valued_alike(searcher):
    for state, board in random_games(4, [chess.STARTING_FEN, KIWIPETE], plies=80):
        plan = Plan(1, off=["quiescence", "check_extensions"])
        states = at(board.fen()), at(board.mirror().fen())
        own, mirrored = (searcher(each, plan, NO_DEADLINE).passes[-1].verdict for each in states)
        assert own.value == -mirrored.value, state


def test_best_finds_wac_001_even_with_no_time(searcher):
    choice = choose_move(game, at(WAC_001), Player(), None, TIME_IS_UP)
    assert (choice.move.uci(), choice.verdict) == ("g3g6", Verdict(1, True, 3))


def test_with_no_time_best_sees_as_deep_as_hard(searcher):
    for state, _ in random_games(3, [chess.STARTING_FEN], plies=60):
        choice = choose_move(game, state, Player(), None, TIME_IS_UP)
        assert choice.depth == game.levels["hard"].depth or choice.verdict.exact


def test_a_queue_does_not_cost_hard_its_three_plies(searcher, monkeypatch):
    def ask(job, **asked):
        body = json.dumps({"position": WAC_001, "level": "hard", **asked}).encode()
        return json.loads(job("chess", body, DEFAULT_LIMITS))

    assert ask(game_jobs.move, seconds=1e-9)["thought"]["depth"] == 0
    with monkeypatch.context() as queue:
        queue.setattr(stop_time, "current", stop_time.StopTime(bytearray(16)))
        hurried, adjusted = ask(game_jobs.move), ask(game_jobs.move, evaluator="material")
    assert (hurried["move"], hurried["thought"]["depth"], hurried["hurried"]) == ("g3g6", 3, True)
    assert "nodes" not in adjusted["thought"]
    why = ask(analysis_jobs.explain, thought=hurried["thought"])
    assert (why["passes"][-1]["depth"], why["passes"][-1]["line"][0]) == (3, "Qg6")
    assert why["notes"][0].startswith("Others were waiting")


def test_a_board_of_queens_still_ends_on_time(searcher):
    state = at(MANY_QUEENS)
    choice = choose_move(game, state, Player(), None, TIME_IS_UP)
    assert choice.move in state.moves
    assert choice.nodes <= 100_000


def mates_within(state, plies, winner):
    if state.ending or not plies:
        return state.ending == "checkmate" and state.board.turn != winner
    later = (mates_within(state.after(move), plies - 1, winner) for move in state.moves)
    return any(later) if state.board.turn == winner else all(later)


def test_a_proved_mate_is_one_and_is_the_quickest(searcher):
    starts = ["7k/8/5K2/8/8/8/8/1R6 w - - 0 1", "8/8/8/8/8/1k6/6r1/K7 w - - 94 1"]
    lengths = Counter()
    for state, _ in random_games(30, starts, plies=4):
        found = searcher(state, Plan(6), NO_DEADLINE).passes[-1]
        plies, winner = found.verdict.plies_to_end, found.verdict.value > 0
        if found.verdict.exact and plies <= 4:
            assert mates_within(state.after(found.line[0]), plies - 1, winner)
            assert not mates_within(state, plies - 1, winner)
            lengths[plies] += 1
        elif not found.verdict.exact:
            assert not mates_within(state, 2, winner)
    assert set(lengths) == {1, 2, 3, 4}


def test_a_mate_that_the_fifty_move_rule_forestalls_is_none(searcher):
    in_time, too_late = (at(f"7k/8/5K2/8/8/8/8/1R6 w - - {clock} 1") for clock in (97, 98))
    assert searcher(in_time, Plan(8), NO_DEADLINE).passes[-1].verdict == Verdict(1, True, 3)
    assert searcher(too_late, Plan(8), NO_DEADLINE).passes[-1].verdict == Verdict(0, False)


def test_a_mate_too_long_to_prove_stays_an_estimate(searcher):
    found = searcher(at("8/8/8/3k4/8/8/8/QR2K3 w - - 0 1"), Plan(nodes=300_000), NO_DEADLINE)
    verdict = found.passes[-1].verdict
    assert verdict.value > game.win_score / 2
    assert not verdict.exact


def test_the_nodes_of_a_timed_choice_repeat_its_search(searcher):
    for state, _ in random_games(1, [KIWIPETE], plies=10):
        choice = choose_move(game, state, Player(), None, Deadline(0.03, time.monotonic))
        last = passes_behind(game, state, choice, NO_DEADLINE)[-1]
        assert (last.depth, last.value) == (choice.depth, choice.verdict.value)
        assert last.line[0] == game.name_move(state, choice.move)


def test_a_game_of_a_match_is_the_same_however_it_is_sliced(searcher):
    states, moves, result = [at(None)], [], None
    whole = ablation.play_on(game, searcher, ["evaluation"], 1, states, NO_DEADLINE)
    while result is None:
        more, result = ablation.play_on(game, searcher, ["evaluation"], 1, states, TIME_IS_UP)
        for move in more:
            moves.append(move)
            states.append(states[-1].after(move))
    assert (moves, result) == whole
    assert result == -1
