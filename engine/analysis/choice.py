"""A move that the engine chose, and how it came to it."""

from dataclasses import dataclass
from typing import Any, Literal, Protocol

from engine.analysis.lookahead import Lookahead
from engine.games.board_game import AnyGame, LevelName
from engine.games.verdict import Verdict

Method = Literal["random", "alphabeta", "solver", "mcts", "chance", "agent"]


@dataclass(frozen=True)
class Choice:
    move: Any
    method: Method
    verdict: Verdict | None = None
    """Of the position before the move."""
    stopped_early: bool = False
    depth: int | None = None
    """How deep alpha-beta got; None where it searched to the end."""
    simulations: int | None = None
    nodes: int | None = None
    """How many the game's searcher visited, if it chose. That many repeat its search."""


class EngineSetting(Protocol):
    """What it takes to repeat the search behind a choice."""

    @property
    def level(self) -> LevelName: ...

    @property
    def is_adjusted(self) -> bool: ...

    def lookahead(self, game: AnyGame) -> Lookahead: ...
