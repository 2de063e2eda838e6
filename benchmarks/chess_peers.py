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

# Each is played twice, with the colours reversed. Tuning starts from random moves instead.
OPENINGS = [
    "e4 e5 Nf3 Nc6 Bb5 a6",
    "d4 d5 c4 e6 Nc3 Nf6",
    "e4 c5 Nf3 d6 d4 cxd4",
    "d4 Nf6 c4 g6 Nc3 Bg7",
    "e4 e6 d4 d5 Nc3 Bb4",
    "c4 e5 Nc3 Nf6 g3 d5",
    "e4 c6 d4 d5 e5 Bf5",
    "d4 Nf6 c4 e6 Nc3 Bb4",
    "e4 e5 Nf3 Nc6 Bc4 Bc5",
    "d4 d5 c4 c6 Nf3 Nf6",
    "e4 d5 exd5 Qxd5 Nc3 Qa5",
    "Nf3 d5 g3 Nf6 Bg2 e6",
    "e4 e5 Nf3 Nf6 Nxe5 d6",
    "d4 f5 g3 Nf6 Bg2 e6",
    "e4 d6 d4 Nf6 Nc3 g6",
    "d4 d5 Bf4 Nf6 e3 c5",
    "e4 e5 Nf3 Nc6 d4 exd4",
    "c4 c5 Nf3 Nf6 Nc3 Nc6",
    "e4 c5 Nc3 Nc6 g3 g6",
    "d4 d5 c4 dxc4 Nf3 Nf6",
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
