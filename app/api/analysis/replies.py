"""Replies of the routes that study a game. Every `value` is from MAX's view."""

from typing import Literal

from app.api.algorithms.schemas import AlgorithmSummary
from app.api.games.replies import Board, Move, Standing, Timed, Verdict, Warned
from app.api.trace_schemas import CompactTrace, Node, Step
from app.http.schemas import Reply
from engine.analysis.choice import Method


class SearchedVerdict(Verdict):
    depth: int | None = None
    """The plies that alpha-beta looked ahead for an estimate. Absent from a proof, and from an
    estimate by sampling."""
    simulations: int | None = None
    """The games behind an estimate by sampling."""
    expectation: bool = False
    """In a game with chance: the value is the mean result under best play, from −1 to 1, worked
    out to the end. It promises no result, so it is not `exact`."""
    at_most: bool = False
    """The deeper search for the best move rated this one no higher, and gave it no value of its
    own. For the side to move it is worth this at most."""


class MoveVerdict(SearchedVerdict):
    move: Move
    name: str


class AnalyseReply(Standing, SearchedVerdict, Timed, Warned):
    moves: list[MoveVerdict]
    """Each legal move. Its `plies_to_end` and `depth` count the move itself. Of moves with one
    value, the first is the engine's choice."""
    win_score: float
    """An estimate near this, or its negative, is a win that was seen but not proved."""


class Visits(Reply):
    move: Move
    name: str
    visits: int
    value: float
    win_rate: float
    """For the side to move, a draw counting half."""


class Prior(Reply):
    move: Move
    name: str
    prior: float


class Candidate(Prior):
    visits: int
    q: float
    """Its mean value for the player who chooses. An untried move has its position's mean."""
    u: float
    """`exploration` × `prior` × √(the position's visits) / (1 + the move's visits)."""
    sum: float


class Selection(Reply):
    player: str
    cells: str
    """The position, as in `board`."""
    visits: int
    """The position's. Its own estimate was the first."""
    legal_moves: int
    candidates: list[Candidate]
    """The seven highest sums at most, in order. The first is followed."""


class GuidedStep(Reply):
    """One simulation."""

    selections: list[Selection]
    """From the root down."""
    cells: str
    """The position that it reached."""
    value: float
    """What was backed up: the evaluator's estimate, or the result where `finished`."""
    finished: bool


class Guidance(Reply):
    """What an evaluator gave to MCTS (PUCT). Nothing here is a proof."""

    evaluator: str
    estimate: float
    """Of the position, without search, from −1 to 1."""
    has_priors: bool
    """Otherwise every move was given the same."""
    exploration: float
    priors: list[Prior]
    """Of every legal move, the highest first."""
    steps: list[GuidedStep]
    """The first simulations, as many as fit the limit on a trace. `/search` needs `trace`."""


class UctCandidate(Reply):
    move: Move
    name: str
    visits: int
    total: float
    """Of its results, for the player who chooses: 1 for a win and −1 for a loss."""
    sum: float | None
    """UCB1: `total` / `visits` + `exploration` × √(ln N / `visits`). Null for an untried move."""


class UctSelection(Reply):
    player: str
    is_max: bool
    cells: str
    """The position, as in `board`."""
    visits: int
    """N: the position's visits, this one included."""
    legal_moves: int
    candidates: list[UctCandidate]
    """The move followed, and then every other that has been tried, the highest sum first."""


class UctStep(Reply):
    """One simulation."""

    selections: list[UctSelection]
    """From the root down."""
    cells: str
    """The position that they lead to."""
    expanded: bool
    """That position is new to the tree."""
    playout_plies: int
    """The random moves made from there."""
    playout_cells: str
    """The position that those lead to."""
    value: float
    """What was backed up, for MAX."""
    finished: bool
    """Otherwise the random game grew too long, and was called a draw."""


class Uct(Reply):
    """The steps of MCTS with random games. Nothing here is a proof."""

    exploration: float
    steps: list[UctStep]
    """The first simulations, as many as fit the limit on a trace."""


class Shown(Reply):
    """A search laid open: a tree's nodes and steps, or for MCTS its visits."""

    board: Board
    players: list[str]
    """MAX first."""
    depth: int | None
    win_score: float
    """What a win scores inside this search and its trace."""
    visits: list[Visits] | None
    """The root's moves under MCTS, the most visited first."""
    guidance: Guidance | None
    uct: Uct | None
    """`/search` needs `trace`. RAVE and Hex's kernel keep no steps."""
    principal_variation: list[int] | None
    pruned: list[int] | None
    nodes: list[Node] | None
    """Ids in the order generated, skipped moves as unvisited stubs."""
    trace: list[Step] | None


class SearchReply(Shown, Verdict, Timed, Warned):
    """`plies_to_end` is `solver`'s alone."""

    algorithm: AlgorithmSummary
    expectation: bool
    """The value is an average over chance or a random player, and no win, draw or loss."""
    move: Move | None
    """Null where time ran out before one move was searched, or where chance is to move."""
    nodes_visited: int
    """The root counts; many texts leave it out."""
    leaves_evaluated: int
    simulations: int | None
    compact_trace: CompactTrace | None = None
    """Only where `compact` asked for it and the search allows it."""


class Pass(Verdict):
    """What a compiled search had found at one depth."""

    depth: int
    line: list[str]
    """The principal variation, by the moves' names."""
    cells: list[str]
    """The board after each move of the line."""
    nodes: int
    """Since the search began."""
    finished: bool
    """If not, the search stopped within this depth, after it had found a better move."""


class ExplainReply(Shown, Warned):
    move: Move
    move_name: str
    method: Method
    shown: Literal["search", "shallower", "verdicts", "visits", "nothing"]
    """The search itself, a shallower one, its top ply alone, MCTS's visits, or nothing."""
    agrees: bool
    """What is shown arrives at the move that was played."""
    notes: list[str]
    """What is shown, how wins are scored, and how a tie was broken."""
    passes: list[Pass]
    """Each depth of the search, where chess's compiled search chose the move."""


class ReviewPoint(SearchedVerdict):
    height: float | None
    """For a chart: a proof at 1, 0 or −1, an estimate scaled to within ±0.9."""


class TurningPoint(Reply):
    move_index: int
    """Into `moves`: it leads from this point to the next."""
    player: str
    exact: bool
    """Proved, not estimated."""
    better: str | None


class ReviewReply(Timed, Warned):
    points: list[ReviewPoint]
    """The start, then the position after each move."""
    history: list[str]
    turning_point: TurningPoint | None
    """The same for every review of a game, or null where time ran out before it was certain."""
    complete: bool
    """False where time ran out; asking again may finish the review."""
    text: str
