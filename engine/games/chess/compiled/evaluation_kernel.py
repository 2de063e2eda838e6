"""What a quiet position is worth: a sum of counts, each times the weight of its term."""

import numpy as np

from engine.games.chess.compiled import terms
from engine.games.chess.compiled.attacks_kernel import beside, forward, pawn_attacks, piece_attacks
from engine.games.chess.compiled.geometry import (
    AHEAD,
    FILES,
    KING_ATTACKS,
    LIGHT_SQUARES,
    NEIGHBOUR_FILES,
)
from engine.games.chess.compiled.layout import (
    BISHOP,
    BLACK,
    FIFTY_MOVES,
    HASH_BITS,
    KINDS,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    WHITE,
)
from engine.games.chess.compiled.support_kernel import Board, Work, compiled, count, inlined, lowest
from engine.games.chess.compiled.techniques import EVALUATION

WORTH = np.array([0, 100, 300, 300, 500, 900, 10_000])
"""The textbook's values, by kind, for exchanges and for counting material alone."""

# A piece's first few squares matter more than its last few.
_FREEDOM = np.array([round(4 * squares**0.5) for squares in range(28)])
_ANY = 0
_DRAWISH_DIVISOR = 8


@inlined
def _placement(work: Work, side: int, kind: int, square: int) -> int:
    rank, file = square >> 3 ^ 7 * side, min(square & 7, ~square & 7)
    score: int = work.weights[terms.RANK + 8 * (kind - PAWN) + rank]
    return score + int(work.weights[terms.FILE + 4 * (kind - PAWN) + file])


@inlined
def _distance(one: int, other: int) -> int:
    return max(abs((one & 7) - (other & 7)), abs((one >> 3) - (other >> 3)))


@inlined
def _king(board: Board, side: int) -> int:
    return int(lowest(board.pieces[KING] & board.sides[side]))


@inlined
def _post(work: Work, board: Board, side: int, kind: int, square: int) -> int:
    """How well a piece's square suits the pawns."""
    weights, pawns = work.weights, board.pieces[PAWN]
    ours, score = pawns & board.sides[side], 0
    if kind == KNIGHT:
        chasers = AHEAD[64 * side + square] & NEIGHBOUR_FILES[square] & pawns & ~ours
        if not chasers and pawn_attacks(ours, side) >> square & 1:
            score = weights[terms.OUTPOST]
    elif kind == BISHOP:
        colour = LIGHT_SQUARES if LIGHT_SQUARES >> square & 1 else ~LIGHT_SQUARES
        score = weights[terms.PAWNS_ON_BISHOPS_COLOUR] * count(ours & colour)
    elif kind == ROOK and not ours & FILES[square]:
        is_open = not pawns & FILES[square]
        score = weights[terms.ROOK_ON_OPEN_FILE if is_open else terms.ROOK_ON_HALF_OPEN_FILE]
    return score


@compiled
def _pieces(work: Work, board: Board, side: int) -> int:
    """Knights to queens. It also notes the squares that this side attacks, for the other terms."""
    weights, ours, theirs = work.weights, board.sides[side], board.sides[side ^ 1]
    pawns, near_king = board.pieces[PAWN], KING_ATTACKS[_king(board, side ^ 1)]
    roomy = ~(ours & pawns | pawn_attacks(theirs & pawns, side ^ 1))
    reach = work.reach[KINDS * side + PAWN] = pawn_attacks(ours & pawns, side)
    score = besiegers = blows = 0
    for kind in range(KNIGHT, KING):
        pieces, attacked = board.pieces[kind] & ours, 0
        while pieces:
            square = lowest(pieces)
            pieces &= pieces - 1
            attacks = piece_attacks(kind, square, ours | theirs)
            attacked |= attacks
            score += weights[terms.MATERIAL + kind - PAWN] + _placement(work, side, kind, square)
            score += weights[terms.MOBILITY + kind - KNIGHT] * _FREEDOM[count(attacks & roomy)]
            score += _post(work, board, side, kind, square)
            besiegers += attacks & near_king != 0
            blows += count(attacks & near_king)
        work.reach[KINDS * side + kind] = attacked
        reach |= attacked
    work.reach[KINDS * side + _ANY] = reach | KING_ATTACKS[_king(board, side)]
    score += weights[terms.BISHOP_PAIR] * (count(board.pieces[BISHOP] & ours) > 1)
    return int(score + weights[terms.KING_ATTACK + min(max(besiegers, 1), 4) - 1] * blows)


@inlined
def _passed_pawn(work: Work, board: Board, side: int, square: int) -> int:
    weights, rank = work.weights, square >> 3 ^ 7 * side
    step = forward(1 << square, side)
    barred = board.sides[WHITE] | board.sides[BLACK] | work.reach[KINDS * (side ^ 1) + _ANY]
    prospects = (
        weights[terms.PASSER_FREE_TO_ADVANCE] * (step & barred == 0)
        + weights[terms.PASSER_FROM_OWN_KING] * _distance(_king(board, side), lowest(step))
        + weights[terms.PASSER_FROM_ENEMY_KING] * _distance(_king(board, side ^ 1), lowest(step))
    )
    return int(weights[terms.PASSED_PAWN + rank] + prospects * max(rank - 2, 0))


