"""The techniques of the search, each of which can be turned off."""

from collections.abc import Iterable

from engine.games.searcher import Technique

TECHNIQUES: dict[str, Technique] = {}


def _technique(name: str, title: str, description: str) -> int:
    TECHNIQUES[name] = Technique(title, description)
    return 1 << len(TECHNIQUES) - 1


DEEPENING = _technique(
    "deepening",
    "Iterative deepening",
    "Each depth orders its moves by what the last one found. Off, the search goes straight to "
    "the greatest depth that fits, as if it had been told which.",
)
TABLE = _technique(
    "table",
    "Transposition table",
    "Remembers each position's score and best move, in case it comes again.",
)
NULL_WINDOWS = _technique(
    "null_windows",
    "Null windows",
    "Asks of each later move only whether it beats the first, and searches again if it does.",
)
KILLERS = _technique(
    "killers", "Killer moves", "Tries early the two quiet moves that last cut off at this ply."
)
HISTORY = _technique(
    "history", "History", "Orders the other quiet moves by how often they have cut off anywhere."
)
CONTINUATIONS = _technique(
    "continuations",
    "Continuation history",
    "Also remembers what has cut off after each of the last two moves, and reduces that less.",
)
NULL_MOVE = _technique(
    "null_move",
    "Null move",
    "Passes, and searches less deep. If even that reaches β, a real move is assumed to.",
)
REDUCTIONS = _technique(
    "reductions",
    "Late move reductions",
    "Searches quiet moves that come late in the order less deep, unless they surprise.",
)
FUTILITY = _technique(
    "futility",
    "Futility pruning",
    "Near the horizon, skips quiet moves that come late or seem unable to change the outcome.",
)
EXCHANGES = _technique(
    "exchanges",
    "Exchange pruning",
    "Near the horizon, skips moves that lose material on their own square. Losing captures and "
    "late checks may also be reduced by a ply.",
)
CHECK_EXTENSIONS = _technique(
    "check_extensions", "Check extensions", "Searches one ply deeper after a check."
)
QUIESCENCE = _technique(
    "quiescence", "Quiescence", "At the horizon, plays out the captures before it estimates."
)
EVALUATION = _technique(
    "evaluation",
    "Tapered evaluation",
    "Weighs where the pieces stand, sliding from middle game to ending. Off, it counts material.",
)

EVERYTHING = (1 << len(TECHNIQUES)) - 1
GUESSES = NULL_MOVE | REDUCTIONS | FUTILITY | EXCHANGES
"""These may overlook a move, so a score found with them is an estimate even at its own depth."""
FOR_PROOFS = KILLERS | HISTORY
"""These only order moves. The table is left out: it ignores the past, which can make a draw."""


def all_but(off: Iterable[str]) -> int:
    return EVERYTHING & ~sum(1 << list(TECHNIQUES).index(name) for name in set(off))
