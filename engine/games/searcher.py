"""What a game's compiled alpha-beta offers to the code that all games share."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from engine.clock import Deadline
from engine.games.verdict import Verdict


@dataclass(frozen=True)
class Technique:
    """A part of the search that can be turned off, to see what it is worth."""

    title: str
    description: str


@dataclass(frozen=True)
class Plan:
    """A search ends at its deadline, at a proof, or at either of these limits."""

    depth: int | None = None
    nodes: int | None = None
    off: Collection[str] = ()
    """The names of the techniques to do without."""
    sure_depth: int = 0
    """To this depth no move is passed over, and the deadline is ignored."""
    moves: Sequence[Any] | None = None
    """The only moves to choose among."""


@dataclass(frozen=True)
class Pass:
    """What the search had found at one depth."""

    depth: int
    verdict: Verdict
    line: Sequence[Any]
    """The principal variation. It holds at least the move to play."""
    nodes: int
    """Since the search began."""
    finished: bool = True
    """If not, the search stopped within this depth, after it had found a better move."""


@dataclass(frozen=True)
class Searched:
    passes: Sequence[Pass]
    """At least one. The last holds the move to play."""
    nodes: int
    stopped_early: bool


class Searcher(Protocol):
    """Iterative deepening, for states that have no outcome yet. It keeps nothing between calls,
    so a depth or a number of nodes always gives the same answer."""

    def __call__(
        self,
        state: Any,
        plan: Plan,
        deadline: Deadline,
        report: Callable[[Pass], None] | None = None,
    ) -> Searched: ...
