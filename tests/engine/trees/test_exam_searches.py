"""Negamax, NegaScout, windows, deepening, Star1 and running values, against the books' own."""

import random
from fractions import Fraction
from math import inf

import pytest

from engine.figures.exports import export_tree
from engine.trace.frames import Frames
from plyground import InputError, read_tree, solve
from tests.engine.trees import textbook_searches as book

TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
# Russell and Norvig's exercise on pruning at chance nodes, whose leaves lie in [−2, 2].
COINS = [
    {"type": "chance", "children": [[2, 2], [1, 2]]},
    {"type": "chance", "children": [[0, 2], [-1, 0]]},
]


def trees(count, distinct=False, scale=1, **shape):
    for seed in range(count):
        draw = random.Random(seed)
        pool = draw.sample(range(-200, 200), 400) if distinct else draw.choices(range(-4, 5), k=400)
        numbers = (number * scale for number in pool)
        turn = draw.choice(["max", "min"])
        yield draw, book.random_tree(draw, draw.randint(1, 5), numbers.__next__, turn=turn, **shape)


def conventions(draw):
    names = ("prune_on_equal", "fail_soft", "update_before_test")
    return {name: draw.random() < 0.5 for name in names}


def holds(value, bound, truth):
    return {"exact": truth == value, "upper": truth <= value, "lower": truth >= value}[bound]


def assert_every_claim_is_true(solution, tree, random_min=False):
    truths = [book.minimax(node, random_min=random_min) for node in book.walk(tree)]
    for step in solution.record.steps:
        truth = truths[step.node.id]
        assert not step.bound or holds(step.value, step.bound, truth)
        assert not step.interval or step.interval[0] <= truth <= step.interval[1]
        assert solution.record.sentence(step).endswith(".")
    assert holds(solution.value, solution.bound, truths[0])
    assert all(node["bound"] for node in solution.nodes if node["visited"])
    if solution.best_move is not None:
        assert {truths[node] for node in solution.principal_variation} == {truths[0]}


def test_negamax_writes_the_books_numbers():
    for _, tree in trees(60):
        read, returned = [], {}
        book.negamax(tree, -inf, inf, read, returned)
        solution = solve(book.typed(tree), algorithm="negamax", trace=True)
        assert (solution.value, solution.leaf_order) == (book.minimax(tree), read)
        inner = [node for node in solution.nodes if node["visited"] and node["type"] != "leaf"]
        assert all(node["value"] == returned[node["id"]] for node in inner)
        assert {step["cut"]["kind"] for step in solution.trace if "cut" in step} <= {"beta"}


def test_negamax_cuts_as_alpha_beta_does_and_its_bounds_are_the_movers():
    for draw, tree in trees(60):
        options, nodes = conventions(draw), list(book.walk(tree))
        solution = solve(book.typed(tree), algorithm="negamax", trace=True, **options)
        assert solution.pruned == solve(book.typed(tree), **options).pruned
        for step in solution.trace:
            node = nodes[step["node"]]
            if "bound" in step and node["children"]:
                assert holds(step["value"], step["bound"], book.colour(node) * book.minimax(node))


@pytest.mark.parametrize("scale", [1, Fraction(1, 7)])
def test_negascout_reads_what_the_books_reads(scale):
    read_twice = 0
    for _, tree in trees(80, scale=scale):
        read = []
        book.negascout(tree, -inf, inf, read, Fraction(1, 1000))
        solution = solve(book.typed(tree), algorithm="pvs", trace=True)
        assert (solution.leaf_order, solution.bound, solution.warnings) == (read, "exact", [])
        assert_every_claim_is_true(solution, tree)
        leaves = [node for node in solution.nodes if node["type"] == "leaf"]
        assert {leaf["id"] for leaf in leaves if leaf["visited"]} == set(read)
        read_twice += len(read) > len(set(read))
    assert read_twice > 10


def test_negascout_reads_no_leaf_that_alpha_beta_skips():
    fewer = 0
    for _, tree in trees(200, distinct=True):
        read = []
        book.negamax(tree, -inf, inf, read, {})
        scouted = set(solve(book.typed(tree), algorithm="pvs").leaf_order)
        assert scouted <= set(read)
        fewer += scouted < set(read)
    assert fewer > 5


