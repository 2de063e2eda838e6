"""Read an Othello position: the cells played, or a board and the side to move."""

import re
from collections.abc import Sequence
from typing import Any

from engine.errors import InputError, listed, quote
from engine.games.notation.grids import EMPTY, Drawing, cell_word
from engine.games.notation.squares import read_square_board
from engine.games.othello.bitboard import (
    CELLS,
    MIDDLE,
    PASS,
    START,
    Board,
    after,
    board_of,
    names_of,
)
from engine.games.records import Record, Word, position_text, refusal, without_move_numbers, words
from engine.search.game import Turn

_PASSES = {PASS, "pa", "ps", "--"}
_BEGINS_WITH_A_MOVE = re.compile(r"""[\s\["']*(?:[0-9]+[.)]\s*)?[A-Za-z][0-9]""")
_MOVE = r"""(?i)[0-9]+[.)]|pass|pa|ps|--|[a-z][0-9]+|[^\s,;\[\]"'-]+"""
_MOVERS = {
    **dict.fromkeys(["black", "b", "x"], Turn.MAX),
    **dict.fromkeys(["white", "w", "o"], Turn.MIN),
}
_DISCS = {
    **dict.fromkeys(["X", "B", "BLACK", "1", "⚫"], Turn.MAX),
    **dict.fromkeys(["O", "W", "WHITE", "2", "-1", "⚪"], Turn.MIN),
}
_NO_POSITION = (
    "An Othello position is the cells played, like “f5d6c3”, or 8 rows of 8 cells with X for "
    "black, O for white and a dot where it is empty; give either."
)


def read_othello(position: Any, to_move: Turn | None) -> Record:
    """The record's start is None, or a `Board`."""
    if isinstance(position, Board):
        return Record(position)
    text = position_text(position, _NO_POSITION)
    if not text.strip() or _BEGINS_WITH_A_MOVE.match(text):
        return Record(moves=_with_passes(without_move_numbers(words(_MOVE, text))))
    drawing, mover = read_square_board(position, 8, _MOVERS, _NO_POSITION)
    black, white = _discs(drawing)
    if turn := mover or to_move:
        return Record(board_of(black, white, turn))
    turn, name = (Turn.MIN, "white") if (black | white).bit_count() % 2 else (Turn.MAX, "black")
    assumed = f"Took {name} to be the side to move, going by the number of discs."
    return Record(board_of(black, white, turn), warnings=[assumed])


def read_move(board: Board, written: int | str) -> str:
    text = str(written).strip().lower()
    legal = names_of(board.playable)
    if text in legal or (text in _PASSES and not legal):
        return text if legal else PASS
    if not legal:
        raise InputError("No disc can be turned, so the only move is “pass”.")
    if text in _PASSES:
        why = "A player who can move may not pass"
    elif text not in CELLS:
        why = f"{quote(written)} is no cell from a1 to h8"
    elif CELLS[text] & (board.black | board.white):
        why = f"The cell {text} is taken"
    else:
        why = f"A disc on {text} would turn none"
    raise InputError(f"{why}; play {listed(legal, 'or')}.")


def _with_passes(moves: Sequence[Word]) -> list[Word]:
    """Most records leave passes out, since they are forced."""
    board, whole = START, list[Word]()
    for index, word in enumerate(moves):
        if board.outcome is None and not board.playable and word.text.lower() not in _PASSES:
            whole.append(word.meaning(PASS))
            board = after(board, PASS)
        try:
            board = after(board, read_move(board, word.text))
        except InputError:
            # Replaying the record refuses this move, and says where it stands.
            return [*whole, *moves[index:]]
        whole.append(word)
    return whole


def _discs(drawing: Drawing) -> tuple[int, int]:
    written = {cell.upper() for cell in drawing.cells}
    # Othello programs write black as a star. Beside other black discs, one marks a legal move.
    has_black = any(_DISCS.get(cell_word(cell)) is Turn.MAX for cell in written)
    has_letters = bool(written & {"X", "B", "W", "O"})
    if has_letters and "0" in written and not written & {"O", "W"} and written & {".", "-", "_"}:
        raise refusal("A zero here may be white or an empty cell; write white as the letter O.")
    discs = {Turn.MAX: 0, Turn.MIN: 0}
    for index, cell in enumerate(drawing.cells):
        row, column = divmod(index, 8)
        word = "X" if cell == "*" and not has_black else cell_word(cell)
        if word in _DISCS:
            # Rows keep their numbers, so that cells keep their names.
            place = 7 - row if drawing.first_label == "8" else row
            discs[_DISCS[word]] |= 1 << 8 * place + column
        elif word not in (EMPTY, "0"):
            raise drawing.refusal(
                row, f"{quote(cell)} is no disc; write X for black, O for white, or a dot."
            )
    if gaps := names_of(MIDDLE & ~sum(discs.values())):
        raise refusal(f"The four middle cells are never empty; put a disc on {listed(gaps)}.")
    return discs[Turn.MAX], discs[Turn.MIN]
