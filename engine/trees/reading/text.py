"""Tell which form a text is in, and read it."""

from contextlib import suppress
from itertools import pairwise
from typing import Literal

from engine.errors import quote
from engine.exact_json import exact_json
from engine.trees.builder import TreeBuilder
from engine.trees.place import TREE, Span
from engine.trees.reading.adjacency import build_adjacency, entries_from_lines
from engine.trees.reading.berkeley import read_berkeley
from engine.trees.reading.brackets import parse_brackets
from engine.trees.reading.cells import read_cells
from engine.trees.reading.diagrams import dot, mermaid, read_diagram
from engine.trees.reading.efg import build_efg, is_efg
from engine.trees.reading.fields import named_type
from engine.trees.reading.lines import Line, outside_brackets, split_lines
from engine.trees.reading.numbers import is_number
from engine.trees.reading.outline import build_outline
from engine.trees.reading.plain_lists import build_plain_lists
from engine.trees.reading.programs import read_program
from engine.trees.reading.remarks import take_root_line, without_lisp_comments
from engine.trees.reading.syntax import Syntax, from_data
from engine.trees.reading.tokens import BINDERS, Token, gap, span_of, tokenize, with_plain_line_ends
from engine.trees.tree import Form

Layout = Literal["brackets", "adjacency", "outline", "leaves"]
_MOST_TITLE_LINES = 3
_LONG_TEXT = 50_000
_NEVER_CODE = ("efg", "outline", "decimal_commas")


def read_text_form(text: str, builder: TreeBuilder, *, flat: bool) -> tuple[Form, Syntax | None]:
    """The form, and its syntax where the tree has yet to be built from that."""
    source = with_plain_line_ends(text)
    if len(source) > _LONG_TEXT and builder.read_as not in _NEVER_CODE:
        # Tokens cost ten times what JSON's own parser does. A fault is then placed by pointer.
        data = None
        with suppress(ValueError, ArithmeticError, RecursionError):
            data = exact_json(source)
        if isinstance(data, list | dict):
            return "brackets", from_data(data, TREE, builder.limits)
    if not flat and build_plain_lists(source, builder):
        return "brackets", None
    source = take_root_line(without_lisp_comments(source), builder)
    if table := read_berkeley(source, builder):
        return build_adjacency(table.entries, builder), None
    # Code comes first, since its lists and comments can look like edges and drawings.
    is_graph = dot.HEADER.search(source) or mermaid.HEADER.search(source)
    if (
        builder.read_as not in _NEVER_CODE
        and not is_graph
        and (found := read_program(source, builder))
    ):
        return "brackets", found
    if drawn := read_diagram(source, builder):
        return drawn, None
    start = Span(source, 0, 0)
    tokens = tokenize(source, builder.limits)
    if builder.read_as == "efg" or (builder.read_as is None and is_efg(tokens)):
        return build_efg(tokens, start, builder), None
    lines = [line for line in split_lines(tokens) if not _is_import(line)]
    if not any(line.tokens for line in lines):
        raise start.error("There is no tree yet; type one such as [[3, 5], [2, 9]].")
    if builder.read_as == "outline":
        return build_outline(lines, builder), None
    titles = _count_titles(lines)
    if len(lines) == titles + 1:
        _refuse_an_answer(lines[-1])
    layout = _layout(lines[titles:], builder.read_as, flat)
    if layout == "outline":
        return build_outline(lines, builder), None
    if layout == "leaves":
        return "leaves", read_cells([line for line in lines if line.tokens], builder, flat=flat)
    for title in lines[:titles]:
        builder.take_title(title.span)
    lines = lines[titles:]
    if layout == "adjacency":
        return build_adjacency(entries_from_lines(lines, builder), builder), None
    tokens = [token for line in lines for token in line.tokens]
    body = _without_assignment(tokens)
    _note_assigned_name(tokens[: len(tokens) - len(body)], builder)
    return "brackets", parse_brackets(body, lines[0].span, builder)


def _is_import(line: Line) -> bool:
    words = [token.text for token in line.tokens[:3]]
    starts_one = words[:1] == ["import"] or words[::2] == ["from", "import"]
    if not starts_one or any(is_number(token.atom()) for token in line.tokens):
        return False
    return not line.margin and not line.bulleted and line.binder is None


