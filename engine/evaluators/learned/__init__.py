"""The evaluator `learned`: a network that self-play trained, kept among the game's assets."""

from collections.abc import Hashable
from pathlib import Path
from typing import Any

from engine.evaluators.learned.header import FILE_NAME, read_header
from engine.evaluators.protocol import Scorer
from engine.evaluators.revision import file_in, file_revision


class Learned:
    name = "learned"
    description = (
        "A network that learned by playing itself. It estimates the result, from −1 to 1, and "
        "says which moves look promising."
    )
    guides_search = True

    def revision(self, game: Any) -> Hashable:
        return game.assets and file_revision(_file_of(game))

    def refusal(self, game: Any) -> str | None:
        if game.assets and _file_of(game).is_file():
            return read_header(_file_of(game)).refusal(game)
        if game.encoding() is None:
            return "It does not give its positions as numbers, so no network can read them."
        return "No network has been trained for it; plyground train makes one."

    def set_up(self, game: Any) -> Scorer:
        # Listing the evaluators should not load NumPy.
        from engine.evaluators.learned.saved import read_network

        return read_network(_file_of(game)).scorer(game)


def _file_of(game: Any) -> Path:
    return file_in(game.assets, FILE_NAME)


EVALUATOR = Learned
