"""A class: four students in five do light work, and the fifth plays a real game at `hard`.

With `--whole-mix` it is the whole mix: on top of that beat come first page loads, reviews, "Why
this move?", NEAT runs and hand-ins, and some play the learned network.
`python -m benchmarks.classroom` runs this against a server of its own.
"""

import gc
import json
import random
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import gevent
from gevent.lock import Semaphore
from gevent.pool import Group
from locust import User, events, task

from benchmarks.bare_client import BareClient, Reply
from benchmarks.mix import GAMES, LIGHT, MOVE, PAGE, STUDY
from benchmarks.page_files import CONNECTIONS_PER_BROWSER

# Between one student's first page loads, and likewise their NEAT runs and their hand-ins.
SECONDS_BETWEEN_ERRANDS = 300
MOVES_PER_WHY, PLAYERS_PER_LEARNED = 20, 10
LEARNED = {"evaluator": "learned", "simulations": 200}
PAPER: dict[str, Any] = {
    "format": "plyground-paper",
    "version": 1,
    "title": "Week 4",
    "questions": [
        {"points": 1, "kind": kind, "level": 2}
        for kind in ("values", "cuts", "alpha_beta", "expectimax")
    ],
}


def add_option(parser: Any) -> None:
    parser.add_argument("--whole-mix", default="", help="A file from benchmarks.mix.prepare.")


def spare_the_timings(**_: Any) -> None:
    """A collection in Locust would count as the server's delay."""
    gc.freeze()


events.init_command_line_parser.add_listener(add_option)
events.spawning_complete.add_listener(spare_the_timings)


@cache
def prepared(file: str) -> dict[str, Any]:
    return json.loads(Path(file).read_text()) if file else {}


def fault_of(reply: Reply) -> str | None:
    return None if reply.status == 200 else f"status {reply.status}"


class Member(User):
    abstract = True
    pause = 0.0

    def on_start(self) -> None:
        self.dice, self.browser = random.Random(), BareClient(str(self.host))
        self.moves: list[Any] = []
        self.legal: list[Any] = []
        self.whole_mix = prepared(self.environment.parsed_options.whole_mix)
        gevent.sleep(self.dice.uniform(0, self.pause))
        self.due = time.monotonic()

    def wait_time(self) -> float:
        """Locust's `constant_pacing` would bring all who start together back into step."""
        self.due += self.pause
        for errand in (self.load_a_page, self.run_neat, self.hand_in):
            if self.dice.random() < self.pause / SECONDS_BETWEEN_ERRANDS:
                self.besides(errand)
        return max(0, self.due - time.monotonic())

    def count(self, name: str, start: float, fault: str | None) -> None:
        self.environment.events.request.fire(
            request_type="HTTP",
            name=name,
            response_time=1000 * (time.perf_counter() - start),
            response_length=0,
            exception=fault,
        )

    def post(self, kind: str, route: str, body: dict[str, Any]) -> Reply:
        start, reply = time.perf_counter(), self.browser.post(f"/api/v1/{route}", body)
        self.count(f"{kind} {route}", start, fault_of(reply))
        return reply

    def besides(self, errand: Callable[..., object], *arguments: Any) -> None:
        """Without waiting for it, so that a slow server gets no less to do."""
        if self.whole_mix:
            gevent.spawn(errand, *arguments)

    def play_on(
        self, kind: str, game: str, settings: dict[str, int], engine: dict[str, Any]
    ) -> None:
        """The student moves at random, and the engine replies."""
        moves = [*self.moves, *self.dice.sample(self.legal, min(1, len(self.legal)))]
        body = {**settings, "moves": moves, **engine, "seed": self.dice.getrandbits(32)}
        name = f"{kind} {game} {engine.get('evaluator', '')}".strip()
        start, response = time.perf_counter(), self.browser.post(f"/api/v1/games/{game}/move", body)
        student_ended_it = response.status == 409
        self.count(name, start, None if student_ended_it else fault_of(response))
        reply = response.json() if response.status == 200 else None
        self.moves, self.legal = [], []
        if reply:
            moves = [*moves, reply["move"]]
            if self.dice.randrange(MOVES_PER_WHY) == 0:
                asked = {**body, "thought": reply["thought"]}
                self.besides(self.post, STUDY, f"games/{game}/explain", asked)
        if reply and reply["status"] == "ongoing":
            self.moves, self.legal = moves, reply["legal_moves"]
        elif reply or student_ended_it:
            body = {**settings, "moves": moves, "seconds": 30}
            self.besides(self.review, LIGHT if kind == LIGHT else STUDY, game, body)

    def review(self, kind: str, game: str, body: dict[str, Any]) -> None:
        route, start = f"games/{game}/review", time.perf_counter()
        reply = self.browser.post(f"/api/v1/{route}", body, "text/event-stream, application/json")
        text = reply.body
        name = f"{kind} {route}" + ", cut short" * (b'"complete":false' in text)
        self.count(name, start, "refused" if b"event: problem" in text else fault_of(reply))

    def run_neat(self) -> None:
        body = {"task": "xor", "seed": self.dice.getrandbits(32), "history": True}
        self.post(STUDY, "evolution/neat", body)

    def hand_in(self) -> None:
        body = {"paper": json.dumps(PAPER), "student": str(self.dice.getrandbits(32))}
        self.post(LIGHT, "papers/questions", body)
        answers = [{"value": "3"}] * len(PAPER["questions"])
        self.post(LIGHT, "papers/score", {**body, "answers": answers})

    def load_a_page(self) -> None:
        files, start, faults = self.whole_mix["files"], time.perf_counter(), []
        browser, fetches = BareClient(str(self.host)), Group()
        connections = Semaphore(CONNECTIONS_PER_BROWSER)

        def fetch(path: str) -> None:
            with connections:
                faults.append(fault_of(browser.get(path)))
            for each in files[path]:
                fetches.spawn(fetch, each)

        fetch(next(iter(files)))
        fetches.join()
        browser.close()
        self.count(f"{PAGE} /trees", start, next(filter(None, faults), None))


