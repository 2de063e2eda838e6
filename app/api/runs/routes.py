"""Runs: anyone may look, and only the instructor may change anything."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

import anyio.to_thread
from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.responses import FileResponse

from app.api.runs import data_sets, jobs, library, schemas
from app.api.runs.launcher import Launcher
from app.api.runs.process import UNPACKED_RATIO
from app.api.runs.refusals import (
    NotFoundError,
    RefusingRoute,
    ServerSettings,
    documented,
    require_instructor,
)
from app.http.bodies import read_body
from app.http.dependencies import RawBody, RequestWorkers
from app.http.openapi import takes
from app.json_output import json_bytes
from app.settings import Settings
from engine.errors import InputError, counted, quote
from engine.learning.kinds import ARCHITECTURE_SEARCHES, BUILT_IN_DATA
from engine.learning.runs.extra import has_learn
from engine.learning.runs.folder import MODEL_FILE, RunFolder
from engine.learning.runs.protocol import RunSettings

_SELF_PLAY_OPTIONS = {"settings", "simulations", "games"}
_BYTES = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_TAKES_BYTES = {"requestBody": {"content": _BYTES}}


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.launcher = Launcher(app.state.settings, app.state.pool.background)
    try:
        yield
    finally:
        app.state.launcher.stop_all()


async def _launcher(request: Request) -> Launcher:
    launcher: Launcher = request.app.state.launcher
    return launcher


def _run(name: str, settings: ServerSettings) -> RunFolder:
    return library.find_run(settings.runs_folder, name)


NamedRun = Annotated[RunFolder, Depends(_run)]
RunLauncher = Annotated[Launcher, Depends(_launcher)]

router = APIRouter(
    prefix="/api/v1",
    tags=["runs"],
    route_class=RefusingRoute,
    lifespan=_lifespan,
    responses=documented(404, 422),
)
instructor = APIRouter(
    route_class=RefusingRoute,
    dependencies=[Depends(require_instructor)],
    responses=documented(401, 403, 409, 501),
)


def _json(content: bytes) -> Response:
    return Response(content, headers={"Cache-Control": "no-cache"}, media_type="application/json")


@router.get("/runs", response_model=schemas.RunList)
def list_runs(settings: ServerSettings) -> Response:
    """The runs in the server's folder, whoever started them."""
    runs, unreadable = [], []
    for name, folder in sorted(library.run_folders(settings.runs_folder).items()):
        try:
            runs.append(library.view(folder).summary)
        except InputError as error:
            unreadable.append({"name": name, "problem": error.detail})
    runs.sort(key=lambda run: run["created"], reverse=True)
    abilities = {"control": settings.instructor_token is not None, "learn": has_learn()}
    return _json(json_bytes({"runs": runs, "unreadable": unreadable, **abilities}))


@router.get("/runs/{name}", response_model=schemas.RunReply)
def read_run(folder: NamedRun) -> Response:
    """A run's status, its curves and its result."""
    return _json(library.view(folder).reply)


@router.get("/runs/{name}/generations/{number}", response_model=schemas.GenerationReply)
def read_generation(folder: NamedRun, number: str) -> Response:
    """One generation, counted from 1, with its best network."""
    record = library.view(folder).record
    progress = next((each for each in record.history if str(each.generation) == number), None)
    if progress is None:
        saved = counted(len(record.history), "generation")
        raise NotFoundError(f"There is no generation {quote(number)}; the run has {saved}.")
    reply = vars(progress) | {"detail": folder.detail(progress.generation)}
    return _json(library.public_json(reply, record))


@router.get(
    "/runs/{name}/model.onnx", response_class=Response, responses={200: {"content": _BYTES}}
)
def download_model(folder: NamedRun) -> Response:
    """A finished run's network."""
    if not library.view(folder).summary["has_model"]:
        raise NotFoundError("This run has no model; only a finished architecture search has one.")
    return FileResponse(
        folder.path / MODEL_FILE,
        media_type="application/octet-stream",
        filename=f"{folder.path.name}.onnx",
    )


