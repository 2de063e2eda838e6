"""The `plyground export` command."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, cast, get_args

import typer

from app.cli.arguments import TreeInput, fail, read_settings, takes_tree, warn
from engine.errors import quote
from engine.figures import Notation
from engine.figures.exports import FILE_TYPES, File, Format, NamedSteps, Steps, export_tree

_LONGEST_NUMBER = 12


@takes_tree
def export(
    source: TreeInput,
    form: Annotated[
        Format | None, typer.Option("--format", help="By default, as --output ends; else svg.")
    ] = None,
    step: Annotated[str, typer.Option(help="A number, last, blank or all.")] = "last",
    notation: Annotated[Notation, typer.Option(help="Where α and β are written.")] = "nodes",
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A file or a folder; else it is printed.")
    ] = None,
) -> None:
    """Draw a search as SVG or LaTeX, or write the tree in another format."""
    limits = read_settings().limits
    form, steps = form or _format_of(output), _steps(step)
    many = form == "svg" and steps == "all"
    if many and output is None:
        fail("Every step as SVG is a file for each; name a folder for them with -o.")
    if form == "cases":
        source = replace(source, x=source.x or "0")
    exported = export_tree(source.read(limits), source.options, form, steps, notation, limits)
    if output is None:
        typer.echo(exported.files[0].text, nl=False)
    else:
        save_files(exported.files, output, many)
    warn(exported.warnings)


def _format_of(output: Path | None) -> Format:
    if output is None or not output.suffix or output.is_dir():
        return "svg"
    for form, (suffix, _) in FILE_TYPES.items():
        if suffix == output.suffix.lower():
            return form
    if output.suffix.lower() == ".png":
        fail("Only the page makes PNG; export SVG here, or use the page's Export panel.")
    fail(f"No format ends in {quote(output.suffix)}; name one with --format.")
    return None


def _steps(step: str) -> Steps:
    if step.isdecimal() and len(step) <= _LONGEST_NUMBER:
        return int(step)
    if step not in get_args(NamedSteps):
        fail(f"{quote(step)} is no step; give a number from 0, last, blank or all.")
    return cast(NamedSteps, step)


def save_files(files: list[File], output: Path, many: bool) -> None:
    try:
        if many:
            output.mkdir(parents=True, exist_ok=True)
        for file in files:
            path = output / file.name if output.is_dir() else output
            path.write_text(file.text, encoding="utf-8", newline="")
    except OSError as error:
        fail(f"{output} cannot be written ({str(error.strerror).lower()}); choose another place.")
