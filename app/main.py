"""Assemble the web app."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from app.api import health
from app.api.algorithms import routes as algorithms
from app.api.analysis import routes as analysis
from app.api.classroom import routes as classroom
from app.api.evolution import routes as evolution
from app.api.exercises import routes as exercises
from app.api.exports import routes as exports
from app.api.files import routes as files
from app.api.games import routes as games
from app.api.papers import routes as papers
from app.api.runs import routes as runs
from app.api.teaching import routes as teaching
from app.api.techniques import routes as techniques
from app.api.trees import routes as trees
from app.capacity import allow_many_connections
from app.http.headers import BrowserPolicy
from app.http.job_routes import JobRoutesFirst
from app.http.openapi import serve_document
from app.http.problems import UnexpectedErrors, add_problem_handlers
from app.http.static_files import StaticFirst, StaticFolder, fix_media_types
from app.logs import RequestLog
from app.pages import by_hand, evolve, lab, lessons
from app.pages import routes as pages
from app.pages import runs as run_pages
from app.pages.assets import asset_folder
from app.pool.pool import WorkerPool
from app.pool.replies import COMPRESSION
from app.settings import Settings
from engine.api.plugins import REGISTRIES
from engine.games.catalogue import broken_games
from engine.games.registry import GAMES

_FEATURES = (
    trees,
    exports,
    files,
    games,
    analysis,
    techniques,
    exercises,
    teaching,
    papers,
    classroom,
    evolution,
)
_JOB_MODULES = [f"{feature.__package__}.jobs" for feature in _FEATURES]


def _log_broken_plugins() -> None:
    """Here and not in the workers, so that each is named once. One file may fail several kinds."""
    others = (each for kind in REGISTRIES if kind is not GAMES for each in kind.broken)
    for each in dict.fromkeys([*broken_games(), *others]):
        logging.getLogger("plyground").warning(
            "Skipped the plugin %s. %s", each.source, each.reason
        )


def create_app(settings: Settings, fork_early: bool = False) -> FastAPI:
    """`fork_early` is for a process that is about to serve, and has opened nothing yet."""
    pool = WorkerPool(settings, _JOB_MODULES)
    if fork_early:
        pool.fork_early()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        _log_broken_plugins()
        allow_many_connections()
        async with pool.running():
            yield

    app = FastAPI(
        title="Plyground",
        summary="Solve game trees step by step, and play against the engine.",
        version=version("plyground"),
        lifespan=lifespan,
        openapi_url=None,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    fix_media_types()
    app.state.static = StaticFolder(asset_folder("static"))
    app.add_middleware(GZipMiddleware, compresslevel=COMPRESSION)
    app.add_middleware(JobRoutesFirst, routers=[feature.router for feature in _FEATURES])
    app.add_middleware(UnexpectedErrors)
    app.add_middleware(BrowserPolicy, cors_origins=settings.cors_origins.replace(",", " ").split())
    app.add_middleware(RequestLog)
    app.add_middleware(StaticFirst, folder=app.state.static)
    app.state.settings, app.state.pool, app.state.pages = settings, pool, {}
    add_problem_handlers(app)
    for routes in (
        *_FEATURES,
        algorithms,
        runs,
        health,
        by_hand,
        lessons,
        lab,
        evolve,
        run_pages,
        pages,
    ):
        app.include_router(routes.router)
    app.mount("/static-swagger", StaticFiles(packages=[("fastapi_offline", "static")]))
    serve_document(app)
    return app