def test_negascout_names_its_null_windows_and_second_searches():
    solution = solve([[3, 5], [6, 9], [1, 2]], algorithm="pvs", trace=True)
    assert solution.leaf_order == [2, 3, 5, 6, 5, 6, 8]
    below_root = [step for step in solution.trace if step["node"] in (4, 7) and "kind" in step]
    assert [(step["kind"], step["alpha"], step["beta"]) for step in below_root] == [
        ("null window", 3, 4),
        ("second search", 3, "inf"),
        ("null window", 6, 7),
    ]
    frames, again = Frames(solution.record), solution.trace.index(below_root[1]) + 1
    assert [frames.state(5, frame).phase for frame in (again - 1, again)] == ["done", "waiting"]


def test_negascout_takes_infinite_leaves():
    tree = [["-inf", 1], ["inf", "inf"], [2, 3]]
    assert solve(tree, algorithm="pvs", trace=True).value == inf


@pytest.mark.parametrize("algorithm", ["alphabeta", "pvs", "negamax"])
def test_a_value_outside_the_window_is_a_bound(algorithm):
    for draw, tree in trees(60):
        alpha, beta = sorted(draw.sample([-inf, *range(-4, 5), inf], 2))
        options = {} if algorithm == "pvs" else conventions(draw)
        solution = solve(
            book.typed(tree), algorithm=algorithm, window=[alpha, beta], trace=True, **options
        )
        truth, on_equal = book.minimax(tree), options.get("prune_on_equal", True)
        inside = alpha < truth < beta if on_equal else alpha <= truth <= beta
        expected = "exact" if inside else "upper" if truth <= alpha else "lower"
        assert (solution.bound, solution.best_move is not None) == (expected, inside)
        assert holds(solution.value, solution.bound, truth)
        assert not solution.warnings
        if algorithm != "negamax":
            assert_every_claim_is_true(solution, tree)
        if algorithm != "pvs" and on_equal:
            read, window = [], (alpha, beta) if tree["turn"] == "max" else (-beta, -alpha)
            book.negamax(tree, *window, read, {})
            assert solution.leaf_order == read


def test_star1_reads_what_ballards_reads():
    saved = 0
    for _, tree in trees(120, chance=0.4):
        read = []
        book.star1(tree, -inf, inf, -4, 4, read)
        solution = solve(book.typed(tree), bounds=[-4, 4], trace=True)
        assert (solution.leaf_order, solution.bound) == (read, "exact")
        assert_every_claim_is_true(solution, tree)
        saved += len(read) < solve(book.typed(tree)).leaves_evaluated
    assert saved > 30


def test_star1_is_right_under_other_options():
    for draw, tree in trees(120, chance=0.4):
        options = conventions(draw) | draw.choice(
            [{"algorithm": "expectimax"}, {"window": [-1, "1/2"]}, {"order": "best"}]
        )
        options.pop("fail_soft")
        solution = solve(book.typed(tree), bounds="-4, 5", trace=True, **options)
        assert_every_claim_is_true(solution, tree, random_min="algorithm" in options)
        assert solution.bound == "exact" or "window" in options


def test_a_chance_nodes_interval_narrows_until_it_is_cut():
    solution = solve(COINS, bounds=[-2, 2], trace=True)
    assert (solution.value, solution.leaves_evaluated) == (Fraction(3, 2), 5)
    intervals = [step["interval"] for step in solution.trace if "interval" in step]
    assert intervals == [[-2, 2], [0, 2], [1.5, 1.5], [-2, 2], [-2, 1], [-2, 1]]
    assert (solution.nodes[8]["bound"], solution.nodes[12]["cut"]) == ("upper", "alpha")


@pytest.mark.parametrize("algorithm", ["alphabeta", "negamax", "minimax", "pvs"])
def test_each_pass_of_deepening_is_ordered_by_the_last(algorithm):
    for _, tree in trees(40):
        solution = solve(book.typed(tree), algorithm=algorithm, deepening=True, trace=True)
        assert solution.value == book.minimax(tree)
        assert solution.best_move in solution.best_moves
        passes = book.deepening(tree, len(solution.iterations))
        assert [each.value for each in solution.iterations] == [value for value, _ in passes]
        if algorithm in ("alphabeta", "negamax"):
            assert solution.leaf_order == [leaf for _, read in passes for leaf in read]
        assert sum(step["event"] == "enter" for step in solution.trace) == solution.nodes_visited


