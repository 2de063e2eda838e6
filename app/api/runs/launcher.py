"""Start, stop and resume the server's runs. Each is safe to repeat."""

import subprocess
import threading
from contextlib import ExitStack, suppress
from dataclasses import replace

from app.api.runs import library, process
from app.api.runs.refusals import ConflictError
from app.pool.background import Background
from app.settings import Settings
from engine.errors import InputError, counted, quote
from engine.learning.kinds import ARCHITECTURE_SEARCHES
from engine.learning.runs.extra import require_learn
from engine.learning.runs.folder import RunFolder
from engine.learning.runs.protocol import RunSettings
from engine.learning.runs.record import RunRecord
from engine.learning.runs.runner import new_record

_STOP_SECONDS = 10


class Launcher:
    def __init__(self, settings: Settings, background: Background) -> None:
        self._settings, self._root = settings, settings.runs_folder
        self._background = background
        self._children: dict[subprocess.Popen[bytes], tuple[RunFolder, threading.Thread]] = {}

    def start(self, name: str, wanted: RunSettings) -> RunFolder:
        library.check_new_name(name)
        folder = RunFolder(self._root / name)
        with library.changing(self._root):
            if folder.exists and folder.saved_record().settings == wanted:
                return folder
            try:
                folder.check_vacant()
            except InputError:
                raise ConflictError(f"The name {quote(name)} is taken; choose another.") from None
            self._launch(folder, new_record(wanted))
        return folder

    def resume(self, folder: RunFolder) -> None:
        with library.changing(self._root):
            record = folder.record()
            if record.status in ("running", "finished"):
                return
            self._wait_for_exit(folder)
            folder.state(record)  # Damage is reported now, to whoever asked.
            self._launch(folder, record)

    def stop(self, folder: RunFolder) -> None:
        with library.changing(self._root):
            if folder.record().status == "running":
                folder.ask_to_stop()

    def stop_all(self) -> None:
        children = dict(self._children)
        self._background.resume()
        for child, (folder, _) in children.items():
            with suppress(OSError):
                folder.ask_to_stop()
            child.terminate()
        for child, (_, supervisor) in children.items():
            supervisor.join(_STOP_SECONDS)
            child.kill()

    def _wait_for_exit(self, folder: RunFolder) -> None:
        """A run says that it has stopped a moment before its process ends."""
        for each, supervisor in list(self._children.values()):
            if each == folder:
                supervisor.join(_STOP_SECONDS)

    def _launch(self, folder: RunFolder, record: RunRecord) -> None:
        if record.settings.kind in ARCHITECTURE_SEARCHES:
            require_learn("Architecture search")
        self._check_room()
        with ExitStack() as held:
            held.enter_context(folder.launching())
            with folder.writing():
                record = folder.saved_record() if folder.exists else record
                folder.save(replace(record, status="running", activity="Starting", problem=None))
            child = process.spawn("run", folder.path, self._settings, subprocess.DEVNULL)
            supervisor = threading.Thread(
                target=self._supervise, args=(child, folder, held.pop_all()), daemon=True
            )
            self._children[child] = folder, supervisor
            self._background.groups.add(child.pid)
            supervisor.start()

    def _check_room(self) -> None:
        folders = library.run_folders(self._root).values()
        going = sum(each.in_use and each.saved_record().status == "running" for each in folders)
        if going >= self._settings.max_runs:
            raise ConflictError(
                f"The server does {counted(self._settings.max_runs, 'run')} at a time "
                "(PLYGROUND_MAX_RUNS); stop one, or wait for it to finish."
            )

    def _supervise(
        self, child: subprocess.Popen[bytes], folder: RunFolder, held: ExitStack
    ) -> None:
        with held, suppress(InputError, OSError):
            child.wait()
            self._background.groups.discard(child.pid)
            # It was stopped while Python was still starting, and could not say so itself.
            if folder.asked_to_stop and folder.saved_record().status == "running":
                with folder.writing():
                    folder.save(replace(folder.saved_record(), status="stopped", activity=None))
        del self._children[child]
