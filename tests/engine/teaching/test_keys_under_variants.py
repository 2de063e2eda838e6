"""The keys of leaf orders and unknown leaves, under every algorithm and option that they take."""

from fractions import Fraction
from math import inf
from random import Random

import pytest

from engine.errors import InputError
from engine.teaching.exercises.range_blank import range_in
from tests.engine.teaching.naive_variants import Naive
from tests.engine.teaching.test_tree_questions import question
from tests.engine.trees.textbook_searches import random_tree, typed, walk

CONVENTIONS = ("prune_on_equal", "fail_soft", "update_before_test")
TAKES = {
    "alphabeta": (*CONVENTIONS, "window", "bounds", "deepening"),
    "minimax": ("deepening",),
    "expectimax": ("prune_on_equal", "bounds", "deepening"),
    "negamax": (*CONVENTIONS, "window", "deepening"),
    "pvs": ("window", "deepening"),
    "sss": (),
}
LOW, HIGH = -4, 4
NEAR = Fraction(1, 10**6)


def any_case(algorithm, seed):
    draw = Random(f"{algorithm} {seed}")
    chance = draw.choice([0, 0.4]) if algorithm in ("alphabeta", "minimax", "expectimax") else 0
    first = draw.choice(["max", "min"])
    tree = random_tree(draw, draw.randint(2, 4), lambda: draw.randint(LOW, HIGH), chance, first)
    alpha = draw.randint(LOW, HIGH - 1)
    unusual = dict.fromkeys(CONVENTIONS, False) | {"bounds": [LOW, HIGH], "deepening": True}
    unusual["window"] = [alpha, draw.randint(alpha + 1, HIGH)]
    options = {name: unusual[name] for name in TAKES[algorithm] if draw.random() < 0.4}
    if "bounds" in options:
        options.pop("fail_soft", None)
    order = draw.choice(["given", "given", "reversed", "best", "worst"])
    options |= {"algorithm": algorithm, "order": order, "depth": draw.choice([None, None, 2, 3])}
    return draw, tree, options


def named(node, written):
    pairs = zip(node["children"], written.get("children", ()), strict=True)
    children = [named(*pair) for pair in pairs]
    return written | {"name": f"n{node['id']}"} | ({"children": children} if children else {})


def check_leaf_orders(algorithm, seeds):
    for seed in seeds:
        _, tree, options = any_case(algorithm, seed)
        asked = {"kind": "leaf_order", "tree": named(tree, typed(tree)), **options}
        expected = " ".join(f"n{leaf}" for leaf in Naive(tree, options).read)
        if expected:
            assert question(**asked).key["order"] == expected, (seed, options)
        else:
            with pytest.raises(InputError, match="no leaf is read"):
                question(**asked)


def check_ranges(algorithm, seeds):
    """Returns how many ranges were asked for."""
    asked = 0
    for seed in seeds:
        draw, tree, options = any_case(algorithm, seed)
        unknown = draw.choice([node for node in walk(tree) if not node["children"]])
        unknown["number"] = "x"
        try:
            key = question(kind="unknown_leaf", tree=typed(tree), **options).key
        except InputError as error:
            assert "nothing to ask" in error.detail  # noqa: PT017
            key = {}
        ranges = {name: range_in(entry) for name, entry in key.items()}
        ends = {end for when in ranges.values() for each in when for end in (each.low, each.high)}
        xs = {
            x + step
            for x in {*ends, *range(LOW, HIGH + 1)} - {-inf, inf}
            for step in (-NEAR, 0, NEAR)
        }
        xs = [x for x in xs if LOW <= x <= HIGH] if "bounds" in options else [*xs, -999, 999]
        outcomes = set()
        for x in xs:
            unknown["number"] = x
            search = Naive(tree, options)
            best = best_moves(search, tree)
            outcomes.add((frozenset(best), frozenset(search.reached)))
            for name, intervals in ranges.items():
                what, node = name.split("_")
                holds = int(node) not in search.reached if what == "cut" else int(node) in best
                assert any(x in each for each in intervals) == holds, (seed, options, name, x)
        assert bool(key) == (len(outcomes) > 1), (seed, options)
        asked += len(key)
    return asked


def best_moves(search, root):
    if search.averages(root):
        return set()
    value = search.truth(root, search.depth)
    return {c["id"] for c in root["children"] if search.truth(c, search.depth - 1) == value}


@pytest.mark.parametrize("algorithm", TAKES)
def test_the_order_of_leaves_agrees_with_a_naive_search(algorithm):
    check_leaf_orders(algorithm, range(60))


@pytest.mark.parametrize("algorithm", TAKES)
def test_the_ranges_of_x_agree_with_a_naive_search_at_each_x(algorithm):
    assert check_ranges(algorithm, range(25)) > 0


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", TAKES)
def test_many_more_keys_agree(algorithm):
    check_leaf_orders(algorithm, range(60, 300))
    check_ranges(algorithm, range(25, 120))
