"""`plyground uci`, through the `chess` library's client, with the kernel and before it is ready."""

import subprocess
from contextlib import nullcontext

import pytest

from engine.agents.uci.go import Go
from tests.chess_kernel import compiled_chess
from tests.server import PLYGROUND

chess = pytest.importorskip("chess")
client = pytest.importorskip("chess.engine")
Limit = client.Limit

WAC_001 = "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - - 0 1"
MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"


@pytest.fixture(scope="module", params=["readable", pytest.param("kernel", marks=pytest.mark.slow)])
def search(request):
    with compiled_chess() if request.param == "kernel" else nullcontext():
        yield request.param


@pytest.fixture(scope="module")
def engine(search):
    with client.SimpleEngine.popen_uci([str(PLYGROUND), "uci"], timeout=120) as running:
        yield running


def test_it_plays_under_every_kind_of_limit(engine):
    board = chess.Board()
    limits = [
        Limit(time=0.05),
        Limit(white_clock=60, black_clock=0.5, white_inc=5, black_inc=0),
        Limit(white_clock=0.2, black_clock=60, remaining_moves=1),
        Limit(white_clock=0, black_clock=0),
        Limit(depth=2),
        Limit(nodes=1),
    ]
    for limit in limits:
        board.push(engine.play(board, limit).move)  # The client refuses an illegal move.
    assert engine.id["name"] == "Plyground"
    assert engine.analyse(board, Limit(depth=2))["depth"] == 2
    assert 0 < engine.analyse(board, Limit(nodes=300))["nodes"] <= 310


def test_a_mate_is_given_from_the_movers_side(engine):
    board = chess.Board(WAC_001)
    found = engine.analyse(board, Limit(mate=2))
    assert (found["pv"][0].uci(), found["score"].relative) == ("g3g6", client.Mate(2))
    board.push(found["pv"][0])
    assert engine.analyse(board, Limit(depth=4))["score"].relative == client.Mate(-1)


def test_it_keeps_to_the_moves_that_it_is_given(engine):
    only = chess.Move.from_uci("e1e2")
    assert engine.play(chess.Board(MATE_IN_ONE), Limit(depth=2), root_moves=[only]).move == only


def test_an_infinite_search_ends_at_stop(engine):
    with engine.analysis(chess.Board()) as thinking:
        thinking.get()
        thinking.stop()
        assert thinking.wait().move in chess.Board().legal_moves


def test_it_plays_on_past_a_draw_that_no_one_claimed(engine):
    board = chess.Board()
    for move in ("Nf3 Nf6 Ng1 Ng8 " * 3).split():
        board.push_san(move)
    bare_kings = chess.Board("4k3/8/8/8/8/8/8/4K3 w - - 0 1")
    after_fifty_moves = chess.Board("4k3/8/8/8/8/8/r7/R3K3 w - - 120 90")
    # The client waits for ever for a search that has no time limit.
    for each in (board, bare_kings):
        assert engine.play(each, Limit(time=5, depth=2)).move in each.legal_moves
    assert engine.play(after_fifty_moves, Limit(time=5, depth=2)).move.uci() == "a1a2"


@pytest.mark.parametrize("search", [pytest.param("kernel", marks=pytest.mark.slow)], indirect=True)
def test_an_option_turns_a_technique_off(engine):
    whole = engine.analyse(chess.Board(), Limit(depth=6))
    without = engine.analyse(chess.Board(), Limit(depth=6), options={"reductions": False})
    assert without["nodes"] > whole["nodes"]
    assert engine.analyse(chess.Board(), Limit(depth=6))["nodes"] == whole["nodes"]


def test_it_is_ready_while_it_thinks_and_outlives_bad_lines(search):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([PLYGROUND, "uci"], **pipes) as process:

        def ask(lines, last):
            process.stdin.write(lines + b"\r\n")
            process.stdin.flush()
            heard = []
            while not (heard and heard[-1].startswith(last)):
                heard.append(process.stdout.readline().decode().strip())
                assert heard[-1]
            return "\n".join(heard)

        # It has the mate at once, but must keep it until it is told to stop.
        said = ask(f"position fen {MATE_IN_ONE}\ngo infinite".encode(), "info depth")
        assert "bestmove" not in said + ask(b"isready", "readyok")
        assert ask(b"stop", "bestmove").endswith("a1a8")
        assert "bestmove" not in ask(b"go infinite\nposition startpos\nisready", "readyok")
        ask(b"stop", "bestmove")

        said = ask(b"\n\xff\xfe\nstop\nsetoption name Hash value 1\njoho isready", "readyok")
        assert "no command" in said
        assert "no option" in said
        for position in (b"startpos moves e2e5", b"fen 8/8 w", b"fen", b""):
            said = ask(b"position " + position + b"\ngo depth 1", "bestmove")
            assert said.count("info string") == 2
            assert said.endswith("bestmove 0000")
        said = ask(b"position startpos\ngo nodes many depth 1", "bestmove")
        assert "nodes needs a whole number" in said
        assert not said.endswith("0000")

        process.stdin.write(b"go infinite\nquit\n")
        process.stdin.flush()
        assert process.wait(60) == 0


@pytest.mark.parametrize(
    ("words", "is_white", "seconds"),
    [
        ("movetime 250", True, 0.25),
        ("wtime 3030 btime 60030 winc 0 binc 1000", True, 0.1),
        ("wtime 3030 btime 60030 winc 0 binc 1000", False, 2.8),
        ("wtime 1030 winc 5000", True, 0.6),
        ("wtime 1030 movestogo 1", True, 0.6),
        ("wtime -20 winc 100", True, 0),
        ("infinite movetime 5", True, float("inf")),
    ],
)
def test_the_time_for_a_move_never_empties_the_clock(words, is_white, seconds):
    assert Go.read(words.split()).seconds(is_white) == pytest.approx(seconds)
