"""Tell cheaply whether a model's file has changed."""

import time
from collections.abc import Hashable
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

# A file system's clock can tick this slowly, so two writes may leave the same times.
_COARSEST_TICK_SECONDS = 2


@lru_cache(maxsize=256)
def file_in(folder: Path | str, name: str) -> Path:
    """Every request about a game asks, and joining a path costs more than its `stat`."""
    return Path(folder, name)


def file_revision(file: Path) -> Hashable:
    """Differs whenever the file's content may. None where there is no file."""
    try:
        status = file.stat()
        is_fresh = abs(time.time() - status.st_mtime) < _COARSEST_TICK_SECONDS
        content = sha256(file.read_bytes()).digest() if is_fresh else None
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns, content
