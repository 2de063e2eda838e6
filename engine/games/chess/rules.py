"""Chess, with the rules of the `chess` library. Draws that could be claimed are automatic."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any

import chess

from engine.evaluators.weighted import Evaluator
from engine.games.board_game import BoardGame, Level, LevelName, Picture
from engine.games.chess import notation as chess_notation
from engine.games.chess.compiled import loading
from engine.games.chess.compiled.techniques import TECHNIQUES
from engine.games.chess.evaluators import EVALUATORS
from engine.games.chess.orders import captures_and_promotions, captures_first, centre_first
from engine.games.chess.records import read_chess
from engine.games.chess.state import Position
from engine.games.records import Record, Settings
from engine.games.replay import check_turn, state_after
from engine.games.searcher import Searcher, Technique
from engine.search.game import Turn


class Chess(BoardGame[Position, chess.Move]):
    name = "chess"
    title = "Chess"
    assets = Path(__file__).parent / "assets"
    place_in_list = 5
    has_chance = False
    warms_up_slowly = True
    description = "Far too large to search to the end: the engine must stop early and estimate."
    players = ("white", "black")

    def turn(self, state: Position) -> Turn:
        return Turn.MAX if state.board.turn == chess.WHITE else Turn.MIN

    def moves(self, state: Position) -> Sequence[chess.Move]:
        return state.moves

    def result(self, state: Position, move: chess.Move) -> Position:
        return state.after(move)

    def outcome(self, state: Position) -> int | None:
        if state.ending == "checkmate":
            return -1 if state.board.turn == chess.WHITE else 1
        return 0 if state.ending else None

    def key(self, state: Position) -> Hashable:
        return state.key

    def sensible_moves(self, state: Position) -> Sequence[chess.Move]:
        return captures_first(state)

    def noisy_moves(self, state: Position) -> tuple[bool, Sequence[chess.Move]]:
        if state.board.is_check():
            return False, captures_first(state)
        return True, captures_and_promotions(state)

    @property
    def orders(self) -> Mapping[str, Callable[[Position], Sequence[chess.Move]]]:
        return {"given": self.moves, "centre": centre_first, "captures": captures_first}

    @property
    def evaluators(self) -> Mapping[str, Evaluator[Position]]:
        return EVALUATORS

    @property
    def levels(self) -> Mapping[LevelName, Level]:
        return {
            "easy": Level("Looks one ply ahead: takes whatever it can.", 1, "material"),
            "medium": Level("Looks two plies ahead, even in mid-exchange.", 2, "positional"),
            "hard": Level(
                "Looks three plies ahead, then plays out the captures.", 3, "positional", True
            ),
            "best": Level(
                "Looks as far ahead as its time allows, then plays out the captures.",
                evaluator="positional",
                quiescence=True,
            ),
        }

    def searcher(self) -> Searcher | None:
        return loading.searcher()

    @property
    def techniques(self) -> Mapping[str, Technique]:
        return TECHNIQUES if loading.is_wanted() else {}

    def warm_up(self) -> None:
        loading.load_or_compile()

    def warm_up_for_server(self) -> None:
        loading.load_if_compiled()

    @classmethod
    def read_record(cls, position: Any, settings: Settings, to_move: Turn | None) -> Record:
        return read_chess(position, to_move)

    def read_position(self, position: Any, to_move: Turn | None) -> Position:
        record = read_chess(position, to_move)
        board = chess.Board() if record.start is None else chess_notation.read_fen(record.start)
        state = state_after(self, Position(board), record.moves)
        check_turn(self, state, to_move)
        return state

    def write_position(self, state: Position) -> str:
        return state.board.fen()

    def read_move(self, state: Position, written: int | str) -> chess.Move:
        return chess_notation.read_move(state.board, written)

    def write_move(self, state: Position, move: chess.Move) -> str:
        return move.uci()

    def name_move(self, state: Position, move: chess.Move) -> str:
        # The library makes the move and takes it back, so it gets a board of its own.
        return state.board.copy(stack=False).san(move)

    def picture(self, state: Position) -> Picture:
        return Picture("chess", 8, 8, "".join(str(state.board).split()))

    def winning_cells(self, state: Position) -> Sequence[int]:
        if state.ending != "checkmate":
            return ()
        return [chess.square_mirror(s) for s in state.board.pieces(chess.KING, state.board.turn)]

    def remark(self, state: Position) -> str | None:
        return state.ending or ("check" if state.board.is_check() else None)
