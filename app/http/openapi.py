"""Describe in OpenAPI the routes that read their own bodies."""

import json
from functools import cache
from typing import Any, cast

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from app.http.problems import MEDIA_TYPE
from app.http.schemas import Problem

_REFERENCE = "#/components/schemas/{model}"
_MEANINGS = {
    400: "The body is not JSON.",
    404: "There is no such game.",
    409: "The game is already over.",
    413: "The body is too large.",
    422: "Bad input.",
    503: "The server is full; see `Retry-After`.",
}
# Clients generated from the first release's document have classes of these names.
_RELEASED_NAMES = {
    "ExerciseLevel": "app__schemas__exercises__LevelSummary",
    "GameLevel": "app__schemas__game_replies__LevelSummary",
}
_models: dict[type[BaseModel], None] = {Problem: None}


def takes(request: type[BaseModel], *more_statuses: int) -> dict[str, Any]:
    """A route's keyword arguments for its body and its errors."""
    _models[request] = None
    examples = cast(dict[str, Any], request.model_config["json_schema_extra"])["examples"]
    body = {"schema": _reference(request), "example": examples[0]}
    problem = {MEDIA_TYPE: {"schema": _reference(Problem)}}
    return {
        "openapi_extra": {"requestBody": {"required": True, "content": {"application/json": body}}},
        "responses": {
            status: {"description": _MEANINGS[status], "content": problem}
            for status in sorted({400, 413, 422, 503, *more_statuses})
        },
    }


def serve_document(app: FastAPI) -> None:
    """It takes a second to make, so that waits until it is asked for, and is done in a thread."""
    without_bodies = app.openapi

    @cache
    def document() -> dict[str, Any]:
        return _with_bodies(without_bodies())

    def reply(request: Request) -> Response:
        prefix = request.scope.get("root_path", "")
        return JSONResponse(document() | ({"servers": [{"url": prefix}]} if prefix else {}))

    app.openapi = document  # type: ignore[method-assign]
    app.add_route("/openapi.json", reply, include_in_schema=False)


def _with_bodies(document: dict[str, Any]) -> dict[str, Any]:
    _, schemas = models_json_schema(
        [(model, "validation") for model in _models], ref_template=_REFERENCE
    )
    document["components"]["schemas"].update(schemas["$defs"])
    text = json.dumps(document)
    for name, released in _RELEASED_NAMES.items():
        text = text.replace(f'"{name}": ', f'"{released}": ').replace(f'/{name}"', f'/{released}"')
    return dict(json.loads(text))


def _reference(model: type[BaseModel]) -> dict[str, str]:
    return {"$ref": _REFERENCE.format(model=model.__name__)}
