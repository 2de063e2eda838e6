"""What the class in locustfile.py plays, and what its whole mix needs beforehand."""

import random
from collections.abc import Iterator
from typing import Any

import httpx

from benchmarks.page_files import page_files

LIGHT, MOVE, PAGE, STUDY = "light", "move", "page", "study"
GAMES: list[tuple[str, dict[str, int]]] = [("connect4", {}), ("hex", {"size": 11}), ("chess", {})]
GAMES_TO_BEGIN_FROM = 3


def prepare(client: httpx.Client) -> dict[str, Any]:
    """Players begin part of the way through a game, or none would end within a short test."""
    begun = {
        game: [
            each for _ in range(GAMES_TO_BEGIN_FROM) for each in positions(client, game, settings)
        ]
        for game, settings in GAMES
    }
    return {"begun": begun, "files": page_files(str(client.base_url.join("/trees")))}


def positions(client: httpx.Client, game: str, settings: dict[str, int]) -> Iterator[Any]:
    """The moves so far and the legal ones, at each turn of a student who plays at random."""
    moves: list[Any] = []
    while True:
        body = {**settings, "moves": moves, "level": "hard", "seconds": 0.04}
        response = client.post(f"/api/v1/games/{game}/move", json=body)
        if response.status_code == 409:
            return
        if (reply := response.raise_for_status().json())["status"] != "ongoing":
            return
        yield [*moves, reply["move"]], reply["legal_moves"]
        moves = [*moves, reply["move"], random.choice(reply["legal_moves"])]
