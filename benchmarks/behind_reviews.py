"""How long an `easy` move takes while 20 reviews of Hex games are queued.

`python -m benchmarks.behind_reviews` starts its own server.
"""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median

import httpx
import typer

from engine.games.catalogue import find_game
from tests.server import running_server

SIZE = 11


def random_game(seed: int) -> list[int | str]:
    game, dice, moves = find_game("hex", {"size": SIZE}), random.Random(seed), []
    state = game.read_position(None, None)
    while game.outcome(state) is None:
        move = dice.choice(game.moves(state))
        moves.append(game.write_move(state, move))
        state = game.result(state, move)
    return moves


def timed(client: httpx.Client, route: str, body: dict[str, object]) -> float:
    start = time.perf_counter()
    client.post(f"/api/v1/games/{route}", json=body).raise_for_status()
    return time.perf_counter() - start


def main(reviews: int = 20) -> None:
    games = [{"size": SIZE, "moves": random_game(seed), "seconds": 30} for seed in range(reviews)]
    with (
        running_server(workers=2) as url,
        httpx.Client(base_url=url, timeout=120, trust_env=False) as client,
        ThreadPoolExecutor(reviews) as threads,
    ):
        reviewed = [threads.submit(partial(timed, client, "hex/review", game)) for game in games]
        time.sleep(0.2)
        moves: list[float] = []
        while not all(each.done() for each in reviewed):
            game = ("connect4", "hex")[len(moves) % 2]
            moves.append(timed(client, f"{game}/move", {"level": "easy", "seed": len(moves)}))
            time.sleep(0.1)
        last = max(each.result() for each in reviewed)
    print(
        f"{len(moves)} moves: the first took {1000 * moves[0]:.0f} ms, the median "
        f"{1000 * median(moves):.0f} ms, the slowest {1000 * max(moves):.0f} ms. "
        f"The last review came after {last:.1f} s."
    )


if __name__ == "__main__":
    typer.run(main)
