"""A short cut to the routes that only hand their body to a worker.

FastAPI finds a route by trying each in turn, and works out its arguments afresh for each request.
That costs the server's own process several times what the rest of such a request does. Whatever
is not found here takes the usual way.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple, get_type_hints

from fastapi import APIRouter, Request
from fastapi.routing import APIRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from app.http.dependencies import NamedGame, RawBody, RequestWorkers, read_limited
from app.http.headers import route_path
from app.pool.dispatch import Workers
from engine.games.catalogue import find_game
from engine.games.registry import GAMES

_USUAL = {"body": RawBody, "workers": RequestWorkers}
_OPTIONAL = {"chosen": NamedGame, "request": Request}


class _Target(NamedTuple):
    route: APIRoute
    game: str | None
    takes_request: bool


class JobRoutesFirst:
    """Its errors are for `UnexpectedErrors` to answer, and its replies come compressed."""

    def __init__(self, app: ASGIApp, routers: Iterable[APIRouter]) -> None:
        self._app = app
        self._routes = [route for router in routers for route in router.routes]

    @cached_property
    def _targets(self) -> dict[str, _Target]:
        routes = (route for route in self._routes if isinstance(route, APIRoute))
        return dict(pair for route in routes for pair in _targets_of(route))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        target = scope.get("method") == "POST" and self._targets.get(route_path(scope))
        if not target:
            await self._app(scope, receive, send)
            return
        scope["route"], request = target.route, Request(scope, receive)
        given: dict[str, Any] = {"body": await read_limited(request), "workers": Workers(request)}
        if target.game:
            given["chosen"] = find_game(target.game)
        if target.takes_request:
            given["request"] = request
        response = await target.route.endpoint(**given)
        await response(scope, receive, send)


def _targets_of(route: APIRoute) -> Iterator[tuple[str, _Target]]:
    hints = get_type_hints(route.endpoint, include_extras=True)
    hints.pop("return", None)
    is_job = _USUAL.items() <= hints.items() <= (_USUAL | _OPTIONAL).items()
    if is_job and route.methods == {"POST"} and not route.dependencies:
        for game in GAMES if "chosen" in hints else [None]:
            yield route.path.format(game=game), _Target(route, game, "request" in hints)
