"""A short cut for the commonest text: one line of evenly nested lists, as in [[3, 5], [2, 9]].

It builds just what the general reader would, several times as fast, and leaves every fault to it.
"""

import re

from engine.trees.builder import TreeBuilder
from engine.trees.place import Span
from engine.trees.reading.numbers import read_number
from engine.trees.reading.syntax import Atom
from engine.trees.tree import Node

_NUMBER = r"-?[0-9]+(?:\.[0-9]+)?"
_LEAF = re.compile(rf"\[*{_NUMBER}\]*")
_PIECE = re.compile(rf"[\[\]]|{_NUMBER}")
# A comma without its space may be a decimal comma.
_SEPARATOR = ", "


def build_plain_lists(source: str, builder: TreeBuilder) -> bool:
    """Returns whether the text was such. If not, the builder is untouched."""
    if builder.read_as is not None or not _is_plain(source.rstrip(" \n"), builder):
        return False
    above: list[int | None] = [None]
    for match in _PIECE.finditer(source):
        text, place = match.group(), Span(source, *match.span())
        if text == "]":
            above.pop()
        elif text == "[":
            above.append(builder.add(Node(place=place), above[-1]))
        else:
            value = read_number(Atom(text, place), builder.limits)
            builder.add(Node(value=value, place=place), above[-1])
    return True


def _is_plain(text: str, builder: TreeBuilder) -> bool:
    leaves, lists, limits = text.split(_SEPARATOR), text.count("["), builder.limits
    # One flat list may be the bottom row of a deeper tree, which earns a suggestion.
    if lists < 2 or lists + len(leaves) > limits.max_nodes:
        return False
    if not all(map(_LEAF.fullmatch, leaves)):
        return False
    opened, closed = ([leaf.count(bracket) for leaf in leaves] for bracket in "[]")
    depth = opened[0]
    # All leaves at one depth: a number beside a list may be meant as its parent's value.
    is_even = closed == [*opened[1:], depth]
    return is_even and max(opened[1:], default=0) < depth <= limits.max_plies
