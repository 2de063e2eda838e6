"""The one tokenizer under every text form."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.limits import Limits
from engine.trees.builder import too_many_nodes
from engine.trees.place import Span
from engine.trees.reading.syntax import Atom, SizeGuard


class Token(NamedTuple):
    kind: str
    """`word`, `string`, `open`, `close`, `newline`, or the mark itself: `,` `;` `:` `=` `->`."""
    text: str
    """A string's is its content."""
    span: Span

    def atom(self) -> Atom:
        return Atom(self.text, self.span, quoted=self.kind == "string")


TEXT = ("word", "string")
BINDERS = (":", "=", "->")

_SPACE = r"\s\u200b\u200e\u200f\u2060\ufeff"
# A spreadsheet's error must not pass for a comment, or its leaf would vanish.
_CELL_ERROR = r"\#(?:DIV/0!|N/A|VALUE!|REF!|NAME\?|NUM!)"
# Possessive repeats keep the scan linear on any text. In Python 3.11.2, which Debian 12 has, such
# a group keeps what its last, failed round consumed, unless it ends in (?!), which never matches.
_TOKEN = re.compile(
    rf"""
      (?P<newline> \n (?: [^\S\n]*+ \n | (?!) )*+ )
    | (?P<space> (?: (?!\n) [{_SPACE}] | (?!) )++
        | (?: (?!{_CELL_ERROR}) \# | // | ``` ) [^\n]*+ )
    | (?P<open> [\[({{⟨] )
    | (?P<close> [\])}}⟩] )
    | (?P<mark> => | [,;:=，；：] | -> | → )
    | (?P<quote_before_list> ['‘’] (?=\( [^'‘’\n]*+ ['‘’]\( ) )
    | (?P<string>
          " (?: [^"\\] | \\. | (?!) )*+ "
        | ' (?: [^'\\\n] | \\. | (?!) )*+ '
        | [“”„] [^“”"\n]*+ [“”"]
        | [‘’] [^‘’\n]*+ [‘’] )
    | (?P<quote_for_lisp> ['‘’`´] (?=\() )
    | (?P<unclosed> ["'“”„‘’] )
    | (?P<word> {_CELL_ERROR} |
        (?: [^{_SPACE}\[\](){{}}⟨⟩,;:=，；：→"“”\#-] | -(?!>) | (?<=\D) \# (?=\S)
          | (?<=\d) [\u00a0\u202f\u2009] (?=\d{{3}}(?!\d)) | (?!) )++ )
    """,
    re.VERBOSE | re.DOTALL,
)
_PLAIN_MARKS = {"，": ",", "；": ";", "：": ":", "→": "->", "=>": "->"}
_ESCAPE = re.compile(r"(?:\\u[0-9a-fA-F]{4})+|\\.", re.DOTALL)
_MAX_TOKENS_PER_NODE = 14
_MAX_GROUPS_OR_LINES_PER_NODE = 2
# A name, a binder, a value and a comma.
_MAX_TOKENS_PER_FLAT_NODE = 4


def with_plain_line_ends(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def tokenize(source: str, limits: Limits) -> list[Token]:
    """Refuses a text that must be past the limits as soon as that shows."""
    tokens: list[Token] = []
    guard, last_bracket, last_kind = SizeGuard(limits), 0, ""
    depth = groups = lines = 0
    most, longest_run = (
        limits.max_nodes * n + 1000 for n in (_MAX_TOKENS_PER_NODE, _MAX_TOKENS_PER_FLAT_NODE)
    )
    most_groups_or_lines = limits.max_nodes * _MAX_GROUPS_OR_LINES_PER_NODE + 1000
    for match in _TOKEN.finditer(source):
        kind = match.lastgroup or ""
        if kind in ("space", "quote_for_lisp", "quote_before_list"):
            continue
        text, span = match.group(), Span(source, *match.span())
        if kind == "unclosed":
            raise span.error("This quote is never closed; add the closing one.")
        if kind == "mark":
            kind = text = _PLAIN_MARKS.get(text, text)
        elif kind == "string":
            text = _ESCAPE.sub(_unescape, text[1:-1])
        elif kind in ("open", "word") and last_kind not in BINDERS:
            guard.count(span, depth if last_kind == "open" else 0)
            groups += kind == "open"
        depth += (kind == "open") - (kind == "close")
        lines += kind == "newline" and depth <= 0
        if kind in ("open", "newline"):
            last_bracket = len(tokens)
        too_long = len(tokens) > most or len(tokens) - last_bracket > longest_run
        if too_long or groups > most_groups_or_lines or lines > most_groups_or_lines:
            raise span.error(too_many_nodes(limits))
        tokens.append(Token(kind, text, span))
        last_kind = kind
    return tokens


def _unescape(match: re.Match[str]) -> str:
    """JSON's escapes and Python's \\'. Any other backslash is the user's own, as in \\alpha."""
    escape = match.group()
    if escape == "\\'":
        return "'"
    try:
        return str(json.loads(f'"{escape}"'))
    except ValueError:
        return escape


def span_of(tokens: Sequence[Token]) -> Span:
    return Span(tokens[0].span.source, tokens[0].span.start, tokens[-1].span.end)


def gap(before: Token, after: Token) -> str:
    return before.span.source[before.span.end : after.span.start]


def as_one_atom(tokens: Sequence[Token]) -> Atom:
    """Several words as the one name or cell that they spell."""
    if len(tokens) == 1:
        return tokens[0].atom()
    span = span_of(tokens)
    return Atom(" ".join(span.source[span.start : span.end].split()), span)
