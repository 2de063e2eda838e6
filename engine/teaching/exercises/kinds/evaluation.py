"""A position's static evaluation: measure each feature, weigh it, and add."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import islice
from typing import Any

from engine.errors import InputError, listed, quote
from engine.evaluators.catalogue import default_evaluator, evaluators_for, find_evaluator
from engine.figures.question_board import QuestionBoard
from engine.games.board_game import AnyGame
from engine.games.catalogue import find_game
from engine.games.chance import playout
from engine.games.positions import open_game
from engine.teaching.exercises.blanks import Entry, NumberBlank, exact
from engine.teaching.exercises.own import Own
from engine.teaching.exercises.question import Question, Slip
from engine.teaching.exercises.registry import Variant
from engine.teaching.exercises.telling_apart import draw_until_slips_differ
from engine.values import spoken

# For each level: the game, its evaluator, and the fewest and most moves played.
_LEVELS = {
    "Tic-tac-toe": ("tictactoe", "open_lines", 3, 5),
    "Othello": ("othello", "squares", 24, 40),
    "Connect Four": ("connect4", "open_lines", 6, 9),
}
_LEGENDS = {
    "connect4": "Red’s stones are the darker.",
    "hex": "Black joins the top and the bottom.",
    "draughts-men": "Kings are the larger discs, and black starts at the top.",
    "kalah-pits": "It lists south’s pits 1 to 6, its store in brackets, and then north’s likewise.",
    "pig-scores": "It lists blue’s and orange’s banked points, the mover, and the points at stake.",
}
# Their descriptions do not settle the number, so the question states it.
_STATED = {
    "chess": ("centre", "king_safety", "king_hunt"),
    "draughts": ("distance",),
    "hex": ("potential", "mobility"),
    "kalah": ("capture",),
    "pig": ("prospects",),
}
_PLACES = 2


class EvaluationKind:
    name = "evaluation"
    title = "Static evaluation"
    description = "Measure a position’s features, and weigh them into a score."
    levels = tuple(_LEVELS)
    takes = "position"

    def make(self, variant: Variant) -> Question:
        if variant.own:
            return _ask_own(variant.own)
        return draw_until_slips_differ(lambda: _draw(variant))


def _draw(variant: Variant) -> Question | None:
    name, evaluator, fewest, most = [*_LEVELS.values()][variant.level - 1]
    game, random = find_game(name), variant.random
    states = playout(game, game.read_position(None, None), random.below(10**9))
    state = next(islice(states, random.between(fewest, most), None), None)
    return None if state is None else _ask(game, state, evaluator)


def _ask_own(own: Own) -> Question:
    if own.vary:
        raise InputError(
            "A position cannot be varied: it has no numbers to change. Choose a level to give "
            "each student another position.",
            pointer="/vary",
        )
    fields = own.fields
    try:
        game, played = open_game(
            fields["game"],
            fields.get("settings", {}),
            fields.get("position"),
            fields.get("to_move"),
            fields.get("moves", ()),
        )
    except InputError as error:
        # An unknown game is a fault of the question here, and no missing page.
        raise InputError(error.detail, pointer=error.pointer or "/game") from None
    if game.outcome(played.states[-1]) is not None:
        raise InputError(
            "This game is over, so its result stands in place of an estimate; take a move back.",
            pointer="/position",
        )
    evaluator = fields.get("evaluator") or default_evaluator(game)
    if evaluator is None:
        raise InputError(f"{game.title} has no evaluator; choose another game.", pointer="/game")
    return _ask(game, played.states[-1], evaluator)


def _ask(game: AnyGame, state: Any, evaluator: str) -> Question:
    shares = find_evaluator(game, evaluator).evaluate(state).shares
    if not shares:
        others = [name for name, each in evaluators_for(game).items() if each.features]
        raise InputError(
            f"The evaluator {quote(evaluator)} is no sum of features that could be worked by hand; "
            f"use {listed(others, 'or') if others else 'another game'}.",
            pointer="/evaluator",
        )
    names = [f"feature_{number}" for number in range(1, len(shares) + 1)]
    titles = [share.feature.name.replace("_", " ").capitalize() for share in shares]
    weights = [Fraction(exact(share.feature.weight)) for share in shares]
    values = {name: Fraction(exact(s.value)) for name, s in zip(names, shares, strict=True)}
    places = None if all(value.denominator == 1 for value in values.values()) else _PLACES

    def weighed(counts: Mapping[str, Any]) -> Fraction:
        return sum((w * counts[n] for w, n in zip(weights, names, strict=True)), Fraction())

    def follow_through(given: Mapping[str, Entry]) -> Iterator[tuple[str, Entry]]:
        if all(isinstance(entry, int | Fraction) for entry in given.values()):
            yield "score", weighed({**values, **given})

    measured = [NumberBlank(n, t, values[n], places) for n, t in zip(names, titles, strict=True)]
    blanks, features = [], []
    for blank, weight, share in zip(measured, weights, shares, strict=True):
        features.append(f"{blank.label} (weight {spoken(weight)}): {share.feature.description}")
        if share.feature.name in _STATED.get(game.name, ()):
            features[-1] += f" Here it is {spoken(values[blank.name])}."
        else:
            blanks.append(blank)
    first, second = game.players
    picture = game.picture(state)
    board = QuestionBoard.of(picture, game.players)
    said = [
        f"Evaluate this position of {game.title} for {first}, as the weighted sum of the features "
        "below.",
        "" if board else f"The position is {game.write_position(state)}.",
        _LEGENDS.get(picture.kind),
        f"To move: {game.player_to_move(state)}.",
    ]
    paragraphs = [
        " ".join(filter(None, said)),
        f"Unless it says otherwise, a feature is {first}’s count less {second}’s.",
        *features,
    ]
    score = NumberBlank("score", "Score", weighed(values), places)
    terms = (
        f"{_factor(spoken(w))} × {_factor(b.show(b.key))}"
        for w, b in zip(weights, measured, strict=True)
    )
    slips = [
        Slip(
            "weights_ignored",
            "This adds the features as they stand. Multiply each by its weight first.",
            {"score": sum(values.values())},
        ),
        Slip(
            "other_players_view",
            f"This is the score for {second}. It is for {first}, whoever is to move.",
            {"score": -score.key},
        ),
        Slip(
            "signs_reversed",
            f"Every sign is reversed. A count is {first}’s less {second}’s, whoever is to move.",
            {blank.name: -blank.key for blank in (*blanks, score)},
        ),
    ]
    return Question(
        "\n\n".join(paragraphs),
        [*blanks, score],
        board=board,
        working=[f"The score is {' + '.join(terms)} = {score.show(score.key)}."],
        slips=slips,
        follow_through=follow_through,
    )


def _factor(number: str) -> str:
    return f"({number})" if number.startswith("−") else number


EXERCISE = EvaluationKind()
