"""A game tree as its author wrote it: flat, in pre-order, with nothing inferred."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from fractions import Fraction
from operator import attrgetter
from typing import Any, Literal

from engine.errors import InputError
from engine.search.game import Turn
from engine.trees.place import TREE, Place
from engine.values import Payoffs, Score, Value

Form = Literal[
    "nodes",
    "file",
    "brackets",
    "decimal_commas",
    "name_first",
    "move_keys",
    "name_keys",
    "adjacency",
    "outline",
    "leaves",
    "payoffs",
    "efg",
]


@dataclass(slots=True)
class Node:
    """Filled in by a reader; not changed once its tree is built."""

    name: str | None = None
    move: str | None = None
    type: Turn | None = None
    player: int | None = None
    p: Fraction | None = None
    """As written: siblings' odds may sum to nearly 1."""
    value: Value | None = None
    payoffs: Payoffs | None = None
    estimate: Score | None = None
    parent: int | None = None
    children: list[int] = field(default_factory=list)
    place: Place = field(default=TREE, compare=False, repr=False)

    def copy(self) -> "Node":
        """It shares its list of children. `dataclasses.replace` takes ten times as long."""
        return Node(*_fields_of(self))


_fields_of = attrgetter(*(each.name for each in fields(Node)))


@dataclass(frozen=True)
class Suggestion:
    """A warning, with the request's fields that would act on it."""

    code: Literal["branching", "maxn"]
    warning: str
    options: dict[str, Any]


@dataclass(frozen=True)
class Tree:
    nodes: list[Node] = field(repr=False)
    """A node's id is its index."""
    title: str | None = None
    players: list[str] | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    """The solve options that were saved with it."""
    read_as: Form = field(default="nodes", compare=False)
    warnings: list[str] = field(default_factory=list, compare=False)
    suggestions: list[Suggestion] = field(default_factory=list, compare=False)
    payoff_fault: InputError | None = field(default=None, compare=False)
    """Why round groups that look like payoffs were read as nodes. max^n refuses with it."""

    @property
    def payoff_count(self) -> int:
        """How many payoffs each leaf has; 0 where leaves are plain numbers."""
        return len(self.nodes[-1].payoffs or ())
