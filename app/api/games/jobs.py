"""The work behind each game route, as it runs in a worker process."""

from dataclasses import asdict
from typing import Any

from app.api.games.blame import blames_the_game
from app.api.games.requests import (
    MoveRequest,
    PositionRequest,
)
from app.api.games.thinking import Thinking, seed_of
from app.http.bodies import read_body
from app.pages.summaries import level_summaries
from app.pool.replies import repeatable
from engine.agents.levels import make_up_for_haste
from engine.agents.turns import next_move
from engine.evaluators.ready import Evaluation
from engine.games import positions
from engine.games.standing import standing
from engine.limits import Limits

_NO_VERDICT = {"value": None, "exact": False, "plies_to_end": None}


@blames_the_game
def describe(name: str, body: bytes, limits: Limits) -> bytes:
    request = read_body(PositionRequest, body, limits)
    game, played = request.set_up(name)
    state = played.states[-1]
    evaluator = request.chosen_evaluator(game, limits)
    evaluation = positions.evaluation(game, state, evaluator, request.weights)
    return repeatable(
        {
            **vars(standing(game, state)),
            "history": played.names[len(played.names) - len(request.moves) :],
            "record": positions.written_record(game, played),
            "evaluation": evaluation and _evaluation_fields(evaluation),
            "levels": level_summaries(game),
            "warnings": played.warnings,
        },
        not request.names_a_run,
    )


def _evaluation_fields(found: Evaluation) -> dict[str, Any]:
    features = [{**vars(s.feature), "value": s.value, "share": s.amount} for s in found.shares]
    return {"evaluator": found.evaluator, "score": found.score, "features": features}


@blames_the_game
def move(name: str, body: bytes, limits: Limits) -> bytes:
    request = read_body(MoveRequest, body, limits)
    thinking = Thinking(request.seconds, limits)
    game, played = request.set_up(name)
    state = played.states[-1]
    agent, seed = request.agent(game, limits), seed_of(request, game, state)
    choice = next_move(game, played.states, agent, seed, thinking.deadline)
    if choice.stopped_early and thinking.is_hurried:
        player = request.player(game, limits)
        choice = make_up_for_haste(game, state, player, seed, choice, thinking.grace())
    written = game.write_move(state, choice.move)
    thought = {"method": choice.method, "depth": choice.depth, "simulations": choice.simulations}
    thought |= {"nodes": choice.nodes} if choice.nodes else {}
    repeats = seed == request.seed and (agent.is_repeatable or choice.method == "chance")
    return repeatable(
        {
            "move": written,
            "move_name": game.name_move(state, choice.move),
            **vars(standing(game, game.result(state, choice.move))),
            **(asdict(choice.verdict) if choice.verdict else _NO_VERDICT),
            **thinking.ending(choice.stopped_early),
            "win_score": game.win_score,
            "warnings": played.warnings,
            "thought": {"move": written, **thought},
        },
        repeats and not (choice.stopped_early or request.names_a_run),
    )