class Student(Member):
    """Every tree and seed is new, so the cache helps only with tic-tac-toe's openings."""

    weight = 4
    pause = 2
    exercise: Any = None

    def tree(self, widths: list[int]) -> Any:
        return (
            [self.tree(widths[1:]) for _ in range(widths[0])] if widths else self.dice.randrange(99)
        )

    @task
    def solve(self) -> None:
        tree = self.tree(self.dice.choice([[3, 3], [2, 2, 2, 2], [3, 3, 3], [3, 3, 3, 3]]))
        self.post(LIGHT, "trees/solve", {"tree": str(tree), "trace": True})

    @task
    def practise(self) -> None:
        if exercise := self.exercise:
            answer = {"value": 3, "best_move": 0, "pruned": [], "nodes": [{"id": 1, "value": 3}]}
            body = {"tree": exercise["tree"], **exercise["options"], "answer": answer}
            self.post(LIGHT, "exercises/grade", body)
            self.exercise = None
        else:
            body = {"seed": self.dice.getrandbits(32), "level": self.dice.randint(1, 5)}
            response = self.post(LIGHT, "exercises", body)
            self.exercise = response.json() if response.status == 200 else None

    @task
    def play_tictactoe(self) -> None:
        level = self.dice.choice(["medium", "hard", "best"])
        self.play_on(LIGHT, "tictactoe", {}, {"level": level})


class Player(Member):
    weight = 1
    pause = 4
    joined = 0

    def on_start(self) -> None:
        number, Player.joined = Player.joined, Player.joined + 1
        super().on_start()
        self.game, self.settings = GAMES[number % len(GAMES)]
        self.engine: dict[str, Any] = {"level": "hard"}
        if self.whole_mix:
            if number % PLAYERS_PER_LEARNED == 0:
                self.game, self.settings, self.engine = "connect4", {}, self.engine | LEARNED
            self.moves, self.legal = self.dice.choice(self.whole_mix["begun"][self.game])

    @task
    def move(self) -> None:
        self.play_on(MOVE, self.game, self.settings, self.engine)
        # The page asks for the board after each move.
        self.post(LIGHT, f"games/{self.game}/position", {**self.settings, "moves": self.moves})
