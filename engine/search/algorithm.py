"""What an algorithm is: a way to run a search, and the traits that other code may ask about."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from engine.search.alphabeta import Search, SearchResult
from engine.search.game import Move, State
from engine.search.mcts import Sampled
from engine.values import Payoffs, Value

COMMON_OPTIONS = (
    *("depth", "order", "evaluator", "weights", "symmetry"),
    *("quiescence", "deepening", "prefer_fast_wins", "trace"),
)
"""Those that an algorithm honours just by using the task's order, scores and observer."""


@dataclass(frozen=True)
class GameTraits:
    """What an algorithm is told about a game, to say whether it suits."""

    is_typed_tree: bool
    """Otherwise it is a board game."""
    has_chance: bool = False


@dataclass(slots=True)
class SearchTask(Search[State, Move]):
    """The settings that were asked for: those of `Search`, and what other algorithms need."""

    seed: int = 0
    simulations: int | None = None
    rave: bool = False
    exploration: float | None = None
    max_traced_moves: int = 0
    """How much of an MCTS to write down; none of it unless a trace was asked for."""
    evaluate_payoffs: Callable[[State], Payoffs | None] | None = None
    """Like `evaluate`, with a score for each player. Typed trees have it."""
    prove: Callable[[State], SearchResult[Move]] | None = None
    """The game's own fastest way to an exact value. Board games have it."""
    sample_guided: Callable[[State, int], Sampled[Move]] | None = None
    """So many simulations of PUCT, where the evaluator guides a search."""
    bounds: tuple[Value, Value] | None = None
    """The range of every leaf, where that is known."""
    null_width: Value = 1
    """No two leaves differ by less."""


@dataclass(frozen=True)
class ProvedResult(SearchResult[Move]):
    """Its value is 1, 0 or −1, or None where time ran out."""

    plies_to_end: int | None


class Algorithm(ABC):
    """Give it a name, a title, a description and `run`. Each trait's default claims nothing."""

    name: str
    title: str
    description: str
    pseudocode: Sequence[str] = ()
    """Lines to show beside its steps."""
    options: Collection[str] = COMMON_OPTIONS
    """The request's fields that it uses. Any other that is set is refused."""
    finds_true_value: bool = False
    """It always returns what a search of every move would, to the same depth."""
    keeps_window: bool = False
    """It passes α and β down, and cuts when they meet."""
    averages_opponent: bool = False
    """The task's `random_player` is set: MIN in a tree, the mover's opponent in a board game."""
    uses_payoffs: bool = False
    """Its values hold a payoff for each player."""
    uses_standard_loop: bool = False
    """It is `Search` or `MaxN` unchanged, so Plyground can give the reason for each step."""

    def refusal(self, game: GameTraits) -> str | None:
        """Why it cannot search such a game, as a sentence; None if it can."""
        return None

    @abstractmethod
    def run(self, task: SearchTask[Any, Any], state: Any) -> SearchResult[Any]:
        """Search, telling `task.observer` of each step and stopping at `task.out_of_time`."""