@compiled
def _pawns(work: Work, board: Board, side: int) -> int:
    weights, ours = work.weights, board.pieces[PAWN] & board.sides[side]
    theirs, left = board.pieces[PAWN] ^ ours, ours
    score = weights[terms.MATERIAL] * count(ours)
    score += weights[terms.DEFENDED_PAWN] * count(ours & pawn_attacks(ours, side))
    score += weights[terms.PAWNS_ABREAST] * count(ours & beside(ours))
    while left:
        square = lowest(left)
        left &= left - 1
        ahead, file, neighbours = AHEAD[64 * side + square], FILES[square], NEIGHBOUR_FILES[square]
        score += _placement(work, side, PAWN, square)
        score += weights[terms.ISOLATED_PAWN] * (ours & neighbours == 0)
        if ours & ahead & file:
            score += weights[terms.DOUBLED_PAWN]
        elif not theirs & ahead & (file | neighbours):
            score += _passed_pawn(work, board, side, square)
    return int(score)


@compiled
def _king_shelter(work: Work, board: Board, side: int) -> int:
    weights, king = work.weights, _king(board, side)
    pawns = board.pieces[PAWN] & board.sides[side]
    row = 1 << king | beside(1 << king)
    front = forward(row, side)
    score = _placement(work, side, KING, king) + weights[terms.SHELTER] * count(pawns & front)
    score += weights[terms.SHELTER + 1] * count(pawns & forward(front, side))
    while row:
        score += weights[terms.BARE_FILE_BY_KING] * (pawns & FILES[lowest(row)] == 0)
        row &= row - 1
    return int(score)


@compiled
def _threats(work: Work, board: Board, side: int) -> int:
    weights, pieces, reach, own = work.weights, board.pieces, work.reach, KINDS * side
    ours, theirs = board.sides[side], board.sides[side ^ 1]
    defended, king = reach[KINDS * (side ^ 1) + _ANY], _king(board, side ^ 1)
    prey = theirs & ~(pieces[PAWN] | pieces[KING])
    outranked = (reach[own + KNIGHT] | reach[own + BISHOP]) & (pieces[ROOK] | pieces[QUEEN])
    outranked |= reach[own + ROOK] & pieces[QUEEN]
    score = weights[terms.THREAT_BY_PAWN] * count(prey & reach[own + PAWN])
    score += weights[terms.THREAT_BY_LESSER_PIECE] * count(prey & outranked)
    loose = theirs & ~pieces[KING] & ~defended
    score += weights[terms.THREAT_TO_UNDEFENDED] * count(loose & reach[own + _ANY])
    for kind in range(KNIGHT, KING):
        safe = reach[own + kind] & ~(defended | ours)
        if safe and safe & piece_attacks(kind, king, ours | theirs):
            score += weights[terms.SAFE_CHECK + kind - KNIGHT]
    if not theirs & pieces[PAWN] and count(theirs) <= 2 and ours & ~(pieces[PAWN] | pieces[KING]):
        # To mate a nearly bare king, drive it from the centre and follow it.
        from_centre = abs(2 * (king & 7) - 7) + abs(2 * (king >> 3) - 7)
        score += weights[terms.KING_HUNT] * (from_centre - _distance(king, _king(board, side)))
    return int(score)


@compiled
def weighted_sum(work: Work, board: Board) -> int:
    """White's terms less Black's, with the two phases still packed in one number."""
    score = _pieces(work, board, WHITE) - _pieces(work, board, BLACK)
    score += _pawns(work, board, WHITE) - _pawns(work, board, BLACK)
    score += _king_shelter(work, board, WHITE) - _king_shelter(work, board, BLACK)
    score += _threats(work, board, WHITE) - _threats(work, board, BLACK)
    return int(score + work.weights[terms.TO_MOVE] * (1 - 2 * board.turn))


@inlined
def phase_of(board: Board) -> int:
    pieces = board.pieces
    minors = count(pieces[KNIGHT] | pieces[BISHOP])
    return int(min(minors + 2 * count(pieces[ROOK]) + 4 * count(pieces[QUEEN]), terms.FULL_PHASE))


@compiled
def _material_lead(board: Board, side: int) -> int:
    lead = 0
    for kind in range(PAWN, KING):
        pieces = board.pieces[kind]
        lead += WORTH[kind] * (2 * count(pieces & board.sides[side]) - count(pieces))
    return lead


@compiled
def _weighted_sum_once(work: Work, board: Board) -> int:
    """Each pass meets most of the last one's positions again."""
    slot = 2 * (board.key & (1 << HASH_BITS) - 1)
    if work.estimates[slot] != board.key:
        work.estimates[slot], work.estimates[slot + 1] = board.key, weighted_sum(work, board)
    return int(work.estimates[slot + 1])


@compiled
def evaluate(work: Work, board: Board) -> int:
    if not work.techniques & EVALUATION:
        return _material_lead(board, board.turn)
    both = _weighted_sum_once(work, board) * (1 - 2 * board.turn)
    ending = both + (1 << terms.ENDING_SHIFT - 1) >> terms.ENDING_SHIFT
    middle, phase = both - (ending << terms.ENDING_SHIFT), phase_of(board)
    score = (middle * phase + ending * (terms.FULL_PHASE - phase)) / terms.FULL_PHASE

    # With no pawn to promote, a lead of a knight or a bishop seldom wins.
    leader = board.turn ^ (score < 0)
    has_pawns = board.pieces[PAWN] & board.sides[leader]
    if not has_pawns and _material_lead(board, leader) <= WORTH[BISHOP]:
        score /= _DRAWISH_DIVISOR
    # A lead fades as the fifty moves run out, so the leader looks for progress.
    return int(score * (1 - board.clock / (2 * FIFTY_MOVES)))
