"""`plyground tournament`: every entry in a process of its own, and the results as files."""

import os
import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from loky import cpu_count  # type: ignore[import-untyped]
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from app.cli.arguments import fail, running_plugins, warn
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
from app.cli.running import AsJson, Scheduler
from app.json_output import json_bytes
from engine.agents.contestants import read_pairs
from engine.agents.outside.limits import DEFAULT_ENTRY_LIMITS, EntryLimits
from engine.errors import counted, quote
from engine.games.catalogue import find_game
from engine.games.faults import blaming
from engine.teaching.tournament.entrants import expand_folders, read_entries
from engine.teaching.tournament.event import cluster_tables, local_tables, run_tournament
from engine.teaching.tournament.folder import CSV_FILE, PAGE_FILE, TournamentFolder, read_saved
from engine.teaching.tournament.plan import Plan
from engine.teaching.tournament.publishing import DEFAULT_PLAY_URL
from engine.teaching.tournament.standings import Row

_INTERRUPTED = 130
_ROWS_SHOWN = 20


def tournament(
    game: GameName,
    agents: Annotated[
        list[str], typer.Argument(help=f"{PLAYER_HELP} A folder of .py files stands for them all.")
    ],
    out: Annotated[Path, typer.Option(help="For the results. The same command again resumes.")],
    games: Annotated[int, typer.Option(min=1, help="For each pair; colours alternate.")] = 2,
    seconds: Seconds = DEFAULT_ENTRY_LIMITS.seconds,
    swiss: Annotated[
        int | None, typer.Option(min=1, help="Play this many Swiss rounds, not a round robin.")
    ] = None,
    seed: Annotated[str, typer.Option(help="Decides the openings, dice and first pairings.")] = "0",
    opening: Opening = 0,
    settings: GameSettings = "",
    grace: Grace = DEFAULT_ENTRY_LIMITS.grace,
    startup: Startup = DEFAULT_ENTRY_LIMITS.startup,
    memory: Memory = DEFAULT_ENTRY_LIMITS.memory_mb,
    play_url: Annotated[
        str, typer.Option(help="The Plyground in which the page's games open.")
    ] = DEFAULT_PLAY_URL,
    workers: Annotated[
        int | None, typer.Option(min=1, max=256, help="Games side by side; one a core.")
    ] = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Play a round robin or a Swiss tournament, and write its standings and its page."""
    with _telling_errors(out), blaming(game):
        chosen = find_game(game, read_pairs(settings))
        limits = EntryLimits(seconds, grace, startup, memory)
        texts, warnings = expand_folders(agents)
        warn(warnings)
        entries = read_entries(chosen, texts, limits)
        plan = Plan(
            game, dict(chosen.chosen_settings or {}), entries, limits, games, swiss, opening, seed
        )
    _play(plan, out, play_url, workers, scheduler, as_json)


def resume_tournament(out: Path, workers: int | None, scheduler: str | None, as_json: bool) -> None:
    with _telling_errors(out):
        saved, out = read_saved(out), out.resolve()
        os.chdir(saved.started_in)
        plan = saved.plan()
    _play(plan, out, saved.play_url, workers, scheduler, as_json)


def _play(
    plan: Plan, out: Path, play_url: str, workers: int | None, scheduler: str | None, as_json: bool
) -> None:
    if workers and scheduler:
        fail("--workers counts local games, and --scheduler uses a cluster's; give only one.")
    if not play_url.startswith(("http://", "https://")):
        fail(f"--play-url cannot be {quote(play_url)}; give an address such as {DEFAULT_PLAY_URL}.")
    tables = cluster_tables(scheduler) if scheduler else local_tables(workers or cpu_count())
    with _telling_errors(out), blaming(plan.game_name), _progress(plan) as report:
        results = run_tournament(plan, TournamentFolder(out, plan), tables, play_url, report)
    report_forfeits(played.forfeit for played in results.games.values() if played.forfeit)
    if repeats := results.warning():
        warn([f"{repeats} More plies of --opening vary the games."])
    rows = list(results.standings().values())
    if as_json:
        outcome = {"out": str(out), "games": len(results.games)}
        typer.echo(json_bytes(outcome | {"standings": [*map(asdict, rows)]}))
        return
    typer.echo(_table(rows))
    typer.echo(f"The results are in {out / CSV_FILE} and {out / PAGE_FILE}.")


def _table(rows: list[Row]) -> str:
    lines = ["Rank  Points     Rating   Won  Drawn  Lost  Forfeited  Entry"]
    lines += [
        f"{row.rank:4}  {row.points:6.1f}  {row.rating:4} {f'±{row.rating_high - row.rating}':>4}"
        f"  {row.won:4}  {row.drawn:5}  {row.lost:4}  {row.forfeited:9}  {row.agent}"
        for row in rows[:_ROWS_SHOWN]
    ]
    if len(rows) > _ROWS_SHOWN:
        lines.append(f"…and {counted(len(rows) - _ROWS_SHOWN, 'more entry', 'more entries')}.")
    return "\n".join(lines)


@contextmanager
def _telling_errors(out: Path) -> Iterator[None]:
    carry_on = f"Carry on with: plyground resume {shlex.quote(str(out))}"
    try:
        with running_plugins():
            yield
    except OSError as error:
        fail(f"The tournament cannot go on: {error}. The same command again resumes it.")
    except KeyboardInterrupt:
        typer.echo(f"Stopped, with every finished game saved. {carry_on}", err=True)
        raise typer.Exit(_INTERRUPTED) from None


@contextmanager
def _progress(plan: Plan) -> Iterator[Callable[[int], None]]:
    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(
        *columns,
        console=console,
        transient=True,
        refresh_per_second=2,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task("Games", total=plan.total_games)
        yield lambda done: bar.update(task, completed=done)
