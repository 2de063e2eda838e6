"""`plyground match`: two agents play each other."""

from dataclasses import asdict
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from app.cli.arguments import running_plugins
from app.cli.players import (
    PLAYER_HELP,
    GameName,
    GameSettings,
    Grace,
    Memory,
    Opening,
    Seconds,
    Startup,
    report_forfeits,
)
from app.json_output import json_bytes
from engine.agents.contestants import read_pairs
from engine.agents.levels import DEFAULT_SECONDS
from engine.agents.match import MatchScore, open_players, play_games
from engine.agents.outside.limits import DEFAULT_ENTRY_LIMITS, EntryLimits
from engine.games.catalogue import find_game
from engine.games.faults import blaming


def match(
    game: GameName,
    first: Annotated[str, typer.Argument(help=PLAYER_HELP)],
    second: Annotated[str, typer.Argument(help="Its opponent, in the same form.")],
    games: Annotated[int, typer.Option(min=1, help="Colours alternate.")] = 20,
    seconds: Seconds = DEFAULT_SECONDS,
    seed: Annotated[str, typer.Option(help="The same seed repeats a match below best.")] = "0",
    opening: Opening = 0,
    settings: GameSettings = "",
    grace: Grace = DEFAULT_ENTRY_LIMITS.grace,
    startup: Startup = DEFAULT_ENTRY_LIMITS.startup,
    memory: Memory = DEFAULT_ENTRY_LIMITS.memory_mb,
    as_json: Annotated[bool, typer.Option("--json", help="Print the score as JSON.")] = False,
) -> None:
    """Play two agents against each other."""
    with running_plugins(), blaming(game):
        chosen = find_game(game, read_pairs(settings))
        limits = EntryLimits(seconds, grace, startup, memory)
        ours, theirs = open_players(chosen, [first, second], limits)
        played = play_games(chosen, ours, theirs, games, seed, opening)
        console = Console(stderr=True)
        shown = track(played, f"{chosen.title}:", games, console=console, transient=True)
        score = MatchScore.of_games([*shown])
    report_forfeits(score.forfeits)
    low, high = score.interval
    if as_json:
        typer.echo(json_bytes(asdict(score) | {"share": score.share, "interval": [low, high]}))
        return
    verdict = "The match is too short to tell them apart."
    if low > 0.5 or high < 0.5:
        verdict = f"{first if low > 0.5 else second} is the stronger."
    typer.echo(
        f"{first} against {second}: {score.wins} won, {score.draws} drawn, {score.losses} lost."
    )
    typer.echo(f"Share of the points: {score.share:.0%} (95% interval {low:.0%} to {high:.0%}).")
    typer.echo(verdict)
