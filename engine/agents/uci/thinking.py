"""One search for a GUI, in a thread of its own, so that commands are still heard."""

import math
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import count
from threading import Event, Thread
from typing import Any

from engine.agents.uci.go import Go
from engine.analysis.lookahead import Lookahead, think
from engine.analysis.passes import plan_of_best
from engine.clock import Deadline
from engine.games.board_game import AnyGame
from engine.games.searcher import Pass, Plan
from engine.games.verdict import Verdict
from engine.search.deepening import DEEPEST
from engine.search.game import Turn

# A mate that is not proved is given as this score, and never as `mate`.
_MAX_CENTIPAWNS = 20_000


class Thinking:
    def __init__(
        self,
        game: AnyGame,
        state: Any,
        go: Go,
        moves: Sequence[Any],
        off: Collection[str],
        say: Callable[[str], None],
    ) -> None:
        self._game, self._state, self._go, self._say = game, state, go, say
        self._start, self._stop = time.monotonic(), Event()
        self._is_white = game.turn(state) is Turn.MAX
        self._deadline = Deadline(go.seconds(self._is_white), self._clock)
        self._plan = replace(
            plan_of_best(game), depth=go.depth, nodes=go.limit("nodes"), off=off, moves=moves
        )
        self._searcher = game.searcher()
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Returns once the move has been given."""
        self._stop.set()
        self._thread.join()

    def finish(self) -> None:
        """Let a search reach its limit, if it has one."""
        has_limit = self._plan.depth or self._plan.nodes or self._deadline.seconds_left < math.inf
        if has_limit and not self._go.waits_for_stop:
            self._thread.join()
        self.stop()

    def _clock(self) -> float:
        return math.inf if self._stop.is_set() else time.monotonic()

    def _run(self) -> None:
        if self._searcher:
            last = self._searcher(self._state, self._plan, self._deadline, self._report).passes[-1]
        else:
            self._say("info string The compiled search is not ready, so a weaker one plays.")
            self._report(last := self._readable_search(self._plan))
        if self._go.waits_for_stop:
            self._stop.wait()
        self._say(f"bestmove {self._game.write_move(self._state, last.line[0])}")

    def _readable_search(self, plan: Plan) -> Pass:
        level = replace(self._game.levels["best"], depth=plan.depth and min(plan.depth, DEEPEST))
        asked = count()  # The search asks the time once at each node.

        def clock() -> float:
            return math.inf if next(asked) > (plan.nodes or math.inf) else self._clock()

        game, state = self._game, self._state
        if game.outcome(state) is not None:  # The GUI plays on, and this search would not.
            state = game.read_position(" ".join(game.write_position(state).split()[:4]), None)
        if game.outcome(state) is not None:  # Neither side can mate, so any move will do.
            return Pass(0, Verdict(0, False), (plan.moves or game.moves(state))[:1], 0)
        deadline = Deadline(self._deadline.seconds_left, clock)
        thought = think(Lookahead(game, level), state, deadline, plan.moves)
        return Pass(thought.depth or 0, thought.verdict, [thought.move], thought.nodes)

    def _report(self, found: Pass) -> None:
        seconds = time.monotonic() - self._start
        self._say(
            f"info depth {found.depth} score {self._score(found.verdict)} nodes {found.nodes} "
            f"nps {round(found.nodes / max(seconds, 0.001))} time {round(seconds * 1000)} "
            f"pv {' '.join(map(str, found.line))}"
        )

    def _score(self, verdict: Verdict) -> str:
        value = verdict.value if self._is_white else -verdict.value
        if verdict.exact and value and verdict.plies_to_end:
            return f"mate {round(value) * ((verdict.plies_to_end + 1) // 2)}"
        return f"cp {max(-_MAX_CENTIPAWNS, min(_MAX_CENTIPAWNS, round(100 * value)))}"
