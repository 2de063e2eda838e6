"""A run's files.

run.json is replaced last, and says how many generations count. So a kill at any moment leaves
either the generation before or the new one, whole.
"""

import hashlib
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from engine import lock
from engine.errors import InputError
from engine.learning.runs.protocol import Json
from engine.learning.runs.record import (
    DamagedRunError,
    RunRecord,
    read_object,
    read_record,
    to_json,
)

MODEL_FILE = "model.onnx"
_RECORD_FILE = "run.json"
_LOCK_FILE = "run.lock"
_LAUNCH_FILE = "launch.lock"
_STOP_FILE = "stop"
_PARTIAL = ".partial"
_FILE_MANAGER_FILES = {".DS_Store", "Thumbs.db", "desktop.ini"}
_NOT_CONTENT = {_LOCK_FILE, _LAUNCH_FILE, _RECORD_FILE + _PARTIAL, *_FILE_MANAGER_FILES}
_REPLACE_TRIES = 50


class NotARunError(InputError):
    pass


class RunBusyError(InputError):
    pass


@dataclass(frozen=True)
class RunFolder:
    """No message from here holds the path, since the server passes them on."""

    path: Path

    @property
    def exists(self) -> bool:
        return os.path.isfile(self.path / _RECORD_FILE)  # noqa: PTH113 - Path.is_file can raise

    @property
    def in_use(self) -> bool:
        return any(lock.is_held(self.path / name) for name in (_LAUNCH_FILE, _LOCK_FILE))

    @property
    def revision(self) -> object:
        """Changes whenever `record()` may."""
        try:
            saved = (self.path / _RECORD_FILE).stat()
        except OSError:
            return None
        # The folder's own time shows a model that was copied in after the record.
        return (
            saved.st_ino,
            saved.st_mtime_ns,
            saved.st_size,
            self.path.stat().st_mtime_ns,
            self.in_use,
        )

    def record(self) -> RunRecord:
        """With the true status: a run that no process holds is not running, whatever it says."""
        record = self.saved_record()
        if record.status == "running" and not self.in_use:
            record = self.saved_record()  # It may have ended well just now.
            if record.status == "running":
                return replace(record, status="crashed", activity=None)
        return record

    def saved_record(self) -> RunRecord:
        if not self.exists:
            raise NotARunError("There is no run here (no run.json); name a run's folder.")
        return read_record(self.read(_RECORD_FILE))

    def detail(self, generation: int) -> dict[str, Any]:
        name = _detail_file(generation)
        return read_object(self.read(name), name)

    def state(self, record: RunRecord) -> dict[str, Any] | None:
        if not record.history:
            return None
        name = _state_file(len(record.history))
        content = self.read(name)
        if hashlib.sha256(content).hexdigest() != record.state_checksum:
            raise DamagedRunError(f"{name} has changed since it was saved")
        return read_object(content, name)

    def read(self, name: str) -> bytes:
        try:
            return (self.path / name).read_bytes()
        except FileNotFoundError:
            raise DamagedRunError(f"{name} is missing") from None
        except OSError as error:
            raise DamagedRunError(f"{name} cannot be read ({error.strerror})") from None

    def check_vacant(self) -> None:
        if self.exists:
            raise InputError(
                "This folder already holds a run; carry on with `plyground resume`, "
                "or name another folder."
            )
        if self.path.is_file():
            raise InputError("This is a file; name a new or empty folder for the run.")
        if self.path.is_dir() and any(e.name not in _NOT_CONTENT for e in self.path.iterdir()):
            raise InputError("This folder holds other files; name a new or empty one for the run.")

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the run against every other process."""
        with self._holding(_LOCK_FILE):
            if not lock.is_held(self.path / _LAUNCH_FILE):
                (self.path / _STOP_FILE).unlink(missing_ok=True)
            yield

    @contextmanager
    def launching(self) -> Iterator[None]:
        """Keep the run in use for a process that will take seconds to start and hold it itself."""
        with self._holding(_LAUNCH_FILE):
            (self.path / _STOP_FILE).unlink(missing_ok=True)
            yield

    @contextmanager
    def _holding(self, name: str) -> Iterator[None]:
        with ExitStack() as stack:
            try:
                self.path.mkdir(parents=True, exist_ok=True)
                stack.enter_context(lock.holding(self.path / name))
            except lock.LockedError:
                raise RunBusyError("Another process is running this run; stop it first.") from None
            except OSError as error:
                raise InputError(
                    f"The run's folder cannot be written ({error.strerror}); use another."
                ) from None
            yield

    def ask_to_stop(self) -> None:
        """By a file, since the run's process may be in another container."""
        (self.path / _STOP_FILE).touch()

    @property
    def asked_to_stop(self) -> bool:
        return (self.path / _STOP_FILE).exists()

    def save(self, record: RunRecord) -> None:
        self.write(_RECORD_FILE, to_json(record.as_dict()))

    def save_generation(self, record: RunRecord, state: Json, detail: Json) -> RunRecord:
        """Save the last generation in `record.history`, and return the record as it was saved."""
        number, content = len(record.history), to_json(state)
        record = replace(record, state_checksum=hashlib.sha256(content).hexdigest())
        self.write(_detail_file(number), to_json(detail))
        self.write(_state_file(number), content)
        self.save(record)
        # One more is kept for a copy made meanwhile, whose run.json may be a generation behind.
        self.remove(_state_file(number - 2))
        return record

    def remove(self, name: str) -> None:
        with suppress(OSError):
            (self.path / name).unlink()

    def write(self, name: str, content: bytes) -> None:
        target = self.path / name
        target.parent.mkdir(exist_ok=True)
        partial = target.with_name(target.name + _PARTIAL)
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        for _ in range(_REPLACE_TRIES):
            # Windows refuses to replace a file while the server is reading it.
            with suppress(PermissionError):
                partial.replace(target)
                return
            time.sleep(0.02)
        partial.replace(target)


def _detail_file(generation: int) -> str:
    return f"generations/{generation}.json"


def _state_file(generation: int) -> str:
    return f"state/{generation}.json"
