"""The order in which moves are tried. The sooner the best comes, the more alpha-beta cuts off."""

from engine.games.chess.compiled.attacks_kernel import attackers
from engine.games.chess.compiled.evaluation_kernel import WORTH
from engine.games.chess.compiled.layout import (
    BLACK,
    HASH_BITS,
    MOVE_BITS,
    NO_MOVE,
    PAWN,
    PIECE_SHIFT,
    PROMOTION_SHIFT,
    TARGET_SHIFT,
    WHITE,
)
from engine.games.chess.compiled.moves_kernel import is_quiet, parts_of
from engine.games.chess.compiled.support_kernel import (
    Board,
    Work,
    compiled,
    inlined,
    neighbour,
    shifted_down,
)
from engine.games.chess.compiled.techniques import CONTINUATIONS, HISTORY, KILLERS

# Ranks, from the first to be tried. Other quiet moves lie within 3 * _MAX_HISTORY of 0.
_EXPECTED_BEST, _SOUND_CAPTURE, KILLER, _LOSING_CAPTURE = 4 << 20, 2 << 20, 1 << 20, -(1 << 20)
_HISTORY_BITS = 14
_MAX_HISTORY = 1 << _HISTORY_BITS
_REWARD_PER_SQUARED_DEPTH, _MAX_REWARD = 16, _MAX_HISTORY // 8
_MOVE, _SQUARES = (1 << MOVE_BITS) - 1, (1 << PROMOTION_SHIFT) - 1
_PIECE_AND_TARGET = 7 << PIECE_SHIFT | 63 << TARGET_SHIFT
_SCATTER = int(2**62 * (5**0.5 - 1) / 2) | 1
"""Multiplying by the golden ratio spreads like numbers over the product's high bits."""


@compiled
def loses_exchange(board: Board, move: int, allowed: int) -> bool:
    """Whether it loses more than is allowed if both sides go on taking on its square, with the
    cheapest piece first."""
    source, target, piece, victim, _ = parts_of(move)
    occupied = (board.sides[WHITE] | board.sides[BLACK]) ^ 1 << source
    side, lead = board.turn, WORTH[victim] + allowed
    # `side` has just taken with `piece`, and needs a lead of at least 0.
    while lead >= 0:
        if lead >= WORTH[piece]:
            return bool(side != board.turn)
        takers = attackers(board, target, occupied) & board.sides[side ^ 1]
        if not takers:
            return bool(side != board.turn)
        side, lead = side ^ 1, WORTH[piece] - lead - 1
        piece = PAWN
        while not takers & board.pieces[piece]:
            piece += 1
        takers &= board.pieces[piece]
        occupied ^= takers & -takers
    return bool(side == board.turn)


@inlined
def _history_index(board: Board, move: int) -> int:
    return int(board.turn << PROMOTION_SHIFT | move & _SQUARES)


@inlined
def _continuation_index(board: Board, move: int, plies_back: int) -> int:
    earlier = neighbour(board, 1 - plies_back).last_move if board.ply >= plies_back else NO_MOVE
    pair = (earlier & _PIECE_AND_TARGET) << MOVE_BITS | move & _PIECE_AND_TARGET
    return int(shifted_down((pair | 2 * plies_back | board.turn) * _SCATTER, 64 - HASH_BITS))


@inlined
def _learn(scores: Work, slot: int, reward: int) -> None:
    """Old results fade as new ones come, which also keeps the sum within its bounds."""
    scores[slot] += reward - (scores[slot] * abs(reward) >> _HISTORY_BITS)


@compiled
def rank_moves(work: Work, board: Board, expected_best: int) -> None:
    for index in range(board.move_count):
        move = board.moves[index]
        if move == expected_best:
            rank = _EXPECTED_BEST
        elif not is_quiet(move):
            # The most valuable victim first, by the least valuable attacker.
            _, _, piece, victim, promotion = parts_of(move)
            rank = _LOSING_CAPTURE if loses_exchange(board, move, 0) else _SOUND_CAPTURE
            rank += WORTH[victim] + WORTH[promotion] - piece
        elif move == board.killers[0]:
            rank = KILLER + 1
        elif move == board.killers[1]:
            rank = KILLER
        else:
            rank = work.history[_history_index(board, move)]
            rank += work.continuations[_continuation_index(board, move, 1)]
            rank += work.continuations[_continuation_index(board, move, 2)]
        board.moves[index] = rank << MOVE_BITS | move


@compiled
def pick_move(board: Board, index: int) -> tuple[int, int]:
    """The next move and its rank. Sorting them all would be wasted after an early cutoff."""
    moves, best = board.moves, index
    for other in range(index + 1, board.move_count):
        if moves[other] > moves[best]:
            best = other
    moves[index], moves[best] = moves[best], moves[index]
    return moves[index] & _MOVE, moves[index] >> MOVE_BITS


@compiled
def remember_cutoff(work: Work, board: Board, index: int, depth: int) -> None:
    """Reward the quiet move that cut off, at the cost of those that were tried before it."""
    move = board.moves[index] & _MOVE
    if not is_quiet(move):
        return
    if work.techniques & KILLERS and move != board.killers[0]:
        board.killers[0], board.killers[1] = move, board.killers[0]
    reward = min(_REWARD_PER_SQUARED_DEPTH * depth * depth, _MAX_REWARD)
    for tried in range(index + 1):
        move, change = board.moves[tried], reward if tried == index else -reward
        if is_quiet(move) and work.techniques & HISTORY:
            _learn(work.history, _history_index(board, move), change)
        if is_quiet(move) and work.techniques & CONTINUATIONS:
            _learn(work.continuations, _continuation_index(board, move, 1), change)
            _learn(work.continuations, _continuation_index(board, move, 2), change)