@router.post(
    "/runs/{name}/predict",
    response_model=schemas.Prediction,
    responses=documented(413, 501, 503),
    openapi_extra=_TAKES_BYTES,
)
async def predict(
    folder: NamedRun, body: RawBody, workers: RequestWorkers, settings: ServerSettings
) -> Response:
    """A finished run's label or caption for the picture that is the body. It is not stored."""
    return await workers.bulk.answer(jobs.predict, folder, settings.max_picture_pixels, body)


@router.get("/data-sets", response_model=schemas.DataSetList)
def list_data_sets(settings: ServerSettings) -> Response:
    """What a run can be started on, and what may be uploaded."""
    limits = {
        "bytes": settings.max_upload_bytes,
        "unpacked_bytes": UNPACKED_RATIO * settings.max_upload_bytes,
        "files": settings.max_upload_files,
        "pixels": settings.max_picture_pixels,
    }
    names = list(data_sets.uploaded(settings))
    return _json(json_bytes({"built_in": BUILT_IN_DATA, "uploaded": names, "limits": limits}))


@instructor.get("/instructor", response_model=schemas.TokenReply)
async def try_token() -> Response:
    """Whether the token is right."""
    return _json(b'{"instructor":true}')


@instructor.post("/runs", response_model=schemas.RunReply, **takes(schemas.StartRequest))
async def start_run(
    body: RawBody, settings: ServerSettings, launcher: RunLauncher, workers: RequestWorkers
) -> Response:
    """Start a run. The same request again gives the same run, and starts nothing."""
    request = read_body(schemas.StartRequest, body, settings.limits)
    wanted = _run_settings(request, settings)
    if wanted.kind not in ARCHITECTURE_SEARCHES:
        await workers.bulk.answer(jobs.check_settings, wanted, b"")
    folder = await anyio.to_thread.run_sync(launcher.start, request.name, wanted)
    return await anyio.to_thread.run_sync(read_run, folder)


def _run_settings(request: schemas.StartRequest, settings: Settings) -> RunSettings:
    needed, unused = ("data", "task") if request.kind in ARCHITECTURE_SEARCHES else ("task", "data")
    options = request.model_dump(include=_SELF_PLAY_OPTIONS, exclude_defaults=True)
    if getattr(request, needed) is None:
        raise InputError(f"A run of {request.kind} needs “{needed}”; add it.", pointer=f"/{needed}")
    for name in [unused, *(() if request.kind == "selfplay" else options)]:
        if getattr(request, name) is not None:
            raise InputError(
                f"A run of {request.kind} takes no “{name}”; leave it out.", pointer=f"/{name}"
            )
    source = None if request.data is None else data_sets.source_of(request.data, settings)
    common = request.model_dump(exclude={"name", "data", *_SELF_PLAY_OPTIONS})
    return RunSettings(**common, data=source, options=options)


@instructor.post("/runs/{name}/stop", response_model=schemas.RunReply)
def stop_run(folder: NamedRun, launcher: RunLauncher) -> Response:
    """Ask a run to stop. Its status follows a moment later."""
    launcher.stop(folder)
    return read_run(folder)


@instructor.post("/runs/{name}/resume", response_model=schemas.RunReply)
def resume_run(folder: NamedRun, launcher: RunLauncher) -> Response:
    """Carry on with a stopped or crashed run. Any other is left as it is."""
    launcher.resume(folder)
    return read_run(folder)


@instructor.post(
    "/data-sets/{name}",
    response_model=schemas.UploadReply,
    responses=documented(413),
    openapi_extra=_TAKES_BYTES,
)
async def upload_data_set(name: str, request: Request, settings: ServerSettings) -> Response:
    """Keep the zip that is the body, if it can be trained on."""
    report = await data_sets.receive(name, request, settings)
    return _json(json_bytes(report))


router.include_router(instructor)
