"""Algorithms by name: the built-ins' refusals, and what is made of anyone else's."""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import inf
from random import Random

import pytest

import plyground
from engine.analysis.named_search import run_named_search
from engine.analysis.search_plan import SearchPlan
from engine.clock import NO_DEADLINE
from engine.limits import DEFAULT_LIMITS
from engine.search.algorithms import ALGORITHMS
from engine.search.mcts import MonteCarlo
from examples.plugin.plyground_example.algorithm import BranchAndBound
from examples.plugin.plyground_example.game import Race
from plyground import Algorithm, InputError, SearchResult, Walk

RACE = Race(goal=4)
START = RACE.read_position(None, None)


class Plugin(Algorithm):
    name = "plugin"
    title = "Plugin"
    description = "For a test."


class FirstTwo(Plugin):
    """Skips moves without a word, and so can be wrong."""

    def run(self, task, state):
        return replace(task, order=lambda node: task.order(node)[:2]).run(state)


class Twice(Plugin):
    """Probes each child of the root with a closed window, and then searches it."""

    keeps_window = True

    class ProbingWalk(Walk):
        def value(self, state, alpha, beta, ply):
            if ply == 1:
                super().value(state, 5, 5, ply)
            return super().value(state, alpha, beta, ply)

    def run(self, task, state):
        return self.ProbingWalk(task).run(state)


@pytest.fixture
def register(monkeypatch):
    monkeypatch.setattr(ALGORITHMS, "_plugins", dict(ALGORITHMS))
    return lambda algorithm: ALGORITHMS.register(algorithm).name


def named(state=START, **plan):
    return run_named_search(RACE, state, SearchPlan(**plan), NO_DEADLINE, DEFAULT_LIMITS)


def random_tree(random, depth):
    if depth == 0 or random.random() < 0.1:
        return random.randint(0, 9)
    children = [random_tree(random, depth - 1) for _ in range(random.randint(1, 3))]
    return {"type": "chance", "children": children} if random.random() < 0.15 else children


@pytest.mark.parametrize("algorithm", [BranchAndBound, FirstTwo, Twice])
@pytest.mark.slow
def test_a_plugins_record_claims_only_what_is_true(register, algorithm):
    name, random = register(algorithm), Random(1)
    for _ in range(150):
        tree = {"children": [random_tree(random, 3) for _ in range(3)]}
        truth = plyground.solve(tree, algorithm="minimax")
        found = plyground.solve(tree, algorithm=name, trace=True)
        for told in [*found.trace, *({**node, "node": node["id"]} for node in found.nodes)]:
            if bound := told.get("bound"):
                true, value = truth.nodes[told["node"]]["value"], told["value"]
                assert {"exact": true == value, "upper": true <= value, "lower": true >= value}[
                    bound
                ], tree
        assert not any(found.nodes[node]["visited"] for node in found.pruned)
        is_wrong = any("the true value is" in warning for warning in found.warnings)
        assert is_wrong == (found.value != truth.value)
        assert not is_wrong or algorithm is FirstTwo
        assert found._repr_svg_().startswith("<")


def test_branch_and_bound_misses_only_the_deep_cutoff(register):
    tree = [5, [[[3, 9], 1]]]
    assert plyground.solve(tree).leaves_evaluated == 3
    assert plyground.solve(tree, algorithm=register(BranchAndBound)).leaves_evaluated == 4


def test_a_wrong_answer_is_told_as_one(register):
    tree = [[1, 2], [3, 4], [8, 9]]
    found = plyground.solve(tree, algorithm=register(FirstTwo), trace=True)
    assert (found.value, found.best_move, found.pruned) == (3, 1, [7])
    assert found.warnings == [
        "Plugin gives 3, but the true value is 8.",
        "Plugin misses the best move, which is to D.",
    ]
    assert found.trace[-1]["text"] == (
        "The search is over: A returns 3 with 1 child unread, and chooses C; "
        "its true value is at least that."
    )
    one_step_left = RACE.read_position("3 0 A", None)
    assert named(one_step_left, depth=1).exact
    assert not named(one_step_left, algorithm="plugin", depth=1).exact


@pytest.mark.parametrize(
    ("run", "told"),
    [
        (lambda *_: 1 / 0, r"failed. test_algorithms.py, line \d+: ZeroDivisionError"),
        (lambda *_: (3, 0), "must return a SearchResult"),
        (lambda *_: SearchResult(3, 1, 1, 1, False, False), "must enter the root once"),
        (lambda _, task, state: replace(task.run(state), value=inf), "returned another value"),
    ],
)
def test_a_faulty_plugin_is_named(register, run, told):
    name = register(type("Faulty", (Plugin,), {"run": run}))
    with pytest.raises(InputError, match=f"The algorithm “plugin” {told}"):
        plyground.solve([[1, 2], [3, 4]], algorithm=name)


@cache
def race_value(state, plies):
    if (outcome := RACE.outcome(state)) is not None:
        return outcome
    if plies == 0:
        return 0
    if state.rolling:
        odds = {0: Fraction(1, 2), 2: Fraction(1, 3), 3: Fraction(1, 6)}
        return sum(p * race_value(RACE.result(state, face), plies) for face, p in odds.items())
    values = [race_value(RACE.result(state, move), plies - 1) for move in ("walk", "gamble")]
    return min(values) if state.mover else max(values)


@pytest.mark.parametrize("options", [{}, {"table": True, "symmetry": True}, {"trace": True}])
@pytest.mark.parametrize("algorithm", ["alphabeta", "minimax", "branch_and_bound"])
def test_chance_turns_are_averaged(register, algorithm, options):
    register(BranchAndBound)
    if algorithm == "branch_and_bound" and "table" in options:
        with pytest.raises(InputError, match="has no use for table"):
            named(algorithm=algorithm, depth=5, **options)
        return
    found = named(algorithm=algorithm, depth=5, **options)
    assert found.value / found.win_score == race_value(START, 5) != 0
    assert (found.exact, found.expectation) == (False, True)


def test_an_exact_expectation_is_no_win():
    found = named(RACE.read_position("2 3 A rolls", None), algorithm="minimax", depth=1)
    assert found.move is None

    class ShortRace(Race):
        def moves(self, state):
            return super().moves(state) if state.rolling or not state.mover else ["walk"]

    game = ShortRace(goal=4)
    # B is one step from the goal, so A's only hope is to roll the 3.
    state = game.read_position("1 3 A", None)
    found = run_named_search(game, state, SearchPlan(), NO_DEADLINE, DEFAULT_LIMITS)
    assert (found.move, found.exact, found.expectation) == ("gamble", True, True)
    assert found.value == Fraction(1, 6) - Fraction(5, 6)


@pytest.mark.parametrize(
    "plan",
    [{"algorithm": "mcts"}, {"algorithm": "solver"}, {"prefer_fast_wins": True}],
    ids=str,
)
def test_what_would_mistake_chance_is_refused(plan):
    with pytest.raises(InputError, match="chance"):
        named(**plan)


def test_mcts_itself_never_takes_a_die_for_min():
    with pytest.raises(InputError, match="chance"):
        MonteCarlo(RACE, 1, NO_DEADLINE).run(START, 20)
