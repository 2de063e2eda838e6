"""What each technique of the chess kernel is worth: `python -m benchmarks.chess_techniques`.

All is counted in nodes, so the figures are the same on every machine.
"""

import json
from statistics import mean
from typing import Annotated, Any

import typer

from engine.agents import ablation
from engine.agents.match import MatchScore
from engine.clock import NO_DEADLINE
from engine.games.board_game import AnyGame
from engine.games.catalogue import find_game
from engine.games.searcher import Plan, Searcher

DEPTH, NODES = 8, ablation.NODES_PER_SEARCH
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


def mean_nodes(game: AnyGame, searcher: Searcher, off: list[str]) -> int:
    """To finish `DEPTH`."""
    states = (game.read_position(opening, None) for opening in OPENINGS)
    return round(mean(searcher(each, Plan(DEPTH, off=off), NO_DEADLINE).nodes for each in states))


def mean_depth(game: AnyGame, searcher: Searcher, off: list[str]) -> float:
    """That is finished within `NODES`."""
    states = (game.read_position(opening, None) for opening in OPENINGS)
    searches = (searcher(each, Plan(nodes=NODES, off=off), NO_DEADLINE) for each in states)
    return mean(max(found.depth for found in each.passes if found.finished) for each in searches)


def match(game: AnyGame, searcher: Searcher, off: list[str], games: int) -> MatchScore:
    start = [game.read_position(None, None)]
    ends = (ablation.play_on(game, searcher, off, n, start, NO_DEADLINE) for n in range(games))
    return MatchScore.of([result or 0 for _, result in ends])


def main(
    games: int = 100,
    save: Annotated[bool, typer.Option(help="Keep the figures, for the lab to open with.")] = False,
) -> None:
    game = find_game("chess")
    game.warm_up()
    if not (searcher := game.searcher()):
        raise SystemExit("The chess kernel is turned off, or Numba is missing.")
    rows: dict[str, dict[str, Any]] = {}
    print(f"| Without | Nodes to depth {DEPTH} | Depth in {NODES:,} | Won–drawn–lost | Elo |")
    for name in ("", *game.techniques):
        off = [name] if name else []
        nodes, depth = mean_nodes(game, searcher, off), mean_depth(game, searcher, off)
        rows[name], title, played = {"nodes": nodes, "depth": depth}, "Nothing", "|"
        if name:
            score, title = match(game, searcher, off, games), game.techniques[name].title
            rows[name]["score"] = counts = [score.wins, score.draws, score.losses]
            elo = ablation.Elo.of(score)
            played = f"{'–'.join(map(str, counts))} | {elo.estimate} ({elo.low} to {elo.high})"
        print(f"| {title} | {nodes:,} | {depth:.1f} | {played} |", flush=True)
    if save:
        head = f'  "version": 1,\n  "openings": {len(OPENINGS)},\n  "depth": {DEPTH},\n'
        lines = ",\n".join(f'    "{name}": {json.dumps(row)}' for name, row in rows.items())
        text = f'{{\n{head}  "without": {{\n{lines}\n  }}\n}}\n'
        ablation.shipped_file(game).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
