"""The process that carries out a run for the server, or reads an uploaded data set."""

import logging
import logging.config
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from app import logs
from app.json_output import json_bytes
from app.settings import Settings
from engine.errors import InputError, counted, quote
from engine.learning.data.limits import DataLimits
from engine.learning.kinds import open_search
from engine.learning.runs.folder import RunFolder
from engine.learning.runs.runner import Execution, resume_run

_NICEST = 19
_LISTED_WARNINGS = 50
# A zip of pictures hardly shrinks, so this leaves room for BMP files and captions.
UNPACKED_RATIO = 4


def spawn(work: str, path: Path, settings: Settings, output: int) -> subprocess.Popen[bytes]:
    """`work` is "run" or "read". The process, and all that it starts, gets only idle time."""
    given = settings.model_dump(exclude={"instructor_token"}, exclude_none=True)
    environment = {k: v for k, v in os.environ.items() if k.upper() != "PLYGROUND_INSTRUCTOR_TOKEN"}
    environment |= {f"PLYGROUND_{name.upper()}": str(value) for name, value in given.items()}
    environment.setdefault("OPENBLAS_NUM_THREADS", "1")
    process = subprocess.Popen(
        # -P keeps the server's own folder, and any engine.py in it, off the path.
        [sys.executable, "-P", "-m", __name__, work, path.resolve()],
        stdin=subprocess.DEVNULL,
        stdout=output,
        env=environment,
        # Out of reach of Ctrl-C, but not in a new session: Linux shares the cores evenly between
        # sessions, whatever their priority.
        process_group=None if sys.platform == "win32" else 0,
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
    )
    if sys.platform != "win32":
        with suppress(OSError):  # Some sandboxes have no idle class.
            os.setpriority(os.PRIO_PROCESS, process.pid, _NICEST)
            if sys.platform == "linux":
                os.sched_setscheduler(process.pid, os.SCHED_IDLE, os.sched_param(0))
    return process


def _read_upload(path: Path, settings: Settings) -> dict[str, Any]:
    from engine.learning.data.opening import open_data

    limits = DataLimits(
        files=settings.max_upload_files,
        total_bytes=UNPACKED_RATIO * settings.max_upload_bytes,
        picture_pixels=settings.max_picture_pixels,
    )
    try:
        data = open_data(path, limits=limits)
    except InputError as error:
        return {"problem": error.detail.replace(str(path), path.name)}
    for skipped in data.skipped:
        # Merely skipped here, it would still be read by a run, whose own limit is higher.
        if f"{limits.picture_pixels:,} pixels" in skipped.reason:
            return {"problem": f"{quote(skipped.file)} cannot be used: {skipped.reason}."}
    warnings = [*data.warnings, *(f"Skipped {quote(s.file)}: {s.reason}." for s in data.skipped)]
    if len(warnings) > _LISTED_WARNINGS:
        warnings[_LISTED_WARNINGS:] = [f"And {len(warnings) - _LISTED_WARNINGS:,} more."]
    pictures = counted(len(data.training) + len(data.validation) + len(data.test), "picture")
    classes = getattr(data, "classes", None)
    summary = f"{pictures} in {len(classes)} classes." if classes else f"{pictures} with captions."
    return {"summary": summary, "warnings": warnings}


def main() -> None:
    if sys.platform != "win32":
        # If the server is killed while it has paused this run, the system sends this and wakes it.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    work, path, settings = sys.argv[1], Path(sys.argv[2]), Settings()
    logging.config.dictConfig(logs.configuration(settings.log_level))
    try:
        if work == "read":
            sys.stdout.buffer.write(json_bytes(_read_upload(path, settings)))
            return
        execution = Execution(workers=settings.run_workers, scheduler=settings.run_scheduler)
        resume_run(RunFolder(path), open_search, execution)
    except InputError:
        sys.exit(1)  # The run's record has the sentence.
    except Exception:
        logging.getLogger("plyground").exception("A run's process failed.")
        sys.exit(1)


if __name__ == "__main__":
    main()
