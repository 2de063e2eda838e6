"""Hex. A move is a cell's number, row by row from the top left, or `SWAP`."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any, ClassVar

from engine import kernels
from engine.clock import NO_DEADLINE
from engine.errors import InputError, quote
from engine.evaluators.learned.encoding import Encoding
from engine.evaluators.weighted import Evaluator, Feature
from engine.games.board_game import BoardGame, Level, LevelName, Picture, Setting
from engine.games.hex.distances import Distance, shortest_path, two_distance
from engine.games.hex.encoding import hex_encoding
from engine.games.hex.grid import SWAP, Grid, Stones
from engine.games.hex.notation import read_hex
from engine.games.records import Record, Settings
from engine.games.replay import check_turn, state_after
from engine.games.verdict import Sampler
from engine.search.game import Turn

MAX, MIN = Turn.MAX, Turn.MIN


class Hex(BoardGame[Stones, int]):
    name = "hex"
    title = "Hex"
    assets = Path(__file__).parent / "assets"
    place_in_list = 4
    has_chance = False
    warms_up_slowly = True
    description = "Join your two sides of the board. No draws, and no easy way to say who leads."
    players = ("black", "white")
    settings: ClassVar[Mapping[str, Setting]] = {
        "size": Setting("Cells along each side.", 7, 3, 13),
        "swap": Setting("White may take over black's first stone instead of replying.", False),
    }
    uses_rave = True

    def __init__(self, size: int = 7, swap: bool = False) -> None:
        self.size = size
        self.swap = swap
        self.grid = Grid(size)

    def turn(self, state: Stones) -> Turn:
        return MIN if len(state.played) & 1 else MAX

    def moves(self, state: Stones) -> Sequence[int]:
        return self._legal(state, self.grid.cells)

    def result(self, state: Stones, move: int) -> Stones:
        grid = self.grid
        black, white, played, _ = state
        if move == SWAP:
            return Stones(0, 1 << grid.mirrored(played[0]), (*played, move))
        if len(played) & 1:
            white |= 1 << move
            stones, (near, far), win = white, grid.white_edges, -1
        else:
            black |= 1 << move
            stones, (near, far), win = black, grid.black_edges, 1
        won = stones & near and stones & far and grid.reach(near, stones) & stones & far
        return Stones(black, white, (*played, move), win if won else None)

    def outcome(self, state: Stones) -> int | None:
        return state.outcome

    def may_swap(self, state: Stones) -> bool:
        return self.swap and len(state.played) == 1

    def _legal(self, state: Stones, cells: Sequence[int]) -> list[int]:
        taken = state.black | state.white
        free = [cell for cell in cells if not taken >> cell & 1]
        return [*free, SWAP] if self.may_swap(state) else free

    def centre_first(self, state: Stones) -> Sequence[int]:
        return self._legal(state, self.grid.centre_first)

    def sensible_moves(self, state: Stones) -> Sequence[int]:
        # One win is as fast as another, and against two threats every move loses as soon.
        if urgent := self.grid.urgent(state):
            return [urgent.bit_length() - 1]
        return self.centre_first(state)

    def key(self, state: Stones) -> Hashable:
        # The stones show the right to swap: only then is a black stone alone on the board.
        return state.black, state.white, len(state.played) & 1

    def canonical(self, state: Stones) -> Hashable:
        turned = self.grid.turned(state.black), self.grid.turned(state.white)
        return min(turned, (state.black, state.white)), len(state.played) & 1

    def plies_left(self, state: Stones) -> int:
        empty = len(self.grid.cells) - (state.black | state.white).bit_count()
        return empty + (self.swap and len(state.played) < 2)

    @property
    def orders(self) -> Mapping[str, Callable[[Stones], Sequence[int]]]:
        return {"given": self.moves, "centre": self.centre_first}

    @property
    def levels(self) -> Mapping[LevelName, Level]:
        return {
            "easy": _sampling(20),
            "medium": _sampling(1_000),
            "hard": _sampling(100_000),
            "best": Level("Samples as many games as its time allows.", mcts=True),
        }

    @property
    def evaluators(self) -> Mapping[str, Evaluator[Stones]]:
        return {
            "shortest_path": Evaluator(
                "Who needs fewer stones to finish, if the other never answers.",
                (
                    Feature("path", 10, "Stones that white still needs, less those black needs."),
                    Feature("routes", 0.1, "Empty cells on black's shortest paths, less white's."),
                ),
                self._comparing(shortest_path),
            ),
            "two_distance": Evaluator(
                "Who is nearer to finishing, if the best way on is always blocked.",
                (
                    Feature("potential", 10, "White's two-distance edge to edge, less black's."),
                    Feature("mobility", 0.1, "Empty cells on black's best routes, less white's."),
                ),
                self._comparing(two_distance),
            ),
        }

    def _comparing(self, distance: Distance) -> Callable[[Stones], tuple[int, int]]:
        grid = self.grid

        def measure(state: Stones) -> tuple[int, int]:
            empty = grid.full ^ state.black ^ state.white
            black, black_cells = distance(grid, grid.black_edges, state.black, empty)
            white, white_cells = distance(grid, grid.white_edges, state.white, empty)
            return white - black, black_cells - white_cells

        return measure

    def encoding(self) -> Encoding:
        return hex_encoding(self.grid, self.swap)

    def sampler(self) -> Sampler | None:
        if not kernels.available():
            return None
        from engine.games.hex.sampler import HexSampler

        return HexSampler(self.grid, self.swap)

    def warm_up(self) -> None:
        if sampler := self.sampler():
            sampler(Stones(), 1, 0, NO_DEADLINE, rave=True)

    @classmethod
    def read_record(cls, position: Any, settings: Settings, to_move: Turn | None) -> Record:
        return read_hex(position, settings)

    def read_position(self, position: Any, to_move: Turn | None) -> Stones:
        record = read_hex(position, {"size": self.size})
        state = state_after(self, Stones(), record.moves)
        check_turn(self, state, to_move)
        return state

    def write_position(self, state: Stones) -> str:
        return " ".join(self.write_move(state, move) for move in state.played)

    def read_move(self, state: Stones, written: int | str) -> int:
        name, names = str(written).strip().lower(), self.grid.names
        if name == "swap":
            if not self.swap:
                raise InputError("The swap rule is off; turn on swap, or choose a cell.")
            if not self.may_swap(state):
                raise InputError("Only the second move of a game can be a swap; choose a cell.")
            return SWAP
        if name == "pass":
            raise InputError("A player may not pass here; choose a cell.")
        if name not in names:
            if get_close_matches(name[:20], ["swap"]):
                raise InputError(f"{quote(written)} is no move; did you mean “swap”?")
            raise InputError(
                f"{quote(written)} is no cell of this {self.size}×{self.size} board; "
                f"give a column and a row, from a1 to {names[-1]}."
            )
        cell = names.index(name)
        if (state.black | state.white) >> cell & 1:
            raise InputError(f"Cell {name} is taken; choose an empty one.")
        return cell

    def write_move(self, state: Stones, move: int) -> str:
        return "swap" if move == SWAP else self.grid.names[move]

    def picture(self, state: Stones) -> Picture:
        cells = "".join(
            "B" if state.black >> cell & 1 else "W" if state.white >> cell & 1 else "."
            for cell in self.grid.cells
        )
        return Picture("hex", self.size, self.size, cells)

    def winning_cells(self, state: Stones) -> Sequence[int]:
        if state.outcome is None:
            return ()
        if state.outcome > 0:
            return sorted(self.grid.shortest_chain(self.grid.black_edges, state.black))
        return sorted(self.grid.shortest_chain(self.grid.white_edges, state.white))


def _sampling(simulations: int) -> Level:
    return Level(f"Samples {simulations:,} games a move.", mcts=True, simulations=simulations)
