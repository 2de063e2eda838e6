"""The nodes and steps of a search, the same for typed trees and board games.

Each `*_text` is its number exactly, in a spelling that reads back: `3`, `-0.25`, `1/3`, `-inf`,
and `(8, 9)` for payoffs.
"""

from typing import Literal

from app.http.schemas import Number, Reply

Bound = Literal["exact", "upper", "lower"]


class Given(Reply):
    """What the author wrote on a node, whether or not the search read it. Numbers are text."""

    type: Literal["max", "min", "chance"] | None = None
    player: int | None = None
    p: str | None = None
    value: str | None = None
    payoffs: list[str] | None = None
    estimate: str | list[str] | None = None


class MoveFacts(Reply):
    """What a node has from the move that leads to it."""

    move: str | int | None
    """The move that leads here."""
    move_name: str | None = None
    """Board games only."""
    label: str | None
    """What the sentences call this node: its name, else a letter. An unnamed leaf has none."""
    p_text: str | None
    """The odds of this node, where its parent averages."""


class NodeFacts(Reply):
    """What a node is, and what the search found there."""

    type: Literal["max", "min", "chance", "leaf"]
    name: str | None
    player: int | None
    """Who chooses here, from 0."""
    averages: bool
    """True at a chance node, and where expectimax makes a player choose at random."""
    visited: bool
    value: Number | list[Number] | None
    value_text: str | None
    bound: Bound | None
    """`upper`: the truth is at most `value`. `lower`: at least. Null for a node not visited."""
    estimated: bool
    """The value rests on an estimate, here or below."""
    alpha: Number | None
    """On leaving the node. Null under algorithms that keep no window."""
    beta: Number | None
    alpha_text: str | None
    beta_text: str | None
    note: str | None = None
    """Small print beneath the node, such as a chance node's interval."""
    struck: list[str] | None = None
    """Under `running`, the last few values that were crossed out."""
    cut: Literal["alpha", "beta"] | None = None
    """The bound that cut it, where that is not α below MIN or β below MAX."""
    given: Given | None = None
    """Typed trees only."""


class Node(NodeFacts, MoveFacts):
    id: int
    parent: int | None
    best_child: int | None
    """The child whose value this node took."""
    position: str | None = None
    """Board games only, as is `cells`."""
    cells: str | None = None
    """The board to draw, in the shape that the reply's `board` gives."""


class Cut(Reply):
    kind: Literal["alpha", "beta"]
    """The bound that was met: α cuts at a MIN node, β at a MAX node."""
    pruned: list[int]
    """The children skipped."""
    limit: Number
    """That bound. The step's `value` is what met it."""
    limit_text: str
    ancestor: int | None
    """The node that set the bound; null if it came with a window, and under `negamax`."""
    source: int | None
    """The leaf or chance node that the bound came from; null where `ancestor` is."""
    witness: int
    """The leaf or chance node whose value met the bound."""


class Mark(Reply):
    """A node's whole picture from a step on."""

    node: int
    phase: Literal["waiting", "open", "done", "skipped"]
    value_text: str | None = None
    bound: Bound | None = None
    estimated: bool | None = None
    note: str | None = None
    cut: Literal["alpha", "beta"] | None = None
    below: bool | None = None
    """All that lies below the node is wiped, and takes the same phase."""


class Panel(Reply):
    """A table beside the tree. It stays until a later step brings another."""

    title: str
    columns: list[str]
    rows: list[list[str]]
    lit: int | None
    """The row that the step is about."""


class StepFacts(Reply):
    """A step, apart from the nodes that it is about."""

    event: Literal["enter", "leaf", "update", "cutoff", "leave", "mark"]
    text: str
    value: Number | list[Number] | None = None
    """In an `update`, the best so far, or the weighted sum so far where the node averages."""
    value_text: str | None = None
    bound: Bound | None = None
    """Left out of an `update` whose value so far proves nothing about the node."""
    alpha: Number | None = None
    """The node's window after this step."""
    beta: Number | None = None
    alpha_text: str | None = None
    beta_text: str | None = None
    improved: bool | None = None
    """In an `update`: this child is the best so far."""
    closed: bool | None = None
    """In an `update`: the cutoff test holds. A `cutoff` follows unless no child is left."""
    estimated: bool | None = None
    recalled: bool | None = None
    """In a `leaf`: the transposition table gave the value, which may be a bound."""
    cut: Cut | None = None
    kind: str | None = None
    """The algorithm's own name for the step."""
    lines: list[int] | None = None
    """The lines of the algorithm's own `pseudocode` that the step runs, from 0."""
    marks: list[Mark] | None = None
    """They take effect before the event."""
    panel: Panel | None = None
    entered: int | None = None
    """In a `mark`: how many nodes it visits."""
    depth: int | None = None
    """In the `mark` that begins a pass of deepening: that pass's depth."""
    interval: list[Number] | None = None
    """Under `bounds`: the range that a node which averages is now known to lie in."""
    note: str | None = None
    struck: list[str] | None = None


class Step(StepFacts):
    """One fact of the search. A field that does not apply is left out.

    A leaf has `enter`, `leaf`. Any other node has `enter`, an `update` after each child, a
    `cutoff` if children are skipped, and `leave`. A `mark` is an algorithm's own kind of step,
    and changes only what its `marks` say.
    """

    node: int
    child: int | None = None
    """In an `update`, the child whose value came up. In a `leave`, the best child."""


class SearchedPosition(Reply):
    """What every copy of a position has. Each number but `best` indexes a list of the trace."""

    position: str
    cells: str
    node: int
    moves: list[int]
    """In the order searched."""
    children: list[int]
    """The position that each move leads to."""
    best: int | None
    """The place among `children` of the one whose value it took."""
    steps: list[int]
    """Its own: `enter` and `leaf`, or `enter`, an `update` after each child, and `leave`."""


class CompactTrace(Reply):
    """A search with each position written once.

    A walk from the first position, depth first, numbers the nodes and gives the ordinary trace.
    """

    positions: list[SearchedPosition]
    nodes: list[NodeFacts]
    moves: list[MoveFacts]
    """The first is the root's."""
    steps: list[StepFacts]
    """In a `text`, `{node}`, `{parent}` and `{child}` stand for the `label` of the step's node, of
    that node's parent, and of the step's child."""
