"""The questions on an unknown leaf, MCTS and a position, and follow-through on evolution."""

import re
from fractions import Fraction
from itertools import product
from math import inf, log, sqrt
from random import Random

import pytest

from engine.errors import InputError
from engine.teaching.exercises.marking import mark
from engine.teaching.exercises.range_blank import range_in
from engine.trees.unknown.leaf import with_x
from plyground import solve
from tests.engine.teaching.reference import AlphaBeta, Node, random_tree
from tests.engine.teaching.test_tree_questions import question, text

UNKNOWN = "[[3,5],[x,9]]"


def assert_ranges_are_right(exercise, **options):
    for x in (Fraction(halves, 2) for halves in range(-4, 50)):
        root = Node(with_x(exercise.question.tree.tree, x), options)
        search = AlphaBeta(root)
        reached = {*search.left, *(leaf.id for leaf in search.leaves)}
        best = {child.id for child in root.children if child.value() == root.value()}
        for name, key in exercise.key.items():
            what, node = name.split("_")
            holds = int(node) not in reached if what == "cut" else int(node) in best
            assert any(x in interval for interval in range_in(key)) == holds, (name, x)


def test_the_ranges_of_x_agree_with_a_search_at_each_x():
    random = Random(3)
    for seed, level, ties in product("ab", (1, 2), (True, False)):
        drawn = question(seed, kind="unknown_leaf", level=level, prune_on_equal=ties)
        assert_ranges_are_right(drawn, prune_on_equal=ties)
    for seed, root in product("abc", ("max", "min")):
        tree = "[[{},{}],[x,{},{}]]".format(*random.sample(range(1, 9), 2), 9, 10)
        tree = tree if root == "max" else tree.replace("9,10", "0,-1")
        own = question(seed, kind="unknown_leaf", tree=tree, root=root, vary=True)
        assert_ranges_are_right(own, root=root)


def test_the_unknown_leaf_is_drawn_as_x():
    exercise = question(kind="unknown_leaf", tree=UNKNOWN)
    assert exercise.key == {"cut_6": "x<=3", "best_1": "x<=3", "best_4": "x>=3"}
    assert not re.search(r">\s*2\s*<", exercise.blank_svg)
    assert re.search(r">\s*x\s*<", exercise.blank_svg)


@pytest.mark.parametrize(
    "written",
    ["x ≤ 3", "3>=X", "(-inf, 3]", "x ∈ (−∞; 3]", "x<3 or x=3", "x<=6/2 and x<7", "x=<3,0"],
)
def test_a_range_is_read_as_students_write_it(written):
    assert mark(question(kind="unknown_leaf", tree=UNKNOWN), {"cut_6": written}).blanks[0].right


def test_a_wrong_tie_earns_half_and_a_wrong_boundary_is_charged_once():
    exercise = question(kind="unknown_leaf", tree=UNKNOWN)
    marks = mark(exercise, exercise.key | {"cut_6": "x<3"})
    assert (marks.score, [slip.code for slip in marks.slips]) == (2.5 / 3, ["tie_misjudged"])
    marks = mark(exercise, {"cut_6": "x<=5", "best_1": "x<=5", "best_4": "x>=5"})
    assert [blank.credit for blank in marks.blanks] == [0, 1, 1]
    for unreadable in ("3", "x", "x<", "1<2<x", "x<x", "y<3", "x<[1,2]", "[1,2,3]"):
        assert mark(exercise, {"cut_6": unreadable}).blanks[0].fault


def one_more_simulation(exercise, constant, **options):
    """From the table that the student is shown."""
    table = exercise.shown()["table"]
    _, *rows = table if table[0][1] == "n" else zip(*table, strict=True)
    seen = {name: (int(n), Fraction(t.replace("−", "-"))) for name, n, t in rows}

    def ucb1(parent, child):
        if child.name not in seen:
            return inf
        n, t = seen[child.name]
        return (-t if parent.player else t) / n + constant * sqrt(log(seen[parent.name][0]) / n)

    path = [root := Node(exercise.question.tree.tree, options)]
    while (node := path[-1]).children and node.name in seen:
        path.append(max(node.children, key=lambda child: node.is_chance or ucb1(node, child)))
    while node.children:
        node = node.children[0]
    n, t = seen.get(path[1].name, (0, 0))
    scores = {f"ucb_{child.id}": f"{ucb1(root, child):.4f}" for child in root.children}
    ends = {"selected": path[1].name, "end": path[-1].name, "result": node.score}
    return {**scores, **ends, "visits": n + 1, "total": t + node.score}


