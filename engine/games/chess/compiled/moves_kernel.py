"""Listing a position's moves. They may leave the king in check: `play` finds that out."""

from engine.games.chess.compiled.attacks_kernel import (
    attackers,
    forward,
    pawn_attacks,
    piece_attacks,
)
from engine.games.chess.compiled.geometry import LAST_RANKS, RANK_1
from engine.games.chess.compiled.layout import (
    KING,
    KNIGHT,
    NO_PIECE,
    PAWN,
    PIECE_SHIFT,
    PROMOTION_SHIFT,
    QUEEN,
    TARGET_SHIFT,
    VICTIM_SHIFT,
    WHITE,
)
from engine.games.chess.compiled.support_kernel import Board, compiled, inlined, lowest

_FOURTH_RANK, _FIFTH_RANK = RANK_1 << 24, RANK_1 << 32


@inlined
def parts_of(move: int) -> tuple[int, int, int, int, int]:
    """The source, the target, the piece, its victim and what it is promoted to."""
    piece, victim = move >> PIECE_SHIFT & 7, move >> VICTIM_SHIFT & 7
    return move & 63, move >> TARGET_SHIFT & 63, piece, victim, move >> PROMOTION_SHIFT & 7


@inlined
def is_quiet(move: int) -> bool:
    return move & (7 << VICTIM_SHIFT | 7 << PROMOTION_SHIFT) == 0


@compiled
def _add_moves(board: Board, piece: int, source: int, targets: int, promotion: int) -> None:
    while targets:
        target = lowest(targets)
        targets &= targets - 1
        victim = NO_PIECE
        if board.sides[board.turn ^ 1] >> target & 1:
            victim = PAWN
            while not board.pieces[victim] >> target & 1:
                victim += 1
        elif piece == PAWN and board.en_passant >> target & 1:
            victim = PAWN
        kinds = promotion << PROMOTION_SHIFT | piece << PIECE_SHIFT | victim << VICTIM_SHIFT
        board.moves[board.move_count] = source | target << TARGET_SHIFT | kinds
        board.move_count += 1


@inlined
def _add_pawn_moves(board: Board, occupied: int, with_quiet: bool) -> None:
    side = board.turn
    pawns, prey = board.pieces[PAWN] & board.sides[side], board.sides[side ^ 1] | board.en_passant
    while pawns:
        source = lowest(pawns)
        pawns &= pawns - 1
        step = forward(1 << source, side) & ~occupied
        leap = forward(step, side) & ~occupied & (_FOURTH_RANK if side == WHITE else _FIFTH_RANK)
        captures = pawn_attacks(1 << source, side) & prey
        if (step | captures) & LAST_RANKS:
            promotion = KNIGHT if with_quiet else QUEEN
            while promotion <= QUEEN:
                _add_moves(board, PAWN, source, step | captures, promotion)
                promotion += 1
        else:
            _add_moves(board, PAWN, source, captures | (step | leap if with_quiet else 0), NO_PIECE)


@inlined
def _add_castling(board: Board, occupied: int) -> None:
    ours, theirs = board.sides[board.turn], board.sides[board.turn ^ 1]
    king, rooks = lowest(board.pieces[KING] & ours), board.castling & ours
    while rooks:
        rook = lowest(rooks)
        rooks &= rooks - 1
        step = 1 if rook > king else -1
        between = (1 << max(king, rook)) - (2 << min(king, rook))
        if not between & occupied and not attackers(board, king + step, occupied) & theirs:
            _add_moves(board, KING, king, 1 << king + 2 * step, NO_PIECE)


@compiled
def list_moves(board: Board, with_quiet: bool) -> None:
    """Without the quiet moves, there are only captures and promotions to a queen."""
    ours, theirs = board.sides[board.turn], board.sides[board.turn ^ 1]
    occupied, allowed = ours | theirs, ~ours if with_quiet else theirs
    board.move_count = 0
    _add_pawn_moves(board, occupied, with_quiet)
    for kind in range(KNIGHT, KING + 1):
        pieces = board.pieces[kind] & ours
        while pieces:
            source = lowest(pieces)
            pieces &= pieces - 1
            targets = piece_attacks(kind, source, occupied) & allowed
            _add_moves(board, kind, source, targets, NO_PIECE)
    if with_quiet and not board.in_check:
        _add_castling(board, occupied)
