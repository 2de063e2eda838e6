"""Why this move? The search behind it, or as much of that as can be shown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from engine.analysis.choice import Choice, EngineSetting
from engine.analysis.guidance import GuidedSearch, guided_search
from engine.analysis.lookahead import Lookahead, merit
from engine.analysis.move_values import Unvalued
from engine.analysis.passes import NamedPass, passes_behind
from engine.analysis.sampling import sample
from engine.analysis.search_trace import record_game_search
from engine.analysis.traps import best_traps, traps_set_by
from engine.analysis.values import PROOF_ONLY, analyse, is_tiny
from engine.clock import Deadline
from engine.errors import counted, quote
from engine.evaluators.catalogue import default_evaluator
from engine.evaluators.protocol import tidy
from engine.games.board_game import AnyGame
from engine.games.verdict import Verdict
from engine.limits import Limits
from engine.search.alphabeta import Search
from engine.search.deepening import DEEPEST
from engine.search.game import Turn
from engine.search.mcts import Sampled
from engine.trace.record import SearchRecord
from engine.values import spoken

# A stand-in for the real search should open quickly.
_SHALLOW_NODES = 2_000
_DEEPEST_STAND_IN = 8
_MOST_TIES_NAMED = 6
# Each share is of the time that is left when its attempt begins.
_PASSES_SHARE = 0.8
_REAL_SEARCH_SHARE, _STAND_IN_SHARE, _VERDICTS_SHARE = 0.4, 0.6, 0.5

Shown = Literal["search", "shallower", "verdicts", "visits", "nothing"]


@dataclass(frozen=True)
class Explanation:
    shown: Shown
    agrees: bool
    """What is shown arrives at the move that was played."""
    record: SearchRecord | None = None
    depth: int | None = None
    sampled: Sampled[Any] | None = None
    notes: Sequence[str] = ()
    passes: Sequence[NamedPass] = ()


def explain(
    game: AnyGame,
    state: Any,
    player: EngineSetting,
    choice: Choice,
    seed: int | str | None,
    deadline: Deadline,
    limits: Limits,
) -> Explanation:
    explainer = _Explainer(game, state, player, choice, deadline, limits.max_trace_nodes)
    if game.turn(state) is Turn.CHANCE:
        odds = spoken(game.odds(state)[choice.move])
        note = f"No one chose this: chance gave {explainer.played}, with probability {odds}."
        return Explanation("nothing", True, notes=[note])
    if choice.method == "random":
        note = "This level searches nothing: it drew one of the legal moves."
        return Explanation("nothing", True, notes=[note])
    if choice.method == "agent":
        note = f"The agent {player.level} chose this by its own method, which it does not show."
        return Explanation("nothing", True, notes=[note])
    if choice.method == "alphabeta" and choice.depth == 0:
        note = "The engine's time ran out before it had searched one ply, so it took the move that "
        return Explanation("nothing", True, notes=[note + "it had begun with."])
    if choice.method == "mcts":
        found = explainer.visits(seed)
    elif choice.nodes:
        passes = explainer.passes()
        found = replace(explainer.stand_in(), passes=passes)
    else:
        found = explainer.real_search() or explainer.stand_in()
    return replace(found, notes=explainer.notes)


def _of_record(shown: Shown, record: SearchRecord | None, depth: int) -> Explanation | None:
    if record is None:
        return None
    # The move that was played is searched first, so it is node 1.
    return Explanation(shown, record.principal_variation[1] == 1, record, depth)


class _Explainer:
    def __init__(
        self,
        game: AnyGame,
        state: Any,
        player: EngineSetting,
        choice: Choice,
        deadline: Deadline,
        most_nodes: int,
    ) -> None:
        self.game, self.state, self.choice = game, state, choice
        self.deadline, self.most_nodes = deadline, most_nodes
        self.played = game.move_in_words(state, choice.move)
        self.notes: list[str] = []
        self._depths_that_left_out_moves: set[int] = set()
        self.plain_best = player.level == "best" and not player.is_adjusted
        self.sets_traps = self.plain_best and is_tiny(game, state) and choice.depth is None
        self.solved_with_chance = game.has_chance and self.plain_best and choice.depth is None
        self.to_the_end = self.sets_traps or self.solved_with_chance
        self.lookahead = player.lookahead(game)
        if self.sets_traps:
            self.lookahead = Lookahead(game, replace(PROOF_ONLY, depth=game.plies_left(state)))

    def visits(self, seed: int | str | None) -> Explanation:
        game, state, count = self.game, self.state, self.choice.simulations
        sampled: Sampled[Any]
        if guide := self.lookahead.chosen:
            sampled = guided_search(game, state, guide, count, seed, self.deadline, self.most_nodes)
            self._note_guidance(sampled)
        else:
            sampled = sample(game, state, count, seed, self.deadline)
            self.notes.append(
                f"The engine played {counted(sampled.simulations, 'random game')} from here, "
                "giving more of them to the moves that did well, and took the move that it had "
                "tried most."
            )
        agrees = sampled.move == self.choice.move
        if not agrees:
            self.notes.append(f"This repeat of the sampling does not end at {self.played}.")
        return Explanation("visits", agrees, sampled=sampled)

    def _note_guidance(self, found: GuidedSearch) -> None:
        self.notes.append(
            f"The engine ran {counted(found.simulations, 'simulation')} guided by "
            f"{quote(found.evaluator)}, and took the move that it had tried most. "
            "Its values are estimates, and prove nothing."
        )

    def passes(self) -> Sequence[NamedPass]:
        game, state, choice = self.game, self.state, self.choice
        passes = passes_behind(game, state, choice, self.deadline.share(_PASSES_SHARE))
        if not self.plain_best:
            self.notes.append(
                "Others were waiting, so the faster search behind best stood in for this level's "
                "own, and went no deeper."
            )
        if not passes:
            self.notes.append("The compiled search is not ready here, so it cannot be repeated.")
        elif (passes[-1].depth, passes[-1].line[0]) != (choice.depth, self.played):
            self.notes.append(
                f"This repeat of the search ends at depth {passes[-1].depth} with "
                f"{passes[-1].line[0]}, which is not where the engine's own ended."
            )
        return passes

    def real_search(self) -> Explanation | None:
        depth = self.choice.depth or self.lookahead.level.depth
        if self.solved_with_chance:
            depth = DEEPEST
        if self.choice.method != "alphabeta" or not depth:
            return None
        deadline = self.deadline.share(_REAL_SEARCH_SHARE)
        record = self._record(self.lookahead, depth, self.most_nodes, deadline)
        found = _of_record("search", record, depth)
        if not found or not found.agrees:
            return None
        plies = counted(depth, "ply", "plies")
        reach = "to the end of the game" if self.to_the_end else f"{plies} deep"
        self.notes.append(
            f"This is the engine's search, {reach}, with {self.played} tried first and no table."
        )
        self._note_scoring()
        self._note_moves_left_out(self.lookahead, depth)
        self._note_ties(depth)
        return replace(found, depth=None) if self.to_the_end else found

    def stand_in(self) -> Explanation:
        """The deepest small search that arrives at the move; failing that, the moves' verdicts."""
        why = "An exact solver chose this move, too fast to leave a trace."
        if self.choice.method == "alphabeta":
            why = "The engine's search is too large to trace."
        if self.choice.nodes:
            why = "The engine's search leaves no trace, so the tree has a simpler evaluation."
        lookahead = self.lookahead
        if lookahead.level.evaluator is None:
            level = replace(lookahead.level, evaluator=default_evaluator(self.game))
            lookahead = replace(lookahead, level=level)
        # A shallow search with dice mostly ties, where the true means are what decided.
        deepest = None if self.solved_with_chance else self._deepest_small_search(lookahead)
        if not (deepest and deepest.agrees) and (verdicts := self._verdicts()):
            missed = f"No search small enough to show finds {self.played}, so this"
            self.notes.append(
                f"{why} {'This' if self.solved_with_chance else missed} is only the top ply: "
                "each leaf holds what a deeper search, not shown, found for it."
            )
            self._note_scoring()
            return verdicts
        if not (deepest and deepest.depth):
            self.notes.append(f"{why} Even one ply of it is too large to show.")
            return Explanation("nothing", False)
        ends = "also arrives at" if deepest.agrees else "is too short-sighted to choose"
        plies = counted(deepest.depth, "ply", "plies")
        self.notes.append(f"{why} This shallower one, {plies} deep, {ends} {self.played}.")
        if deepest.agrees:
            self.notes.append("That move is tried first, so it wins any tie at this depth.")
        self._note_scoring()
        self._note_moves_left_out(lookahead, deepest.depth)
        return deepest

    def _deepest_small_search(self, lookahead: Lookahead) -> Explanation | None:
        """One that arrives at the move is preferred to a deeper one that does not."""
        deadline, nodes = self.deadline.share(_STAND_IN_SHARE), min(_SHALLOW_NODES, self.most_nodes)
        deepest = None
        for depth in range(1, min(self.choice.depth or _DEEPEST_STAND_IN, _DEEPEST_STAND_IN) + 1):
            found = _of_record("shallower", self._record(lookahead, depth, nodes, deadline), depth)
            if not found:
                break
            if found.agrees or not (deepest and deepest.agrees):
                deepest = found
        return deepest

    def _played_first(self, moves: Any) -> list[Any]:
        return [self.choice.move, *(move for move in moves if move != self.choice.move)]

    def _record(
        self, lookahead: Lookahead, depth: int, nodes: int, deadline: Deadline
    ) -> SearchRecord | None:
        search = lookahead.search(self.state, self._played_first(lookahead.order(self.state)))
        order = search.order or self.game.moves

        def watched_order(state: Any) -> Sequence[Any]:
            moves = order(state)
            if len(moves) < len(self.game.moves(state)):
                self._depths_that_left_out_moves.add(depth)
            return moves

        search = replace(search, order=watched_order, depth=depth, out_of_time=deadline)
        return record_game_search(self.game, *lookahead.extended(search, self.state), nodes)

    def _verdicts(self) -> Explanation | None:
        game, state = self.game, self.state
        moves = analyse(game, state, self.deadline.share(_VERDICTS_SHARE)).moves
        if any(isinstance(verdict, Unvalued) for verdict in moves.values()):
            return None
        scores = {game.result(state, move): self._leaf_score(v) for move, v in moves.items()}
        with_rolls = self.solved_with_chance and self._top_ply(moves, self._rolls_opened(scores))
        return with_rolls or self._top_ply(moves, scores)

    def _rolls_opened(self, scores: dict[Any, float]) -> dict[Any, float]:
        """Each roll's score in place of their average, so that the tree shows the gamble."""
        game, opened = self.game, dict(scores)
        for state in filter(self._awaits_roll, scores):
            rolls = analyse(game, state, self.deadline.share(_VERDICTS_SHARE))
            after = {game.result(state, r): self._leaf_score(v) for r, v in rolls.moves.items()}
            if not rolls.complete or any(map(self._awaits_roll, after)):
                return scores
            del opened[state]
            opened |= after
        return opened

    def _awaits_roll(self, state: Any) -> bool:
        return self.game.outcome(state) is None and self.game.turn(state) is Turn.CHANCE

    def _top_ply(self, moves: Iterable[Any], scores: dict[Any, float]) -> Explanation | None:
        game, state = self.game, self.state
        search = Search(
            game,
            order=lambda at: self._played_first(moves) if at is state else game.moves(at),
            depth=1,
            evaluate=scores.get,
            win_score=game.win_score,
            prefer_fast_wins=not game.has_chance,
        )
        found = _of_record("verdicts", record_game_search(game, search, state, self.most_nodes), 1)
        return found if found and found.agrees else None

    def _leaf_score(self, verdict: Verdict) -> float:
        if self.game.has_chance:
            return tidy(verdict.value * self.game.win_score)
        return merit(self.game, verdict, Turn.MAX)

    def _note_scoring(self) -> None:
        win = f"A win scores {self.game.win_score:,}"
        self.notes.append(
            f"{win}, however long it takes. A chance node averages its rolls by their odds, and a "
            "roll is no ply of the depth."
            if self.game.has_chance
            else f"{win} less one for each ply that it takes, so a faster win is worth more."
        )

    def _note_moves_left_out(self, lookahead: Lookahead, depth: int) -> None:
        if depth not in self._depths_that_left_out_moves:
            return
        if kept := lookahead.level.width:
            self.notes.append(f"At most {kept} promising moves of each position are searched.")
        else:
            self.notes.append("Moves that are plainly no better than another are left out.")

    def _note_ties(self, depth: int) -> None:
        game, state, lookahead = self.game, self.state, self.lookahead
        values = {}
        for move in self._played_first(lookahead.order(state)):
            search = replace(
                lookahead.search(state, [move]), depth=depth, out_of_time=self.deadline
            )
            result = lookahead.run(search, state)
            if result.stopped_early:
                self.notes.append("There was no time to check whether another move ties with it.")
                return
            values[move] = result.value
        ties = [move for move, value in values.items() if value == values[self.choice.move]][1:]
        if not ties:
            self.notes.append(self._clear_lead(len(values), depth))
            return
        names = [game.move_in_words(state, move) for move in ties]
        others = counted(len(ties), "other move")
        if len(ties) <= _MOST_TIES_NAMED:
            others += f" ({'; '.join(names)})"
        self.notes.append(f"The move ties with {others}. {self._tie_break(len(ties) + 1)}")

    def _clear_lead(self, searched: int, depth: int) -> str:
        legal = len(self.game.moves(self.state))
        if legal == 1:
            return "It is the only legal move."
        if searched == 1:
            return f"It is the only one of the {legal} legal moves that was searched."
        reach = "" if self.to_the_end else f" at depth {depth}"
        among = (
            "" if searched == legal else f"Of the {legal} legal moves, {searched} were searched. "
        )
        others = "No other move" if searched == legal else "No other of those"
        return f"{among}{others} scores as well as {self.played}{reach}."

    def _tie_break(self, tied: int) -> str:
        if not self.sets_traps:
            order = "" if self.plain_best else ", in an order set by the game's seed"
            return f"The engine kept the first that it found best{order}."
        game, state = self.game, self.state
        finalists = len(best_traps(game, state, self.deadline))
        if finalists == tied:
            return "They leave the opponent equally many ways to go wrong, so the seed chose."
        traps = traps_set_by(game, state, self.choice.move, self.deadline)
        among = f"; the seed chose among the {finalists} that do" if finalists > 1 else ""
        return f"It leaves the opponent the most ways to go wrong, {traps}{among}."
