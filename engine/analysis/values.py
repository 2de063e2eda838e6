"""What a position is worth under best play, and each move in it."""

from dataclasses import dataclass, replace
from typing import Any

from engine.analysis.expectation import Expectation, Expectiminimax, is_settled, verdict_on_mean
from engine.analysis.leader import promote_leader
from engine.analysis.lookahead import PLIES_PROVED_PAST_DEPTH, SOLVING_SHARE, Lookahead, merit
from engine.analysis.move_values import UNVALUED, Unvalued, check_leaders, deepen_each, sample_each
from engine.analysis.remembering import once_per_position
from engine.clock import NO_DEADLINE, Deadline
from engine.games.board_game import AnyGame, Level
from engine.games.verdict import Verdict
from engine.search.deepening import DEEPEST
from engine.search.game import Turn

# With so few moves left, a search to the end takes milliseconds.
_TINY_PLIES = 9
# With so few, a search to the end is worth a try.
_SOLVABLE_PLIES = 17
# Each share is of the time that is left when its stage begins.
_KERNEL_SHARE, _KERNEL_SHARE_FOR_THE_POSITION = 0.8, 0.6
_PROVING_SHARE_IF_SOLVABLE, _PROVING_SHARE_BEFORE_SAMPLING = 0.6, 0.25
_EVERY_MOVE_SHARE_IF_SOLVABLE, _EVERY_MOVE_SHARE = 0.8, 0.25
# The rest goes on checking that the leading move walks into no forced loss.
_LEADER_SHARE = 0.9
# Past this many moves, trying every reply to each would leave the search one ply deep.
_MAX_FULL_WIDTH_MOVES = 50
PROOF_ONLY = Level("Sees only wins and losses, to the end of the game.")


@dataclass(frozen=True)
class Analysis:
    verdict: Verdict
    moves: dict[Any, Verdict]
    """Each verdict counts its own move among the plies."""

    @property
    def complete(self) -> bool:
        return all(map(is_settled, self.moves.values()))


def is_tiny(game: AnyGame, state: Any) -> bool:
    """Whether every move can be proved to win, draw or lose, at once."""
    return not game.has_chance and (game.plies_left(state) or DEEPEST) <= _TINY_PLIES


def is_solvable(game: AnyGame, state: Any) -> bool:
    return (game.plies_left(state) or DEEPEST) <= _SOLVABLE_PLIES


def proving_level(game: AnyGame, state: Any) -> Level:
    """For a game that is otherwise sampled: as deep a proof as is worth looking for."""
    return PROOF_ONLY if is_solvable(game, state) else replace(PROOF_ONLY, depth=1)


def final_verdict(game: AnyGame, state: Any) -> Verdict | None:
    outcome = game.outcome(state)
    return None if outcome is None else Verdict(int(outcome), True, 0)


@once_per_position
def solve_tiny(game: AnyGame, state: Any) -> Verdict:
    lookahead = Lookahead(game, PROOF_ONLY)
    search = replace(lookahead.search(state), order=game.moves, table=lookahead.table())
    verdict = final_verdict(game, state) or lookahead.proof(state, DEEPEST, search.run(state))
    assert verdict is not None
    return verdict


def analyse(game: AnyGame, state: Any, deadline: Deadline = NO_DEADLINE) -> Analysis:
    if final := final_verdict(game, state):
        return Analysis(final, {})
    if game.has_chance:
        solved = solve_with_chance(Expectiminimax(game), state, deadline.share(SOLVING_SHARE))
        return solved or estimate_with_chance(game, state, deadline)
    after, known = _successors(game, state)
    whole = _solve_each(game, state, after, known, deadline)
    is_sampled = game.levels["best"].mcts
    if is_sampled:
        depth = _prove_or_sample(game, state, after, known, deadline)
    else:
        after, depth = _search_each(game, state, after, known, deadline, is_solved=bool(whole))

    moves = {move: known[move].one_move_earlier() for move in after}
    top = _top(game, state, moves)
    analysis = Analysis(whole or top, moves)
    wins = top.exact and merit(game, top, game.turn(state)) > 0
    # Every move has been followed for depth + 1 plies, so a faster win would have shown.
    is_fastest = (top.plies_to_end or 0) <= depth + 1 + PLIES_PROVED_PAST_DEPTH
    if whole or analysis.complete or (wins and is_fastest) or not top.exact:
        return analysis
    return Analysis(Verdict(top.value * (1 if is_sampled else game.win_score), False), moves)


def solve_with_chance(solver: Expectiminimax, state: Any, deadline: Deadline) -> Analysis | None:
    if not (means := solver.means_after(state, deadline)):
        return None
    after, known = _successors(solver.game, state)
    verdicts = {move: known.get(move) or verdict_on_mean(means[move]) for move in after}
    return _with_chance(solver.game, state, verdicts)


