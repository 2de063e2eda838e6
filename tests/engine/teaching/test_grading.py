import copy
import json
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.api.exercises.replies import tree_grade_json
from app.json_output import json_bytes
from engine.limits import DEFAULT_LIMITS
from engine.teaching.grading.answers import Answer, all_cut_by, read_answer
from engine.teaching.grading.diagnosis import diagnose
from engine.teaching.grading.grader import grade
from engine.teaching.grading.mistaken_search import FIELDS
from engine.teaching.grading.solved_tree import SolvedTree
from engine.trees.reading import read_tree
from plyground import InputError, solve
from tests.engine import oracle
from tests.engine.trees.test_solve_properties import exact, payoff_trees

TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
any_options = st.fixed_dictionaries(
    {
        **oracle.conventions,
        "order": oracle.orders,
        "algorithm": st.sampled_from(["alphabeta"] * 4 + ["minimax", "expectimax"]),
    }
)


def graded(tree, answer, **options):
    tree = read_tree(tree)
    as_payoffs = options.get("algorithm") == "maxn"
    given = read_answer(answer, tree, DEFAULT_LIMITS, as_payoffs)
    return json.loads(json_bytes(tree_grade_json(grade(SolvedTree(tree, options), given))))


def test_a_comma_or_brackets_in_an_answer_are_read_as_the_question_means_them():
    assert graded([[-3, 5], [-9, 2]], {"value": "(-3)"})["correct"]
    assert graded([3.4, 1], {"value": "3,4"})["correct"]
    for value in ("3,4", "(3, 4)", "3 4"):
        assert graded("[(3,4), (1,2)]", {"value": value}, algorithm="maxn")["correct"]
    with pytest.raises(InputError, match="thousands"):
        graded([1, 0], {"value": "1,000"})


def right_answer(tree, **options):
    """Just as the API reports it, doubles and all."""
    reply = solve(tree, **options).as_dict()
    nodes = [
        {key: node[key] for key in ("id", "value", "alpha", "beta")} for node in reply["nodes"]
    ]
    return {key: reply[key] for key in ("value", "best_move", "pruned")} | {"nodes": nodes}


@settings(max_examples=200)
@given(oracle.any_tree, any_options)
def test_the_search_by_hand_is_right_without_a_slip(tree, options):
    solved = SolvedTree(read_tree(tree), options)
    assert solved.by_hand() == solved.key


@settings(max_examples=60)
@given(oracle.any_tree, any_options, st.data())
def test_giving_up_a_mistaken_search_early_loses_no_diagnosis(tree, options, data):
    solved = SolvedTree(read_tree(tree), options)
    workings = list(solved.mistaken_workings())
    made, _, work = data.draw(st.sampled_from(workings))
    parts = data.draw(st.sampled_from([["pruned"], ["nodes"], ["best_move", "pruned", "nodes"]]))
    numbers = {
        (node, field): work.numbers.get((node, field))
        for node in range(len(solved.tree.nodes) if "nodes" in parts else 0)
        for field in FIELDS
    }
    answer = Answer(parts, None, work.best_move, all_cut_by(solved.tree, work.pruned), numbers)
    ties = solved.search.best_moves
    agreeing = {code for code, _, each in workings if answer.agrees_with(each, solved.tree, ties)}
    assert made in agreeing
    assert {each.code for each in diagnose(solved, answer)} == agreeing


@settings(max_examples=200)
@given(oracle.any_tree, any_options, st.data())
@pytest.mark.slow
def test_the_right_answer_scores_one_and_no_changed_one_does(tree, options, data):
    answer = right_answer(tree, **options)
    reply = graded(tree, answer, **options)
    assert (reply["correct"], reply["score"], reply["first_error"]) == (True, 1, None)

    reported = solve(tree, **options).nodes
    for field in ("value", "alpha", "beta"):
        changed = copy.deepcopy(answer)
        node = data.draw(st.sampled_from(changed["nodes"]))
        text = reported[node["id"]][f"{field}_text"]
        others = [n for n in (0, Fraction(7, 3), oracle.INF) if text is None or n != exact(text)]
        node[field] = data.draw(st.sampled_from(others + [None] * (text is not None)))
        reply = graded(tree, changed, **options)
        assert 0 <= reply["score"] < 1
        assert (reply["first_error"]["node"], reply["first_error"]["field"]) == (node["id"], field)

    toggled = data.draw(
        st.sampled_from(answer["pruned"] + [n["id"] for n in reported if n["visited"]])
    )
    reply = graded(tree, {**answer, "pruned": [*{*answer["pruned"]} ^ {toggled}]}, **options)
    assert (reply["correct"], reply["score"] < 1) == (False, True)
    assert reply["first_error"]["field"] == "pruned"


