"""A client's position taken apart: a start, the moves played from it, and what else it says."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from engine.errors import InputError, quote
from engine.search.game import Turn

Settings = Mapping[str, int | bool]

MAX_POSITION_CHARACTERS = 50_000
MAX_MOVES = 1000
_MAX_NESTING = 8

# Chat and mail wrap a paste in these.
_WRAPPING = re.compile(r"\A\s*```\w*[ \t]*(?=\r?\n)|```\s*\Z|[\ufeff\u200b]|\r(?=\n)")


@dataclass(frozen=True)
class Word:
    """A piece of a position, which knows where it stands so that an error can point at it."""

    text: str
    source: str = ""
    offset: int = 0
    player: Turn | None = None
    """For a move: who makes it, if the position says."""
    written_length: int | None = None

    def meaning(self, text: str) -> "Word":
        """In the game's own notation, at the same place."""
        return replace(self, text=text, written_length=len(self.text))

    def refusal(self, detail: str) -> InputError:
        if not self.source:
            return refusal(detail)
        return InputError(
            detail,
            line=self.source.count("\n", 0, self.offset) + 1,
            column=self.offset - self.source.rfind("\n", 0, self.offset),
            length=self.written_length or len(self.text),
            pointer="/position",
        )


@dataclass(frozen=True)
class Record:
    start: Any = None
    """For `read_position`. None is the usual start."""
    moves: Sequence[Word] = ()
    settings: Settings = field(default_factory=dict)
    """Those that the position fixes, such as its size."""
    warnings: Sequence[str] = ()
    """What was assumed, or left out."""
    result: tuple[str, int] | None = None
    """The ending that the position claims, as written and as an outcome."""


def refusal(detail: str) -> InputError:
    return InputError(detail, pointer="/position")


def blanked(pattern: re.Pattern[str], text: str) -> str:
    """With spaces over each match, so that all else keeps its line and column."""
    return pattern.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), text)


def check_length(position: Any) -> None:
    level = [position]
    for _ in range(_MAX_NESTING):
        groups = (
            item.values() if isinstance(item, dict) else item
            for item in level
            if isinstance(item, list | dict)
        )
        level = [item for group in groups for item in group]
        if len(level) > MAX_MOVES:
            raise refusal(f"This position has over {MAX_MOVES:,} items; send one game alone.")
    if level:
        raise refusal("This position is nested too deeply; give one array of cells for each row.")
    if len(str(position)) > MAX_POSITION_CHARACTERS:
        raise refusal(
            f"This position has over {MAX_POSITION_CHARACTERS:,} characters; send one game alone."
        )


def unwrapped(text: str) -> str:
    return _WRAPPING.sub("", text).replace("\r", "\n").replace("\xa0", " ")


def position_text(position: Any, otherwise: str) -> str:
    """Empty where no position is given. `otherwise` refuses what is neither text nor an array."""
    if position is None or position == []:
        return ""
    if not isinstance(position, str | list):
        raise refusal(otherwise)
    return unwrapped(str(position))


def words(pattern: str, text: str, start: int = 0, end: int | None = None) -> list[Word]:
    matches = re.compile(pattern).finditer(text, start, len(text) if end is None else end)
    return [Word(match[0], text, match.start()) for match in matches]


def without_move_numbers(listed: Sequence[Word]) -> list[Word]:
    """A number such as `3.` counts single moves, or pairs. One out of step means a move is lost."""
    moves: list[Word] = []
    strides = {1, 2}
    for word in listed:
        if not re.fullmatch(r"[0-9]{1,4}[.)]", word.text):
            moves.append(word)
            continue
        strides = {each for each in strides if (int(word.text[:-1]) - 1) * each == len(moves)}
        if not strides:
            raise word.refusal(
                f"The move number {quote(word.text)} is out of step with the moves before it; "
                "give the whole game, from move 1."
            )
    return moves
