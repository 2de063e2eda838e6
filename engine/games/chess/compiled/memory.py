"""The kernel's memory, and positions and moves on their way in and out of it."""

from typing import Any

import chess
import numpy as np

from engine.games.chess.compiled import layout
from engine.games.chess.compiled.geometry import BLACK_TO_MOVE_KEY, PIECE_KEYS
from engine.games.chess.compiled.layout import KINDS, signed
from engine.games.chess.compiled.terms import Weights, packed
from engine.games.chess.state import Arrangement, Position, arrangement_of

_KEYS: list[int] = PIECE_KEYS.tolist()


class Memory:
    """The system hands over the table's 16 MB only as searches reach them."""

    def __init__(self, weights: Weights) -> None:
        arrays = (
            np.zeros(1, layout.WORK),
            np.zeros(layout.TABLE_SIZE, layout.ENTRY),
            np.zeros(layout.MAX_PLY, layout.BOARD),
        )
        self.words = tuple(array.view(np.int64) for array in arrays)
        """The work, the table and the boards, as the kernel takes them."""
        self.work: Any = arrays[0][0]
        self.root: Any = arrays[2][0]
        self._killers = arrays[2]["killers"]
        self.work["weights"] = packed(weights)
        self._salt = 0

    def start_afresh(self, state: Position) -> None:
        """Clearing the table would take milliseconds. Changing every key is as good, and takes
        none. Only their high bits change, so a position keeps its place and a search repeats."""
        self._salt += layout.TABLE_SIZE
        self.work["history"] = self.work["root_move"] = self.work["nodes"] = self._killers[:] = 0
        self.work["continuations"] = 0
        board, root, arrangement = state.board, self.root, arrangement_of(state.board)
        root["pieces"][layout.PAWN :] = [signed(bits) for bits in arrangement.kinds]
        root["sides"] = signed(arrangement.white), signed(board.occupied ^ arrangement.white)
        root["turn"] = layout.WHITE if board.turn == chess.WHITE else layout.BLACK
        root["castling"], root["en_passant"] = signed(arrangement.castling), arrangement.en_passant
        root["clock"] = min(board.halfmove_clock, layout.FIFTY_MOVES)
        root["key"] = key_of(arrangement) ^ self._salt
        root["in_check"], root["is_principal"] = board.is_check(), True
        twice = [key_of(seen) ^ self._salt for seen, times in state.occurrences if times == 2]
        self._set_list("seen_twice", twice[: layout.FIFTY_MOVES])

    def bar(self, board: chess.Board, moves: list[chess.Move]) -> None:
        self._set_list("barred", [number_of(board, move) for move in moves])

    def line(self) -> list[chess.Move]:
        return [move_of(move) for move in self.root["line"][: self.root["line_length"]].tolist()]

    def _set_list(self, name: str, values: list[int]) -> None:
        self.work[name][: len(values)] = values
        self.work[f"{name}_count"] = len(values)


def key_of(arrangement: Arrangement) -> int:
    key = 0 if arrangement.turn == chess.WHITE else BLACK_TO_MOVE_KEY
    for square in chess.scan_forward(arrangement.castling | arrangement.en_passant):
        key ^= _KEYS[square]
    for kind, pieces in enumerate(arrangement.kinds, layout.PAWN):
        for square in chess.scan_forward(pieces):
            side = layout.WHITE if arrangement.white >> square & 1 else layout.BLACK
            key ^= _KEYS[(side * KINDS + kind) * 64 + square]
    return key


def move_of(number: int) -> chess.Move:
    promotion = number >> layout.PROMOTION_SHIFT & 7
    return chess.Move(number & 63, number >> layout.TARGET_SHIFT & 63, promotion or None)


def number_of(board: chess.Board, move: chess.Move) -> int:
    victim = chess.PAWN if board.is_en_passant(move) else board.piece_type_at(move.to_square)
    return (
        move.from_square
        | move.to_square << layout.TARGET_SHIFT
        | (move.promotion or 0) << layout.PROMOTION_SHIFT
        | (board.piece_type_at(move.from_square) or 0) << layout.PIECE_SHIFT
        | (victim or 0) << layout.VICTIM_SHIFT
    )
