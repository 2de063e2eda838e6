"""Tune the chess kernel's evaluation on its own games: `python -m scripts.tune_chess`.

Each round plays games with the weights so far, and fits new ones to all the games yet played. It
starts from the guesses below and rewrites weights.json. A seed always gives the same weights.
With `--check GAMES` it changes nothing, and plays weights.json against the guesses.
"""

import json
import time
from collections.abc import Iterator
from typing import Any

import chess
import numba
import numpy as np
import typer

from engine.agents.ablation import Elo
from engine.agents.match import MatchScore
from engine.clock import NO_DEADLINE
from engine.games.chess.compiled import terms
from engine.games.chess.compiled.deepening import ChessSearcher
from engine.games.chess.compiled.entry_kernel import kernel
from engine.games.chess.compiled.evaluation_kernel import phase_of, weighted_sum
from engine.games.chess.compiled.loading import source_digest
from engine.games.chess.compiled.memory import Memory
from engine.games.chess.compiled.support_kernel import first_board, first_work
from engine.games.chess.state import Position
from engine.games.searcher import Plan
from engine.seeded_random import SeededRandom

Array = Any

# A beginner's rules of thumb, in hundredths of a pawn: for the middle game, then for the ending.
_HOME, _CENTRAL = [-15, 0, 5, 10, 15, 15, 5, -10], [-15, 0, 5, 10]
_GUESSES = {
    "material": ([90, 300, 300, 450, 950], [110, 300, 300, 520, 950]),
    "rank": (
        [0] * 8 + _HOME * 2 + [0] * 16 + [0, -20, -40, -60, -60, -60, -60, -60],
        [0] * 8 + _HOME * 2 + [0] * 16 + [-30, -10, 0, 10, 20, 20, 10, -10],
    ),
    "file": (
        [-5, 0, 0, 5, *_CENTRAL, *[0] * 12, 15, 25, 0, -15],
        [0, 0, 0, 0, *_CENTRAL, *[0] * 12, *_CENTRAL],
    ),
    "to_move": ([10], [10]),
    "mobility": ([5, 5, 3, 2], [5, 5, 5, 5]),
    "bishop_pair": ([30], [50]),
    "pawns_on_bishops_colour": ([-2], [-4]),
    "outpost": ([20], [10]),
    "rook_on_open_file": ([30], [10]),
    "rook_on_half_open_file": ([15], [10]),
    "isolated_pawn": ([-10], [-10]),
    "doubled_pawn": ([-10], [-20]),
    "defended_pawn": ([8], [8]),
    "pawns_abreast": ([4], [4]),
    "passed_pawn": ([0, 0, 0, 5, 15, 40, 80, 0], [0, 5, 10, 20, 40, 70, 120, 0]),
    "passer_free_to_advance": ([3], [10]),
    "passer_from_own_king": ([0], [-3]),
    "passer_from_enemy_king": ([0], [5]),
    "shelter": ([15, 8], [0, 0]),
    "bare_file_by_king": ([-15], [0]),
    "king_attack": ([5, 12, 20, 25], [0, 0, 0, 0]),
    "safe_check": ([40, 20, 40, 30], [5, 5, 5, 5]),
    "king_hunt": ([0], [8]),
    "threat_by_pawn": ([40], [30]),
    "threat_by_lesser_piece": ([30], [20]),
    "threat_to_undefended": ([10], [15]),
}
_RANDOM_PLIES, _MAX_PLIES = 6, 200
_RESIGNING_SCORE = 900
_UNUSED = ("continuations", "exchanges")
"""These do little in searches so short, and the shipped weights were made without them."""
_SCALE = 160
"""A lead of so many hundredths of a pawn is taken to score 73%."""
_LOOKING_AHEAD = 0.9
"""A position's target is its search's score, mixed with this much of the next position's target.
The result alone would need far more games, since one late blunder relabels all that went before."""
_PULL_TO_GUESSES = 5e-3
_NEWTON_STEPS = 5


def _count_terms(work_words: Array, board_words: Array, row: Array) -> None:
    """The evaluation is linear, so with one weight of 1 and the rest 0 it gives that count."""
    work, board = first_work(work_words), first_board(board_words)
    middle = phase_of(board) / terms.FULL_PHASE
    for term in range(terms.TERM_COUNT):
        work.weights[term] = 1
        count = weighted_sum(work, board)
        work.weights[term] = 0
        row[2 * term], row[2 * term + 1] = count * middle, count * (1 - middle)


def _expected(score: Array) -> Array:
    return 1 / (1 + np.exp(-np.clip(score / _SCALE, -30, 30)))


def _is_quiet(board: chess.Board, best: chess.Move) -> bool:
    """And with pawns on both sides, since without them the evaluation is not linear."""
    has_pawns = all(board.pawns & side for side in board.occupied_co)
    return has_pawns and not (board.is_check() or board.is_capture(best) or best.promotion)