def test_deepening_goes_through_chance_and_stops_at_the_depth_limit():
    for _, tree in trees(40, chance=0.3):
        solution = solve(book.typed(tree), deepening=True, depth=2, bounds=[-4, 4], trace=True)
        assert solution.value == book.minimax(tree, 2)
        assert solution.iterations[-1].depth <= 2


def test_running_values_are_crossed_out_as_each_child_returns():
    solution = solve(TEXTBOOK, algorithm="minimax", running=True, trace=True)
    struck = {node["label"]: node["struck"] for node in solution.nodes if "struck" in node}
    assert struck == {"A": ["-inf"], "B": ["inf"], "C": ["inf"], "D": ["inf", "14", "5"]}
    at_d = [step for step in solution.trace if step["node"] == 9]
    assert [step["value"] for step in at_d] == ["inf", 14, 5, 2, 2]
    assert "bound" not in at_d[0]
    assert at_d[2]["text"].endswith("Cross out 14 and write 5.")


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta", "negamax"])
def test_the_last_step_crosses_out_what_the_result_does(algorithm):
    for draw, tree in trees(30):
        options = {"algorithm": algorithm, "running": True, **conventions(draw)}
        solution = solve(book.typed(tree), trace=True, **options)
        for step in solution.trace:
            if step["event"] == "leave":
                assert step.get("struck") == solution.nodes[step["node"]].get("struck")


@pytest.mark.parametrize(
    ("tree", "options", "reason"),
    [
        (TEXTBOOK, {"window": [5, 5]}, "α below β"),
        (TEXTBOOK, {"window": [1, "1/0"]}, "two numbers"),
        (TEXTBOOK, {"window": [True, 2]}, "two numbers"),
        (COINS, {"bounds": [0, "inf"]}, "finite"),
        (COINS, {"bounds": [0, 2]}, "leaf −1 lies outside"),
        (COINS, {"algorithm": "pvs"}, "has chance"),
        (COINS, {"algorithm": "negamax"}, "has chance"),
        (TEXTBOOK, {"deepening": True}, "stops at B on its way down"),
        (TEXTBOOK, {"algorithm": "minimax", "window": [4, 5]}, "use alphabeta, negamax or pvs"),
        (TEXTBOOK, {"algorithm": "mcts", "depth": 1}, "no use for depth, which stops"),
        (TEXTBOOK, {"algorithm": "mcts", "order": "best"}, "no use for order"),
        (TEXTBOOK, {"algorithm": "pvs", "prune_on_equal": False}, "no use for prune_on_equal"),
        (TEXTBOOK, {"algorithm": "sss", "running": True}, "no use for running"),
        (TEXTBOOK, {"simulations": 5}, "or use mcts"),
        (COINS, {"bounds": [-2, 2], "fail_soft": False}, "clamping would hide"),
    ],
)
def test_an_option_that_does_not_suit_is_refused_with_its_reason(tree, options, reason):
    with pytest.raises(InputError, match=reason):
        solve(tree, **options)


@pytest.mark.parametrize("algorithm", ["minimax", "expectimax", "maxn"])
def test_a_convention_may_stay_set_under_the_first_algorithms(algorithm):
    conventions = dict.fromkeys(("prune_on_equal", "fail_soft", "update_before_test"), False)
    assert solve(TEXTBOOK, algorithm=algorithm, **conventions).warnings == []


def test_a_saved_option_that_the_algorithm_lacks_is_named_and_not_used():
    (file,) = export_tree(read_tree(TEXTBOOK), {"window": [4, 5]}, "json").files
    solution = solve(file.text, algorithm="minimax")
    assert (solution.value, solution.bound, solution.leaves_evaluated) == (3, "exact", 9)
    assert solution.warnings == ["This search makes no use of window."]


def test_a_saved_file_keeps_the_options_exactly():
    options = {"window": ["-inf", "1/3"], "bounds": [-2.5, 2], "running": True}
    (file,) = export_tree(read_tree(COINS), options, "json").files
    assert solve(file.text).as_dict()["options"].items() >= options.items()
