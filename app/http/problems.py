"""Every error leaves as an RFC 9457 problem."""

import json
import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.http.bodies import NotJsonError
from app.pages.routes import not_found_page
from app.pool.errors import JobLostError, UnavailableError
from engine.errors import GameOverError, InputError, UnknownGameError, quote

MEDIA_TYPE = "application/problem+json"
_STATUSES: dict[type, int] = {NotJsonError: 400, UnknownGameError: 404, GameOverError: 409}
_RETRY_SECONDS = "2"
_JOB_LOST = "urn:plyground:job-lost"
_log = logging.getLogger("plyground")


def problem(
    status: int, detail: str, headers: Mapping[str, str] | None = None, **more: Any
) -> Response:
    fields = {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status}
    fields |= {"detail": detail} | {key: value for key, value in more.items() if value is not None}
    # json, not orjson: a pointer may hold half a surrogate pair, which only an escape can carry.
    return Response(json.dumps(fields), status, headers, MEDIA_TYPE)


def problem_for(error: Exception) -> Response:
    if isinstance(error, InputError):
        return problem(_STATUSES.get(type(error), 422), **vars(error))
    if isinstance(error, UnavailableError):
        kind = _JOB_LOST if isinstance(error, JobLostError) else None
        return problem(503, str(error), {"Retry-After": _RETRY_SECONDS}, type=kind)
    if isinstance(error, HTTPException):
        return problem(error.status_code, error.detail, error.headers)
    if isinstance(error, ClientDisconnect):
        return problem(400, "The client left before the reply; send the request again.")
    _log.error("A request failed.", exc_info=error)
    return problem(500, "Plyground itself failed on this request; the server's log says where.")


class UnexpectedErrors:
    """Starlette's own handler for a 500 stands outside the middleware that adds our headers."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        has_replied = False

        async def note_reply(message: Message) -> None:
            nonlocal has_replied
            has_replied = True
            await send(message)

        try:
            await self._app(scope, receive, note_reply)
        except Exception as error:
            if has_replied or scope["type"] != "http":
                raise
            await problem_for(error)(scope, receive, send)


def add_problem_handlers(app: FastAPI) -> None:
    @app.exception_handler(InputError)
    async def bad_input(request: Request, error: InputError) -> Response:
        if isinstance(error, UnknownGameError) and _wants_a_page(request):
            return not_found_page(request, error.detail)
        return problem_for(error)

    @app.exception_handler(RequestValidationError)
    async def bad_address(request: Request, error: RequestValidationError) -> Response:
        fault = error.errors()[0]
        demand = fault["msg"][0].lower() + fault["msg"][1:]
        return problem(422, f"{quote(fault['loc'][-1])} is not valid: {demand}.")

    @app.exception_handler(UnavailableError)
    @app.exception_handler(ClientDisconnect)
    async def unanswered(request: Request, error: Exception) -> Response:
        return problem_for(error)

    @app.exception_handler(HTTPException)
    async def refused(request: Request, error: HTTPException) -> Response:
        if error.status_code == 404 and _wants_a_page(request):
            return not_found_page(request, "There is no page at this address.")
        details = {
            404: "There is no such route; /docs lists them.",
            405: f"This route does not take {request.method}; /docs says what it takes.",
        }
        return problem(
            error.status_code, details.get(error.status_code, error.detail), error.headers
        )


def _wants_a_page(request: Request) -> bool:
    return "/api/" not in request.url.path and "text/html" in request.headers.get("accept", "")
