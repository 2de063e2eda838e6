"""A number that depends on x, and notes every x at which a comparison with it would turn.

A search only adds, scales and compares its leaves, so each number in it is slope·x + offset. Run
with one of these for a leaf, it takes the same steps for every x between two turning points.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from math import isinf
from typing import Any, NoReturn


class NotLinearError(ArithmeticError):
    pass


@dataclass
class Trial:
    """One search, at one x."""

    x: Fraction
    turning_points: set[Fraction] = field(default_factory=set)


def slope_and_offset(number: Any) -> tuple[Fraction, Any]:
    return (number.slope, number.offset) if isinstance(number, Line) else (Fraction(0), number)


def _comparison(compare: Callable[[Any, Any], bool]) -> Callable[["Line", Any], bool]:
    def compared(line: "Line", other: Any) -> bool:
        if not isinstance(other, int | float | Fraction):
            return bool(compare(Fraction(line), other))
        if isinstance(other, float):
            return compare(0, other) if isinf(other) else compared(line, Fraction(other))
        # A search holds x against the same few leaves again and again.
        if type(other) is not int or other not in line.met:
            slope, offset = slope_and_offset(other)
            if slope != line.slope:
                line.trial.turning_points.add((offset - line.offset) / (line.slope - slope))
            if type(other) is int:
                line.met.add(other)
        return compare(line.numerator * other.denominator, other.numerator * line.denominator)

    return compared


class Line(Fraction):
    """As a fraction, it is its value at the trial's x. Its slope is never 0."""

    slope: Fraction
    offset: Fraction
    trial: Trial
    met: set[int]
    """The whole numbers that it has been compared with."""

    @classmethod
    def of(cls, slope: Fraction, offset: Fraction, trial: Trial) -> Fraction:
        if not slope:
            return offset
        line = cls(slope * trial.x + offset)
        line.slope, line.offset, line.trial, line.met = slope, offset, trial, set()
        return line

    def __add__(self, other: Any) -> Any:
        if isinstance(other, float):
            return self._refuse() if abs(other) < float("inf") else other
        slope, offset = slope_and_offset(other)
        return Line.of(self.slope + slope, self.offset + offset, self.trial)

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, Line | float):
            self._refuse()
        return Line.of(self.slope * other, self.offset * other, self.trial)

    def __truediv__(self, other: Any) -> Any:
        return self * (Fraction(1) / other)

    def __neg__(self) -> Any:
        return self * -1

    def __pos__(self) -> Any:
        return self

    def __abs__(self) -> Any:
        return -self if self < 0 else self

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __bool__(self) -> bool:
        return self != 0

    def _refuse(self, *_: Any) -> NoReturn:
        raise NotLinearError("It does more with x than add, scale and compare it")

    __radd__, __rmul__ = __add__, __mul__
    __lt__: Any = _comparison(operator.lt)
    __le__: Any = _comparison(operator.le)
    __gt__: Any = _comparison(operator.gt)
    __ge__: Any = _comparison(operator.ge)
    __eq__: Any = _comparison(operator.eq)
    __hash__ = Fraction.__hash__
    # Inherited, each of these would quietly forget that the number depends on x.
    __float__ = __int__ = __trunc__ = __floor__ = __ceil__ = _refuse
    __round__: Any = _refuse
    __rtruediv__ = __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = _refuse
    __divmod__: Any = _refuse
    __rdivmod__: Any = _refuse
    __pow__: Any = _refuse
    __rpow__: Any = _refuse
