"""The transposition table: for each position its best move, and a score or a bound on it."""

from engine.games.chess.compiled.layout import MOVE_BITS, NO_MOVE, SLOWEST_MATE
from engine.games.chess.compiled.support_kernel import Board, Entry, inlined

AT_LEAST, AT_MOST = 1, 2
"""An exact score is both."""

_BOUND_SHIFT, _DEPTH_SHIFT, _SCORE_SHIFT = MOVE_BITS, MOVE_BITS + 2, MOVE_BITS + 10


@inlined
def _moved_by(score: int, plies: int) -> int:
    """The search counts a mate's plies from the root, and the table from the position itself."""
    if abs(score) < SLOWEST_MATE:
        return score
    return score + plies if score > 0 else score - plies


@inlined
def stored_move(entry: Entry, board: Board) -> int:
    return entry.facts & (1 << MOVE_BITS) - 1 if entry.key == board.key else NO_MOVE


@inlined
def stored_score(entry: Entry, board: Board) -> int:
    return _moved_by(entry.facts >> _SCORE_SHIFT, -board.ply)


@inlined
def settles(entry: Entry, board: Board, depth: int, alpha: int, beta: int) -> bool:
    """Whether the stored score answers this search's question."""
    if entry.key != board.key or entry.facts >> _DEPTH_SHIFT & 255 < depth:
        return False
    score, bound = stored_score(entry, board), entry.facts >> _BOUND_SHIFT & 3
    needed = AT_LEAST if score >= beta else AT_MOST if score <= alpha else AT_LEAST | AT_MOST
    return bool(bound & needed == needed)


@inlined
def store(entry: Entry, board: Board, depth: int, score: int, bound: int, move: int) -> None:
    move = move or stored_move(entry, board)
    entry.key = board.key
    score = _moved_by(score, board.ply)
    entry.facts = score << _SCORE_SHIFT | depth << _DEPTH_SHIFT | bound << _BOUND_SHIFT | move
