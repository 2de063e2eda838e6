"""The flags with which `worksheet` and `bank` say what to ask."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import wraps
from typing import Annotated, Any

import typer

from app.cli.arguments import TreeInput, note_guess, read_widths, show_parameters
from engine.decoding import decode
from engine.limits import Limits
from engine.teaching.exercises.registry import DEFAULT_KIND, MAX_LEVELS
from engine.teaching.exercises.spec import FIELDS, QuestionSpec, read_spec

_OF_THE_SEARCH = {
    name: parameter
    for name, parameter in inspect.signature(TreeInput).parameters.items()
    if name in FIELDS and name != "running"
}


@dataclass(frozen=True, kw_only=True)
class QuestionInput:
    kind: Annotated[str, typer.Option(help="One of those that `plyground exercises` lists.")] = (
        DEFAULT_KIND
    )
    level: Annotated[int, typer.Option(min=1, max=MAX_LEVELS, help="How hard it is.")] = 1
    tree: Annotated[
        typer.FileBinaryRead | None,
        typer.Option(help="A file with your own tree, in place of --level; - for standard input."),
    ] = None
    vary: Annotated[
        bool,
        typer.Option(help="Give each variant that tree's shape and cutoffs, with other numbers."),
    ] = False
    playout_seed: Annotated[
        int | None, typer.Option(help="For mcts_step: the seed of the earlier simulations.")
    ] = None
    game: Annotated[str | None, typer.Option(help="With --position, in place of --level.")] = None
    position: Annotated[str | None, typer.Option(help="Your own, for the kind evaluation.")] = None
    evaluator: Annotated[str | None, typer.Option(help="The game's first by default.")] = None
    search: dict[str, Any]
    """The flags that `solve` has too."""

    def read(self, limits: Limits) -> QuestionSpec:
        given = {each.name: getattr(self, each.name) for each in fields(self)}
        given |= given.pop("search")
        if self.tree:
            decoded = decode(self.tree.read(), None)
            note_guess(decoded.encoding)
            given["tree"] = decoded.text
        given["branching"] = read_widths(given["branching"])
        return read_spec(given, limits)


def takes_question(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the flags of a command's first parameter, a QuestionInput."""
    shared = dict(inspect.signature(QuestionInput).parameters)
    del shared["search"]
    _, *own = inspect.signature(command).parameters.values()

    @wraps(command, assigned=("__name__", "__doc__"))
    def run(**arguments: Any) -> None:
        search = {name: arguments.pop(name) for name in _OF_THE_SEARCH}
        question = QuestionInput(search=search, **{name: arguments.pop(name) for name in shared})
        command(question, **arguments)

    return show_parameters(run, [*shared.values(), *own, *_OF_THE_SEARCH.values()])
