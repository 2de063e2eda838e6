"""Playing a move, and the draws. Each ply has a board of its own, so no move is taken back."""

from engine.games.chess.compiled.attacks_kernel import attackers, pawn_attacks, piece_attacks
from engine.games.chess.compiled.geometry import BLACK_TO_MOVE_KEY, LIGHT_SQUARES, PIECE_KEYS, RANKS
from engine.games.chess.compiled.layout import (
    BISHOP,
    BLACK,
    FIFTY_MOVES,
    KINDS,
    KING,
    KNIGHT,
    NO_MOVE,
    PAWN,
    QUEEN,
    ROOK,
    WHITE,
)
from engine.games.chess.compiled.moves_kernel import list_moves, parts_of
from engine.games.chess.compiled.support_kernel import (
    Board,
    Work,
    compiled,
    count,
    inlined,
    lowest,
    neighbour,
)


@inlined
def _toggle(board: Board, side: int, kind: int, square: int) -> None:
    board.pieces[kind] ^= 1 << square
    board.sides[side] ^= 1 << square
    board.key ^= PIECE_KEYS[(side * KINDS + kind) * 64 + square]


@inlined
def _set_rights(board: Board, castling: int, en_passant: int) -> None:
    changed = board.castling ^ castling | board.en_passant ^ en_passant
    board.castling, board.en_passant = castling, en_passant
    while changed:
        board.key ^= PIECE_KEYS[lowest(changed)]
        changed &= changed - 1


@inlined
def _is_king_attacked(board: Board, side: int) -> bool:
    king = lowest(board.pieces[KING] & board.sides[side])
    found = attackers(board, king, board.sides[WHITE] | board.sides[BLACK])
    return bool(found & board.sides[side ^ 1])


@compiled
def checking_squares(board: Board) -> int:
    """A quiet move that neither leaves nor enters these gives no check. Castling leaves one."""
    king = lowest(board.pieces[KING] & board.sides[board.turn ^ 1])
    occupied = board.sides[WHITE] | board.sides[BLACK]
    seen = piece_attacks(QUEEN, king, occupied) | piece_attacks(KNIGHT, king, occupied)
    return int(seen | board.pieces[KING])


@compiled
def pass_turn(board: Board) -> None:
    """Fill the next ply's board with this position, but with the other side to move."""
    after = neighbour(board, 1)
    for kind in range(KINDS):
        after.pieces[kind] = board.pieces[kind]
    after.sides[WHITE], after.sides[BLACK] = board.sides[WHITE], board.sides[BLACK]
    after.turn, after.key = board.turn ^ 1, board.key ^ BLACK_TO_MOVE_KEY
    after.castling, after.en_passant = board.castling, board.en_passant
    _set_rights(after, board.castling, 0)
    after.ply, after.clock, after.last_move = board.ply + 1, board.clock + 1, NO_MOVE
    after.reversible = after.in_check = after.is_principal = 0


@compiled
def play(board: Board, move: int) -> bool:
    """Fill the next ply's board. Returns whether the move was legal."""
    source, target, piece, victim, promotion = parts_of(move)
    side, after = board.turn, neighbour(board, 1)
    pass_turn(board)
    if victim:
        in_passing = board.en_passant >> target & 1
        _toggle(after, side ^ 1, victim, target ^ 8 if in_passing else target)
    _toggle(after, side, piece, source)
    _toggle(after, side, promotion or piece, target)

    castling, en_passant = board.castling & ~(1 << source | 1 << target), 0
    if piece == KING:
        castling &= ~RANKS[56 * side]
        if abs(target - source) == 2:
            _toggle(after, side, ROOK, source + 3 if target > source else source - 4)
            _toggle(after, side, ROOK, source + target >> 1)
    elif piece == PAWN and abs(target - source) == 16:
        skipped = 1 << (target ^ 8)
        if pawn_attacks(skipped, side) & board.pieces[PAWN] & board.sides[side ^ 1]:
            en_passant = skipped
    if _is_king_attacked(after, side):
        return False

    _set_rights(after, castling, en_passant)
    after.last_move, after.in_check = move, _is_king_attacked(after, side ^ 1)
    if victim or piece == PAWN:
        after.clock = 0
    else:
        after.reversible = board.reversible + 1
    return True


@compiled
def is_checkmate(board: Board) -> bool:
    if not board.in_check:
        return False
    list_moves(board, True)
    index = 0
    while index < board.move_count and not play(board, board.moves[index]):
        index += 1
    return bool(index == board.move_count)


@inlined
def is_listed(value: int, values: Work, length: int) -> bool:
    while length and values[length - 1] != value:
        length -= 1
    return length > 0


@inlined
def _lacks_material(board: Board) -> bool:
    pieces = board.pieces
    if pieces[PAWN] | pieces[ROOK] | pieces[QUEEN]:
        return False
    if pieces[KNIGHT]:
        return bool(count(pieces[KNIGHT] | pieces[BISHOP]) == 1)
    return not (pieces[BISHOP] & LIGHT_SQUARES and pieces[BISHOP] & ~LIGHT_SQUARES)


@inlined
def _repeats(work: Work, board: Board) -> bool:
    """Within the search once is enough: whoever gains by repeating can do so again."""
    back = 4
    while back <= board.reversible:
        if neighbour(board, -back).key == board.key:
            return True
        back += 2
    return is_listed(board.key, work.seen_twice, work.seen_twice_count)


@compiled
def is_drawn(work: Work, board: Board) -> bool:
    """By any rule but stalemate, which shows when the moves are tried."""
    if board.clock >= FIFTY_MOVES:
        return not is_checkmate(board)
    return _lacks_material(board) or _repeats(work, board)
