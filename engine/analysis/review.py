"""A game's value over time, and the move that threw it away. docs/reviews.md gives the method."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from engine.analysis.chance_review import ChanceHindsight
from engine.analysis.comparison import OutOfTimeError, sign_of
from engine.analysis.expectation import is_settled
from engine.analysis.hindsight import Hindsight, Judgement
from engine.analysis.move_values import UNVALUED, Unvalued
from engine.clock import Deadline
from engine.errors import InputError
from engine.games.board_game import AnyGame
from engine.games.verdict import Verdict
from engine.search.game import Turn

_NODES_PER_GAME = 8_000
_MAX_NODES_PER_POSITION = 400
_SUSPECTS, _NODES_PER_SUSPECT = 3, 12_000
# Leads run from −1 to 1. In chess these two are about 0.7 of a pawn, and 4.5 pawns.
_SMALLEST_MISTAKE, _HOPELESS = 0.15, -0.76
# On the chart an estimate stops short of a proved result.
_TALLEST_ESTIMATE = 0.9
_OUTCOMES = {1: "a win", 0: "a draw", -1: "a loss"}
# A mean result that is worked out, not estimated, has no noise to allow for.
_SMALLEST_SETTLED_MISTAKE = 0.02
_OUT_OF_TIME = "Time ran out before every move was judged."
_NOTHING_SHOWN = "No one move could be shown to have thrown the game away."
_BY_ESTIMATES = "lost the most ground, going by the engine's estimates"


@dataclass(frozen=True)
class Point:
    verdict: Verdict = UNVALUED
    height: float | None = None
    """On the chart, from −1 to 1."""


@dataclass(frozen=True)
class TurningPoint:
    move_index: int
    player: str
    exact: bool
    better: str


@dataclass(frozen=True)
class Review:
    points: Sequence[Point]
    """The start, then the position after each move."""
    turning_point: TurningPoint | None
    complete: bool
    text: str


def review(
    game: AnyGame,
    states: Sequence[Any],
    names: Sequence[str],
    deadline: Deadline,
    on_progress: Callable[[int], None] = lambda judged: None,
) -> Review:
    """`names` are those of the moves between the states."""
    if not names:
        raise InputError(
            "There are no moves to review; send the game in moves, not in position.",
            pointer="/moves",
        )
    moves = [_move_named(game, *step) for step in zip(states, states[1:], names, strict=False)]
    study = (_ChanceStudy if game.has_chance else _Study)(game, states, moves, deadline)
    try:
        for _ in study.judge_each_position():
            on_progress(len(study.judged))
        ply, complete = study.turning_point(), True
    except OutOfTimeError:
        ply, complete = study.certain_turning_point(), False
    points = [study.point(n) if n in study.judged else Point() for n in range(len(states))]
    if ply is None:
        return Review(points, None, complete, study.all_clear() if complete else _OUT_OF_TIME)
    state, better = states[ply], study.judged[ply].better
    mover = game.player_to_move(state)
    played, wiser = (game.move_in_words(state, move) for move in (moves[ply], better))
    blamed = TurningPoint(ply, mover, study.is_proved(ply), game.name_move(state, better))
    text = f"Move {ply + 1} ({mover}: {played}) {study.harm(ply)}; the engine would play {wiser}."
    return Review(points, blamed, complete, text)


def _plies_of_non_winners(game: AnyGame, states: Sequence[Any]) -> list[int]:
    outcome = game.outcome(states[-1]) or 0
    return [
        ply
        for ply, state in enumerate(states[:-1])
        if game.turn(state) is not Turn.CHANCE and sign_of(game, state) * outcome <= 0
    ]


class _ChanceStudy:
    """Blames the choice that gave up the most of the mean result, whatever was rolled after it."""

    def __init__(
        self, game: AnyGame, states: Sequence[Any], moves: Sequence[Any], deadline: Deadline
    ) -> None:
        self.game, self.states, self.moves, self.deadline = game, states, moves, deadline
        self.judged: dict[int, Judgement] = {}

    def judge_each_position(self) -> Iterator[None]:
        hindsight = ChanceHindsight(self.game, len(self.states), self.deadline)
        for ply, played in reversed([*enumerate([*self.moves, None])]):
            self.judged[ply] = hindsight.judge(self.states[ply], played)
            yield

    def turning_point(self) -> int | None:
        lost = {
            n: self.judged[n].ground_lost for n in _plies_of_non_winners(self.game, self.states)
        }
        mistakes = [
            ply
            for ply in lost
            if lost[ply]
            >= (_SMALLEST_SETTLED_MISTAKE if self.is_proved(ply) else _SMALLEST_MISTAKE)
        ]
        return max(mistakes, key=lost.__getitem__, default=None)

    def certain_turning_point(self) -> None:
        """Any move that was not judged could be the worst."""

    def is_proved(self, ply: int) -> bool:
        return is_settled(self.judged[ply].verdict) and is_settled(self.judged[ply + 1].verdict)

    def harm(self, ply: int) -> str:
        if not self.is_proved(ply):
            return _BY_ESTIMATES
        sign = sign_of(self.game, self.states[ply])
        before, after = ((1 + sign * self.judged[n].verdict.value) / 2 for n in (ply, ply + 1))
        return f"cut the share of the points that it could expect from {before:.1%} to {after:.1%}"

    def all_clear(self) -> str:
        if not all(map(self.is_proved, range(len(self.moves)))):
            return _NOTHING_SHOWN
        if self.game.outcome(self.states[-1]):
            return "No move of the loser's gave up as much as 1% of its chances."
        return "No move gave up as much as 1% of a player's chances."

    def point(self, ply: int) -> Point:
        verdict = self.judged[ply].verdict
        if isinstance(verdict, Unvalued):
            return Point()
        return Point(verdict, verdict.value * (1 if verdict.exact else _TALLEST_ESTIMATE))


class _Study:
    def __init__(
        self, game: AnyGame, states: Sequence[Any], moves: Sequence[Any], deadline: Deadline
    ) -> None:
        self.game, self.states = game, states
        self.hindsight = Hindsight(game, deadline)
        self.moves = moves
        self.signs = [sign_of(game, state) for state in states[:-1]]
        self.judged: dict[int, Judgement] = {}
        """By the number of moves played."""

    def judge_each_position(self) -> Iterator[None]:
        last, judged = len(self.moves), self.judged
        nodes = min(_MAX_NODES_PER_POSITION, _NODES_PER_GAME // last + 1)
        judged[last] = self.hindsight.judge_last(self.states[last], nodes)
        for ply in reversed(range(last)):
            after = judged[ply + 1].verdict
            judged[ply] = self.hindsight.judge(self.states[ply], self.moves[ply], after, nodes)
            yield

    def turning_point(self) -> int | None:
        for find in (self._last_decisive_mistake, self._largest_mistake, self._last_straw):
            if (ply := find()) is not None:
                return ply
        return None

    def certain_turning_point(self) -> int | None:
        """The positions are judged from the end, so no earlier move could displace this one."""
        return self._last_decisive_mistake()

    def _last_decisive_mistake(self) -> int | None:
        decisive = (
            ply
            for ply in self._blameable()
            if self._changed_result(ply) and (self.is_proved(ply) or not self._was_hopeless(ply))
        )
        return max(decisive, default=None)

    def _largest_mistake(self) -> int | None:
        """By estimates, after a deeper look at the likeliest moves."""
        judged = self.judged
        unsettled = [
            ply
            for ply in self._blameable()
            if not (self.is_proved(ply) or self.hindsight.winner(judged[ply + 1].verdict))
        ]
        likeliest = sorted(unsettled, key=self._suspicion, reverse=True)[:_SUSPECTS]
        suspects = [ply for ply in likeliest if self._suspicion(ply) >= _SMALLEST_MISTAKE]
        for ply in suspects:
            state, played = self.states[ply], self.moves[ply]
            judged[ply] = self.hindsight.estimate(state, played, _NODES_PER_SUSPECT)
        mistakes = [ply for ply in suspects if judged[ply].ground_lost >= _SMALLEST_MISTAKE]
        return max(mistakes, key=lambda ply: judged[ply].ground_lost, default=None)

    def _last_straw(self) -> int | None:
        return max(filter(self._changed_result, self._blameable()), default=None)

    def _suspicion(self, ply: int) -> float:
        """A shallow search misses a fork, but the fall shows by the mover's next turn."""
        later = range(ply + 1, len(self.moves))
        next_turn = next((n for n in later if self.signs[n] == self.signs[ply]), len(self.moves))
        fall = self.signs[ply] * (self._lead(ply) - self._lead(next_turn))
        return max(fall, self.judged[ply].ground_lost)

    def _blameable(self) -> list[int]:
        """The moves judged so far, of a side that did not win."""
        return [n for n in _plies_of_non_winners(self.game, self.states) if n in self.judged]

    def _lead(self, ply: int) -> float:
        return self.hindsight.lead(self.judged[ply].verdict)

    def _was_hopeless(self, ply: int) -> bool:
        lead = self.signs[ply] * self._lead(ply)
        if self.game.ends_in_a_count:
            # The other moves most likely lose too, a little beyond what could be proved.
            return lead < -_SMALLEST_MISTAKE
        return self.hindsight.estimator.is_steady and lead < _HOPELESS

    def is_proved(self, ply: int) -> bool:
        return self.judged[ply].verdict.exact and self.judged[ply + 1].verdict.exact

    def _changed_result(self, ply: int) -> bool:
        if self.judged[ply].better is None:
            return False
        before, after = (
            self.signs[ply] * self.hindsight.winner(self.judged[n].verdict) for n in (ply, ply + 1)
        )
        return after < before and (after < 0 or self.is_proved(ply))

    def harm(self, ply: int) -> str:
        before, after = self.judged[ply].verdict, self.judged[ply + 1].verdict
        if not self._changed_result(ply):
            return _BY_ESTIMATES
        if self.is_proved(ply):
            outcomes = (_OUTCOMES[int(self.signs[ply] * v.value)] for v in (before, after))
            return "turned {} into {}".format(*outcomes)
        harm = "allowed a forced loss" if after.exact else "seems to have allowed a forced loss"
        return f"{harm}, in a position that was already bad" if self._was_hopeless(ply) else harm

    def all_clear(self) -> str:
        verdicts = [judgement.verdict for judgement in self.judged.values()]
        if all(verdict.exact and verdict.value == verdicts[0].value for verdict in verdicts):
            return "No move changed the result that best play gives."
        return _NOTHING_SHOWN

    def point(self, ply: int) -> Point:
        verdict = self.judged[ply].verdict
        return Point(verdict, self._lead(ply) * (1 if verdict.exact else _TALLEST_ESTIMATE))


def _move_named(game: AnyGame, state: Any, after: Any, name: str) -> Any:
    """Two moves may share a name, so the one that led to `after` is preferred."""
    named = [move for move in game.moves(state) if game.name_move(state, move) == name]
    return next((move for move in named[1:] if game.result(state, move) == after), named[0])
