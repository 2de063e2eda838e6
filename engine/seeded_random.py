"""A seeded source of chance whose draws never change.

`random` promises the same sequence across Python versions only for `random()` itself, and a seed
that a student was given must keep its meaning.
"""

from collections.abc import Sequence
from hashlib import sha256
from typing import TypeVar

Item = TypeVar("Item")


class SeededRandom:
    def __init__(self, *seed: object) -> None:
        self._key = "\x1f".join(map(str, seed)).encode(errors="surrogatepass")
        self._draws = 0

    def below(self, count: int) -> int:
        self._draws += 1
        if count == 1:  # As at the end of every shuffle.
            return 0
        digest = sha256(self._draws.to_bytes(8, "big") + self._key).digest()
        return int.from_bytes(digest, "big") % count

    def between(self, lowest: int, highest: int) -> int:
        return lowest + self.below(highest - lowest + 1)

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return self.sample(items, len(items))

    def sample(self, items: Sequence[Item], count: int) -> list[Item]:
        rest, below = list(items), self.below
        return [rest.pop(below(left)) for left in range(len(rest), len(rest) - count, -1)]