@given(payoff_trees())
def test_payoffs_are_graded_too(tree):
    answer = right_answer(tree, algorithm="maxn")
    assert graded(tree, answer, algorithm="maxn")["correct"]
    assert not graded(tree, {"value": "(9, 9, 9)"}, algorithm="maxn")["correct"]


def test_one_slip_is_charged_once():
    # Misreading the 3 as a 1 changes α, both cuts, the root's value and its move.
    answer = right_answer([[1, 12, 8], [2, 4, 6], [14, 5, 2]])
    reply = graded(TEXTBOOK, answer)
    assert reply["first_error"]["text"] == "The value of leaf 1 of B is 3, not 1."
    assert len(reply["errors"]) > 10
    assert [error["follows"] for error in reply["errors"]].count(False) == 1
    assert (reply["score"] > 0.95, reply["diagnosis"]) == (True, [])


def test_two_slips_cost_more_than_one():
    answer = right_answer(TEXTBOOK)
    answer["nodes"][9]["value"] = 1
    one = graded(TEXTBOOK, answer)["score"]
    answer["nodes"][5]["beta"] = 1
    assert graded(TEXTBOOK, answer)["score"] < one


def test_the_first_error_is_first_in_the_order_of_the_search():
    answer = {"nodes": [{"id": 0, "value": 0}, {"id": 1, "value": 0}, {"id": 9, "value": 0}]}
    assert graded(TEXTBOOK, answer)["first_error"]["node"] == 1
    assert graded(TEXTBOOK, answer, order="reversed")["first_error"]["node"] == 9


def working(*rows, pruned=(), **rest):
    nodes = [dict(zip(("id", "value", "alpha", "beta"), row, strict=False)) for row in rows]
    return {"nodes": nodes, "pruned": list(pruned), **rest}


# Worked by hand from the description of each mistake, not by the code under test.
@pytest.mark.parametrize(
    ("code", "tree", "answer"),
    [
        ("players_swapped", TEXTBOOK, working((1, 12), (5, 6), (9, 14), pruned=[11, 12], value=6)),
        ("biggest_leaf", TEXTBOOK, working((1, 12), (5, 6), (9, 14), value=14, best_move=2)),
        ("averaged_at_min", TEXTBOOK, working((1, "23/3"), (5, 4), (9, 7), value="23/3")),
        ("bound_not_carried", TEXTBOOK, working((1, 3, "-inf", 3), (5, 2, "-inf", 2), (0, 3, 3))),
        ("cut_too_early", TEXTBOOK, working((1, 3), pruned=[6, 7, 8], value=3)),
        ("started_at_zero", [[-3, -2], [-5, -4]], {"value": 0, "nodes": [{"id": 1, "value": -3}]}),
        ("wrong_bound_updated", TEXTBOOK, working((0, 3, "-inf", 3), (5, 2, "-inf", 2))),
        (
            "deep_cutoff_missed",
            [10, [[[3, 99], [12, 20]], 15]],
            working((4, 3, "-inf", 3), (2, 12, 10)),
        ),
        ("bound_passed_up", [5, [[1, 2], 9]], working((3, 5, 5), (2, 5, 5, 5), pruned=[6])),
        ("bound_taken_for_exact", [[3, 5], [3, 1]], {"best_move": 1, "pruned": [6]}),
        ("other_convention", [[3, 5], [3, 1]], working((4, 1, 3, 1), value=3)),
    ],
)
def test_a_mistake_is_named(code, tree, answer):
    reply = graded(tree, answer)
    assert not reply["correct"]
    assert code in [diagnosis["code"] for diagnosis in reply["diagnosis"]]


def test_another_convention_is_told_which():
    reply = graded(TEXTBOOK, right_answer(TEXTBOOK, update_before_test=False))
    assert (reply["correct"], reply["diagnosis"][0]["text"]) == (
        False,
        "This is right in a course that tests for a cutoff before updating, but this one updates "
        "before the cutoff test.",
    )


@pytest.mark.parametrize(
    ("answer", "pointer"),
    [
        ({"nodes": [{"id": 1}]}, "/answer"),
        ({"pruned": [13]}, "/answer/pruned/0"),
        ({"nodes": [{"id": 5, "value": "≥ 2"}]}, "/answer/nodes/0/value"),
        ({"nodes": [{"id": 5, "alpha": "nonsense"}]}, "/answer/nodes/0/alpha"),
        ({"nodes": [{"id": 5, "value": 2}, {"id": 5, "value": 3}]}, "/answer/nodes/1"),
    ],
)
def test_a_malformed_answer_is_refused(answer, pointer):
    with pytest.raises(InputError) as caught:
        graded(TEXTBOOK, answer)
    assert caught.value.pointer == pointer
