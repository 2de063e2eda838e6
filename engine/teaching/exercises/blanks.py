"""The places in which a student answers: a number, a choice or a text."""

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, ClassVar, Literal, cast

from engine.errors import quote, suggestion
from engine.limits import Limits
from engine.teaching.grading.answers import read_score, same
from engine.trees.place import Pointer
from engine.values import Value, spoken

Entry = Value | str
"""What a blank holds."""
_EXACT_IN_A_DOUBLE = 2**53


@dataclass(frozen=True)
class NumberBlank:
    name: str
    label: str
    key: Value
    places: int | None = None
    """The decimal places that are asked for. Without them, the answer must be exact."""
    type: ClassVar[Literal["number"]] = "number"

    def __post_init__(self) -> None:
        exact(self.key)

    @property
    def prompt(self) -> str:
        if self.places is None:
            return self.label
        return f"{self.label} (to {self.places} decimal place{'s' * (self.places != 1)})"

    def read(self, written: Any, place: Pointer, limits: Limits) -> Entry:
        number = read_score(written, place, limits, as_payoffs=False)
        if number is None or isinstance(number, tuple):
            raise place.error(f"{quote(self.label)} takes one number.")
        return number

    def matches(self, given: Entry, expected: Entry) -> bool:
        if type(given) is type(expected) is int and abs(given) < _EXACT_IN_A_DOUBLE:
            return given == expected
        number, wanted = cast(Value, given), exact(expected)
        if self.places is None or isinstance(wanted, float) or isinstance(number, float):
            return same(number, wanted)
        return abs(Fraction(number) - wanted) <= Fraction(1, 2 * 10**self.places)

    def credit(self, given: Entry) -> float:
        return float(self.matches(given, self.key))

    def show(self, entry: Entry) -> str:
        if type(entry) is int:
            return spoken(entry)
        number = exact(entry)
        if self.places is None or isinstance(number, float):
            return spoken(number)
        return spoken(rounded(number, self.places))


@dataclass(frozen=True)
class TextBlank:
    """Case, and spaces at the ends, do not count."""

    name: str
    label: str
    key: str
    type: ClassVar[Literal["text", "choice"]] = "text"

    def __post_init__(self) -> None:
        if not isinstance(self.key, str) or not self.key.strip():
            raise ValueError(f"The key of {quote(self.name)} must be a text that is not empty.")

    @property
    def prompt(self) -> str:
        return self.label

    def read(self, written: Any, place: Pointer, limits: Limits) -> Entry:
        if not isinstance(written, str | int | Decimal):
            raise place.error(f"{quote(self.label)} takes a text.")
        return str(written)

    def matches(self, given: Entry, expected: Entry) -> bool:
        return given == expected or folded(given) == folded(expected)

    def credit(self, given: Entry) -> float:
        return float(self.matches(given, self.key))

    def show(self, entry: Entry) -> str:
        return str(entry)


@dataclass(frozen=True)
class ChoiceBlank(TextBlank):
    choices: Sequence[str]
    type: ClassVar[Literal["text", "choice"]] = "choice"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.key not in self.choices:
            raise ValueError(f"The key of {quote(self.name)} is not among its choices.")
        if len({*map(folded, self.choices)}) < len(self.choices):
            raise ValueError(f"Two choices of {quote(self.name)} read the same.")

    def read(self, written: Any, place: Pointer, limits: Limits) -> Entry:
        text = super().read(written, place, limits)
        for choice in self.choices:
            if self.matches(text, choice):
                return choice
        raise place.error(f"{quote(text)} is no choice here; {suggestion(text, self.choices)}")


Blank = NumberBlank | TextBlank


def exact(number: Entry) -> Fraction | float:
    """A float stays one only if it is infinite, and sheds its noise: 0.1 + 0.2 is 0.3."""
    if not isinstance(number, float):
        return Fraction(number)
    return number if math.isinf(number) else Fraction(f"{number:.12g}")


def rounded(number: Fraction, places: int) -> Fraction:
    """A half goes away from zero, as at school."""
    size = Fraction(math.floor(abs(number) * 10**places + Fraction(1, 2)), 10**places)
    return size if number >= 0 else -size


def folded(text: Entry) -> str:
    return " ".join(unicodedata.normalize("NFC", str(text)).casefold().split())
