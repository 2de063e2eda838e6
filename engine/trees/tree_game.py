"""A typed tree as one more game: a state is a node's id, and a move is the id it leads to."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import count, product
from string import ascii_uppercase

from engine.search.game import Turn
from engine.search.maxn import PayoffGame
from engine.trees.options import Root
from engine.trees.tree import Node, Tree
from engine.values import Payoffs, Score, Unknown, Value


class TreeGame(PayoffGame[int, int]):
    """With payoffs it is the first player against the rest; without, a zero-sum game of two."""

    def __init__(self, tree: Tree, root: Root = "max") -> None:
        self.tree = tree
        self.nodes = tree.nodes
        # The player who chooses at each node; None at chance nodes and leaves.
        self.players: list[int | None] = []
        player_count = tree.payoff_count or 2
        next_up: list[int] = []
        for node in self.nodes:
            at_root = (root == "min") % player_count
            in_turn = at_root if node.parent is None else next_up[node.parent]
            player = self._chooser(node, in_turn, player_count)
            self.players.append(player)
            next_up.append(in_turn if player is None else (player + 1) % player_count)
        turns = {None: Turn.CHANCE, 0: Turn.MAX}
        self._turns = [turns.get(player, Turn.MIN) for player in self.players]
        self._odds: dict[int, Mapping[int, Fraction]] = {}

    def _chooser(self, node: Node, in_turn: int, player_count: int) -> int | None:
        if not node.children or node.type is Turn.CHANCE:
            return None
        if node.player is not None and (self.tree.payoff_count or node.type is None):
            return min(node.player, player_count - 1)
        if node.type is None:
            return in_turn
        return 0 if node.type is Turn.MAX else in_turn or min(1, player_count - 1)

    def turn(self, state: int) -> Turn:
        return self._turns[state]

    def player(self, state: int) -> int:
        return self.players[state] or 0

    def moves(self, state: int) -> Sequence[int]:
        return self.nodes[state].children

    def result(self, state: int, move: int) -> int:
        return move

    def outcome(self, state: int) -> Value | None:
        node = self.nodes[state]
        return node.payoffs[0] if node.payoffs else node.value

    def payoffs(self, state: int) -> Payoffs | None:
        node = self.nodes[state]
        return node.payoffs if node.value is None else (node.value, -node.value)

    def odds(self, state: int) -> Mapping[int, Fraction]:
        """Kept, since the grader searches one tree some twenty times."""
        if state not in self._odds:
            written = {c: p for c in self.moves(state) if (p := self.nodes[c].p) is not None}
            total = sum(written.values())
            scaled = {child: p / total for child, p in written.items()}
            self._odds[state] = scaled or super().odds(state)
        return self._odds[state]

    def written_number(self, state: int, estimates: bool) -> Value | None:
        """A leaf's value, or else, if `estimates`, whatever estimate the node has."""
        node = self.nodes[state]
        if not node.children:
            return self.outcome(state)
        return self.estimate(state) if estimates and node.estimate is not None else None

    def estimate(self, state: int) -> Value | None:
        estimate = self._written_estimate(state)
        return estimate[0] if isinstance(estimate, tuple) else estimate

    def estimated_payoffs(self, state: int) -> Payoffs | None:
        estimate = self._written_estimate(state)
        if estimate is None or isinstance(estimate, tuple):
            return estimate
        if self.tree.payoff_count > 1:
            raise self.nodes[state].place.error(
                "maxn needs an estimate for each player here; give a list of them."
            )
        return (estimate,) if self.tree.payoff_count else (estimate, -estimate)

    def _written_estimate(self, state: int) -> Score | None:
        """A chance layer is no ply, so without an estimate its children's serve."""
        node = self.nodes[state]
        if node.estimate is None and node.type is not Turn.CHANCE:
            raise node.place.error(
                f"The depth limit stops at {self.labels[state]}, which has no estimate; "
                "give it one, or search deeper."
            )
        return node.estimate

    def player_name(self, player: int) -> str:
        names = self.tree.players or ([] if self.tree.payoff_count else ["MAX", "MIN"])
        return names[player] if player < len(names) else f"player {player + 1}"

    @cached_property
    def labels(self) -> list[str | None]:
        """Each node's name. Inner nodes without one are lettered level by level, as in books."""
        labels = [
            node.name or ("x" if type(node.value) is Unknown else None) for node in self.nodes
        ]
        taken = set(labels)
        letters = (
            word
            for length in count(1)
            for word in map("".join, product(ascii_uppercase, repeat=length))
            if word not in taken
        )
        by_level = [0]
        for node_id in by_level:
            children = self.nodes[node_id].children
            if children and labels[node_id] is None:
                labels[node_id] = next(letters)
            by_level.extend(children)
        return labels
