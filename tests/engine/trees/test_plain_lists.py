"""The short cut for nested lists must give just what the general reader gives."""

import random
from dataclasses import replace

import pytest

from engine.errors import InputError
from engine.limits import DEFAULT_LIMITS
from engine.trees.builder import TreeBuilder
from engine.trees.reading import read_tree, text
from engine.trees.reading.plain_lists import build_plain_lists

TIGHT = replace(DEFAULT_LIMITS, max_nodes=14, max_plies=3, max_number_digits=3)
NUMBERS = ["0", "1", "2", "3", "4", "-1", "-0", "007", "0.5", "-2.25", "1.000", "12345"]


def written(dice, depth, widths):
    if not depth or dice.random() < 0.03:
        return dice.choice(NUMBERS[: dice.choice([5, len(NUMBERS)])])
    children = (written(dice, depth - 1, widths) for _ in range(dice.choice(widths)))
    return f"[{', '.join(children)}]"


def with_a_slip(dice, source):
    at = dice.randrange(len(source) + 1)
    return source[:at] + dice.choice(["", "[", "]", ",", " ", "\n", "-"]) + source[at + 1 :]


def all_that_is_read(source, limits):
    try:
        tree = read_tree(source, limits=limits)
    except InputError as error:
        return vars(error)
    return vars(tree), [(node.place, type(node.value)) for node in tree.nodes]


@pytest.mark.parametrize("limits", [DEFAULT_LIMITS, TIGHT], ids=["default", "tight"])
def test_it_reads_and_refuses_as_the_general_reader_does(limits, monkeypatch):
    dice = random.Random(1)
    widths = [[2], [3], [1, 2, 3]]
    sources = [written(dice, dice.randint(1, 4), dice.choice(widths)) for _ in range(400)]
    sources += [with_a_slip(dice, source) for source in sources]
    sources += ["[[1, 2], [1, 3], [2, 4], [2, 5]]", "[[0, 1], [0, 2]]", "[[1]], [[2]]", "[[3]] \n"]
    sources += ["[0, [0, 7, 4], [0, 1, 9]]", "[[0, [0, 7], [0, 1]]]", "[[0, 7], [0, 1], [0, 2]]"]
    found = [all_that_is_read(source, limits) for source in sources]
    monkeypatch.setattr(text, "build_plain_lists", lambda *_: False)

    for source, short in zip(sources, found, strict=True):
        assert short == all_that_is_read(source, limits), source


def test_it_takes_the_textbook_tree():
    builder = TreeBuilder(DEFAULT_LIMITS, None)

    assert build_plain_lists("[[3, 12, 8], [2, 4, 6], [14, 5, 2]]", builder)
    assert len(builder.nodes) == 13
