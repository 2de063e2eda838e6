"""What a game adds to its rules to be played over the API.

The abstract methods are its notation. All the rest has a default, and makes it play better.
"""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, ClassVar, Literal

from engine.evaluators.learned.encoding import Encoding
from engine.evaluators.protocol import AnyEvaluator
from engine.games.chance import CHANCE, playout
from engine.games.records import Record, Settings
from engine.games.searcher import Searcher, Technique
from engine.games.verdict import Sampler, Solver
from engine.search.game import Game, Move, State, Turn

LevelName = Literal["random", "easy", "medium", "hard", "best"]

_PLAYOUTS_TO_FIND_CHANCE, _PLIES_TO_FIND_CHANCE = 40, 200


@dataclass(frozen=True)
class Setting:
    """A keyword of the game's constructor. The catalogue checks the range before it calls that."""

    description: str
    default: int | bool
    lowest: int = 0
    highest: int = 1


@dataclass(frozen=True)
class Level:
    """How the engine thinks. Below `best` it is a budget and no clock, so a seed repeats a game."""

    description: str
    depth: int | None = None
    """Alpha-beta to this depth. `best` has none, and deepens until its time is up."""
    evaluator: str | None = None
    """Without one, the search sees only wins and losses."""
    quiescence: bool = False
    width: int | None = None
    """Search only this many of the `sensible_moves` in each position."""
    mcts: bool = False
    """Sample games instead, where the position is too large to solve."""
    simulations: int | None = None
    """`best` has none, and samples until its time is up."""


@dataclass(frozen=True)
class Picture:
    """A position for a page to draw, so that the page needs no rules."""

    kind: str
    """Such as `marks`. A game with no board.js borrows that of another with the same kind."""
    rows: int
    columns: int
    cells: str
    """One character a cell, row by row from the top left; a dot where it is empty."""


