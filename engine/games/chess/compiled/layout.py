"""What the kernel keeps in memory, and the numbers that it shares with the Python around it.

Squares run from a1 = 0 to h8 = 63. Scores are in hundredths of a pawn, for the side to move.
"""

import numpy as np

from engine.games.chess.compiled.terms import TERM_COUNT

WHITE, BLACK = range(2)
NO_PIECE, PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(7)
KINDS = KING + 1

MAX_PLY = 96
MAX_MOVES = 448
"""More than sixteen pieces can have, even if fifteen are queens."""
FIFTY_MOVES = 100

MATE = 30_000
"""Less one for each ply from the root."""
SLOWEST_MATE = MATE - 2 * MAX_PLY
INFINITY = MATE + 1

# A move is its source and target in 6 bits each, then three kinds of piece in 3 bits each.
NO_MOVE = 0
TARGET_SHIFT, PROMOTION_SHIFT, PIECE_SHIFT, VICTIM_SHIFT, MOVE_BITS = 6, 12, 15, 18, 21

HASH_BITS = 16
_WORD = np.int64

BOARD = np.dtype(
    [
        ("pieces", _WORD, KINDS),  # A bitboard for each kind, of both sides.
        ("sides", _WORD, 2),
        ("turn", _WORD),
        ("castling", _WORD),  # The rooks that may still castle.
        ("en_passant", _WORD),  # The square on which a pawn could take in passing, as a bitboard.
        ("clock", _WORD),  # Plies since a capture or a pawn move.
        ("key", _WORD),
        ("in_check", _WORD),
        # The rest is what the search notes about this ply.
        ("ply", _WORD),
        ("reversible", _WORD),  # How many plies back, within the search, a repetition could lie.
        ("last_move", _WORD),
        ("is_principal", _WORD),  # Whether it is expected to be on the principal variation.
        ("killers", _WORD, 2),
        ("line_length", _WORD),
        ("line", _WORD, MAX_PLY),
        ("move_count", _WORD),
        ("moves", _WORD, MAX_MOVES),  # Once ranked, each has its rank above its own bits.
    ]
)

WORK = np.dtype(
    [
        ("techniques", _WORD),
        ("nodes", _WORD),
        ("node_limit", _WORD),  # Another thread sets it to 0 when the time is up.
        ("stopped", _WORD),
        ("root_move", _WORD),  # The best so far, which the next pass tries first.
        ("root_score", _WORD),
        ("seen_twice_count", _WORD),
        ("seen_twice", _WORD, FIFTY_MOVES),  # Keys from the game that draw if they come again.
        ("barred_count", _WORD),
        ("barred", _WORD, MAX_MOVES),  # Root moves that are not to be searched.
        ("reach", _WORD, 2 * KINDS),  # By side and kind, the squares attacked; kind 0 is any.
        ("weights", _WORD, TERM_COUNT),
        ("history", _WORD, 2 << PROMOTION_SHIFT),  # By side, source and target.
        ("continuations", _WORD, 1 << HASH_BITS),  # By a hash of an earlier move and this one.
        ("estimates", _WORD, 2 << HASH_BITS),  # Pairs of a key and its position's terms, summed.
    ]
)

ENTRY = np.dtype([("key", _WORD), ("facts", _WORD)])
TABLE_SIZE = 1 << 20


def signed(bits: int) -> int:
    """A bitboard as the kernel holds it: h8 is the sign bit."""
    return bits - (bits >> 63 << 64)
