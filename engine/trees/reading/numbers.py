"""Numbers as people write them, read exactly."""

import re
from fractions import Fraction

from engine.errors import quote
from engine.limits import Limits
from engine.trees.reading.syntax import Atom, Syntax
from engine.values import INFINITY, Value

_PLAIN_SIGNS = str.maketrans("−–—‐‑﹣－＋⁄∕．", "-------+//.")
_INFINITIES = {
    "∞",
    "inf",
    "infty",
    "\\infty",
    "infinity",
    "math.inf",
    "np.inf",
    "numpy.inf",
}
_DECIMAL = re.compile(r"(?=\.?\d)(?P<whole>\d*+)(?:\.(?P<places>\d*+))?(?:e(?P<power>[-+]?\d++))?")
_ABSENT = {"null", "none", "nil", "undefined"}
_NO_NAMES = {*_ABSENT, "true", "false", "nan", ""}
_SLIP = re.compile(r"(?=.*\d)[\d.,/ oli%+-]++")


def _sign_and_rest(text: str) -> tuple[int, str]:
    plain = text.strip().translate(_PLAIN_SIGNS).lower()
    if plain.startswith(("-", "+")):
        return -1 if plain[0] == "-" else 1, plain[1:].lstrip()
    return 1, plain


def is_number(piece: object) -> bool:
    """Whether it is spelt like a number. It may still be too long, or divide by zero."""
    if not isinstance(piece, Atom):
        return False
    if piece.text.isdecimal():
        return True
    rest = _sign_and_rest(piece.text)[1]
    return rest in _INFINITIES or all(_DECIMAL.fullmatch(p.strip()) for p in rest.split("/", 1))


def is_name(piece: object) -> bool:
    """Text that is neither a number nor a slip for one, such as 1O or null."""
    if not isinstance(piece, Atom) or is_number(piece) or piece.text.lower() in _NO_NAMES:
        return False
    rest = _sign_and_rest(piece.text)[1]
    if piece.quoted:
        return not _SLIP.fullmatch(rest)
    return bool(rest) and rest[0] != "#" and not rest.lstrip(".-+")[:1].isdecimal()


def is_sign(text: str) -> bool:
    return text.translate(_PLAIN_SIGNS) in ("-", "+")


def is_absent(piece: Syntax) -> bool:
    return isinstance(piece, Atom) and not piece.quoted and piece.text.lower() in _ABSENT


def read_number(piece: Syntax, limits: Limits) -> Value:
    if not isinstance(piece, Atom):
        raise piece.place.error("Brackets stand where a number belongs; give one number.")
    if piece.text.removeprefix("-").isdecimal() and len(piece.text) <= limits.max_number_digits:
        return int(piece.text)
    if not is_number(piece):
        raise piece.place.error(_why_no_number(piece))
    sign, rest = _sign_and_rest(piece.text)
    if rest in _INFINITIES:
        return sign * INFINITY
    number, *divisor = (_read_decimal(part.strip(), piece, limits) for part in rest.split("/"))
    if divisor == [0]:
        raise piece.place.error(f"{quote(piece.text)} divides by zero; for infinity write inf.")
    number = sign * (number / divisor[0] if divisor else number)
    return number.numerator if number.denominator == 1 else number


def read_odds(piece: Syntax, limits: Limits) -> Fraction:
    scale = Fraction(1)
    if isinstance(piece, Atom) and piece.text.rstrip().endswith("%"):
        piece, scale = Atom(piece.text.rstrip()[:-1], piece.place), Fraction(1, 100)
    odds = read_number(piece, limits)
    if isinstance(odds, float) or odds < 0:
        raise piece.place.error("Odds lie between 0 and 1; correct this p.")
    return odds * scale


def read_whole_number(piece: Syntax, what: str, limits: Limits) -> int:
    number = read_number(piece, limits) if is_number(piece) else None
    if not isinstance(number, int) or number < 0:
        raise piece.place.error(f"{what} must be a whole number, from 0; correct it.")
    return number


def _read_decimal(text: str, atom: Atom, limits: Limits) -> Fraction:
    match = _DECIMAL.fullmatch(text)
    assert match is not None
    places, power = match["places"] or "", match["power"] or "0"
    digits = match["whole"] + places
    if max(len(digits), len(power)) > limits.max_number_digits:
        limit = limits.cite("max_number_digits")
        raise atom.place.error(f"{quote(atom.text)} has more digits than {limit}; round it.")
    if abs(int(power)) > limits.max_exponent:
        limit = limits.cite("max_exponent")
        raise atom.place.error(
            f"The exponent of {quote(atom.text)} is beyond ±{limit}; use a smaller one, or inf."
        )
    return int(digits) * Fraction(10) ** (int(power) - len(places))


def _why_no_number(atom: Atom) -> str:
    text = atom.text
    if is_absent(atom) or not text.strip():
        return "A number is missing here; give one."
    if text.lower() in ("true", "false"):
        return f"{quote(text)} is not a number; write {int(text.lower() == 'true')} if you mean it."
    for letters, digit in (("Oo", "0"), ("lI", "1")):
        letter = next((c for c in text if c in letters), None)
        if letter and text != letter and is_number(Atom(text.replace(letter, digit), atom.place)):
            return f"{quote(text)} is not a number; use the digit {digit}, not the letter {letter}."
    return f"{quote(text)} is not a number; write one such as 3, -0.5, 1/3 or inf."
