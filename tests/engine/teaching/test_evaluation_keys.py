"""The key of a static evaluation, worked again from only what the student is shown."""

import re
from fractions import Fraction

import pytest

from engine.evaluators.catalogue import evaluators_for
from engine.games.catalogue import find_game
from engine.games.chance import playout
from tests.engine.teaching import naive_features as naive
from tests.engine.teaching.test_tree_questions import question

GAMES = {
    "tictactoe": {},
    "mnk": {"rows": 5, "columns": 6, "k": 4},
    "connect4": {},
    "hex": {"size": 4},
    "chess": {},
    "othello": {},
    "draughts": {},
    "kalah": {},
    "pig": {},
}


def counted_by_hand(game, evaluator, shown):
    if shown["svg"]:
        board = [row.split() for row in re.findall(r"Row \d+: ([^;<]+)", shown["svg"])]
    else:
        position, mover = re.search(
            r"position is (.*?)\. It.*: (\w+)", shown["paragraphs"][0]
        ).groups()
        numbers = [*map(int, re.findall(r"\d+", position))]
    return {
        "tictactoe": lambda: naive.in_a_row(board),
        "mnk": lambda: naive.in_a_row(board, 4),
        "connect4": lambda: naive.connect_four(board),
        "hex": lambda: naive.hex_paths(board),
        "chess": lambda: naive.chess(board),
        "othello": lambda: naive.othello(board, evaluator),
        "draughts": lambda: naive.draughts(board),
        "kalah": lambda: naive.kalah(numbers, mover),
        "pig": lambda: naive.pig(numbers, "blue" in position, "rolling" in position),
    }[game]()


def check(exercise, game, evaluator):
    shown = exercise.shown()
    counts, expected, score = counted_by_hand(game, evaluator, shown), {}, 0
    for paragraph in shown["paragraphs"][2:]:
        parts = r"(.*?) \(weight (\S+)\): .*?(?: Here it is (\S+)\.)?"
        title, weight, stated = re.fullmatch(parts, paragraph.replace("−", "-")).groups()
        if not stated:
            expected[title] = counts[title]
        score += Fraction(weight) * Fraction(stated or counts[title])
    key = {blank.label: blank.key for blank in exercise.question.blanks}
    assert key == expected | {"Score": score}, shown["paragraphs"][0]


@pytest.mark.parametrize(
    ("level", "game", "evaluator"),
    [(1, "tictactoe", "open_lines"), (2, "othello", "squares"), (3, "connect4", "open_lines")],
)
def test_a_seeds_position(level, game, evaluator):
    for seed in range(8):
        exercise = question(seed, kind="evaluation", level=level)
        check(exercise, game, evaluator)
        rows = "".join(re.findall(r"Row \d+: ([^;<]+)", exercise.blank_svg))
        pieces = re.findall(r'<circle r="1[26]"|<path', exercise.blank_svg)
        assert len(pieces) == sum(map(str.isalpha, rows)) > 0


@pytest.mark.parametrize(("name", "settings"), GAMES.items())
def test_ones_own_position_under_each_evaluator(name, settings):
    game = find_game(name, settings)
    evaluators = [key for key, each in evaluators_for(game).items() if each.features]
    for seed in range(5):
        states = [*playout(game, game.read_position(None, None), seed)]
        for state in [each for each in states if game.outcome(each) is None][
            :: -(len(states) // 6 + 1)
        ]:
            own = {"game": name, "settings": settings, "position": game.write_position(state)}
            for evaluator in evaluators:
                check(question(kind="evaluation", evaluator=evaluator, **own), name, evaluator)