def test_a_step_of_mcts_agrees_with_one_worked_from_the_table():
    random = Random(5)
    for seed, level in product("ab", (1, 2)):
        exercise = question(seed, kind="mcts_step", level=level)
        assert mark(exercise, one_more_simulation(exercise, 2)).correct
    for simulations in range(1, 20):
        root, tree = random.choice(["max", "min"]), random_tree(random, 3, chance=0.3)
        options = {"root": root, "simulations": simulations, "vary": simulations % 4 == 0}
        exercise = question(kind="mcts_step", tree=tree, **options)
        assert exercise.table[1][1] == str(simulations)
        assert mark(exercise, one_more_simulation(exercise, 1.4, root=root)).correct


def test_a_step_of_mcts_follows_the_studios_search_with_that_seed():
    tree, tables = "[[0,9,1],[4,0,5],[7,2,0]]", set()
    for seed in (0, 1, 2, "word"):
        exercise = question(kind="mcts_step", tree=tree, simulations=3, playout_seed=seed)
        visits = solve(tree, algorithm="mcts", simulations=3, seed=seed).as_dict()["visits"]
        assert exercise.table[2][2:] == [each["total_text"] for each in visits]
        tables.add(str(exercise.table))
    assert len(tables) > 1


def test_the_trees_own_options_go_with_the_algorithm_that_a_kind_replaces():
    sampled = {"tree": "[[1,2],[3,4]]", "simulations": 5, "playout_seed": 1}
    assert question(kind="values", algorithm="mcts", **sampled).key["value_0"] == 3
    assert question(kind="mcts_step", fail_soft=False, **sampled).table[1][1] == "5"
    with pytest.raises(InputError, match="no use for simulations"):
        question(kind="values", **sampled)


def test_a_wrong_selection_is_charged_once():
    exercise = question(kind="mcts_step", tree="[[1,1],[0,0]]", simulations=2)
    slip = {"selected": "C", "end": "L3", "result": 0, "total": 0}
    marks = mark(exercise, {name: text(entry) for name, entry in (exercise.key | slip).items()})
    assert [blank.name for blank in marks.blanks if not blank.credit] == ["selected"]


def test_an_own_position_is_set_and_its_score_follows_from_the_features():
    exercise = question(kind="evaluation", game="tictactoe", position="X...O....")
    assert exercise.key == {"feature_1": 2, "feature_2": 3, "score": -1}
    marks = mark(exercise, {"feature_1": 3, "feature_2": 3, "score": 0})
    assert [blank.credit for blank in marks.blanks] == [0, 1, 1]
    assert mark(exercise, {"score": 5}).slips[0].code == "weights_ignored"
    assert "The position is" in question(kind="evaluation", game="kalah").question.prompt


@pytest.mark.parametrize(
    ("description", "reason"),
    [
        ({"kind": "unknown_leaf", "tree": "[[1,2],[3,4]]"}, "No leaf is written x"),
        ({"kind": "unknown_leaf", "tree": "[[9],[1,x]]"}, "nothing to ask"),
        ({"kind": "cuts", "tree": "[[1,2],[3,4]]", "window": [0, 5]}, "cannot take window"),
        ({"kind": "leaf_order", "tree": "[1,2]", "window": [0, 5], "vary": True}, "be varied"),
        ({"kind": "evaluation", "game": "tictactoe", "vary": True}, "cannot be varied"),
        ({"kind": "evaluation", "game": "tictactoe", "position": "XXXOO...."}, "is over"),
        ({"kind": "evaluation", "game": "tictacto"}, "did you mean"),
        ({"kind": "cuts", "game": "tictactoe"}, "cannot be set from a position"),
    ],
)
def test_what_does_not_suit_is_refused_with_the_reason(description, reason):
    with pytest.raises(InputError, match=reason):
        question(**description)


@pytest.mark.parametrize("kind", ["training_step", "genes", "generation"])
def test_evolutions_questions_follow_through_to_the_key_from_right_entries(kind):
    for level in (1, 2, 3):
        exercise = question(kind=kind, level=level)
        blanks = {blank.name: blank for blank in exercise.question.blanks}
        leads = [
            each for each in exercise.question.follow_through(exercise.key) if each[0] in blanks
        ]
        assert leads or (kind, level) in [("genes", 1), ("genes", 2)]
        assert all(blanks[name].matches(blanks[name].key, entry) for name, entry in leads)


def test_a_reversed_error_is_charged_once():
    exercise = question(kind="training_step", level=2)
    (slip,) = (slip for slip in exercise.slips if slip.code == "error_reversed")
    marks = mark(exercise, {name: text(e) for name, e in (exercise.key | slip.answers).items()})
    assert [blank.name for blank in marks.blanks if not blank.credit] == ["error"]
    assert sum(blank.follows for blank in marks.blanks) == 3
