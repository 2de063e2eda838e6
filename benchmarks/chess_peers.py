"""Chess's `best` against another engine: `python -m benchmarks.chess_peers sunfish-uci FILE`.

Each game is added to FILE, so a match can be played a few games at a time. The peers are no part
of the product: Sunfish is on PyPI, and Stockfish in Debian.
"""

import json
import time
from pathlib import Path
from typing import Annotated, Any

import chess
import chess.engine
import typer

from engine.agents.levels import Player, choose_move
from engine.agents.match import MatchScore
from engine.clock import Deadline
from engine.games.catalogue import find_game

# Each is played twice, with the colours reversed. Nothing was tuned or tried on these.
OPENINGS = [
    "e4 e5 Nf3 Nc6 Nc3 Nf6",
    "d4 Nf6 c4 e6 Nf3 b6",
    "e4 c5 Nf3 Nc6 Bb5 g6",
    "d4 Nf6 c4 g6 Nc3 d5",
    "e4 e6 d4 d5 Nd2 c5",
    "c4 Nf6 Nc3 e6 e4 d5",
    "e4 c6 d4 d5 Nc3 dxe4",
    "d4 Nf6 c4 e6 g3 d5",
    "e4 e5 Nc3 Nf6 g3 d5",
    "d4 Nf6 c4 c5 d5 e6",
    "e4 Nf6 e5 Nd5 d4 d6",
    "Nf3 Nf6 g3 g6 Bg2 Bg7",
    "e4 e5 Bc4 Nf6 d3 c6",
    "d4 Nf6 Bg5 e6 e4 h6",
    "e4 c5 c3 d5 exd5 Qxd5",
    "d4 d5 Nf3 Nf6 e3 e6",
    "e4 e5 Nf3 d6 d4 exd4",
    "b3 e5 Bb2 Nc6 e3 Nf6",
    "e4 c5 Nf3 e6 d4 cxd4",
    "e4 g6 d4 Bg7 Nc3 d6",
]


def play(peer: chess.engine.SimpleEngine, number: int, seconds: float) -> dict[str, Any]:
    """To the end, by the rules: no game is adjudicated."""
    game, board = find_game("chess"), chess.Board()
    state = game.read_position(None, None)
    opening = OPENINGS[number // 2 % len(OPENINGS)].split()
    our_colour = chess.BLACK if number % 2 else chess.WHITE
    times: dict[bool, list[float]] = {True: [], False: []}
    depths = []
    while (outcome := game.outcome(state)) is None:
        start, is_ours = time.monotonic(), board.turn == our_colour
        if board.ply() < len(opening):
            move: Any = board.parse_san(opening[board.ply()])
        else:
            if is_ours:
                choice = choose_move(game, state, Player(), None, Deadline(seconds, time.monotonic))
                move = choice.move
                depths.append(choice.depth or 0)
            else:
                move = peer.play(board, chess.engine.Limit(time=seconds), game=number).move
            times[is_ours].append(time.monotonic() - start)
        board.push(move)
        state = game.result(state, move)
    return {
        "game": number,
        "result": outcome if our_colour == chess.WHITE else -outcome,
        "ending": game.remark(state),
        "median_depth": sorted(depths)[len(depths) // 2],
        "our_seconds": round(sum(times[True]) / len(times[True]), 3),
        "their_seconds": round(sum(times[False]) / len(times[False]), 3),
        "moves": chess.Board().variation_san(board.move_stack),
    }


def main(
    program: Annotated[str, typer.Argument(help="A UCI engine.")],
    results: Annotated[Path, typer.Argument(help="Games that it already holds are skipped.")],
    first: int = 0,
    last: int = 39,
    seconds: float = 0.25,
    elo: Annotated[int | None, typer.Option(help="The peer's UCI_Elo.")] = None,
) -> None:
    game = find_game("chess")
    game.warm_up()
    if not game.searcher():
        raise SystemExit("The chess kernel is turned off, or Numba is missing.")
    results.touch()
    games = [json.loads(line) for line in results.read_text("utf-8").splitlines()]
    with chess.engine.SimpleEngine.popen_uci(program) as peer:
        if elo:
            peer.configure({"UCI_LimitStrength": True, "UCI_Elo": elo})
        for number in sorted(set(range(first, last + 1)) - {each["game"] for each in games}):
            games.append(play(peer, number, seconds))
            with results.open("a", encoding="utf-8") as file:
                print(json.dumps(games[-1]), file=file)
        score = MatchScore.of([each["result"] for each in games])
        share = "{:.1%} ({:.0%} to {:.0%})".format(score.share, *score.interval)
        print(f"{peer.id['name']}: +{score.wins} ={score.draws} −{score.losses}, {share}")


if __name__ == "__main__":
    typer.run(main)