def _opening(dice: SeededRandom) -> Position:
    state = Position(chess.Board())
    for _ in range(_RANDOM_PLIES):
        state = state if state.ending else state.after(dice.choice(state.moves))
    return state


def _play(
    searcher: ChessSearcher, dice: SeededRandom, nodes: int
) -> Iterator[tuple[Position, float]]:
    """A game's quiet positions, each with the share of the point that White should expect."""
    state, score = _opening(dice), 0.0
    played: list[tuple[Position, chess.Move, float]] = []
    while not state.ending and len(played) < _MAX_PLIES and abs(score) < _RESIGNING_SCORE:
        found = searcher(state, Plan(nodes=nodes, off=_UNUSED), NO_DEADLINE).passes[-1]
        score = found.verdict.value * (_RESIGNING_SCORE if found.verdict.exact else 100)
        played.append((state, found.line[0], score))
        state = state.after(found.line[0])
    target = _expected(score) if state.ending in (None, "checkmate") else 0.5
    for state, move, score in reversed(played):
        target = _LOOKING_AHEAD * target + (1 - _LOOKING_AHEAD) * _expected(score)
        if _is_quiet(state.board, move):
            yield state, target


def _fit(counts: Array, targets: Array, guesses: Array) -> Array:
    """Logistic regression, by Newton's method. A term that the games say little of stays put."""
    weights, pull = guesses.copy(), _PULL_TO_GUESSES * _SCALE**2
    for _ in range(_NEWTON_STEPS):
        expected = _expected(counts @ weights)
        slope = _SCALE * counts.T @ (expected - targets) + pull * (weights - guesses)
        curvature = (counts.T * (expected * (1 - expected))) @ counts
        weights -= np.linalg.solve(curvature + pull * np.eye(len(weights)), slope)
    return weights


def _pairs(weights: Array) -> terms.Weights:
    return [(round(middle), round(ending)) for middle, ending in weights.reshape(-1, 2).tolist()]


def _save(weights: terms.Weights, command: str) -> None:
    lines = [
        f'    "{name}": '
        + json.dumps({"middle": [weights[i][0] for i in at], "ending": [weights[i][1] for i in at]})
        for name, at in terms.TERMS.items()
    ]
    head = f'{{\n  "version": 1,\n  "made_by": "{command}",\n  "terms": {{\n'
    terms.WEIGHTS_FILE.write_text(head + ",\n".join(lines) + "\n  }\n}\n", encoding="utf-8")


def _result(ours: ChessSearcher, theirs: ChessSearcher, seed: int, number: int, nodes: int) -> int:
    """Each pair of games shares an opening that tuning never plays, with the colours reversed."""
    state, our_colour = _opening(SeededRandom(seed, "checking", number // 2)), number % 2 == 0
    while not state.ending:
        mover = ours if state.board.turn == our_colour else theirs
        state = state.after(mover(state, Plan(nodes=nodes), NO_DEADLINE).passes[-1].line[0])
    return (state.ending == "checkmate") * (-1 if state.board.turn == our_colour else 1)


def main(
    rounds: int = 4, games: int = 600, nodes: int = 1200, seed: int = 1, check: int = 0
) -> None:
    command = f"python -m scripts.tune_chess --rounds {rounds} --games {games} --nodes {nodes}"
    pairs = [pair for name in terms.TERMS for pair in zip(*_GUESSES[name], strict=True)]
    weights = guesses = np.array(pairs, float).ravel()
    search, memory = kernel(source_digest(), may_compile=True), Memory([(0, 0)] * terms.TERM_COUNT)
    if check:
        sides = ChessSearcher(search), ChessSearcher(search, pairs)
        score = MatchScore.of([_result(*sides, seed, number, nodes) for number in range(check)])
        print(f"+{score.wins} ={score.draws} −{score.losses}, {Elo.of(score)}")
        return
    count_terms: Any = numba.njit(_count_terms)
    rows: list[Array] = []
    targets = []
    for number in range(rounds):
        searcher, known = ChessSearcher(search, _pairs(weights)), len(rows)
        for game in range(games):
            for state, target in _play(searcher, SeededRandom(seed, "tuning", number, game), nodes):
                rows.append(np.zeros(len(weights)))
                memory.start_afresh(state)
                count_terms(memory.words[0], memory.words[2], rows[-1])
                targets.append(target)
        counts, wanted = np.array(rows), np.array(targets)
        guessed, tuned = (
            np.mean((_expected(counts[known:] @ each) - wanted[known:]) ** 2)
            for each in (guesses, weights)
        )
        weights = _fit(counts, wanted, guesses)
        _save(_pairs(weights), f"{command} --seed {seed}")
        print(
            f"{len(rows):,} positions after {time.process_time():.0f} s. Squared error on the new "
            f"ones, before fitting them: {tuned:.5f}, and with the guesses {guessed:.5f}.",
            flush=True,
        )


if __name__ == "__main__":
    typer.run(main)