def _count_titles(lines: list[Line]) -> int:
    """Lines of words above brackets or an adjacency list. The other forms find their own."""
    for count, line in enumerate(lines[: _MOST_TITLE_LINES + 1]):
        if line.bulleted or line.margin != lines[0].margin:
            break
        if _opens_brackets(line) or (line.right_side and _lists_children(line)):
            if doubtful := next(filter(_holds_leaves, lines[:count]), None):
                raise doubtful.span.error(
                    "This line could be a title or hold leaves; write it like the lines below, or "
                    "put # in front of it."
                )
            return count
        if _defines_a_parent(line, lines[count + 1 :]):
            break
        if not line.has_words or is_number(line.right_side[0].atom() if line.right_side else None):
            break
    return 0


def _defines_a_parent(line: Line, below: list[Line]) -> bool:
    """As `A: B C` does above `B: [3, 5]`."""
    listed = {token.text for token in line.right_side}
    return bool(listed) and any(
        other.binder == 1 and other.tokens[0].text in listed for other in below
    )


def _holds_leaves(line: Line) -> bool:
    """A name and then several numbers, where a title has one number at most in a row."""
    cells = [token for token in line.tokens if token.kind != ","][1:]
    return len(cells) > 1 and all(is_number(token.atom()) for token in cells)


def _note_assigned_name(head: list[Token], builder: TreeBuilder) -> None:
    """What stands before the `=` is not used, unless it is a type."""
    if len(head) == 2 and (turn := named_type(head[0].atom())):
        builder.root_type = (turn, head[0].span)
    elif any(token.text[:1].isdecimal() or is_number(token.atom()) for token in head):
        builder.take_title(span_of(head[:-1]))


def _without_assignment(tokens: list[Token]) -> list[Token]:
    """Drop `tree =` or `const tree: Tree =` from the front."""
    for index, token in enumerate(tokens[:8]):
        if token.kind == "=" and index:
            return tokens[index + 1 :]
        if token.kind not in ("word", ":"):
            break
    return tokens


def _opens_brackets(line: Line) -> bool:
    """It starts with a bracket, or with a call such as max(3, 5)."""
    tokens = _without_assignment(line.tokens)[:2]
    if len(tokens) == 2 and tokens[0].kind == "word" and not gap(*tokens):
        return tokens[1].kind == "open"
    return bool(tokens) and tokens[0].kind == "open"


def _refuse_an_answer(line: Line) -> None:
    """`[[3, 5], [2, 9]] = 3` would otherwise be one leaf with a strange name."""
    tokens = _without_assignment(line.tokens)
    outer = [tokens[index] for index in outside_brackets(tokens)]
    for group, mark in pairwise(outer[:3] if _opens_brackets(line) else ()):
        if group.kind == "open" and mark.kind in BINDERS:
            raise mark.span.error(
                f"The tree ends before this {quote(mark.text)}; remove it and what follows."
            )


def _lists_children(line: Line) -> bool:
    first = line.right_side[0]
    if line.tokens[line.binder or 0].kind == ":" and not line.has_brackets:
        return False
    return not is_number(first.atom())


def _layout(lines: list[Line], wanted: Form | None, flat: bool) -> Layout:
    if any(line.bulleted for line in lines):
        return "leaves" if flat else "outline"
    defining = all(line.right_side for line in lines)
    indented = len({line.margin for line in lines}) > 1
    if len(lines) == 1 and _is_one_value(lines[0]):
        return "brackets"
    if not defining and all(map(_opens_brackets, lines)) and not indented:
        return "brackets"
    if wanted == "leaves" or flat:
        return "leaves"
    if defining and not named_type(lines[0].right_side[0].atom()):
        only_values = all(
            len(line.right_side) == 1 and is_number(line.right_side[0].atom()) for line in lines
        )
        return "outline" if only_values and wanted != "adjacency" else "adjacency"
    if wanted == "adjacency" or (not indented and sum(bool(x.right_side) for x in lines) > 1):
        return "adjacency"
    under_first = all(len(line.margin) > len(lines[0].margin) for line in lines[1:])
    if indented and (under_first or any(line.has_words for line in lines[1:])):
        return "outline"
    return "brackets" if any(line.has_brackets for line in lines[-1:]) else "leaves"


def _is_one_value(line: Line) -> bool:
    tokens = _without_assignment(line.tokens)
    if len(tokens) == 1:
        return True
    several = any(tokens[i].kind in BINDERS for i in outside_brackets(tokens))
    return _opens_brackets(line) and not several
