"""Guesses at who is winning a game of draughts. Each count is black's less white's."""

from engine.evaluators.weighted import Evaluator, Feature
from engine.games.draughts.bitboard import (
    BIT,
    BLACK_HOME,
    WHITE_HOME,
    Board,
    bits_of,
    place,
    squares_of,
)

_CENTRE = bits_of([10, 11, 14, 15, 18, 19, 22, 23])
_BLACK_HALF, _WHITE_HALF = bits_of(range(1, 17)), bits_of(range(17, 33))
_PLACE = {square: place(square) for square in BIT}
_PIECES_AT_THE_START, _PIECES_IN_AN_ENDING = 24, 8


def measure_material(board: Board) -> tuple[int, int]:
    black, white, kings, _, _ = board
    more_kings = (black & kings).bit_count() - (white & kings).bit_count()
    return black.bit_count() - white.bit_count() - more_kings, more_kings


def distance_to_prey(hunters: int, prey: int) -> int:
    """The rows or columns between each hunter and the piece that is nearest to it, in all."""
    targets = [_PLACE[square] for square in squares_of(prey)]
    return sum(
        min((max(abs(row - r), abs(column - c)) for r, c in targets), default=0)
        for row, column in map(_PLACE.__getitem__, squares_of(hunters))
    )


def measure_position(board: Board) -> tuple[int, ...]:
    black, white, kings, _, _ = board
    black_men, white_men = black & ~kings, white & ~kings
    more_men, more_kings = measure_material(board)
    leader = (more_men + more_kings > 0) - (more_men + more_kings < 0)
    pieces = (black | white).bit_count()
    is_ending, distance = pieces <= _PIECES_IN_AN_ENDING, 0
    if leader and is_ending:
        ahead, behind = (black, white) if leader > 0 else (white, black)
        distance = distance_to_prey(ahead & kings, behind)
    guards = (black_men & BLACK_HOME).bit_count() - (white_men & WHITE_HOME).bit_count()
    return (
        more_men,
        more_kings,
        0 if is_ending else guards,
        (black & _CENTRE).bit_count() - (white & _CENTRE).bit_count(),
        (black_men & _WHITE_HALF).bit_count() - (white_men & _BLACK_HALF).bit_count(),
        leader * (_PIECES_AT_THE_START - pieces),
        leader * distance,
    )


_MATERIAL = (
    Feature("men", 100, "Pieces that are not yet crowned."),
    Feature("kings", 140, "Crowned pieces, which also move backwards."),
)

EVALUATORS: dict[str, Evaluator[Board]] = {
    "positional": Evaluator(
        "Counts the pieces and where they stand. The side that is ahead exchanges, and closes in.",
        (
            *_MATERIAL,
            Feature(
                "back_row",
                10,
                "Men on their own back row, which stop a crowning, while more than "
                f"{_PIECES_IN_AN_ENDING} pieces remain.",
            ),
            Feature("centre", 5, "Pieces on the eight middle squares."),
            Feature("advanced", 3, "Men in the other side's half."),
            Feature("exchanges", 4, "Pieces off the board, counted for the side that has more."),
            Feature(
                "distance",
                -3,
                f"With {_PIECES_IN_AN_ENDING} pieces or fewer, how far the kings of the side that "
                "has more stand from their prey.",
            ),
        ),
        measure_position,
    ),
    "material": Evaluator("Counts the men and the kings.", _MATERIAL, measure_material),
}
