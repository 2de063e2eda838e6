"""The engine as an opponent, at each level."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from engine.analysis.choice import Choice
from engine.analysis.expectation import is_settled
from engine.analysis.guidance import guided_move
from engine.analysis.lookahead import Lookahead, is_decisive, think
from engine.analysis.passes import plan_of_best
from engine.analysis.sampling import mean_of, sample
from engine.analysis.traps import best_traps
from engine.analysis.values import analyse, is_tiny, proving_level
from engine.clock import Deadline
from engine.errors import InputError
from engine.evaluators.catalogue import (
    EvaluatorChoice,
    default_evaluator,
    find_evaluator,
    guides_search,
)
from engine.evaluators.ready import ReadyEvaluator
from engine.games.board_game import AnyGame, Level, LevelName
from engine.games.positions import require_ongoing
from engine.games.searcher import Plan, Searcher
from engine.games.verdict import Verdict
from engine.seeded_random import SeededRandom

DEFAULT_SECONDS = 2
MAX_SIMULATIONS = 10**9
MAX_WEIGHT = 10**6
# A pass or a forced jump needs thought only to put a value on it.
_FORCED_MOVE_SHARE = 0.1


@dataclass(frozen=True)
class Player:
    """A level, and whatever a student has changed about it."""

    level: LevelName = "best"
    depth: int | None = None
    evaluator: EvaluatorChoice | None = None
    weights: Mapping[str, float] = field(default_factory=dict)
    quiescence: bool | None = None
    simulations: int | None = None

    @property
    def is_adjusted(self) -> bool:
        return self != Player(self.level)

    def lookahead(self, game: AnyGame) -> Lookahead:
        level = game.levels.get(self.level, Level(""))
        searches = self.depth or self.evaluator or self.weights or self.quiescence
        if self.simulations:
            self._check_mcts(game)
        chosen = find_evaluator(game, self.evaluator, self.weights) if self.evaluator else None
        if self.simulations:
            sampling = replace(level, mcts=True, simulations=self.simulations)
            return Lookahead(game, sampling, chosen=chosen)
        evaluator = chosen.name if chosen else level.evaluator
        if self.weights or (searches and level.mcts):
            evaluator = evaluator or default_evaluator(game) or ""
        if evaluator is not None and not chosen:
            find_evaluator(game, evaluator, self.weights)
        depth = self.depth or level.depth
        if searches and level.simulations and not depth:
            # A level below `best` must stay a budget, so that a seed repeats its game.
            depth = 1 if self.level == "easy" else 2
        level = replace(
            level,
            depth=depth,
            evaluator=evaluator,
            quiescence=level.quiescence if self.quiescence is None else self.quiescence,
            mcts=level.mcts and not searches,
        )
        return Lookahead(game, level, self.weights, chosen)

    def check_one_search(self) -> None:
        if self.simulations and (self.depth or self.quiescence):
            raise InputError(
                "simulations is for MCTS, which has no depth or quiescence; give one or the other.",
                pointer="/simulations",
            )

    def _check_mcts(self, game: AnyGame) -> None:
        self.check_one_search()
        if (self.evaluator or self.weights) and not guides_search(game, self.evaluator):
            if self.evaluator:
                find_evaluator(game, self.evaluator)  # A misspelt name gets its own error.
            raise InputError(
                "simulations is for MCTS, which takes no evaluator but a network, such as learned "
                "or evolved; give one or the other.",
                pointer="/simulations",
            )


def choose_move(
    game: AnyGame, state: Any, player: Player, seed: int | str | None, deadline: Deadline
) -> Choice:
    """The seed settles ties. Without one, the first of the equal moves is played."""
    require_ongoing(game, state)
    dice = SeededRandom(seed, game.write_position(state))
    lookahead = player.lookahead(game)
    if player.level == "random":
        return Choice(dice.choice(game.moves(state)), "random")
    if player.level == "best" and not player.is_adjusted:
        if is_tiny(game, state) and (equal := best_traps(game, state, deadline)):
            move = equal[0] if seed is None else dice.choice(equal)
            return Choice(move, "alphabeta", analyse(game, state).verdict)
        if len(game.moves(state)) == 1 and not game.solver():
            deadline = deadline.share(_FORCED_MOVE_SHARE)
        return play_best(game, state, seed, deadline)
    return play_by(lookahead, state, seed, deadline)


def make_up_for_haste(
    game: AnyGame, state: Any, player: Player, seed: int | str | None, cut: Choice, grace: Deadline
) -> Choice:
    """For a move that a queue has cut short: what more a few milliseconds can find."""
    if player == Player("hard") and (searcher := game.searcher()):
        plan = plan_of_best(game)
        found = _by_searcher(searcher, state, replace(plan, depth=plan.sure_depth), grace)
    elif cut.depth == 0 and player.level in game.levels:
        lookahead = player.lookahead(game)
        one_ply = replace(lookahead, level=replace(lookahead.level, depth=1))
        found = _by_thinking(one_ply, state, grace, _root_moves(lookahead, state, seed))
    else:
        return cut
    return replace(found, stopped_early=True)


def play_by(lookahead: Lookahead, state: Any, seed: int | str | None, deadline: Deadline) -> Choice:
    game, level = lookahead.game, lookahead.level
    if level.mcts:
        return _by_sampling(game, state, level.simulations, seed, deadline, lookahead.chosen)
    return _by_thinking(lookahead, state, deadline, _root_moves(lookahead, state, seed))


def _root_moves(lookahead: Lookahead, state: Any, seed: int | str | None) -> Sequence[Any]:
    moves = lookahead.order(state)
    if seed is None:
        return moves
    return SeededRandom(seed, lookahead.game.write_position(state)).shuffled(moves)


def play_best(game: AnyGame, state: Any, seed: int | str | None, deadline: Deadline) -> Choice:
    """A proof if one can be had in time, by a kernel or the readable search; else an estimate."""
    if searcher := game.searcher():
        return _by_searcher(searcher, state, plan_of_best(game), deadline)
    level = game.levels["best"]
    safe_move = None
    if solver := game.solver():
        solved = solver.best(state, deadline.share(0.5 if level.mcts else 0.9))
        if solved.verdict:
            return Choice(solved.move, "solver", solved.verdict)
        safe_move = solved.move
    if level.mcts:
        choice = _by_thinking(
            Lookahead(game, proving_level(game, state)), state, deadline.share(0.6)
        )
        if not (choice.verdict and is_settled(choice.verdict)):
            choice = _by_sampling(game, state, None, seed, deadline)
    else:
        choice = _by_thinking(Lookahead(game, level), state, deadline)
        if level.width and choice.verdict and is_decisive(game, choice.verdict.value):
            # A narrow search may have overlooked a defence; only a full one proves the result.
            full = _by_thinking(
                Lookahead(game, replace(level, width=None)), state, deadline.share(0.3)
            )
            choice = full if full.verdict and full.verdict.exact else choice
    if safe_move is None or (choice.verdict and choice.verdict.exact):
        return choice
    return Choice(safe_move, "solver", choice.verdict, stopped_early=True)


def _by_searcher(searcher: Searcher, state: Any, plan: Plan, deadline: Deadline) -> Choice:
    found = searcher(state, plan, deadline)
    last = found.passes[-1]
    return Choice(
        last.line[0], "alphabeta", last.verdict, found.stopped_early, last.depth, nodes=found.nodes
    )


def _by_thinking(
    lookahead: Lookahead, state: Any, deadline: Deadline, root_moves: Sequence[Any] | None = None
) -> Choice:
    thought = think(lookahead, state, deadline, root_moves)
    return Choice(thought.move, "alphabeta", thought.verdict, thought.stopped_early, thought.depth)


def _by_sampling(
    game: AnyGame,
    state: Any,
    simulations: int | None,
    seed: int | str | None,
    deadline: Deadline,
    guide: ReadyEvaluator | None = None,
) -> Choice:
    sampled = (
        guided_move(game, state, guide, simulations, seed, deadline)
        if guide
        else sample(game, state, simulations, seed, deadline)
    )
    stopped = simulations is None or (sampled.simulations < simulations and deadline())
    verdict = Verdict(mean_of(sampled), False)
    return Choice(sampled.move, "mcts", verdict, stopped, simulations=sampled.simulations)
