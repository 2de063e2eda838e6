"""Take a draughts position apart: a FEN, a game in PDN, or a printed board."""

import re
from typing import Any

from engine.errors import listed, quote
from engine.games.draughts.bitboard import BIT, Board, place
from engine.games.draughts.notation import checked, read_fen
from engine.games.notation.grids import EMPTY, Drawing, cell_word
from engine.games.notation.squares import read_square_board
from engine.games.records import (
    Record,
    Word,
    blanked,
    position_text,
    without_move_numbers,
    words,
)
from engine.search.game import Turn

_FEN = re.compile(r"""\s*["']?[BW]\s*:""", re.IGNORECASE)
_TAG = re.compile(r'\[[ \t]*(\w+)[ \t]+"((?:[^"\\\n]|\\.)*)"[ \t]*\]')
_BEGINS_A_GAME = re.compile(
    r"""[\s\["']*+(?:\{|\w+[ \t]+"|(?:[0-9]+\.[.\s]*+)?[0-9]{1,2} ?[-–xX×:] ?[0-9])"""
)
_COMMENT = re.compile(r"\{[^{}]*\}|\$[0-9]+")
_VARIATION = re.compile(r"\([^()]*\)")
_MAX_VARIATION_DEPTH = 20
_TOKEN = r"""[0-9]+\.(?:\s*\.\.+)?|[0-9]+(?: ?[-–xX×:] ?[0-9]+)+[!?*]*|[^\s,;\[\]"']+"""
_RESULTS = {"1-0", "0-1", "1/2-1/2", "½-½", "2-0", "0-2", "1-1", "0-0", "*"}
_ENGLISH_GAME_TYPE = "21"
_MOVERS = {"black": Turn.MAX, "b": Turn.MAX, "white": Turn.MIN, "w": Turn.MIN}
_SQUARE_AT = {place(square): square for square in BIT}
_NO_POSITION = (
    "A draughts position is the moves played, like “11-15 23-19”, a FEN like “B:W21,K5:B1-4”, or "
    "8 rows of 8 cells with b and w for men and B and W for kings; give one of these."
)


def read_draughts(position: Any, to_move: Turn | None) -> Record:
    """The record's start is None, or a `Board`."""
    if isinstance(position, Board):
        return Record(position)
    text = position_text(position, _NO_POSITION)
    if _FEN.match(text):
        board, warnings = read_fen(text)
        return Record(board, warnings=warnings)
    if not text.strip() or _BEGINS_A_GAME.match(text):
        return _read_game(text)
    drawing, mover = read_square_board(position, 8, _MOVERS, _NO_POSITION)
    turn = mover or to_move
    warnings = [] if turn else ["Took black to be the side to move."]
    if {"b", "w"} & set(drawing.cells):
        warnings.append("Took black's men to move down the board as it is printed.")
    else:
        warnings.append("Read every piece as a king; men are the small letters b and w.")
    return Record(_read_drawing(drawing, turn or Turn.MAX), warnings=warnings)


def _read_game(text: str) -> Record:
    start, warnings = _read_tags(text)
    main_line = blanked(_COMMENT, blanked(_TAG, text))
    if _VARIATION.search(main_line):
        warnings.append("Left out the variations.")
    for _ in range(_MAX_VARIATION_DEPTH):
        main_line = blanked(_VARIATION, main_line)
    tokens = words(_TOKEN, main_line)
    ending = next((n for n, token in enumerate(tokens) if token.text in _RESULTS), len(tokens))
    if rest := tokens[ending + 1 :]:
        raise rest[0].refusal("There is more after the game's result; send one game alone.")
    # Programs disagree on whose score stands first, so the result cannot be checked.
    warnings += [f"Left out the result {quote(t.text)}." for t in tokens[ending:] if t.text != "*"]
    tokens = [token for token in tokens[:ending] if not token.text.endswith("..")]
    # Where white begins, black's half of move 1 is missing, unless the numbers count from white.
    skipped = [Word("")] if re.match(r"\s*1\.\s*\.\.", main_line) else []
    return Record(start, without_move_numbers(skipped + tokens)[len(skipped) :], warnings=warnings)


def _read_tags(text: str) -> tuple[Board | None, list[str]]:
    start, warnings, names = None, list[str](), list[str]()
    for tag in _TAG.finditer(text):
        name, word = tag[1], Word(tag[0], text, tag.start())
        if name in names:
            raise word.refusal(f"The tag {quote(name)} stands twice; send one game alone.")
        names.append(name)
        if name == "GameType" and tag[2].split(",")[0].strip() != _ENGLISH_GAME_TYPE:
            raise word.refusal(
                f"This is another kind of draughts; English is GameType {_ENGLISH_GAME_TYPE}."
            )
        if name.upper() == "FEN":
            start, warnings = read_fen(text, *tag.span(2))
    if unused := [name for name in names if name.upper() not in ("FEN", "GAMETYPE", "SETUP")]:
        warnings.append(f"Left out the tags: {listed(map(quote, unused[:12]))}.")
    return start, warnings


def _read_drawing(drawing: Drawing, turn: Turn) -> Board:
    pieces = dict.fromkeys("bBwW", 0)
    for index, cell in enumerate(drawing.cells):
        row, column = divmod(index, 8)
        if cell not in pieces and cell_word(cell) not in (EMPTY, "0"):
            raise drawing.refusal(
                row, f"{quote(cell)} is no piece; write b and w for men, and B and W for kings."
            )
        if cell in pieces and (row, column) not in _SQUARE_AT:
            raise drawing.refusal(
                row,
                f"The piece in row {row + 1}, column {column + 1} is on a light square; the top "
                "left square is light, so the top row's pieces stand in columns 2, 4, 6 and 8.",
            )
        if cell in pieces:
            pieces[cell] |= BIT[_SQUARE_AT[row, column]]
    b, black_kings, w, white_kings = pieces.values()
    return checked(Board(b | black_kings, w | white_kings, black_kings | white_kings, turn))
