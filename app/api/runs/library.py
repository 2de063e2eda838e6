"""The runs in the server's folder, as anyone may see them."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from typing import Any

import orjson

from app.api.runs.refusals import ConflictError, NotFoundError
from app.json_output import json_bytes
from engine import lock
from engine.errors import InputError, quote
from engine.evaluators.run_networks import CHECKPOINT_MARK, SERVED_PREFIX
from engine.learning.runs.folder import MODEL_FILE, RunFolder
from engine.learning.runs.record import DamagedRunError, RunRecord
from engine.learning.selfplay.checkpoints import checkpoints_of

_NAME = re.compile(r"[A-Za-z0-9]([A-Za-z0-9._-]{0,62}[A-Za-z0-9_-])?")
_ABSOLUTE = re.compile(r"/|[A-Za-z]:\\|\\\\")
_FOLDERS_IN_A_SENTENCE = re.compile(r"(?<![^\s“'(])(/|[A-Za-z]:\\)[^\s”]*[/\\]")
_CHANGE_PATIENCE_SECONDS = 10
_CACHED_RUNS = 512


@dataclass(frozen=True)
class RunView:
    record: RunRecord
    summary: dict[str, Any]
    reply: bytes


def check_new_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise InputError(
            f"{quote(name)} cannot be a name; use up to 64 letters, digits, dashes, underscores "
            "and inner dots, starting with a letter or a digit."
        )


def run_folders(root: Path) -> dict[str, RunFolder]:
    try:
        entries = [entry for entry in root.iterdir() if not entry.name.startswith(".")]
    except OSError:
        return {}
    return {entry.name: folder for entry in entries if (folder := RunFolder(entry)).exists}


def find_run(root: Path, name: str) -> RunFolder:
    """A name is only ever compared with those in the folder, and never becomes a path."""
    if folder := run_folders(root).get(name):
        return folder
    raise NotFoundError(f"There is no run {quote(name)}; /runs lists them.")


@contextmanager
def changing(root: Path) -> Iterator[None]:
    """One change at a time, among all the replicas that share the folder."""
    with ExitStack() as stack:
        try:
            root.mkdir(parents=True, exist_ok=True)
            stack.enter_context(lock.holding(root / ".lock", _CHANGE_PATIENCE_SECONDS))
            yield
        except lock.LockedError:
            raise ConflictError("Another change to the runs is under way; try again.") from None
        except OSError as error:
            raise unwritable(error) from None


def unwritable(error: OSError) -> ConflictError:
    return ConflictError(
        f"The server cannot write to its folder of runs ({error.strerror}); "
        "set PLYGROUND_RUNS_FOLDER to one that it can."
    )


def view(folder: RunFolder) -> RunView:
    return _view(folder, folder.revision)


# A whole class polls a run, and reading a long history would hold up the server each time.
@lru_cache(_CACHED_RUNS)
def _view(folder: RunFolder, _revision: object) -> RunView:
    record = folder.record()
    settings = record.settings
    summary = {
        "name": folder.path.name,
        "status": record.status,
        "kind": settings.kind,
        "task": settings.task,
        "data": settings.data and _last_part(settings.data),
        "seed": settings.seed,
        "minutes": settings.minutes,
        "created": record.created,
        "seconds": record.seconds,
        "generations": len(record.history),
        "best": record.history[-1].best if record.history else None,
        "activity": record.activity,
        "problem": record.problem and _without_folders(record),
        "has_model": record.status == "finished" and (folder.path / MODEL_FILE).is_file(),
        "checkpoints": _checkpoints(folder, record),
    }
    more = {"options": settings.options, "history": record.history, "result": record.result}
    return RunView(record, summary, public_json(summary | more, record))


def _checkpoints(folder: RunFolder, record: RunRecord) -> list[dict[str, Any]]:
    try:
        kept = checkpoints_of(record)
    except TypeError:
        raise DamagedRunError("a checkpoint in run.json is not valid") from None
    prefix = f"{SERVED_PREFIX}{folder.path.name}{CHECKPOINT_MARK}"
    return [
        {"name": c.name, "evaluator": f"{prefix}{c.name}", "seconds": c.seconds, "games": c.games}
        for c in kept
    ]


def public_json(reply: object, record: RunRecord) -> bytes:
    """With each path that the run was given cut down to its last part."""
    content = json_bytes(reply)
    for path in _given_paths(record):
        content = content.replace(orjson.dumps(path)[1:-1], orjson.dumps(_last_part(path))[1:-1])
    return content


def _without_folders(record: RunRecord) -> str:
    problem = record.problem or ""
    for path in _given_paths(record):
        problem = problem.replace(path, _last_part(path))
    return _FOLDERS_IN_A_SENTENCE.sub("", problem)


def _given_paths(record: RunRecord) -> list[str]:
    values = [record.settings.data, record.settings.pictures, *record.settings.options.values()]
    paths = [each for each in values if isinstance(each, str) and _ABSOLUTE.match(each)]
    return sorted(paths, key=len, reverse=True)


def _last_part(path: str) -> str:
    """A Windows path takes either slash, and a run may be a copy from any system."""
    return PureWindowsPath(path).name or path
