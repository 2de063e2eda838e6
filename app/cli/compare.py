"""`plyground compare`: two algorithms on one tree."""

from dataclasses import replace
from typing import Annotated

import typer

from app.cli.arguments import TreeInput, read_settings, takes_tree, warn
from app.cli.terminal import printable, solution_text
from app.json_output import json_bytes
from engine.errors import counted, listed
from engine.trees.best_first.names import name_of
from engine.trees.options import Options
from engine.trees.solution import Solution
from engine.trees.solve import solve_tree
from engine.trees.tree_game import TreeGame


@takes_tree
def compare(
    source: TreeInput,
    against: Annotated[str, typer.Option(help="The second algorithm; --algorithm is the first.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print both replies of the API.")] = False,
) -> None:
    """Solve a tree by two algorithms, and name the leaves that only one of them reads."""
    limits = read_settings().limits
    tree = source.read(limits)
    options = {**tree.options, **source.options}
    sides = [{}, {"algorithm": against}]
    first, second = (Options.checked(options | side).unused() for side in sides)
    # An option for neither side is refused. The rest count as saved, so one side may lack them.
    Options.settled(
        options, {n: v for n, v in source.options.items() if n in first and n in second}
    )
    solutions = [solve_tree(replace(tree, options=options), side, limits=limits) for side in sides]
    if as_json:
        typer.echo(json_bytes([solution.as_dict() for solution in solutions]))
        return
    for solution, other in (solutions, solutions[::-1]):
        title = solution.options.traits.title
        alone = printable(_read_alone(solution, other))
        typer.echo(f"{printable(title)}\n\n{solution_text(solution)}\n{alone}\n")
        warn([f"{title}: {warning}" for warning in solution.warnings])


def _read_alone(solution: Solution, other: Solution) -> str:
    alone = sorted({*solution.leaf_order} - {*other.leaf_order})
    skipped = f"that {other.options.traits.title} skips"
    if not alone:
        return f"It reads no leaf {skipped}."
    game = TreeGame(solution.tree)
    names = listed(name_of(game, leaf) for leaf in alone)
    return f"It reads {counted(len(alone), 'leaf', 'leaves')} {skipped}: {names}."
