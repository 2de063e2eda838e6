"""What self-play learns, and how soon: `python -m benchmarks.selfplay --help`."""

import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

from benchmarks.evolved import unfinished_positions
from benchmarks.selfplay_positions import middle_games
from engine.agents.contestants import contestant
from engine.agents.match import MatchScore, match
from engine.clock import NO_DEADLINE
from engine.evaluators.catalogue import find_evaluator
from engine.evaluators.learned.header import FILE_NAME, read_header
from engine.evaluators.learned.saved import read_network
from engine.games.catalogue import find_game
from engine.learning.selfplay.strength import favourite_move
from engine.search.game import Turn
from engine.search.puct import Puct

Seeds = Annotated[list[int] | None, typer.Argument(help="1 2 3 by default.")]
SEEDS = [1, 2, 3]
OPENING = 2
# Long enough that no search with a budget is cut short.
NO_HURRY = 600
# More than Connect Four's tree reaches, so that the clock ends the search.
UNLIMITED = 10**6

cli = typer.Typer(add_completion=False)


@contextmanager
def trained(game: str, seconds: float, seed: int) -> Iterator[Path]:
    """By the command, in a process of its own, timed from outside."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", "from app.cli.main import main; main()", "train", game]
        command += ["--minutes", str(seconds / 60), "--seed", str(seed), "--out", folder]
        began = time.monotonic()
        subprocess.run(command, check=True, capture_output=True)
        took, games = time.monotonic() - began, read_header(Path(folder, FILE_NAME)).games
        used = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
        print(f"Seed {seed}: {games:,} games in {took:.1f} s; peak so far {used:.0f} MB.")
        yield Path(folder)


def report(what: str, score: MatchScore) -> None:
    low, high = score.interval
    results = f"+{score.wins} ={score.draws} -{score.losses}"
    print(f"{what}: {score.share:.1%} ({low:.0%} to {high:.0%}; {results})", flush=True)


@cli.command()
def connect4(seeds: Seeds = None, seconds: float = 180) -> None:
    """From nothing, and then 60 games against hard at 0.1 s a move."""
    for seed in seeds or SEEDS:
        with trained("connect4", seconds, seed) as run:
            player = f"{run},simulations={UNLIMITED}"
            score = match(
                "connect4", player, "hard", games=60, seconds=0.1, seed=seed, opening=OPENING
            )
            report("  against hard", score)


@cli.command()
def mistakes(seeds: Seeds = None, positions: int = 1000) -> None:
    """The shipped Connect Four network beside hard, judged by the solver."""
    game = find_game("connect4")
    scorer = find_evaluator(game, "learned").raw_scorer
    for seed in seeds or SEEDS:
        solved = [*islice(middle_games(seed), positions)]
        wrong = {"alone": sum(favourite_move(scorer, state) not in best for state, best in solved)}
        for player in ("best,evaluator=learned,simulations=800", "hard"):
            decide = contestant(game, player).agent.decide
            wrong[player] = sum(
                decide(game, s, seed, NO_DEADLINE).move not in best for s, best in solved
            )
        print(f"Seed {seed}, mistakes in {positions} positions: {wrong}", flush=True)


@cli.command()
def tictactoe(seeds: Seeds = None, seconds: float = 60, simulations: int = 64) -> None:
    """From nothing, and then every unfinished position, beside a search with no network."""
    game = find_game("tictactoe")
    states = unfinished_positions(game)

    @cache
    def minimax(state: Any) -> Any:
        if (outcome := game.outcome(state)) is not None:
            return outcome
        pick = max if game.turn(state) is Turn.MAX else min
        return pick(minimax(game.result(state, move)) for move in game.moves(state))

    def wrong(choose: Any) -> int:
        return sum(minimax(game.result(state, choose(state))) != minimax(state) for state in states)

    def searching(guide: Any) -> Any:
        search = Puct(game, cache(guide))
        return lambda state: search.run(state, simulations).move

    def blank(state: Any) -> tuple[float, dict[Any, float]]:
        return 0, {move: float(odds) for move, odds in game.odds(state).items()}

    print(f"With no network: {wrong(searching(blank))} mistakes in {len(states):,} positions.")
    for seed in seeds or SEEDS:
        with trained("tictactoe", seconds, seed) as run:
            scorer = read_network(run / FILE_NAME).scorer(game)
            alone = wrong(lambda state, scorer=scorer: favourite_move(scorer, state))
            print(f"  {wrong(searching(scorer.guide))} with search, {alone} alone.", flush=True)


@cli.command("hex")
def hex_against_rave(seeds: Seeds = None, games: int = 60, seconds: float = 0) -> None:
    """The shipped Hex network against RAVE: 400 simulations each, or else equal seconds a move."""
    budget = f"simulations={10**9 if seconds else 400}"
    players = f"best,evaluator=learned,{budget}", f"best,{budget}"
    for seed in seeds or SEEDS:
        limit = seconds or NO_HURRY
        score = match("hex", *players, games=games, seconds=limit, seed=seed, opening=OPENING)
        report(f"Seed {seed}", score)


if __name__ == "__main__":
    cli()
