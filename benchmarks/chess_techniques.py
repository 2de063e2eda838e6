"""What each technique of the chess kernel is worth: `python -m benchmarks.chess_techniques`.

All is counted in nodes, so the figures are the same on every machine.
"""

import json
from statistics import mean
from typing import Annotated

import typer

from benchmarks.chess_peers import OPENINGS
from engine.agents import ablation
from engine.agents.match import MatchScore
from engine.clock import NO_DEADLINE
from engine.games.board_game import AnyGame
from engine.games.catalogue import find_game
from engine.games.searcher import Plan, Searcher

DEPTH, NODES = 6, 100_000


def reach(game: AnyGame, searcher: Searcher, off: list[str]) -> tuple[float, float]:
    """The mean nodes to reach `DEPTH`, and the mean depth that is finished within `NODES`."""
    nodes, depths = [], []
    for opening in OPENINGS:
        state = game.read_position(opening, None)
        nodes.append(searcher(state, Plan(depth=DEPTH, off=off), NO_DEADLINE).nodes)
        passes = searcher(state, Plan(nodes=NODES, off=off), NO_DEADLINE).passes
        depths.append(max(found.depth for found in passes if found.finished))
    return mean(nodes), mean(depths)


def match(game: AnyGame, searcher: Searcher, off: list[str], games: int) -> MatchScore:
    start = [game.read_position(None, None)]
    ends = (ablation.play_on(game, searcher, off, n, start, NO_DEADLINE) for n in range(games))
    return MatchScore.of([result or 0 for _, result in ends])


def signature(game: AnyGame, searcher: Searcher) -> int:
    """It is saved with the scores, so that a test can tell when they are another engine's."""
    states = (game.read_position(opening, None) for opening in OPENINGS)
    return sum(searcher(state, Plan(depth=DEPTH), NO_DEADLINE).nodes for state in states)


def main(
    games: int = 100,
    save: Annotated[bool, typer.Option(help="Keep the scores, for the lab to open with.")] = False,
) -> None:
    game, scores = find_game("chess"), {}
    game.warm_up()
    if not (searcher := game.searcher()):
        raise SystemExit("The chess kernel is turned off, or Numba is missing.")
    print(f"| Without | Nodes to depth {DEPTH} | Depth in {NODES:,} | Won–drawn–lost | Elo |")
    print("| Nothing | {:,.0f} | {:.1f} | | |".format(*reach(game, searcher, [])), flush=True)
    for name, technique in game.techniques.items():
        nodes, depth = reach(game, searcher, [name])
        score = match(game, searcher, [name], games)
        scores[name], elo = [score.wins, score.draws, score.losses], ablation.Elo.of(score)
        print(
            f"| {technique.title} | {nodes:,.0f} | {depth:.1f} | {'–'.join(map(str, scores[name]))}"
            f" | {elo.estimate} ({elo.low} to {elo.high}) |",
            flush=True,
        )
    if save:
        rows = ",\n".join(f'    "{name}": {json.dumps(score)}' for name, score in scores.items())
        head = f'  "version": 1,\n  "signature": {signature(game, searcher)},\n'
        text = f'{{\n{head}  "scores": {{\n{rows}\n  }}\n}}\n'
        ablation.shipped_file(game).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
