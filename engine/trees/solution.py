"""A solved tree."""

from dataclasses import asdict
from fractions import Fraction
from functools import cached_property
from typing import cast

from engine.search.algorithms import negamax, summarise
from engine.search.game import Turn
from engine.trace.negamax import LEGEND, turned_visit
from engine.trace.record import NODE_TYPES, RecordedNode, SearchRecord
from engine.trace.report import Json, nodes_json, number_fields, steps_json
from engine.trees.recorded import Iteration, RecordedSearch
from engine.trees.recording import narrator
from engine.values import Score, exact_text


class Solution:
    """The attributes mean what the API's fields of the same names do, with exact numbers."""

    def __init__(self, search: RecordedSearch) -> None:
        game, recorder, truth = search.game, search.recorder, search.truth
        root = recorder.visits[0]
        self.value = cast(Score, root.value)
        self.bound = root.bound
        self.iterations = search.iterations
        self.estimated = truth.estimated or root.estimated
        self.best_move = game.moves(0).index(root.best_child.id) if root.best_child else None
        self.best_moves = search.best_moves
        self.principal_variation = [visit.id for visit in root.line()]
        self.nodes_visited = recorder.nodes_visited
        self.leaves_evaluated = recorder.leaves_evaluated
        self.leaf_order = recorder.leaf_order
        self.nodes_total = len(truth.values)
        self.leaves_total = truth.leaves
        if search.iterations:
            self.nodes_total = sum(each.nodes_total for each in search.iterations)
            self.leaves_total = sum(each.leaves_total for each in search.iterations)
        self.pruned = sorted(visit.id for visit in recorder.visits if not visit.visited)
        self.warnings = search.warnings
        self.suggestions = search.suggestions
        self.tree, self.options = game.tree, search.options
        self._game = game
        self._options = search.options
        self._recorder = recorder

    def __repr__(self) -> str:
        sign = {"upper": "<=", "lower": ">="}.get(self.bound or "", "=")
        return f"<Solution value{sign}{exact_text(self.value)} best_move={self.best_move}>"

    def as_dict(self) -> Json:
        """The reply of `POST /api/v1/trees/solve`."""
        tree = self._game.tree
        return {
            **number_fields("value", self.value),
            "bound": self.bound,
            "estimated": self.estimated,
            "read_as": tree.read_as,
            "warnings": self.warnings,
            "suggestions": [asdict(suggestion) for suggestion in self.suggestions],
            "best_move": self.best_move,
            "best_moves": self.best_moves,
            "principal_variation": self.principal_variation,
            "nodes_visited": self.nodes_visited,
            "leaves_evaluated": self.leaves_evaluated,
            "leaf_order": self.leaf_order,
            "nodes_total": self.nodes_total,
            "leaves_total": self.leaves_total,
            "pruned": self.pruned,
            "iterations": self.iterations and [*map(_iteration_fields, self.iterations)],
            "title": tree.title,
            "players": tree.players,
            "options": self._options.as_json(),
            "algorithm": self._algorithm_fields(),
            "nodes": self.nodes,
            "trace": self.trace,
            **self._recorder.reply_fields,
        }

    def _algorithm_fields(self) -> Json:
        fields, conventions = vars(summarise(self._options.traits)), self._options.conventions
        if self._options.from_movers_view and conventions:
            fields["pseudocode"] = negamax.listing(**asdict(conventions))
        return fields

    @cached_property
    def nodes(self) -> list[Json]:
        return nodes_json(self.record)

    @cached_property
    def trace(self) -> list[Json] | None:
        return steps_json(self.record)

    @cached_property
    def record(self) -> SearchRecord:
        """The nodes and steps as typed values."""
        game, options = self._game, self._options
        return SearchRecord(
            nodes=self._recorded_nodes(),
            steps=self._recorder.steps,
            narrator=narrator(game, options),
            principal_variation=self.principal_variation,
            pruned=self.pruned,
            title=game.tree.title,
            players=game.tree.players,
            depth_limit=options.depth,
            legend=LEGEND if options.from_movers_view else "",
        )

    def _recorded_nodes(self) -> list[RecordedNode]:
        game = self._game
        visits = {visit.id: visit for visit in self._recorder.visits if visit.visited}
        if self._options.from_movers_view:
            visits = {node_id: turned_visit(visit) for node_id, visit in visits.items()}
        cuts = {visit.id: visit.cut for visit in self._recorder.visits if not visit.visited}
        averaging = (Turn.CHANCE, self._recorder.random_player)
        odds: dict[int, Fraction] = {}
        nodes = []
        for node_id, node in enumerate(game.nodes):
            turn = game.turn(node_id) if node.children else None
            averages = turn is not None and turn in averaging
            if averages:
                odds |= game.odds(node_id)
            nodes.append(
                RecordedNode(
                    node_id,
                    node.parent,
                    NODE_TYPES[turn],
                    node.name,
                    node.move,
                    game.labels[node_id],
                    game.players[node_id],
                    averages,
                    odds.get(node_id),
                    visits.get(node_id),
                    node,
                    cut=cuts.get(node_id),
                )
            )
        return nodes


def _iteration_fields(iteration: Iteration) -> Json:
    read = len(iteration.leaf_order)
    return asdict(iteration) | number_fields("value", iteration.value) | {"leaves_evaluated": read}
