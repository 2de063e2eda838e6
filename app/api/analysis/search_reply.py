"""A named search as the fields of its reply."""

from dataclasses import asdict
from typing import Any

from engine.analysis.named_search import NamedSearch
from engine.analysis.sampling_report import sampling_fields
from engine.analysis.search_trace import NO_TRACE
from engine.games.board_game import AnyGame
from engine.search.algorithms import summarise
from engine.trace.compact import compact_fields
from engine.trace.report import Json, record_fields
from engine.values import json_number


def search_fields(game: AnyGame, state: Any, found: NamedSearch) -> Json:
    sampled, value = found.sampled, found.value
    return {
        "algorithm": asdict(summarise(found.algorithm)),
        "move": None if found.move is None else game.write_move(state, found.move),
        "value": None if value is None else json_number(value),
        "exact": found.exact,
        "expectation": found.expectation,
        "plies_to_end": found.plies_to_end,
        "depth": found.depth,
        "win_score": found.win_score,
        "stopped_early": found.stopped_early,
        "nodes_visited": found.nodes_visited,
        "leaves_evaluated": found.leaves_evaluated,
        "simulations": sampled.simulations if sampled else None,
        **sampling_fields(game, state, sampled),
        "board": asdict(game.picture(state)),
        "players": game.players,
        **(record_fields(found.record) if found.record else NO_TRACE),
        **({"compact_trace": compact_fields(found.compact_record)} if found.compact_record else {}),
        "warnings": found.warnings,
    }
