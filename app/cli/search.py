"""`plyground search`: one named algorithm on a position of a game."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from app.api.analysis.search_reply import search_fields
from app.cli.arguments import read_settings, running_plugins, warn
from app.cli.export import save_files
from app.cli.players import GameName, GameSettings
from app.cli.terminal import numbered_steps, printable
from app.json_output import json_bytes
from engine.agents.contestants import read_pairs
from engine.analysis.named_search import NamedSearch, run_named_search
from engine.analysis.search_plan import SearchPlan
from engine.analysis.simulation_steps import export_simulations, simulation_steps
from engine.clock import Deadline
from engine.errors import counted
from engine.figures.board import board_text
from engine.games.board_game import AnyGame
from engine.games.faults import blaming
from engine.games.positions import open_game
from engine.search.mcts import SampledWithSteps
from engine.values import spoken


def search(
    game: GameName,
    position: Annotated[str | None, typer.Option(help="The start by default.")] = None,
    to_move: Annotated[str | None, typer.Option(help="Where the position does not say.")] = None,
    settings: GameSettings = "",
    algorithm: Annotated[str | None, typer.Option(help="Alpha-beta by default.")] = None,
    depth: Annotated[int | None, typer.Option(min=1, help="Stop at this ply.")] = None,
    evaluator: Annotated[str | None, typer.Option(help="The game's first by default.")] = None,
    order: Annotated[str, typer.Option(help="One of the game's orders of moves.")] = "given",
    simulations: Annotated[int | None, typer.Option(min=1, help="How many, for mcts.")] = None,
    exploration: Annotated[float | None, typer.Option(help="UCB1's constant, for mcts.")] = None,
    seed: Annotated[str | None, typer.Option(help="For mcts's random moves.")] = None,
    seconds: Annotated[float, typer.Option(min=0, help="Stop after so long.")] = 10,
    trace: Annotated[bool, typer.Option("--trace", help="Add every step.")] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A folder for an SVG of each simulation of mcts."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the API's reply.")] = False,
) -> None:
    """Search a position of a game with one algorithm."""
    plan = SearchPlan(
        algorithm,
        depth,
        evaluator,
        order=order,
        simulations=simulations,
        exploration=exploration,
        seed=seed,
        trace=trace or output is not None,
    )
    with running_plugins(), blaming(game):
        chosen, played = open_game(game, read_pairs(settings), position, to_move)
        state, deadline = played.states[-1], Deadline(seconds, time.monotonic)
        found = run_named_search(chosen, state, plan, deadline, read_settings().limits)
        exported = export_simulations(chosen, found, "all") if output else None
        warnings = [*played.warnings, *(exported or found).warnings]
        reply = search_fields(chosen, state, found) | {"warnings": warnings}
        lines = [*(_steps(chosen, found) if trace else ()), *_summary(chosen, state, reply)]
    if exported and output:
        save_files(exported.files, output, many=True)
    if as_json:
        typer.echo(json_bytes(reply))
        return
    typer.echo("\n".join([board_text(chosen.picture(state)), "", *map(printable, lines)]))
    warn(warnings)


def _steps(game: AnyGame, found: NamedSearch) -> Iterator[str]:
    if found.record:
        yield from numbered_steps(found.record)
    elif isinstance(found.sampled, SampledWithSteps):
        for number in range(1, len(found.sampled.steps) + 1):
            for step in simulation_steps(game, found.sampled, number):
                yield step.sentence
                yield from (f"    {line}" for line in (step.panel.lines() if step.panel else ()))
        if number < found.sampled.simulations:
            yield f"The steps of the first {counted(number, 'simulation')} were kept."
    else:
        return
    yield ""


def _summary(game: AnyGame, state: Any, reply: dict[str, Any]) -> Iterator[str]:
    for each in reply["visits"] or ():
        visits = counted(each["visits"], "visit")
        yield f"{each['name']}: {visits}, win rate {each['win_rate']:.1%}"
    if reply["move"] is not None:
        yield f"Move: {game.name_move(state, game.read_move(state, reply['move']))}"
    if (value := reply["value"]) is not None:
        how = "exact" if reply["exact"] else "an estimate"
        yield f"Value for {game.players[0]}: {spoken(round(float(value), 4))} ({how})"
    yield f"Visited {counted(reply['nodes_visited'], 'node')}."
