"""The server-rendered pages."""

import gzip
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import asdict
from functools import wraps
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from fastapi.templating import Jinja2Templates

from app.pages import game_assets
from app.pages.assets import asset_folder
from app.pages.summaries import summaries, summary
from engine.errors import quote
from engine.games.catalogue import broken_games, find_game, missing_games
from engine.games.registry import GAMES
from engine.search.algorithms import TYPED_TREE, algorithms_for
from engine.teaching.exercises.generator import LEVELS
from engine.teaching.exercises.registry import DEFAULT_KIND, EXERCISE_KINDS, kind_summaries
from engine.teaching.links import pack_link
from engine.trees.options import Options, options_of

_Page = Callable[[Request], Awaitable[Response]]
_GZIPPED = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}

router = APIRouter(include_in_schema=False)
router.include_router(game_assets.router)
_templates = Jinja2Templates(asset_folder("templates"))
_WHOLE_TREE = {"game": "tictactoe", "route": "search", "request": {"algorithm": "minimax"}}
_templates.env.globals["whole_tree"] = {
    "game": _WHOLE_TREE["game"],
    "address": f"/trees/search#{pack_link(_WHOLE_TREE, 1)}",
}


def _tree_options() -> dict[str, Any]:
    """For static/lib/suited_options.js."""
    taken = {each.name: sorted(options_of(each)) for each in algorithms_for(TYPED_TREE)}
    return {"usual": asdict(Options()), "taken": taken}


_templates.env.globals["tree_options"] = _tree_options


def render(
    request: Request, template: str, section: str = "", status: int = 200, **context: Any
) -> Response:
    base = request.scope.get("root_path", "")
    context |= {"base": base, "static": base + request.app.state.static.address, "section": section}
    return _templates.TemplateResponse(request, template, context, status)


def _rendered_once(page: _Page) -> _Page:
    """For a page that a whole class opens at once, and that is the same for all of them."""

    @wraps(page)
    async def kept(request: Request) -> Response:
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return await page(request)
        known, key = request.app.state.pages, (page, request.scope.get("root_path"))
        if key not in known:
            known[key] = gzip.compress((await page(request)).body)
        return HTMLResponse(known[key], headers=_GZIPPED)

    return kept


def not_found_page(request: Request, detail: str) -> Response:
    return render(request, "not_found.html", status=404, detail=detail)


@router.get("/")
@_rendered_once
async def home(request: Request) -> Response:
    return render(request, "index.html")


@router.get("/trees")
@_rendered_once
async def trees(request: Request) -> Response:
    choices = [(algorithm.name, algorithm.title) for algorithm in algorithms_for(TYPED_TREE)]
    return render(request, "trees.html", "/trees", algorithms=choices, kinds=kind_summaries())


@router.get("/trees/search")
async def game_search(request: Request) -> Response:
    offered = {game: game_assets.read_extras(game)[0].search_example for game in GAMES}
    examples = {game: example for game, example in offered.items() if example}
    return render(request, "game_search.html", "/trees", examples=examples)


@router.get("/embed")
async def embed(request: Request) -> Response:
    return render(request, "embed.html")


@router.get("/play")
async def game_list(request: Request) -> Response:
    pictured = [game for game in GAMES if game_assets.own_file(game, "picture.svg")]
    return render(
        request,
        "games.html",
        "/play",
        pictured=pictured,
        broken=broken_games(),
        games=summaries(),
        missing=missing_games(),
    )


@router.get("/play/{game}")
async def play(request: Request, game: str) -> Response:
    for missing in missing_games():
        if missing["name"] == game:
            return render(request, "missing_game.html", "/play", game=missing)
    described = summary(find_game(game))
    extras, fault = game_assets.read_extras(game)
    return render(request, "play.html", "/play", game=described, extras=extras, extras_fault=fault)


@router.get("/practice")
async def practice(request: Request) -> Response:
    name = request.query_params.get("kind") or DEFAULT_KIND
    if name not in EXERCISE_KINDS:
        return not_found_page(request, f"This Plyground has no exercise {quote(name)}.")
    is_on_the_tree = name == DEFAULT_KIND and _suits_the_sheet(request.query_params)
    template = "practice.html" if is_on_the_tree else "practice_form.html"
    kinds = {"kind": EXERCISE_KINDS[name], "kinds": kind_summaries()}
    return render(request, template, "/practice", 200, levels=LEVELS, **kinds)


def _suits_the_sheet(query: Mapping[str, str]) -> bool:
    """The tree with boxes to write in shows a whole tree, searched from left to right."""
    unusual = (
        query.get(name, usual) != usual
        for name, usual in {"order": "given", "vary": "false"}.items()
    )
    others = ("depth", "window", "bounds", "deepening", "read_as", "branching")
    return "tree" not in query or not (
        any(unusual)
        or any(name in query for name in others)
        or query.get("algorithm", "minimax") not in ("alphabeta", "minimax", "expectimax", "maxn")
    )


@router.get("/teach")
async def teach(request: Request) -> Response:
    return render(request, "teach.html", "/teach", levels=LEVELS, kinds=kind_summaries())


@router.get("/paper")
@_rendered_once
async def paper(request: Request) -> Response:
    return render(request, "paper.html")


@router.get("/paper/embed")
async def paper_in_an_lms(request: Request) -> Response:
    return render(request, "paper_embed.html")


@router.get("/docs")
async def api_docs(request: Request) -> Response:
    return render(request, "api_docs.html", "/docs")


@router.get("/lab")
async def lab(request: Request) -> Response:
    return render(request, "lab.html", "/lab", games=summaries())
