"""What the machine or the container allows: cores, memory and open files."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from loky import cpu_count  # type: ignore[import-untyped]

_MOST_CORES = 8
# What the server holds whatever its size, and what one core's workers add while they search.
_BASE_BYTES, _BYTES_PER_CORE = 512 * 2**20, 512 * 2**20
_CONNECTIONS_PER_BROWSER = 6
CONNECTIONS_FOR_A_CROWD = 8_192
# macOS refuses more than the last, though it calls its hard limit unlimited.
_OPEN_FILES_TO_TRY = (65_536, 10_240)
# For the workers' connections, the logs and the like.
_OWN_FILES = 100


def cores_to_use() -> int:
    # Unlike os.cpu_count, which gives the host's cores, loky's heeds a container's quota.
    cores = min(cpu_count(), _MOST_CORES)
    affordable = ((limit - _BASE_BYTES) // _BYTES_PER_CORE for limit in memory_limits())
    return int(max(1, min([cores, *affordable])))


def memory_limits(root: Path = Path("/")) -> Iterator[int]:
    """The machine's memory, and the limit of each control group that this process is within."""
    with suppress(AttributeError, ValueError, OSError):
        yield os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    for file in _limit_files(root):
        with suppress(OSError, ValueError):  # No limit is written as "max".
            yield int(file.read_text())


def _limit_files(root: Path) -> Iterator[Path]:
    try:
        groups = (root / "proc/self/cgroup").read_text().splitlines()
    except OSError:
        return
    for line in groups:
        _, controllers, path = line.split(":", 2)
        if controllers in ("", "memory"):  # The second version of control groups, and the first.
            name = "memory.limit_in_bytes" if controllers else "memory.max"
            # A container sees its own group at the top, whatever the path says.
            own = Path(path.lstrip("/"))
            for group in (own, *own.parents):
                yield root / "sys/fs/cgroup" / controllers / group / name


def allow_many_connections() -> None:
    """Each is an open file, and the usual soft limit of 1,024 is spent by 150 browsers."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return
    for most in _OPEN_FILES_TO_TRY:
        if (wanted := most if hard == resource.RLIM_INFINITY else min(most, hard)) > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                soft = wanted
    if soft < CONNECTIONS_FOR_A_CROWD:
        logging.getLogger("plyground").warning(
            "This server may open only %d files, enough for about %d browsers at once. For more, "
            "raise the hard limit to %d: `ulimit -Hn`, or Docker's `--ulimit nofile`.",
            soft,
            max(0, soft - _OWN_FILES) // _CONNECTIONS_PER_BROWSER,
            CONNECTIONS_FOR_A_CROWD,
        )
