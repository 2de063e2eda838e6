"""What the commands share: the settings, and the arguments that name a tree and its search."""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from functools import wraps
from typing import Annotated, Any, NoReturn

import typer
from pydantic import ValidationError

from app.settings import Settings
from engine.decoding import decode
from engine.errors import InputError, quote
from engine.limits import Limits
from engine.plugins.loading import PluginError
from engine.trees.options import OPTION_NAMES, Order, Root
from engine.trees.reading import Form, read_tree
from engine.trees.tree import Tree

Encoding = Annotated[str | None, typer.Option(help="Such as windows-1250; detected by default.")]


@dataclass(frozen=True, kw_only=True)
class TreeInput:
    file: Annotated[typer.FileBinaryRead, typer.Argument(help="The tree, or - for standard input.")]
    algorithm: Annotated[
        str | None, typer.Option(help="Alpha-beta by default; `plyground algorithms` lists them.")
    ] = None
    root: Annotated[Root | None, typer.Option(help="Who moves at the root.")] = None
    order: Annotated[Order | None, typer.Option(help="The order of the children.")] = None
    depth: Annotated[int | None, typer.Option(help="Stop at this ply and use estimates.")] = None
    prune_on_equal: Annotated[bool | None, typer.Option(help="Cut at α ≥ β, or α > β.")] = None
    fail_soft: Annotated[bool | None, typer.Option(help="Without it, values are clamped.")] = None
    update_before_test: Annotated[
        bool | None, typer.Option(help="Update α or β before the cutoff test, or after it.")
    ] = None
    window: Annotated[str | None, typer.Option(help="α and β at the root: 3,8 or -inf,5.")] = None
    bounds: Annotated[
        str | None, typer.Option(help="The range of every leaf, as 0,10. Chance nodes then prune.")
    ] = None
    deepening: Annotated[
        bool | None, typer.Option(help="Search at depth 1, 2, …, each in the order of the last.")
    ] = None
    running: Annotated[
        bool | None, typer.Option(help="Start each node at −∞ or +∞, and cross values out.")
    ] = None
    simulations: Annotated[int | None, typer.Option(help="How many, for mcts.")] = None
    seed: Annotated[int | None, typer.Option(help="For mcts's random moves.")] = None
    exploration: Annotated[str | None, typer.Option(help="UCB1's constant, for mcts.")] = None
    read_as: Annotated[Form | None, typer.Option(help="The form; detected by default.")] = None
    branching: Annotated[str | None, typer.Option(help="Group flat leaves: 3, or 2,3.")] = None
    x: Annotated[str | None, typer.Option("--x", help="The number for a leaf written x.")] = None
    encoding: Encoding = None

    @property
    def options(self) -> dict[str, Any]:
        """Only those given, so that a saved file's own apply."""
        return {name: v for name in OPTION_NAMES if (v := getattr(self, name)) is not None}

    def read(self, limits: Limits) -> Tree:
        decoded = decode(self.file.read(), self.encoding)
        if not self.encoding:
            note_guess(decoded.encoding)
        return read_tree(
            decoded.text,
            read_as=self.read_as,
            branching=read_widths(self.branching),
            x=self.x,
            limits=limits,
        )


def read_widths(branching: str | None) -> int | list[int] | None:
    if branching is None:
        return None
    try:
        widths = [int(width) for width in branching.replace(",", " ").split()]
    except ValueError:
        fail(f"{quote(branching)} is no branching; give a number such as 3, or a list such as 2,3.")
    return widths[0] if len(widths) == 1 else widths


def takes_tree(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of a command's first parameter, a TreeInput, and report bad input."""
    shared = inspect.signature(TreeInput).parameters
    _, *own = inspect.signature(command).parameters.values()

    @wraps(command, assigned=("__name__", "__doc__"))
    def run(**arguments: Any) -> None:
        source = TreeInput(**{name: arguments.pop(name) for name in shared})
        try:
            command(source, **arguments)
        except InputError as error:
            place = f":{error.line}:{error.column}" if error.line else ""
            fail(f"{getattr(source.file, 'name', '<stdin>')}{place}: {error.detail}")

    return show_parameters(run, [*shared.values(), *own])


def show_parameters(
    run: Callable[..., None], shown: list[inspect.Parameter]
) -> Callable[..., None]:
    parameters = [each.replace(kind=each.KEYWORD_ONLY) for each in shown]
    run.__dict__["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def note_guess(encoding: str) -> None:
    """Unicode is told apart surely, but a code page is a guess."""
    if not encoding.startswith(("ascii", "utf-")):
        note = f"Read as {encoding}; if letters look wrong, name another with --encoding."
        typer.echo(note, err=True)


def read_settings(**flags: Any) -> Settings:
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        fault = error.errors()[0]
        fail(f"PLYGROUND_{str(fault['loc'][0]).upper()} is not valid: {fault['msg'].lower()}.")


@contextmanager
def running_plugins() -> Iterator[None]:
    """Keep what a plugin prints out of the JSON, and fail on bad input or a broken plugin."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (InputError, PluginError) as error:
        fail(str(error))


def warn(warnings: list[str]) -> None:
    for warning in warnings:
        typer.echo(f"Warning: {warning}", err=True)


def fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)
