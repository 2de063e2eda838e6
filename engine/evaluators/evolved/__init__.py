"""The evaluator `evolved`: a network that NEAT made for a game, kept among the game's assets."""

from collections.abc import Hashable
from pathlib import Path
from typing import Any

from engine.evaluators.evolved.saved import FILE_NAME, read_network
from engine.evaluators.protocol import Scorer
from engine.evaluators.revision import file_in, file_revision


class Evolved:
    name = "evolved"
    description = (
        "A network that NEAT evolved by play. It reads the features of the other evaluators and "
        "whose turn it is. Its score only ranks positions, so 0 does not mean a level game."
    )
    guides_search = True

    def revision(self, game: Any) -> Hashable:
        return game.assets and file_revision(_file_of(game))

    def refusal(self, game: Any) -> str | None:
        if not (game.assets and _file_of(game).is_file()):
            return "No network has been evolved for it; plyground evolve neat makes one."
        return read_network(_file_of(game)).refusal(game)

    def set_up(self, game: Any) -> Scorer:
        return read_network(_file_of(game)).scorer(game)


def _file_of(game: Any) -> Path:
    return file_in(game.assets, FILE_NAME)


EVALUATOR = Evolved
