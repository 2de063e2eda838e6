"""Iterative deepening around the kernel, and the proof of any mate that it reports."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from threading import Event, Lock, Thread
from typing import Any

import chess

from engine.clock import NO_DEADLINE, Deadline
from engine.games.board_game import BoardGame
from engine.games.chess.compiled import techniques as uses
from engine.games.chess.compiled.layout import INFINITY, MATE, SLOWEST_MATE
from engine.games.chess.compiled.memory import Memory
from engine.games.chess.compiled.terms import Weights, tuned_weights
from engine.games.chess.orders import captures_first
from engine.games.chess.state import Position
from engine.games.searcher import Pass, Plan, Searched
from engine.games.verdict import Verdict

MAX_DEPTH = 64
_WATCH_SECONDS = 0.002
# The passes that ignore the clock take a few thousand nodes, except among a dozen queens.
_MAX_SURE_NODES = 100_000
# A proof gets as many nodes as the search has had, so a hopeless one cannot hold it up for good.
_MIN_PROOF_NODES = 200_000
_NO_LIMIT = 2**62
_PAWN_SCORE = 100


class ChessSearcher:
    def __init__(self, kernel: Callable[..., int], weights: Weights | None = None) -> None:
        self._kernel = kernel
        self._memory = Memory(weights or tuned_weights())
        self._lock = Lock()

    def __call__(
        self,
        state: Position,
        plan: Plan,
        deadline: Deadline,
        report: Callable[[Pass], None] | None = None,
    ) -> Searched:
        passes = []
        with self._lock:
            search = _Search(self._kernel, self._memory, state, plan, deadline)
            for found in search.passes():
                passes.append(found)
                if report:
                    report(found)
            return Searched(passes or [search.first_guess()], search.nodes, search.stopped)


class _Search:
    def __init__(
        self,
        kernel: Callable[..., int],
        memory: Memory,
        state: Position,
        plan: Plan,
        deadline: Deadline,
    ) -> None:
        self._kernel, self._memory, self._work = kernel, memory, memory.work
        self._state, self._plan, self._deadline = state, plan, deadline
        self._techniques = uses.all_but(plan.off)
        self._node_limit = plan.nodes or _NO_LIMIT
        self._barred = [move for move in state.moves if plan.moves and move not in plan.moves]
        self._work["stopped"] = 0
        memory.start_afresh(state)
        memory.bar(state.board, self._barred)

    @property
    def nodes(self) -> int:
        return int(self._work["nodes"])

    @property
    def stopped(self) -> bool:
        return bool(self._work["stopped"])

    def first_guess(self) -> Pass:
        """For a search that stopped before it had valued one move."""
        move = next(move for move in captures_first(self._state) if move not in self._barred)
        return Pass(0, Verdict(0, False), [move], self.nodes, finished=False)

    def passes(self) -> Iterator[Pass]:
        with ExitStack() as stack:
            for depth in range(1, min(self._plan.depth or MAX_DEPTH, MAX_DEPTH) + 1):
                if depth == self._plan.sure_depth + 1:
                    stack.enter_context(_watching(self._work, self._deadline))
                if found := self._pass(depth):
                    yield found
                if self.stopped or (found and found.verdict.exact):
                    return

    def _pass(self, depth: int) -> Pass | None:
        work, techniques = self._work, self._techniques
        if not techniques & uses.DEEPENING:
            self._memory.start_afresh(self._state)
        if depth <= self._plan.sure_depth:
            techniques &= ~uses.GUESSES
            work["node_limit"] = min(self._node_limit, _MAX_SURE_NODES)
        else:
            work["node_limit"] = 0 if self._deadline() else self._node_limit
        earlier_move = work["root_move"]
        score = self._search(techniques, depth, -INFINITY, INFINITY)
        if not self.stopped:
            found = self._found(depth, score)
            return self._proved(found, score) if MATE - abs(score) <= depth else found

        if depth <= self._plan.sure_depth and self.nodes < self._node_limit:
            work["stopped"] = 0  # Only this pass is given up: there may be time for the next.
            return self._unfinished(depth, earlier_move)
        has_order = techniques & uses.DEEPENING or depth == 1
        return self._unfinished(depth, earlier_move) if has_order else None

    def _unfinished(self, depth: int, earlier_move: int) -> Pass | None:
        """The last best move was searched first, so another that now leads has beaten it."""
        if self._work["root_move"] == earlier_move:
            return None
        return replace(self._found(depth, int(self._work["root_score"])), finished=False)

    def _proved(self, found: Pass, score: int) -> Pass:
        """Search again with nothing passed over, for a mate at least as quick. The window lets
        every other line be dropped as soon as it is too long."""
        if self._barred:
            return found  # It would prove nothing about the position.
        alpha, beta = (score - 1, INFINITY) if score > 0 else (-INFINITY, score + 1)
        allowance = self.nodes + max(self.nodes, _MIN_PROOF_NODES)
        self._work["node_limit"] = min(self._work["node_limit"], allowance)
        proof = self._search(uses.FOR_PROOFS, MATE - abs(score), alpha, beta)
        gave_up, self._work["stopped"] = self.stopped, 0
        if gave_up or not alpha < proof < beta:
            return found
        verdict = Verdict(1 if self._for_white(proof) > 0 else -1, True, MATE - abs(proof))
        return Pass(found.depth, verdict, self._memory.line(), self.nodes)

    def _search(self, techniques: int, depth: int, alpha: int, beta: int) -> int:
        self._work["techniques"] = techniques
        return self._kernel(*self._memory.words, depth, alpha, beta)

    def _found(self, depth: int, score: int) -> Pass:
        """In pawns, or for a mate that is not proved, as the readable search scores one."""
        value = score / _PAWN_SCORE
        if abs(score) >= SLOWEST_MATE:
            value = (BoardGame.win_score - (MATE - abs(score))) * (1 if score > 0 else -1)
        return Pass(depth, Verdict(self._for_white(value), False), self._memory.line(), self.nodes)

    def _for_white(self, value: float) -> float:
        return value if self._state.board.turn == chess.WHITE else 0 - value


@contextmanager
def _watching(work: Any, deadline: Deadline) -> Iterator[None]:
    """The kernel has no clock, so a thread takes its nodes away when the time is up."""
    if deadline is NO_DEADLINE:
        yield
        return
    finished = Event()

    def watch() -> None:
        while not finished.wait(_WATCH_SECONDS):
            if deadline():
                work["node_limit"] = 0

    watcher = Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()
