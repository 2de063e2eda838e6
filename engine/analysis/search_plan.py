"""What a named search of a board game was asked to do, and the task that this makes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from functools import partial
from typing import Any

from engine.analysis.guidance import GuidedSearch, guided_search
from engine.analysis.lookahead import Order, look_up
from engine.analysis.proving import prove
from engine.clock import Deadline
from engine.errors import InputError, quote, suggestion
from engine.evaluators.catalogue import (
    EvaluatorChoice,
    default_evaluator,
    find_evaluator,
    guides_search,
)
from engine.games.board_game import AnyGame
from engine.limits import Limits
from engine.search.algorithm import Algorithm, GameTraits, SearchTask
from engine.search.algorithms import (
    ALGORITHMS,
    BOARD_GAME,
    DEFAULT_ALGORITHM,
    algorithms_for,
    require_suitable,
)
from engine.search.algorithms.mcts import GUIDED
from engine.search.deepening import DEEPEST
from engine.search.game import Turn
from engine.seeded_random import SeededRandom

MAX_EXPLORATION = 1_000
_FIRST_ALGORITHMS = ("alphabeta", "minimax", "expectimax", "mcts", "solver")


@dataclass(frozen=True)
class SearchPlan:
    algorithm: str | None = None
    """Alpha-beta by default, or MCTS for a network with `simulations` and no `depth`."""
    depth: int | None = None
    evaluator: EvaluatorChoice | None = None
    weights: Mapping[str, float] = field(default_factory=dict)
    order: str = "given"
    table: bool = False
    symmetry: bool = False
    quiescence: bool = False
    deepening: bool = False
    book: bool = False
    prefer_fast_wins: bool = False
    simulations: int | None = None
    rave: bool | None = None
    exploration: float | None = None
    seed: int | str | None = None
    trace: bool = False

    def algorithm_for(self, game: AnyGame) -> Algorithm:
        """Refuses one that is unknown, or that does not suit the game."""
        name = self.algorithm
        if name is None:
            samples = self.simulations and not self.depth and guides_search(game, self.evaluator)
            name = GUIDED.name if samples else DEFAULT_ALGORITHM
        if name == GUIDED.name and guides_search(game, self.evaluator):
            return GUIDED
        if name not in ALGORITHMS:
            hint = suggestion(name, [each.name for each in algorithms_for(BOARD_GAME)])
            unknown = f"{quote(name)} is no choice of algorithm; {hint}"
            raise InputError(unknown, pointer="/algorithm")
        algorithm = ALGORITHMS[name]
        require_suitable(algorithm, GameTraits(is_typed_tree=False, has_chance=game.has_chance))
        return algorithm

    def restricted_to(self, algorithm: Algorithm) -> "SearchPlan":
        """With the default for each option that the algorithm does not use."""
        used = {*algorithm.options, "algorithm", "seed"}
        return SearchPlan(**{name: getattr(self, name) for name in _OPTION_NAMES if name in used})

    def unused_options(self, algorithm: Algorithm) -> list[str]:
        """Those to warn of, which the first release accepted. Any other is refused."""
        used = self.restricted_to(algorithm)
        only_warns = algorithm.name in _FIRST_ALGORITHMS and algorithm is not GUIDED
        for name in self._differences(used):
            if name == "exploration" or not only_warns:
                raise InputError(
                    f"{algorithm.title} has no use for {name}; leave it out, or choose another "
                    "algorithm.",
                    pointer=f"/{name}",
                )
        if used.depth is None and not used.deepening and algorithm is not GUIDED:
            used = replace(used, evaluator=None, weights={}, quiescence=False)
        return self._differences(used)

    def _differences(self, other: "SearchPlan") -> list[str]:
        # In a list, NaN equals itself; it is refused later, for what it is.
        return [name for name in _OPTION_NAMES if [getattr(self, name)] != [getattr(other, name)]]


_OPTION_NAMES = [option.name for option in fields(SearchPlan)]


def make_task(
    game: AnyGame,
    state: Any,
    algorithm: Algorithm,
    plan: SearchPlan,
    deadline: Deadline,
    limits: Limits,
) -> SearchTask[Any, Any]:
    random_player = _opponent(game, state) if algorithm.averages_opponent else None
    if random_player or game.has_chance:
        _refuse_distortions(plan, f"{algorithm.name}'s" if random_player else None)
    name = plan.evaluator
    if name is None and "evaluator" in algorithm.options:
        name = default_evaluator(game)
    evaluator = None if name is None else find_evaluator(game, name, plan.weights)
    order = (
        look_up(game.orders, plan.order, "order") if "order" in algorithm.options else game.moves
    )
    if plan.symmetry:
        order = _without_mirror_images(game, order, random_player)
    if game.has_chance:
        order = _with_every_roll(game, order)
    # A game that can last for ever needs some limit, though time will end the search first.
    endless = game.plies_left(state) is None
    scaled = plan.depth or plan.deepening or plan.prefer_fast_wins
    room = limits.max_trace_nodes if plan.trace else 0

    def sample_guided(root: Any, simulations: int) -> GuidedSearch:
        assert evaluator is not None
        return guided_search(game, root, evaluator, simulations, plan.seed, deadline, room)

    return SearchTask(
        game,
        prune=algorithm.keeps_window,
        order=order,
        depth=plan.depth or (DEEPEST if endless else None),
        evaluate=evaluator.scorer() if evaluator and scaled else lambda _: 0,
        random_player=random_player,
        win_score=game.win_score if scaled else 1,
        prefer_fast_wins=plan.prefer_fast_wins,
        out_of_time=deadline,
        seed=SeededRandom(plan.seed, game.write_position(state)).below(2**31),
        simulations=plan.simulations,
        rave=game.uses_rave and plan.exploration is None if plan.rave is None else plan.rave,
        exploration=_checked_exploration(plan.exploration),
        max_traced_moves=room,
        prove=partial(prove, game, deadline=deadline, book=plan.book),
        sample_guided=sample_guided if algorithm is GUIDED else None,
    )


def _checked_exploration(given: object) -> float | None:
    if given is None:
        return None
    if (
        isinstance(given, bool)
        or not isinstance(given, int | float | Fraction)
        or not 0 <= given <= MAX_EXPLORATION
    ):
        raise InputError(
            f"exploration cannot be {quote(given)}; give a number from 0 to {MAX_EXPLORATION:,}.",
            pointer="/exploration",
        )
    return float(given)


def _opponent(game: AnyGame, state: Any) -> Turn:
    turn = game.turn(state)
    if turn is Turn.CHANCE:
        raise InputError(
            "Chance is to move here, so no player has an opponent to average; add its move first.",
            pointer="/algorithm",
        )
    return Turn.MIN if turn is Turn.MAX else Turn.MAX


def _refuse_distortions(plan: SearchPlan, whose: str | None) -> None:
    """`whose` names an algorithm that averages; without one it is the game's chance that does."""
    remedy = "use minimax or alphabeta" if whose else "leave it out"
    for option in ("prefer_fast_wins", "quiescence"):
        if getattr(plan, option):
            raise InputError(
                f"{option} would distort {whose or 'the chance turns’'} averages; {remedy}.",
                pointer=f"/{option}",
            )


def _with_every_roll(game: AnyGame, order: Order) -> Order:
    return lambda state: game.moves(state) if game.turn(state) is Turn.CHANCE else order(state)


def _without_mirror_images(game: AnyGame, order: Order, random_player: Turn | None) -> Order:
    def distinct(state: Any) -> Sequence[Any]:
        if game.turn(state) is random_player:  # An average needs every move.
            return order(state)
        first_of_its_kind: dict[Any, Any] = {}
        for move in order(state):
            first_of_its_kind.setdefault(game.canonical(game.result(state, move)), move)
        return list(first_of_its_kind.values())

    return distinct
