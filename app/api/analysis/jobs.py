"""The work behind each route that studies a game, as it runs in a worker process."""

import time
from dataclasses import asdict, replace
from typing import Any

from app.api.analysis.requests import (
    AnalyseRequest,
    ExplainRequest,
    ReviewRequest,
    SearchExportRequest,
    SearchRequest,
)
from app.api.analysis.search_reply import search_fields
from app.api.games.blame import blames_the_game
from app.api.games.thinking import Thinking, seed_of
from app.http.bodies import read_body
from app.json_output import json_bytes
from app.pool import progress
from app.pool.replies import repeatable
from engine.agents.turns import next_move
from engine.analysis import explanation, named_search, review
from engine.analysis import values as analysis
from engine.analysis.choice import Choice
from engine.analysis.expectation import Expectation
from engine.analysis.leader import NoBetter
from engine.analysis.move_values import Unvalued
from engine.analysis.sampling_report import sampling_fields
from engine.analysis.search_trace import NO_TRACE
from engine.analysis.simulation_steps import export_simulations
from engine.errors import InputError
from engine.games import positions
from engine.games.standing import standing
from engine.games.verdict import Verdict
from engine.limits import Limits
from engine.trace.report import record_fields


@blames_the_game
def analyse(name: str, body: bytes, limits: Limits) -> bytes:
    request = read_body(AnalyseRequest, body, limits)
    thinking = Thinking(request.seconds, limits)
    game, played = request.set_up(name)
    state = played.states[-1]
    found = analysis.analyse(game, state, thinking.deadline)
    moves = [
        {"move": game.write_move(state, m), "name": game.name_move(state, m), **_verdict_fields(v)}
        for m, v in found.moves.items()
    ]
    return repeatable(
        {
            **vars(standing(game, state)),
            **_verdict_fields(found.verdict),
            "moves": moves,
            "win_score": game.win_score,
            "warnings": played.warnings,
            **thinking.ending(not found.complete),
        },
        found.complete,
    )


@blames_the_game
def search(name: str, body: bytes, limits: Limits) -> bytes:
    request = read_body(SearchRequest, body, limits)
    thinking = Thinking(request.seconds, limits)
    game, played = request.set_up(name)
    state = played.states[-1]
    plan = request.plan(game, limits)
    # A class asks for one tree at once. Hurried, it would be begun for each and cached for none.
    compact_by = thinking.unhurried if request.compact else None
    found = named_search.run_named_search(game, state, plan, thinking.deadline, limits, compact_by)
    reply = search_fields(game, state, found) | {"warnings": [*played.warnings, *found.warnings]}
    repeats = not (found.stopped_early or request.names_a_run)
    return repeatable(reply | thinking.ending(found.stopped_early), repeats)


@blames_the_game
def export_search(name: str, body: bytes, limits: Limits) -> bytes:
    request = read_body(SearchExportRequest, body, limits)
    thinking = Thinking(request.seconds, limits)
    game, played = request.set_up(name)
    plan = replace(request.plan(game, limits), trace=True)
    found = named_search.run_named_search(game, played.states[-1], plan, thinking.deadline, limits)
    return json_bytes(export_simulations(game, found, request.simulation))


@blames_the_game
def explain(name: str, body: bytes, limits: Limits) -> bytes:
    request = read_body(ExplainRequest, body, limits)
    thinking = Thinking(None, limits)
    game, played = request.set_up(name)
    state = played.states[-1]
    player, agent = request.player(game, limits), request.agent(game, limits)
    seed = seed_of(request, game, state)
    positions.require_ongoing(game, state)
    if thought := request.thought:
        try:
            chosen = game.read_move(state, thought.move)
        except InputError as error:
            raise InputError(error.detail, pointer="/thought/move") from None
        choice = Choice(chosen, **thought.model_dump(exclude={"move"}))
    else:
        choosing = Thinking(min(request.seconds, limits.max_search_seconds / 3), limits)
        choice = next_move(game, played.states, agent, seed, choosing.deadline)
    found = explanation.explain(game, state, player, choice, seed, thinking.deadline, limits)
    return json_bytes(
        {
            "move": game.write_move(state, choice.move),
            "move_name": game.name_move(state, choice.move),
            "method": choice.method,
            "shown": found.shown,
            "agrees": found.agrees,
            "depth": found.depth,
            **sampling_fields(game, state, found.sampled),
            "win_score": game.win_score,
            "board": asdict(game.picture(state)),
            "players": game.players,
            **(record_fields(found.record) if found.record else NO_TRACE),
            "notes": found.notes,
            "passes": [asdict(each) for each in found.passes],
            "warnings": played.warnings,
        }
    )


@blames_the_game
def review_game(name: str, body: bytes, limits: Limits) -> bytes:
    request = read_body(ReviewRequest, body, limits)
    thinking = Thinking(request.seconds, limits)
    game, played = request.set_up(name)
    began = time.monotonic()

    def report(judged: int) -> None:
        progress.report(began, judged=judged, positions=len(played.states))

    found = review.review(game, played.states, played.names, thinking.deadline, report)
    return repeatable(
        {
            "points": [_verdict_fields(p.verdict) | {"height": p.height} for p in found.points],
            "turning_point": found.turning_point and asdict(found.turning_point),
            "complete": found.complete,
            "text": found.text,
            "history": played.names,
            "warnings": played.warnings,
            **thinking.ending(not found.complete),
        },
        found.complete,
    )


def _verdict_fields(verdict: Verdict) -> dict[str, Any]:
    fields = asdict(verdict)
    if isinstance(verdict, Unvalued):
        fields["value"] = None
    if isinstance(verdict, Expectation):
        fields["expectation"] = True
    if isinstance(verdict, NoBetter):
        fields["at_most"] = True
    return fields
