"""Tokens in lines, for the forms in which a line means something."""

import re
from dataclasses import dataclass
from functools import cached_property

from engine.trees.place import Span
from engine.trees.reading.numbers import is_name
from engine.trees.reading.tokens import BINDERS, TEXT, Token, gap, span_of

# List bullets, and the branches that `tree` and its like draw.
_BULLET = re.compile(r"[-*+_>–•◦▪‣·●○■|`\\│├└─┬╰┣┗━┃]++")
# A dash hard against a number is a minus sign.
_NUMBER_WORDS = r"(?i:inf|math\.|np\.|numpy\.|float|fraction|int\b|decimal)"
_TIGHT_BULLET = re.compile(rf"[│├└─┬╰┣┗━┃•◦▪‣●]++(?=.)|[|`+]?-++(?!{_NUMBER_WORDS})(?=[^\W\d])")
_NUMBERING = re.compile(r"(?:\d{1,3}\.)+|[a-z]\.")


@dataclass
class Line:
    """A line, or several where brackets span them, without its bullet."""

    tokens: list[Token]
    margin: str
    """All that stands before the text: spaces, a spreadsheet's empty cells, and bullets but for
    the last character, so that a longer run of dashes is a deeper one."""
    bulleted: bool
    span: Span

    @cached_property
    def binder(self) -> int | None:
        """The index of the first `:`, `=` or `->` outside brackets."""
        return next(
            (i for i in outside_brackets(self.tokens) if self.tokens[i].kind in BINDERS), None
        )

    @property
    def text(self) -> str:
        """With its bullets."""
        return self.span.source[self.span.start : self.span.end]

    @property
    def indent(self) -> int:
        """The column at which the line starts, bullets included."""
        return self.span.start - self.span.source.rfind("\n", 0, self.span.start) - 1

    @property
    def right_side(self) -> list[Token]:
        return [] if self.binder is None else self.tokens[self.binder + 1 :]

    @property
    def has_brackets(self) -> bool:
        return any(token.kind == "open" for token in self.tokens)

    @property
    def has_words(self) -> bool:
        return any(token.kind in TEXT and is_name(token.atom()) for token in self.tokens)


def outside_brackets(tokens: list[Token]) -> list[int]:
    """The indexes of the tokens at the top level, where a group counts as its opening bracket."""
    indexes, depth = [], 0
    for index, token in enumerate(tokens):
        if depth == 0:
            indexes.append(index)
        if token.kind == "open":
            depth += 1
        elif token.kind == "close" and depth:
            depth -= 1
    return indexes


def split_lines(tokens: list[Token]) -> list[Line]:
    breaks = [i for i in outside_brackets(tokens) if tokens[i].kind == "newline"]
    starts, ends = [0, *(i + 1 for i in breaks)], [*breaks, len(tokens)]
    lines = (_line(tokens[start:end]) for start, end in zip(starts, ends, strict=True))
    return [line for line in lines if line]


def _line(tokens: list[Token]) -> Line | None:
    while tokens and tokens[-1].kind in (",", ";"):
        tokens.pop()
    if not tokens:
        return None
    first = next(i for i, token in enumerate(tokens) if token.kind not in (",", ";"))
    source, line_span = tokens[0].span.source, span_of(tokens[first:])
    start, margin_end = first, line_span.start
    while start < len(tokens) and tokens[start].kind == "word":
        token, is_cell = tokens[start], source.startswith((",", ";"), tokens[start].span.end)
        if _BULLET.fullmatch(token.text) and not is_cell:
            start, margin_end = start + 1, token.span.end - 1
            continue
        if tight := _TIGHT_BULLET.match(token.text):
            span = token.span._replace(start=token.span.start + tight.end())
            tokens[start : start + 1] = [token, Token("word", token.text[tight.end() :], span)]
            start, margin_end = start + 1, span.start - 1
        break
    if start == len(tokens) and all(set(token.text) <= set("|│┃") for token in tokens):
        return None  # Only the trunk of a drawn tree.
    if start == first and (length := _numbering_length(tokens[first : first + 3])):
        start += length
    margin = source[source.rfind("\n", 0, tokens[0].span.start) + 1 : margin_end]
    return Line(tokens[start:], margin, start > first, line_span)


def _numbering_length(tokens: list[Token]) -> int:
    """How many tokens a list number takes: one for `1.`, two for `1)`, else none."""
    if len(tokens) > 2 and tokens[1].text == ")" and tokens[1].kind == "close":
        return 2
    numbered = len(tokens) > 1 and tokens[0].kind == "word" and _NUMBERING.fullmatch(tokens[0].text)
    # "3. 5. 2." is a row of numbers as NumPy prints them.
    return int(bool(numbered and gap(*tokens[:2]) and not _NUMBERING.fullmatch(tokens[1].text)))
