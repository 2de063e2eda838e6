"""Blanks that hold several things, or a number or a word. To an LMS each is a short text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, cast

from engine.errors import quote
from engine.limits import Limits
from engine.teaching.exercises.blanks import Entry, TextBlank, folded
from engine.teaching.grading.answers import read_score
from engine.trees.place import Pointer
from engine.values import Payoffs, Score, Value, exact_text, spoken

NEVER_REACHED = "cut"
_BETWEEN = r"(?:[\s,;>→]|->)"
_LONGEST_LIST = 10_000


@dataclass(frozen=True)
class NamesBlank(TextBlank):
    """Names in order. Its entries are those names with a space between each two."""

    names: Sequence[str]
    gives_partial_credit: bool = False

    def read(self, written: Any, place: Pointer, limits: Limits) -> Entry:
        text = str(super().read(written, place, limits))
        if len(text) > _LONGEST_LIST:
            raise place.error("This list is far too long; give each name in order.")
        names, rest = self._split(text)
        if rest:
            raise place.error(f"{quote(rest.split()[0])} is none of the names here.")
        return " ".join(names)

    def names_in(self, entry: Entry) -> list[str]:
        return self._split(str(entry))[0]

    def _split(self, text: str) -> tuple[list[str], str]:
        """A name may hold a space or a comma, so the longest that fits is taken."""
        known = {folded(name): name for name in self.names}
        either = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
        a_name = re.compile(rf"{_BETWEEN}*({either})(?={_BETWEEN}|\.?$)")
        text, names, end = folded(text), [], 0
        while found := a_name.match(text, end):
            names.append(known[found[1]])
            end = found.end()
        return names, text[end:].strip(" ,;.")

    def credit(self, given: Entry) -> float:
        """The share that stands in the right order, so one name too many or few costs one."""
        if not self.gives_partial_credit:
            return super().credit(given)
        written, key = self.names_in(given), self.names_in(self.key)
        longest = [0] * (len(key) + 1)
        for name in written:
            before = longest[:]
            for at, wanted in enumerate(key):
                kept = before[at] + 1 if name == wanted else before[at + 1]
                longest[at + 1] = max(kept, longest[at])
        return longest[-1] / max(len(written), len(key))


@dataclass(frozen=True)
class PayoffsBlank(TextBlank):
    """A number for each player. Its entries are as `written_payoffs` gives them."""

    def read(self, written: Any, place: Pointer, limits: Limits) -> Entry:
        text = str(super().read(written, place, limits))
        payoffs = cast(Payoffs, read_score(text, place, limits, as_payoffs=True))
        if len(payoffs) != (count := len(self.key.split())):
            raise place.error(f"{quote(self.label)} takes {count} numbers, one for each player.")
        return written_payoffs(payoffs)

    def show(self, entry: Entry) -> str:
        return spoken(payoffs_in(entry))


@dataclass(frozen=True)
class NumberOrCutBlank(TextBlank):
    """Asked of every node alike, so that the blanks do not tell which are never reached."""

    def read(self, written: Any, place: Pointer, limits: Limits) -> Entry:
        if isinstance(written, str) and folded(written) == NEVER_REACHED:
            return NEVER_REACHED
        number = read_score(written, place, limits, as_payoffs=False)
        if isinstance(number, tuple):
            raise place.error(f"{quote(self.label)} takes one number, or “{NEVER_REACHED}”.")
        return number_or_cut(number)

    def show(self, entry: Entry) -> str:
        return NEVER_REACHED if entry == NEVER_REACHED else spoken(number_in(entry))


def number_or_cut(number: Score | None) -> str:
    return NEVER_REACHED if number is None else exact_text(number)


def number_in(entry: Entry) -> Value:
    """The inverse of `exact_text`."""
    text = str(entry)
    if text.endswith("inf"):
        return float(text)
    if text.removeprefix("-").isdecimal():
        return int(text)
    numerator, _, denominator = text.partition("/")
    return Fraction(numerator) / Fraction(denominator or 1)


def written_payoffs(payoffs: Payoffs) -> str:
    return " ".join(map(exact_text, payoffs))


def payoffs_in(entry: Entry) -> Payoffs:
    return tuple(map(number_in, str(entry).split()))
