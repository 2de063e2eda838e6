"""Alpha-beta in its negamax form, with the techniques that let it see further."""

import numpy as np

from engine.games.chess.compiled import techniques as uses
from engine.games.chess.compiled.evaluation_kernel import WORTH, evaluate
from engine.games.chess.compiled.layout import (
    INFINITY,
    KING,
    MATE,
    MAX_PLY,
    NO_MOVE,
    PAWN,
    SLOWEST_MATE,
    TABLE_SIZE,
)
from engine.games.chess.compiled.moves_kernel import is_quiet, list_moves, parts_of
from engine.games.chess.compiled.ordering_kernel import (
    KILLER,
    loses_exchange,
    pick_move,
    rank_moves,
    remember_cutoff,
)
from engine.games.chess.compiled.rules_kernel import (
    checking_squares,
    is_checkmate,
    is_drawn,
    is_listed,
    pass_turn,
    play,
)
from engine.games.chess.compiled.support_kernel import (
    Board,
    Entry,
    Work,
    inlined,
    neighbour,
    recursive,
)
from engine.games.chess.compiled.table_kernel import (
    AT_LEAST,
    AT_MOST,
    settles,
    store,
    stored_move,
    stored_score,
)

# Within this many plies of the horizon, a ply is assumed to change the score by at most the margin.
_FUTILE_DEPTH, _MARGIN_PER_PLY = 5, 90
_MOVES_ALWAYS_TRIED = 4
_NULL_MOVE_DEPTH, _NULL_MOVE_REDUCTION = 2, 3
_REDUCED_DEPTH, _MOVES_NEVER_REDUCED = 3, 2
_HISTORY_PER_PLY = 4096
# A reduction grows with both the depth and the number of moves already tried, but slowly.
_LOGARITHM = np.log(np.arange(64).clip(1))


@inlined
def _must_stop(work: Work) -> bool:
    """Counts the node, unless the budget is spent."""
    if work.nodes >= work.node_limit:
        work.stopped = 1
        return True
    work.nodes += 1
    return False


@inlined
def _is_too_small(work: Work, board: Board, move: int, shortfall: int) -> bool:
    """Whether a capture's victim is worth far too little to bring the score up to alpha."""
    _, _, _, victim, promotion = parts_of(move)
    may_skip = work.techniques & uses.FUTILITY != 0 and not (board.in_check or promotion)
    return bool(may_skip and WORTH[victim] + 3 * _MARGIN_PER_PLY < shortfall)


@recursive
def _quiesce(work: Work, board: Board, alpha: int, beta: int) -> int:
    """Play out the captures, so that no estimate is made in the middle of an exchange."""
    if _must_stop(work):
        return 0
    mated: int = board.ply - MATE
    if board.ply >= MAX_PLY - 2 or not work.techniques & uses.QUIESCENCE:
        return mated if is_checkmate(board) else evaluate(work, board)

    # The mover need not capture at all, unless in check.
    best = estimate = mated if board.in_check else evaluate(work, board)
    if best >= beta:
        return best
    list_moves(board, board.in_check != 0)
    rank_moves(work, board, NO_MOVE)
    for index in range(board.move_count):
        move, rank = pick_move(board, index)
        if rank <= KILLER + 1 and best > -SLOWEST_MATE:
            break  # No sound capture is left, and any check has an answer.
        if not _is_too_small(work, board, move, alpha - estimate) and play(board, move):
            best = max(best, -_quiesce(work, neighbour(board, 1), -beta, -max(alpha, best)))
            if best >= beta:
                break
    return best


@inlined
def _is_far_ahead(work: Work, estimate: int, depth: int, beta: int) -> bool:
    is_near_horizon = work.techniques & uses.FUTILITY != 0 and depth <= _FUTILE_DEPTH
    return is_near_horizon and estimate - _MARGIN_PER_PLY * depth >= beta


@inlined
def _may_pass(work: Work, board: Board, depth: int) -> bool:
    """Never twice running, nor with only pawns: there, having to move is often what loses."""
    pieces = board.sides[board.turn] & ~(board.pieces[PAWN] | board.pieces[KING])
    is_safe = pieces != 0 and board.last_move != NO_MOVE
    return bool(work.techniques & uses.NULL_MOVE != 0 and depth >= _NULL_MOVE_DEPTH and is_safe)


@inlined
def _is_futile(work: Work, shortfall: int, depth: int, tried: int) -> bool:
    if not work.techniques & uses.FUTILITY or depth > _FUTILE_DEPTH:
        return False
    return shortfall > _MARGIN_PER_PLY * (depth + 1) or tried >= _MOVES_ALWAYS_TRIED + depth * depth


@inlined
def _touches(move: int, squares: int) -> bool:
    source, target, _, _, _ = parts_of(move)
    return (1 << source | 1 << target) & squares != 0


@inlined
def _is_wasteful(work: Work, board: Board, move: int, depth: int) -> bool:
    if not work.techniques & uses.EXCHANGES or depth > _FUTILE_DEPTH:
        return False
    margin = _MARGIN_PER_PLY * depth // (2 if is_quiet(move) else 1)
    return loses_exchange(board, move, margin)


@inlined
def _reduction(work: Work, board: Board, move: int, rank: int, depth: int, tried: int) -> int:
    """For the move that has just been played. A quiet move's rank is its history."""
    is_late = depth >= _REDUCED_DEPTH and tried >= _MOVES_NEVER_REDUCED and rank < KILLER
    if board.in_check or not (work.techniques & uses.REDUCTIONS and is_late):
        return 0
    plies = round(_LOGARITHM[min(depth, 63)] * _LOGARITHM[min(tried + 1, 63)] / 2)
    plies -= board.is_principal
    if not is_quiet(move) or neighbour(board, 1).in_check:  # A check, or a losing capture.
        plies = min(plies, 1) if work.techniques & uses.EXCHANGES else 0
    elif work.techniques & uses.CONTINUATIONS:
        plies -= max(-2, min(2, round(rank / _HISTORY_PER_PLY)))
    return int(max(0, min(plies, depth - 2)))


