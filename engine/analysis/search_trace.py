"""A game's search as a tree's nodes and steps."""

from dataclasses import replace
from typing import Any

from engine.games.board_game import AnyGame
from engine.search.algorithm import Algorithm
from engine.search.algorithms import ALGORITHMS, DEFAULT_ALGORITHM, run_algorithm
from engine.search.alphabeta import Search
from engine.search.game import Turn
from engine.search.quiescence import STAND_PAT, Probe
from engine.trace.compact import NamedMove
from engine.trace.events import Conventions, Visit
from engine.trace.narration import Narrator
from engine.trace.plain import finish_record, narrator_class, recorder_class
from engine.trace.record import NODE_TYPES, GamePosition, RecordedNode, SearchRecord
from engine.trace.recorder import Recorder
from engine.trace.report import Json, record_fields

NO_TRACE: Json = dict.fromkeys(["principal_variation", "pruned", "nodes", "trace"])
# One cutoff in chess leaves thirty stubs, each with a board, so they need a limit too.
_NODES_WITH_STUBS = 2


def traced(game: AnyGame, search: Search[Any, Any], root: Any, most_nodes: int) -> Json | None:
    record = record_game_search(game, search, root, most_nodes)
    return record_fields(record) if record else None


def record_game_search(
    game: AnyGame,
    search: Search[Any, Any],
    root: Any,
    most_nodes: int,
    algorithm: Algorithm | None = None,
) -> SearchRecord | None:
    """Run a search on the record. None if it visits more nodes than that, or runs out of time."""
    algorithm = algorithm or ALGORITHMS[DEFAULT_ALGORITHM]
    conventions = Conventions() if search.prune else None
    recorder = recorder_class(algorithm)(
        search.game,
        conventions,
        random_player=search.random_player,
        moves=search.order,
        max_traced_nodes=most_nodes,
    )

    def give_up() -> bool:
        too_large = recorder.steps is None or len(recorder.visits) > most_nodes * _NODES_WITH_STUBS
        return too_large or bool(search.out_of_time and search.out_of_time())

    result = run_algorithm(algorithm, replace(search, observer=recorder, out_of_time=give_up), root)
    if result.stopped_early or recorder.steps is None:
        return None
    finish_record(recorder, algorithm, result)
    return game_record(game, recorder, narrator_class(algorithm))


def game_record(game: AnyGame, recorder: Recorder, narrator: type[Narrator]) -> SearchRecord:
    nodes = [_node(game, visit) for visit in recorder.visits]
    return SearchRecord(
        nodes=nodes,
        steps=recorder.steps,
        narrator=narrator(lambda visit: nodes[visit.id].label, recorder.conventions),
        principal_variation=[visit.id for visit in recorder.visits[0].line()],
        pruned=[visit.id for visit in recorder.visits if not visit.visited],
    )


def _position(visit: Visit) -> Any:
    return visit.state.state if isinstance(visit.state, Probe) else visit.state


def move_to(game: AnyGame, visit: Visit) -> NamedMove:
    move: int | str | None = None
    name, label = None, "Root"
    if visit.parent and visit.move is STAND_PAT:
        move, name, label = STAND_PAT, STAND_PAT, STAND_PAT.capitalize()
    elif visit.parent:
        before = _position(visit.parent)
        move, name = game.write_move(before, visit.move), game.name_move(before, visit.move)
        mover = game.player_to_move(before).capitalize()
        label = f"{mover} {game.move_in_words(before, visit.move)}"
    return NamedMove(move, name, label)


def _node(game: AnyGame, visit: Visit) -> RecordedNode:
    move, name, label = move_to(game, visit)
    state = _position(visit)
    return RecordedNode(
        id=visit.id,
        parent=visit.parent.id if visit.parent else None,
        type=NODE_TYPES[visit.turn],
        name=None,
        move=move,
        label=label,
        player=int(visit.turn is Turn.MIN) if visit.turn else None,
        averages=visit.averages,
        p=visit.p,
        visit=visit if visit.visited else None,
        position=GamePosition(game.write_position(state), game.picture(state).cells, name),
    )
