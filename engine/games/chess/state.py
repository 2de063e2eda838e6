"""An immutable chess position, with as much of its past as the draw rules need."""

from typing import NamedTuple

import chess

_FIFTY_MOVES = 100


class Arrangement(NamedTuple):
    """What must be equal for the rules to call a position repeated, as bitboards."""

    kinds: tuple[int, ...]
    white: int
    turn: chess.Color
    castling: int
    en_passant: int


Occurrences = frozenset[tuple[Arrangement, int]]


class Position:
    """Nothing may change `board`: ask for the position `after` a move instead."""

    __slots__ = ("_moves", "board", "ending", "key", "occurrences")

    def __init__(self, board: chess.Board, earlier: Occurrences = frozenset()) -> None:
        self.board = board
        self._moves: tuple[chess.Move, ...] | None = None
        arrangement = arrangement_of(board)
        times = 1
        while (arrangement, times) in earlier:
            times += 1
        self.occurrences: Occurrences = earlier | {(arrangement, times)}
        """Each arrangement since the last capture or pawn move, numbered as it came again."""
        self.key = arrangement, board.halfmove_clock, self.occurrences
        """The clock and the past are part of it, since they decide which lines are draws."""
        self.ending = _ending(board, times)

    @property
    def moves(self) -> tuple[chess.Move, ...]:
        if self._moves is None:
            self._moves = tuple(self.board.generate_legal_moves())
        return self._moves

    def after(self, move: chess.Move) -> "Position":
        board = self.board.copy(stack=False)
        board.push(move)
        return Position(board, self.occurrences) if board.halfmove_clock else Position(board)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Position)
            and self.key == other.key
            and self.board.fullmove_number == other.board.fullmove_number
        )

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"Position({self.board.fen()!r})"


def arrangement_of(board: chess.Board) -> Arrangement:
    passed = board.ep_square
    return Arrangement(
        (board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings),
        board.occupied_co[chess.WHITE],
        board.turn,
        board.castling_rights,
        1 << passed if passed and board.has_legal_en_passant() else 0,
    )


def _ending(board: chess.Board, times: int) -> str | None:
    if not any(board.generate_legal_moves()):
        return "checkmate" if board.is_check() else "stalemate"
    if not board.pawns and board.is_insufficient_material():
        return "insufficient material"
    if board.halfmove_clock >= _FIFTY_MOVES:
        return "fifty-move rule"
    return "threefold repetition" if times >= 3 else None