@inlined
def _is_unexplored(work: Work, board: Board, depth: int, expected_best: int) -> bool:
    """With no move to try first a deep search is slow, and earlier passes saw no need for it."""
    is_deep = depth > _REDUCED_DEPTH and not board.is_principal
    return bool(work.techniques & uses.REDUCTIONS != 0 and is_deep and expected_best == NO_MOVE)


@inlined
def _extend_line(work: Work, board: Board, move: int, score: int) -> None:
    after = neighbour(board, 1)
    board.line[0], board.line_length = move, after.line_length + 1
    for index in range(after.line_length):
        board.line[index + 1] = after.line[index]
    if board.ply == 0:
        work.root_move, work.root_score = move, score


@recursive
def search(work: Work, table: Entry, board: Board, depth: int, alpha: int, beta: int) -> int:
    """The score, if it lies between alpha and beta; otherwise a bound on it."""
    ply, after = board.ply, neighbour(board, 1)
    board.line_length = 0

    # 1. Stop at a draw, or where no mate from here could be quick enough to matter.
    if ply > 0:
        worst: int = ply - MATE + (0 if board.in_check else 2)
        if is_drawn(work, board):
            _must_stop(work)
            return 0
        if worst >= beta or MATE - ply - 1 <= alpha:
            _must_stop(work)
            return beta if worst >= beta else alpha

    # 2. At the horizon, which a check pushes back, hand over to quiescence.
    if board.in_check and ply > 0 and work.techniques & uses.CHECK_EXTENSIONS:
        depth += 1
    if depth <= 0 or ply >= MAX_PLY - 2:
        return _quiesce(work, board, alpha, beta)
    if _must_stop(work):
        return 0

    # 3. Ask the table. The principal variation is searched anyway, so that it can be shown.
    entry, expected_best = neighbour(table, board.key & TABLE_SIZE - 1), NO_MOVE
    if work.techniques & uses.TABLE:
        if not board.is_principal and settles(entry, board, depth, alpha, beta):
            return stored_score(entry, board)
        expected_best = stored_move(entry, board)
        depth -= _is_unexplored(work, board, depth, expected_best)

    # 4. Guess that a mover who is far ahead, or is still ahead after passing, will reach beta.
    may_guess = work.techniques & uses.GUESSES != 0 and not (board.is_principal or board.in_check)
    estimate = evaluate(work, board) if may_guess else 0
    if may_guess and estimate >= beta > -SLOWEST_MATE:
        if _is_far_ahead(work, estimate, depth, beta):
            return estimate
        if _may_pass(work, board, depth):
            pass_turn(board)
            shallow = depth - 1 - _NULL_MOVE_REDUCTION - depth // 4
            if -search(work, table, after, shallow, -beta, 1 - beta) >= beta:
                return beta

    # 5. Try the moves, the most promising first.
    list_moves(board, True)
    rank_moves(work, board, expected_best if ply else work.root_move)
    best, best_move, tried = -INFINITY, NO_MOVE, 0
    checking = checking_squares(board)
    for index in range(board.move_count):
        move, rank = pick_move(board, index)
        if ply == 0 and is_listed(move, work.barred, work.barred_count):
            continue

        # 6. Skip a move that looks wasteful, or futile and gives no check, once some move is
        # known to escape mate.
        may_skip = may_guess and rank < KILLER and best > -SLOWEST_MATE
        is_futile = may_skip and is_quiet(move) and _is_futile(work, alpha - estimate, depth, tried)
        if is_futile and not _touches(move, checking):
            continue
        if may_skip and _is_wasteful(work, board, move, depth):
            continue
        if not play(board, move) or (is_futile and not after.in_check):
            continue

        # 7. Ask cheaply whether it beats alpha: less deep if it is late, and with a null window.
        # Only a move that does is searched again, and in the end in full.
        reduction = _reduction(work, board, move, rank, depth, tried)
        has_null_windows = work.techniques & uses.NULL_WINDOWS != 0
        ceiling = alpha + 1 if tried and has_null_windows else beta
        # Without null windows it is still asked about first, or the guesses would be lost too.
        is_trial = tried > 0 and not has_null_windows and work.techniques & uses.GUESSES != 0
        while True:
            is_full = ceiling == beta and not (reduction or is_trial)
            after.is_principal = board.is_principal != 0 and is_full
            score = -search(work, table, after, depth - 1 - reduction, -ceiling, -alpha)
            if work.stopped:
                return 0
            if score > alpha and reduction:
                reduction = 0
            elif ceiling <= score < beta:
                ceiling = beta
            elif is_trial and board.is_principal and alpha < score < beta:
                is_trial = False
            else:
                break
        tried += 1

        # 8. Keep the best, and cut off at beta.
        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, move
            _extend_line(work, board, move, score)
        if score >= beta:
            remember_cutoff(work, board, index, depth)
            break

    # 9. With no legal move it is mate or stalemate. Otherwise, tell the table.
    if not tried:
        return int(ply - MATE) if board.in_check else 0
    if work.techniques & uses.TABLE:
        bound = (AT_LEAST if best_move else 0) | (AT_MOST if best < beta else 0)
        store(entry, board, depth, best, bound, best_move)
    return best
