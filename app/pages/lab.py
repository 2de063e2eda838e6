"""The lab's page on the techniques of the chess engine."""

from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, Request, Response

from app.pages.routes import render
from engine.agents import ablation
from engine.agents.match import MatchScore
from engine.games.catalogue import find_game
from engine.games.registry import GAMES

router = APIRouter(include_in_schema=False)


@router.get("/lab/chess")
async def chess_lab(request: Request) -> Response:
    return render(request, "lab_chess.html", "/lab", **(_facts() if "chess" in GAMES else {}))


def _facts() -> dict[str, Any]:
    game = find_game("chess")
    shipped = ablation.shipped_figures(game)
    scores = {name: MatchScore(*shipped["without"][name]["score"]) for name in game.techniques}
    return {
        "techniques": game.techniques,
        "shipped": shipped,
        "matches": {
            name: {"wins": s.wins, "draws": s.draws, "losses": s.losses, "moves": []}
            | {"elo": asdict(ablation.Elo.of(s))}
            for name, s in scores.items()
        },
        "win_score": game.win_score,
        "nodes": ablation.NODES_PER_SEARCH,
        "match_nodes": ablation.NODES_PER_MOVE,
        "opening_plies": ablation.OPENING_PLIES,
        "max_plies": ablation.MAX_PLIES,
        "winning_lead": ablation.WINNING_LEAD,
    }
