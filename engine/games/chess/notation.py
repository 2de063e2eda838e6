"""Reading FEN, UCI and SAN, with a reason for each refusal."""

import re
from typing import Any

import chess

from engine.errors import InputError, quote

_UCI = re.compile(r"[a-h][1-8][a-h][1-8][qrbn]?", re.IGNORECASE)
_CASTLING = re.compile(r"[o0]-?[o0](-?[o0])?", re.IGNORECASE)
PIECE_LETTERS = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟", "KQRBNPkqrbnp")
# In a move a figurine names the piece, whatever its colour.
_TYPOGRAPHY = str.maketrans("♔♕♖♗♘♚♛♜♝♞–—‑×", "KQRBNKQRBN---x", "♙♟")
_FLAWS = {
    chess.STATUS_PAWNS_ON_BACKRANK: "a pawn stands on the first or last rank",
    chess.STATUS_OPPOSITE_CHECK: "the side that has just moved is in check",
    chess.STATUS_INVALID_EP_SQUARE: "no pawn has just passed the en passant square",
    chess.STATUS_IMPOSSIBLE_CHECK: "no move could have given this check",
}


def read_fen(fen: Any) -> chess.Board:
    if not isinstance(fen, str) or not 4 <= len(fen.split()) <= 6:
        raise InputError(
            "A chess position is a FEN of four to six fields; "
            f"write it like “{chess.STARTING_FEN}”.",
            pointer="/position",
        )
    try:
        board = chess.Board(" ".join(fen.split()))
    except ValueError:
        raise InputError(
            f"This FEN cannot be read, since {_misspelling(fen.split())}; correct it.",
            pointer="/position",
        ) from None
    if not board.is_valid():
        raise InputError(
            f"No game reaches this position, since {_flaw(board)}; correct the FEN.",
            pointer="/position",
        )
    return board


def _misspelling(fields: list[str]) -> str:
    ranks = fields[0].split("/")
    if len(ranks) != 8:
        return f"it must have 8 ranks between slashes and has {len(ranks)}"
    for number, rank in zip(range(8, 0, -1), ranks, strict=True):
        if stray := re.search("[^pnbrqkPNBRQK1-8]", rank):
            return f"{quote(stray[0])} in rank {number} is neither a piece nor a gap of 1 to 8"
        if re.search("[1-8]{2}", rank):
            return f"rank {number} has two digits in a row"
        if (squares := sum(int(c) if c.isdigit() else 1 for c in rank)) != 8:
            return f"rank {number} must have 8 squares and has {squares}"
    if fields[1] not in ("w", "b"):
        return "the side to move must be w or b"
    if not re.fullmatch("-|[KQ]{0,2}[kq]{0,2}", fields[2]):
        return "the castling rights must be some of KQkq, or a hyphen"
    if fields[3] not in ("-", *chess.SQUARE_NAMES):
        return "the en passant field must be a square or a hyphen"
    return "the move counters must be whole numbers, 0 or more"


def _flaw(board: chess.Board) -> str:
    for colour in chess.COLORS:
        side = chess.COLOR_NAMES[colour]
        if (kings := len(board.pieces(chess.KING, colour))) != 1:
            return f"{side} has {kings} kings" if kings else f"{side} has no king"
        if len(board.pieces(chess.PAWN, colour)) > 8:
            return f"{side} has more than 8 pawns"
    if board.castling_rights != board.clean_castling_rights():
        return "it allows castling with a king or rook that is not on its first square"
    status = board.status()
    for flag, why in _FLAWS.items():
        if status & flag:
            return why
    return "one side has more pieces than its pawns could have become"


def read_move(board: chess.Board, written: int | str) -> chess.Move:
    text = str(written).strip().rstrip("!?+#").translate(_TYPOGRAPHY)
    if castling := _CASTLING.fullmatch(text):
        text = "O-O-O" if castling[1] else "O-O"
    try:
        return _parse(board, text)
    except chess.AmbiguousMoveError:
        raise InputError(
            f"{quote(written)} is ambiguous, since more than one such piece can go there; "
            "add the file or rank that it leaves, as in Nbd2."
        ) from None
    except chess.IllegalMoveError:
        raise InputError(_why_illegal(board, text)) from None
    except ValueError:
        raise InputError(f"{quote(written)} is not a chess move; {_hint(board, text)}") from None


def _hint(board: chess.Board, text: str) -> str:
    for name in map(board.copy(stack=False).san, board.legal_moves):
        if name.lower().rstrip("+#") == text.lower():
            return f"did you mean {quote(name)}?"
    return "write it as UCI (g1f3) or SAN (Nf3)."


def _parse(board: chess.Board, text: str) -> chess.Move:
    # "B1c3" is a bishop's move in SAN, so only a wholly upper-case move is taken for UCI.
    is_uci = _UCI.fullmatch(text) and (text[:4].islower() or text.isupper())
    move = board.parse_uci(text.lower()) if is_uci else board.parse_san(text)
    if not move:
        raise chess.InvalidMoveError("A player may not pass.")
    # The library also reads "king takes own rook" as castling; one move must have one form.
    return board.parse_uci(board.uci(move)) if board.is_castling(move) else move


def _why_illegal(board: chess.Board, text: str) -> str:
    try:
        promotion = _parse(board, text + "Q")
    except ValueError:
        pass
    else:
        return (
            f"{quote(text)} promotes a pawn but names no piece; "
            f"add q, r, b or n, as in {promotion.uci()}."
        )
    side = chess.COLOR_NAMES[board.turn]
    why = f"{side} is in check, and it is no way out" if board.is_check() else None
    if _UCI.fullmatch(text) and text.islower():
        move = chess.Move.from_uci(text)
        if board.color_at(move.from_square) != board.turn:
            why = f"{side} has no piece on {text[:2]}"
        elif board.is_pseudo_legal(move):
            why = f"it leaves {side}'s king in check"
    return f"{quote(text)} is illegal, since {why or f'{side} has no such move'}; choose another."
