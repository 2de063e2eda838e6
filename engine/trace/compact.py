"""A search without cutoffs, with each position written down once.

Plain minimax does the same below every copy of a position, so tic-tac-toe's 549,946 nodes need
5,478 records. The copies differ only in the move that led to them, by which the sentences call
them, so a sentence leaves blanks for the names.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from engine.search.alphabeta import Search, Walk
from engine.trace.events import Step, Visit
from engine.trace.narration import Narrator
from engine.trace.record import SearchRecord
from engine.trace.recorder import OpenNode, Recorder
from engine.trace.report import Json, nodes_json, steps_json
from engine.values import Value, exact_text


class NamedMove(NamedTuple):
    """The move that leads to a node, as the API writes it."""

    move: int | str | None
    move_name: str | None
    label: str


@dataclass(frozen=True, repr=False)
class CompactRecord:
    firsts: SearchRecord
    """The first copy of each position, and its steps."""
    name_move: Callable[[Visit], NamedMove]


class SharingRecorder(Recorder):
    @property
    def last_closed(self) -> OpenNode:
        return self._closed

    def repeat(self, first: OpenNode) -> None:
        """In place of the steps of a position searched before: a copy, under the first's id."""
        parent = self._path[-1].visit
        self._closed = replace(first, visit=replace(first.visit, parent=parent))
        parent.children.append(self._closed.visit)


class _Searched(NamedTuple):
    node: OpenNode
    value: Value
    nodes: int
    leaves: int
    estimates: int


class SharingWalk(Walk[Any, Any]):
    """Its result and its counts are those of the plain walk."""

    def __init__(
        self, search: Search[Any, Any], recorder: SharingRecorder, key: Callable[[Any], Hashable]
    ) -> None:
        super().__init__(replace(search, observer=recorder))
        self._recorder, self._key = recorder, key
        self._searched: dict[tuple[Hashable, int], _Searched] = {}

    def value(self, state: Any, alpha: Value, beta: Value, ply: int) -> Value:
        key = self._key(state), ply
        if known := self._searched.get(key):
            self._recorder.repeat(known.node)
            self.nodes += known.nodes
            self.leaves += known.leaves
            self.estimates += known.estimates
            return known.value
        nodes, leaves, estimates = self.nodes, self.leaves, self.estimates
        value = super().value(state, alpha, beta, ply)
        counts = self.nodes - nodes, self.leaves - leaves, self.estimates - estimates
        self._searched[key] = _Searched(self._recorder.last_closed, value, *counts)
        return value


class BlankNarrator(Narrator):
    """The usual sentences, with a blank for each name."""

    def sentence(self, step: Step) -> str:
        def blank(visit: Visit) -> str:
            if visit is step.node:
                return "{node}"
            return "{parent}" if visit is step.node.parent else "{child}"

        return Narrator(blank, None).sentence(step)


class _Distinct:
    """A list that holds each item once."""

    def __init__(self) -> None:
        self._places: dict[tuple[tuple[str, Any], ...], int] = {}

    def place_of(self, fields: Json) -> int:
        return self._places.setdefault(tuple(fields.items()), len(self._places))

    def items(self) -> list[Json]:
        return [dict(fields) for fields in self._places]


def compact_fields(record: CompactRecord) -> Json:
    """As the API's `compact_trace`."""
    nodes, moves, steps = _Distinct(), _Distinct(), _Distinct()

    def move_to(visit: Visit) -> int:
        odds = None if visit.p is None else exact_text(visit.p)
        return moves.place_of(record.name_move(visit)._asdict() | {"p_text": odds})

    visits = [node.visit for node in record.firsts.nodes if node.visit]
    move_to(visits[0])
    positions: list[Json] = []
    for visit, node in zip(visits, nodes_json(record.firsts), strict=True):
        for name in ("id", "parent", "best_child", "p_text", *NamedMove._fields):
            del node[name]
        positions.append(
            {
                "position": node.pop("position"),
                "cells": node.pop("cells"),
                "node": nodes.place_of(node),
                "moves": [*map(move_to, visit.children)],
                "children": [child.id for child in visit.children],
                "best": visit.children.index(visit.best_child) if visit.best_child else None,
                "steps": [],
            }
        )
    for step in steps_json(record.firsts) or ():
        step.pop("child", None)
        positions[step.pop("node")]["steps"].append(steps.place_of(step))
    return {
        "positions": positions,
        "nodes": nodes.items(),
        "moves": moves.items(),
        "steps": steps.items(),
    }
