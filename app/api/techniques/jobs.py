"""The work behind the routes that measure techniques, as it runs in a worker process."""

from dataclasses import asdict

from app.api.games.blame import blames_the_game
from app.api.games.thinking import Thinking
from app.api.techniques.schemas import TechniqueMatchRequest, TechniqueSearchRequest
from app.http.bodies import read_body
from app.json_output import json_bytes
from app.pool.replies import repeatable
from engine.agents import ablation
from engine.agents.match import MatchScore
from engine.analysis.passes import named
from engine.clock import NO_DEADLINE
from engine.games import positions
from engine.games.searcher import Plan
from engine.limits import Limits

_SLICE_SECONDS = 0.15


@blames_the_game
def search(name: str, body: bytes, limits: Limits) -> bytes:
    request = read_body(TechniqueSearchRequest, body, limits)
    game, played = request.set_up(name)
    state = played.states[-1]
    ablation.check_techniques(game, request.off)
    positions.require_ongoing(game, state)
    searcher, plan = game.searcher(), Plan(nodes=request.nodes, off=request.off)
    passes = searcher(state, plan, NO_DEADLINE).passes if searcher else []
    return repeatable(
        {
            "ready": bool(searcher),
            "passes": [asdict(named(game, state, found)) for found in passes],
            "board": asdict(game.picture(state)),
            "warnings": played.warnings,
        },
        bool(searcher),
    )


@blames_the_game
def match(name: str, body: bytes, limits: Limits) -> bytes:
    request = read_body(TechniqueMatchRequest, body, limits)
    pause = Thinking(_SLICE_SECONDS, limits).deadline
    game, played = positions.open_game(name, {}, None, None, request.moves)
    ablation.check_techniques(game, request.off)
    score = MatchScore(request.wins, request.draws, request.losses)
    state, written = played.states[-1], list(request.moves)
    if searcher := game.searcher():
        moves, result = ablation.play_on(
            game, searcher, request.off, score.games, played.states, pause
        )
        for move in moves:
            written.append(game.write_move(state, move))
            state = game.result(state, move)
        if result is not None:
            won, drew, lost = result > 0, result == 0, result < 0
            score = MatchScore(score.wins + won, score.draws + drew, score.losses + lost)
            written = []
    return json_bytes(
        {
            "ready": bool(searcher),
            "wins": score.wins,
            "draws": score.draws,
            "losses": score.losses,
            "moves": written,
            "elo": asdict(ablation.Elo.of(score)) if score.games else None,
            "board": asdict(game.picture(state)),
        }
    )
