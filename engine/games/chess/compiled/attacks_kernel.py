"""Which squares a piece attacks, on bitboards."""

from engine.games.chess.compiled.geometry import (
    ANTIDIAGONALS,
    DIAGONALS,
    FILE_A,
    FILE_H,
    FILES,
    KING_ATTACKS,
    KNIGHT_ATTACKS,
    RANKS,
)
from engine.games.chess.compiled.layout import BISHOP, BLACK, KING, KNIGHT, PAWN, QUEEN, ROOK, WHITE
from engine.games.chess.compiled.support_kernel import (
    Board,
    compiled,
    highest,
    inlined,
    shifted_down,
)


@inlined
def forward(squares: int, side: int) -> int:
    return squares << 8 if side == WHITE else shifted_down(squares, 8)


@inlined
def beside(squares: int) -> int:
    return (squares & ~FILE_H) << 1 | shifted_down(squares & ~FILE_A, 1)


@inlined
def pawn_attacks(pawns: int, side: int) -> int:
    return beside(forward(pawns, side))


@inlined
def _slide(square: int, line: int, occupied: int) -> int:
    """Subtracting the nearest blocker below from those above flips every bit between the two."""
    piece = 1 << square
    below, above = occupied & line & piece - 1, occupied & line & -piece & ~piece
    return (above ^ above - (1 << highest(below | 1))) & line & ~piece


@inlined
def bishop_attacks(square: int, occupied: int) -> int:
    rising = _slide(square, DIAGONALS[square], occupied)
    return rising | _slide(square, ANTIDIAGONALS[square], occupied)


@inlined
def rook_attacks(square: int, occupied: int) -> int:
    return _slide(square, RANKS[square], occupied) | _slide(square, FILES[square], occupied)


@compiled
def piece_attacks(kind: int, square: int, occupied: int) -> int:
    """For any kind but a pawn."""
    if kind == KNIGHT:
        return KNIGHT_ATTACKS[square]  # type: ignore[no-any-return]
    if kind == KING:
        return KING_ATTACKS[square]  # type: ignore[no-any-return]
    diagonal = bishop_attacks(square, occupied) if kind != ROOK else 0
    return diagonal | (rook_attacks(square, occupied) if kind != BISHOP else 0)


@compiled
def attackers(board: Board, square: int, occupied: int) -> int:
    """The pieces of both sides that attack a square, if only `occupied` were on the board."""
    pieces, target = board.pieces, 1 << square
    pawns = pawn_attacks(target, BLACK) & board.sides[WHITE]
    pawns |= pawn_attacks(target, WHITE) & board.sides[BLACK]
    found: int = (
        pawns & pieces[PAWN]
        | KNIGHT_ATTACKS[square] & pieces[KNIGHT]
        | KING_ATTACKS[square] & pieces[KING]
        | bishop_attacks(square, occupied) & (pieces[BISHOP] | pieces[QUEEN])
        | rook_attacks(square, occupied) & (pieces[ROOK] | pieces[QUEEN])
    )
    return found & occupied