class BoardGame(Game[State, Move]):
    """A two-player game whose outcome is 1, 0 or −1. Where dice act, `turn` gives `Turn.CHANCE`."""

    name: ClassVar[str]
    title: ClassVar[str]
    description: ClassVar[str]
    players: ClassVar[tuple[str, str]]
    """MAX first."""
    settings: ClassVar[Mapping[str, Setting]] = {}
    either_side_starts: ClassVar[bool] = False
    assets: ClassVar[Path | None] = None
    """A folder with any of board.js, board.css, picture.svg and extras.json, for the pages."""
    win_score: ClassVar[int] = 10_000
    """Estimates are held below half of it."""
    large_lead: ClassVar[float | None] = None
    """The score of `best`'s evaluator at which a game is nearly won. It scales a review."""
    ends_in_a_count: ClassVar[bool] = False
    """Whether the side that trails meets a forced loss near the end, however well it then plays."""
    uses_rave: ClassVar[bool] = False
    """Whether a move is worth about the same whenever it is made."""
    place_in_list: ClassVar[int] = 100
    """The lowest is listed first."""
    gives_way: ClassVar[bool] = False
    """Whether another game of the same name takes this one's place, and is not refused."""
    is_quick: ClassVar[bool] = False
    """Whether even `best` moves in milliseconds, so that it need not queue with long searches."""
    warms_up_slowly: ClassVar[bool] = False
    """Whether to leave `warm_up` to the processes that search, and not try it on loading."""
    chosen_settings: Mapping[str, Any] | None = None
    """The value of each setting, where the catalogue made this game."""

    @cached_property
    def has_chance(self) -> bool:
        """Found by playing. A class may say `has_chance = True`, where random play seldom rolls."""
        if type(self).odds is not Game.odds:
            return True
        start = self.read_position(None, None)
        return any(
            self.turn(state) is Turn.CHANCE
            for seed in range(_PLAYOUTS_TO_FIND_CHANCE)
            for state in islice(playout(self, start, seed), _PLIES_TO_FIND_CHANCE)
        )

    @abstractmethod
    def read_position(self, position: Any, to_move: Turn | None) -> State:
        """The state that a client means; the start for None. Raises `InputError`."""

    @classmethod
    def read_record(cls, position: Any, settings: Settings, to_move: Turn | None) -> Record:
        """Take apart a position that may hold moves or settings. The `settings` given are those
        that the request names. By default a position is a start and nothing else."""
        return Record(position)

    @abstractmethod
    def write_position(self, state: State) -> str: ...

    def write_start(self, state: State) -> str:
        """Like `write_position`, but as a position that holds no moves."""
        return self.write_position(state)

    @abstractmethod
    def read_move(self, state: State, written: int | str) -> Move:
        """A legal move. Raises an `InputError` that says why it is not."""

    def write_move(self, state: State, move: Move) -> int | str:
        return move if isinstance(move, int) else str(move)

    def name_move(self, state: State, move: Move) -> str:
        """Its one name for people: in a move list, a tree or a sentence."""
        return str(self.write_move(state, move))

    def move_in_words(self, state: State, move: Move) -> str:
        """For a sentence. Best left alone, so that a move has one name everywhere."""
        return self.name_move(state, move)

    def player_to_move(self, state: State) -> str:
        turn = self.turn(state)
        return CHANCE if turn is Turn.CHANCE else self.players[turn is Turn.MIN]

    def picture(self, state: State) -> Picture:
        text = self.write_position(state)
        return Picture("text", 1, len(text), text)

    def winning_cells(self, state: State) -> Sequence[int]:
        """Indexes into the picture's cells, for a page to mark."""
        return ()

    def remark(self, state: State) -> str | None:
        """A word on the position, such as "check" or "stalemate"."""
        return None

    @property
    def levels(self) -> Mapping[LevelName, Level]:
        """`easy`, `medium`, `hard` and `best`."""
        evaluator = next(iter(self.evaluators), None)
        return {
            "easy": Level("Looks one ply ahead.", 1),
            "medium": Level("Looks two plies ahead.", 2, evaluator),
            "hard": Level("Looks four plies ahead.", 4, evaluator),
            "best": Level("Looks as far ahead as its time allows.", None, evaluator),
        }

    @property
    def evaluators(self) -> Mapping[str, AnyEvaluator]:
        """The first is the default. Each must score alike the states that `canonical` joins."""
        return {}

    @property
    def orders(self) -> Mapping[str, Callable[[State], Sequence[Move]]]:
        """Ways to order all the legal moves, the strongest last."""
        return {"given": self.moves}

    def sensible_moves(self, state: State) -> Sequence[Move]:
        """What the engine searches, best first. It may leave out only moves that are proved no
        better, in outcome and in plies, than one that it keeps."""
        return self.moves(state)

    def noisy_moves(self, state: State) -> tuple[bool, Sequence[Move]]:
        """For quiescence: whether the mover may settle for the estimate, and the moves that could
        upset it. Where the mover may not, these are all the legal moves."""
        return True, ()

    @property
    def has_quiescence(self) -> bool:
        return type(self).noisy_moves is not BoardGame.noisy_moves

    def key(self, state: State) -> Hashable:
        """Equal only for states with the same future, however they came about."""
        return state

    def canonical(self, state: State) -> Hashable:
        """Like `key`, and also equal for states that are mirror images or rotations."""
        return self.key(state)

    def plies_left(self, state: State) -> int | None:
        """The most moves that the game can still last, if a draw takes exactly that many."""
        return None

    def encoding(self) -> Encoding | None:
        """Its positions as numbers, so that `plyground train` can teach a network to play it."""
        return None

    def true_mean(self, state: State, out_of_time: Callable[[], bool]) -> float | None:
        """With dice: the mean result under best play, where the game has a quick way to find it.
        It is an int only if that result is certain."""
        return None

    def solver(self) -> Solver | None:
        """A kernel that is faster than the readable search, where one can be loaded."""
        return None

    def sampler(self) -> Sampler | None:
        """A kernel that is faster than the readable MCTS, where one can be loaded."""
        return None

    def searcher(self) -> Searcher | None:
        """A kernel that sees further than the readable search, for `best` to play by. One that is
        slow to compile is None until it is ready, which it is after `warm_up`."""
        return None

    @property
    def techniques(self) -> Mapping[str, Technique]:
        """What the searcher can do without. There are none where there will never be a searcher."""
        return {}

    def warm_up(self) -> None:
        """Compile or load the kernels, so that no request has to."""

    def warm_up_for_server(self) -> None:
        """The server's start waits for this, so it may leave out what can be compiled later."""
        self.warm_up()


AnyGame = BoardGame[Any, Any]
