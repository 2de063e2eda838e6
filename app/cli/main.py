"""The `plyground` command.

The web stack is slow to import, so only `serve` does.
"""

import gc
import io
import os
import sys
from typing import Annotated

import typer

from app.cli.algorithms import algorithms
from app.cli.arguments import TreeInput, read_settings, takes_tree, warn
from app.cli.assignment import check, starter_kit
from app.cli.compare import compare
from app.cli.evaluators import evaluators
from app.cli.evolve import evolve
from app.cli.evolve_neat import neat
from app.cli.export import export
from app.cli.games import agents, check_game, games
from app.cli.instructor import with_terminal_token
from app.cli.match import match
from app.cli.papers import mark, paper
from app.cli.predict import predict
from app.cli.resume import resume
from app.cli.search import search
from app.cli.teaching import bank, exercises, worksheet
from app.cli.terminal import solution_text
from app.cli.tournament import tournament
from app.cli.train import train
from app.cli.uci import uci
from app.cli.unknown import unknown
from app.json_output import json_bytes
from engine.trees.solve import solve_tree

_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000

cli = typer.Typer(
    help="Learn and teach adversarial search.", no_args_is_help=True, add_completion=False
)


@cli.command()
def serve(
    host: Annotated[str | None, typer.Option(help="Where to listen (127.0.0.1).")] = None,
    port: Annotated[int | None, typer.Option(help="The port (8000).")] = None,
) -> None:
    """Serve the pages and the API."""
    gc.disable()  # Starting makes many objects, and no garbage.
    import uvicorn

    from app import logs
    from app.capacity import CONNECTIONS_FOR_A_CROWD
    from app.http.connection import connection_type
    from app.main import create_app

    settings = with_terminal_token(read_settings(host=host, port=port))
    app = create_app(settings, fork_early=True)
    gc.freeze()  # Every request would wait while a collection swept all that has been imported.
    # Requests leave almost no cycles, and a sweep of a class's connections stalls them all.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    gc.enable()
    uvicorn.run(
        app,
        http=connection_type(app.state.static),
        host=settings.host,
        port=settings.port,
        root_path=settings.root_path.rstrip("/"),
        log_config=logs.configuration(settings.log_level),
        access_log=False,  # An address can hold a student's tree.
        # Longer than a proxy keeps an idle connection, so it never sends on one that has closed.
        timeout_keep_alive=130,
        backlog=CONNECTIONS_FOR_A_CROWD,
    )


@cli.command()
@takes_tree
def solve(
    source: TreeInput,
    trace: Annotated[bool, typer.Option("--trace", help="Add every step.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the API's reply.")] = False,
) -> None:
    """Print a tree with its values and cuts."""
    limits = read_settings().limits
    solution = solve_tree(source.read(limits), source.options, trace=trace, limits=limits)
    if as_json:
        typer.echo(json_bytes(solution.as_dict()))
        return
    typer.echo(solution_text(solution))
    warn(solution.warnings)


cli.command()(compare)
cli.command()(unknown)
cli.command()(evaluators)
cli.command()(export)
cli.command()(algorithms)
cli.command()(games)
cli.command()(agents)
cli.command()(check_game)
cli.command()(search)
cli.command()(match)
cli.command()(tournament)
cli.command()(uci)
cli.command()(exercises)
cli.command()(worksheet)
cli.command()(bank)
cli.command()(paper)
cli.command()(mark)
cli.command()(check)
cli.command()(starter_kit)
evolve.command()(neat)
cli.add_typer(evolve, name="evolve")
cli.command()(train)
cli.command()(resume)
cli.command()(predict)


def main() -> None:
    # Our matrices are small: more threads would only wait for each other, spinning.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        # A redirected stream on Windows is not UTF-8, and has no △ or α.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    cli()
