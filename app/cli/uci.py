"""`plyground uci`: the chess engine, for a chess GUI."""

import io
import sys
from typing import Annotated

import typer

from app.cli.arguments import fail
from engine.errors import InputError
from engine.games.catalogue import find_game


def uci(
    prepare: Annotated[
        bool, typer.Option("--prepare", help="Compile the search, which is needed once, and end.")
    ] = False,
) -> None:
    """Play chess in a GUI, by the Universal Chess Interface."""
    from engine.agents.uci.session import Session

    try:
        game = find_game("chess")
    except InputError as error:
        fail(str(error))
    if prepare:
        game.warm_up()
        if not game.searcher():
            fail("The compiled search needs Numba, and PLYGROUND_CHESS_KERNEL not to be off.")
        typer.echo("The chess engine is ready.")
        return
    game.searcher()  # It loads, or starts to compile, before any clock runs.
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    Session(game, typer.echo).run(sys.stdin)
