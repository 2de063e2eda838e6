"""The number of workers follows a container's quota, not the host's cores; and open files."""

import builtins
import os
import resource

import pytest

from app import capacity
from app.settings import Settings

V1 = "/sys/fs/cgroup/cpu/cpu.cfs_"


@pytest.mark.parametrize(
    ("files", "workers"),
    [
        ({"/sys/fs/cgroup/cpu.max": "200000 100000"}, 2),
        ({"/sys/fs/cgroup/cpu.max": "150000 100000"}, 2),
        ({"/sys/fs/cgroup/cpu.max": "1000 100000"}, 1),
        ({"/sys/fs/cgroup/cpu.max": "max 100000"}, 6),
        ({f"{V1}quota_us": "300000", f"{V1}period_us": "100000"}, 3),
        ({f"{V1}quota_us": "-1", f"{V1}period_us": "100000"}, 6),
    ],
)
def test_the_quota_limits_the_workers(tmp_path, monkeypatch, files, workers):
    stand_ins = {name: tmp_path / str(number) for number, name in enumerate(files)}
    for name, file in stand_ins.items():
        file.write_text(files[name])
    real_open = open
    with monkeypatch.context() as patch:
        patch.delenv("PLYGROUND_WORKERS", raising=False)
        patch.setattr(capacity, "memory_limits", list)
        patch.setattr(os, "cpu_count", lambda: 16)
        patch.setattr(os, "sched_getaffinity", lambda _: set(range(6)), raising=False)
        patch.setattr(os.path, "exists", lambda name: name in files)
        patch.setattr(builtins, "open", lambda name: real_open(stand_ins[name]))
        found = Settings().workers
    assert found == workers


@pytest.mark.parametrize(
    ("group", "file", "limit", "workers"),
    [
        ("0::/", "memory.max", 2 * 2**30, 3),
        ("0::/", "memory.max", 2**28, 1),
        ("0::/course.slice/plyground.service", "course.slice/memory.max", 3 * 2**29, 2),
        ("4:memory:/docker/1f2e", "memory/memory.limit_in_bytes", 2**30, 1),
        ("0::/", "memory.max", "max", 8),
    ],
)
def test_the_memory_limits_the_workers(tmp_path, monkeypatch, group, file, limit, workers):
    for name, text in {"proc/self/cgroup": group, f"sys/fs/cgroup/{file}": limit}.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(f"{text}\n")
    _, *of_groups = capacity.memory_limits(tmp_path)
    monkeypatch.setattr(capacity, "memory_limits", lambda: of_groups)
    monkeypatch.setattr(capacity, "cpu_count", lambda: 64)
    assert capacity.cores_to_use() == workers


def test_the_soft_limit_of_open_files_is_raised():
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (1_024, before[1]))
    try:
        capacity.allow_many_connections()
        assert resource.getrlimit(resource.RLIMIT_NOFILE)[0] == min(65_536, before[1])
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)


def test_a_low_hard_limit_is_reported(monkeypatch, caplog):
    monkeypatch.setattr(resource, "getrlimit", lambda _: (1_024, 1_024))
    capacity.allow_many_connections()
    assert "only 1024 files, enough for about 154 browsers" in caplog.text
