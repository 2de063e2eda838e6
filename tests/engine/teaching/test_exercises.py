import json
from itertools import product
from pathlib import Path

import pytest

from benchmarks.diagnosis import diagnosis_rates
from engine.teaching.exercises.drawn_tree import drawn_tree
from engine.teaching.exercises.generator import CONVENTIONS, LEVELS, make_exercise
from engine.trees.reading import read_tree
from plyground import solve

GOLDEN = Path(__file__).with_name("golden_exercises.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("line", GOLDEN, ids=range(len(GOLDEN)))
def test_a_seed_keeps_its_exercise_for_good(line):
    """If this fails, do not rewrite the file: students hold these seeds. Add a generator."""
    pinned = json.loads(line)
    assert make_exercise(**pinned["request"]).tree == pinned["tree"]


def test_a_seed_is_its_text_however_it_was_typed():
    assert make_exercise(42, 2).tree == make_exercise(" 42 ", 2).tree
    assert make_exercise("Zoe\u0308", 2).tree == make_exercise("Zoë", 2).tree


@pytest.mark.slow
@pytest.mark.parametrize(("level", "cutoffs"), [(1, 0), (2, 2), (3, 3), (4, 4), (5, 3)])
def test_a_class_of_300_gets_300_trees_that_keep_the_promises(level, cutoffs):
    trees = set()
    for number in range(300):
        exercise = make_exercise(20260000 + number, level, {"prune_on_equal": number % 2 == 0})
        solution = solve(exercise.tree, trace=True, **exercise.options)
        cuts = [(step["node"], step["cut"]) for step in solution.trace if "cut" in step]
        assert (len(solution.best_moves), len(cuts)) == (1, cutoffs)
        assert solution.leaves_evaluated in LEVELS[level].leaves_read
        deep = any(cut["ancestor"] != solution.nodes[node]["parent"] for node, cut in cuts)
        assert deep == (level >= 4)
        if level in (3, 4):
            assert {cut["kind"] for _, cut in cuts} == {"alpha", "beta"}
        if level == 5:
            assert any(node["averages"] and node["visited"] for node in solution.nodes)
            strict, loose = (solve(exercise.tree, prune_on_equal=on).pruned for on in (False, True))
            assert strict != loose
        trees.add(json.dumps(exercise.tree))
    assert len(trees) == 300


@pytest.mark.parametrize("level", LEVELS)
def test_every_focus_can_be_had_under_every_convention(level):
    for switches, focus in product(product([True, False], repeat=3), LEVELS[level].can_show):
        conventions = dict(zip(CONVENTIONS, switches, strict=True))
        impossible = focus == "bound_taken_for_exact" and switches[:2] == (False, True)
        assert make_exercise("s", level, conventions, focus).focus == (
            None if impossible else focus
        )


def test_a_focus_that_the_level_cannot_show_is_dropped():
    assert make_exercise("s", 2, focus="deep_cutoff_missed") == make_exercise("s", 2)


@pytest.mark.slow
def test_a_simulated_mistake_gets_its_diagnosis():
    rates = diagnosis_rates(exercises=40)
    assert len(rates) == 11
    assert all(tally.named >= 0.95 * tally.wrong > 0 for tally in rates.values())


@pytest.mark.parametrize("level", range(1, 6))
def test_a_drawn_tree_is_what_the_reader_makes_of_it(level):
    for seed in range(5):
        drawn = make_exercise(seed, level).tree
        assert drawn_tree(drawn) == read_tree(drawn)