def estimate_with_chance(game: AnyGame, state: Any, deadline: Deadline) -> Analysis:
    after, known = _successors(game, state)
    if game.levels["best"].mcts:
        _prove_or_sample(game, state, after, known, deadline)
    else:
        deepen_each(Lookahead(game, game.levels["best"]), after, known, deadline)
    return _with_chance(game, state, {move: known[move] for move in after})


def _with_chance(game: AnyGame, state: Any, known: dict[Any, Verdict]) -> Analysis:
    """Every value here is a mean result, from −1 to 1."""
    is_roll = game.turn(state) is Turn.CHANCE
    # A roll is no ply of a search's depth.
    moves = {
        move: verdict if is_roll and not verdict.exact else verdict.one_move_earlier()
        for move, verdict in known.items()
    }
    if is_roll:
        odds = game.odds(state)
        possible = [verdict for move, verdict in moves.items() if odds[move]]
        value = sum(float(odds[move]) * verdict.value for move, verdict in moves.items())
        if any(isinstance(verdict, Unvalued) for verdict in possible):
            return Analysis(UNVALUED, moves)
        if all(verdict.exact and verdict.value == possible[0].value for verdict in possible):
            return Analysis(Verdict(possible[0].value, True), moves)
    else:
        possible, top = list(moves.values()), _top(game, state, moves)
        is_proved = all(v.exact for v in possible) or merit(game, top, game.turn(state)) > 0
        if (top.exact and is_proved) or not is_settled(top):
            return Analysis(top, moves)
        value = top.value
    kind = Expectation if all(map(is_settled, possible)) else Verdict
    return Analysis(kind(value, False), moves)


def _successors(game: AnyGame, state: Any) -> tuple[dict[Any, Any], dict[Any, Verdict]]:
    """The state after each move, and the verdicts on those where the game is over."""
    after = {move: game.result(state, move) for move in game.moves(state)}
    return after, {m: final for m, child in after.items() if (final := final_verdict(game, child))}


def _top(game: AnyGame, state: Any, moves: dict[Any, Verdict]) -> Verdict:
    """A move that was not valued leads only where all the others are proved to lose."""

    def rank(verdict: Verdict) -> tuple[float, float]:
        score = merit(game, verdict, game.turn(state))
        if isinstance(verdict, Unvalued):
            return 0, 0
        return -1 if verdict.exact and score < 0 else 1, score

    return max(moves.values(), key=rank)


def _solve_each(
    game: AnyGame, state: Any, after: dict[Any, Any], known: dict[Any, Verdict], deadline: Deadline
) -> Verdict | None:
    """Returns a kernel's verdict on the position itself, if there is one."""
    if is_tiny(game, state):
        known |= {move: solve_tiny(game, after[move]) for move in after if not deadline()}
        return None
    if not (solver := game.solver()):
        return None
    kernel_time = deadline.share(_KERNEL_SHARE)
    whole = solver.judge(state, kernel_time.share(_KERNEL_SHARE_FOR_THE_POSITION))
    for move in list(game.orders.values())[-1](state) if whole else ():
        if move not in known and (verdict := solver.judge(after[move], kernel_time)):
            known[move] = verdict
    return whole


def _prove_or_sample(
    game: AnyGame, state: Any, after: dict[Any, Any], known: dict[Any, Verdict], deadline: Deadline
) -> int:
    solvable = is_solvable(game, state)
    share = _PROVING_SHARE_IF_SOLVABLE if solvable else _PROVING_SHARE_BEFORE_SAMPLING
    lookahead = Lookahead(game, proving_level(game, state))
    depth = deepen_each(lookahead, after, known, deadline.share(share))
    sample_each(game, after, known, deadline)
    return depth


def _search_each(
    game: AnyGame,
    state: Any,
    after: dict[Any, Any],
    known: dict[Any, Verdict],
    deadline: Deadline,
    is_solved: bool,
) -> tuple[dict[Any, Any], int]:
    """Returns `after` in the order that settles ties, and the depth that was searched."""
    mover, best = game.turn(state), game.levels["best"]
    width = best.width if len(after) > _MAX_FULL_WIDTH_MOVES else None
    # Where proofs are in reach, they are worth more than a deeper guess at the best move.
    seeks_proofs = is_solved or is_solvable(game, state) or not best.evaluator
    share = _EVERY_MOVE_SHARE_IF_SOLVABLE if seeks_proofs else _EVERY_MOVE_SHARE
    lookahead = Lookahead(game, replace(best, width=width))
    depth = deepen_each(lookahead, after, known, deadline.share(share))
    top = _top(game, state, known)
    has_answer = top.exact and merit(game, top, mover) != 0
    if not (seeks_proofs or has_answer or all(verdict.exact for verdict in known.values())):
        ranked = sorted(after, key=lambda move: -merit(game, known[move], mover))
        leader, depth = promote_leader(game, state, known, depth, deadline.share(_LEADER_SHARE))
        if leader is not None:
            after = {move: after[move] for move in [leader, *ranked]}
    check_leaders(game, mover, after, known, deadline)
    return after, depth
