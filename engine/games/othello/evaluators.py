"""Guesses at who is winning a game of Othello. Each count is black's less white's."""

from engine.evaluators.weighted import Evaluator, Feature
from engine.games.othello.bitboard import (
    BOARD,
    C_SQUARES,
    CORNERS,
    NOT_COLUMN_A,
    NOT_COLUMN_H,
    RIM,
    SIDES,
    X_SQUARES,
    Board,
    playable,
    with_neighbours,
)
from engine.search.game import Turn

_LATE_EMPTY_CELLS = 10


def lead_on(board: Board, cells: int) -> int:
    return (board.black & cells).bit_count() - (board.white & cells).bit_count()


def anchored(discs: int) -> int:
    """How many discs are joined to a corner along an edge, not counting the corners."""
    found, last = discs & CORNERS, 0
    while found != last:
        last = found
        beside = found << 1 & NOT_COLUMN_A | found >> 1 & NOT_COLUMN_H | found << 8 | found >> 8
        found |= beside & discs & RIM
    return (found & ~CORNERS).bit_count()


def measure_position(board: Board) -> tuple[int, ...]:
    black, white, turn, cells, _ = board
    empty = BOARD ^ black ^ white
    black_moves = cells if turn is Turn.MAX else playable(black, white)
    white_moves = cells if turn is Turn.MIN else playable(white, black)
    by_open_corners = with_neighbours(empty & CORNERS)
    return (
        lead_on(board, CORNERS),
        anchored(black) - anchored(white),
        black_moves.bit_count() - white_moves.bit_count(),
        lead_on(board, with_neighbours(empty)),
        lead_on(board, by_open_corners & X_SQUARES),
        lead_on(board, by_open_corners & C_SQUARES),
        lead_on(board, BOARD) if empty.bit_count() <= _LATE_EMPTY_CELLS else 0,
    )


_CORNERS = Feature("corners", 30, "Discs in the corners, which can never be turned.")
_ZONES = (CORNERS, SIDES, X_SQUARES, C_SQUARES, BOARD ^ RIM ^ X_SQUARES)

EVALUATORS: dict[str, Evaluator[Board]] = {
    "positional": Evaluator(
        "Values corners and freedom to move, and counts the discs only near the end.",
        (
            _CORNERS,
            Feature("stable_edges", 6, "Other discs joined to their own corner along an edge."),
            Feature("mobility", 3, "The moves that each side would have, were it to move."),
            Feature("frontier", -2, "Discs beside an empty cell, which give the other side moves."),
            Feature("x_squares", -15, "Discs diagonally next to an empty corner, such as b2."),
            Feature("c_squares", -5, "Discs on an edge next to an empty corner, such as b1."),
            Feature("late_discs", 2, f"All discs, once {_LATE_EMPTY_CELLS} cells or fewer remain."),
        ),
        measure_position,
    ),
    "squares": Evaluator(
        "Gives each kind of cell a fixed worth, as the textbooks' tables do.",
        (
            _CORNERS,
            Feature("sides", 3, "Discs on the four middle cells of an edge."),
            Feature("x_squares", -12, "Discs diagonally next to a corner, such as b2."),
            Feature("c_squares", -5, "Discs on an edge next to a corner, such as b1."),
            Feature("inner", 1, "All other discs."),
        ),
        lambda board: [lead_on(board, zone) for zone in _ZONES],
    ),
    "discs": Evaluator(
        "Counts the discs, which says little until the end.",
        (Feature("discs", 1, "Discs on the board."),),
        lambda board: (lead_on(board, BOARD),),
    ),
}
