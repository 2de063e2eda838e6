"""A quick look at a drawn tree: most draws fail it, and need never be read and traced in full.

It has a loop of its own because the engine's takes five times as long over the dozens of draws
behind one exercise. A change to what is found here can change a seed's tree, and so needs a new
generator version.
"""

from typing import Any

from engine.values import INFINITY


class Screen:
    """Alpha-beta over the generator's nested lists, noting what a level makes promises about."""

    def __init__(self, tree: Any, prune: bool, prune_on_equal: bool) -> None:
        self._tree, self._prune, self._prune_on_equal = tree, prune, prune_on_equal
        self.leaves_read = self.cutoffs = self._best_move = 0
        self.cutting_players: set[int] = set()
        self.may_be_deep = self.has_tie = False
        self._negamax(tree, 1, -INFINITY, INFINITY, inherited=False)

    def best_move_has_the_biggest_leaf(self) -> bool:
        biggest = [_biggest_leaf(child) for child in self._tree]
        return biggest.pop(self._best_move) > max(biggest)

    def _negamax(self, node: Any, sign: int, alpha: float, beta: float, inherited: bool) -> float:
        """`inherited`: the parent passed β on without improving it."""
        best, last = -INFINITY, len(node) - 1
        for move, child in enumerate(node):
            if type(child) is int:
                self.leaves_read += 1
                value: float = sign * child
            elif type(child) is not list:
                self.leaves_read += len(child["children"])
                value = sign * _worth(child)
            elif best > alpha:
                value = -self._negamax(child, -sign, -beta, -best, False)
            else:
                value = -self._negamax(child, -sign, -beta, -alpha, True)
            if value > best:
                best = value
                if node is self._tree:
                    self._best_move = move
            if best >= beta and self._prune and move < last:
                self.has_tie |= best == beta
                if best > beta or self._prune_on_equal:
                    self.cutoffs += 1
                    self.cutting_players.add(sign)
                    self.may_be_deep |= inherited
                    break
        return best


def _worth(leaf: Any) -> float:
    """The generator's chance nodes are even odds over leaves, so each stands as its average."""
    if isinstance(leaf, int):
        return leaf
    values: list[int] = [child["value"] for child in leaf["children"]]
    return sum(values) / len(values)


def _biggest_leaf(node: Any) -> float:
    return max(map(_biggest_leaf, node)) if isinstance(node, list) else _worth(node)
