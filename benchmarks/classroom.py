"""Run the class in locustfile.py on loopback, then larger ones until a target breaks.

`python -m benchmarks.classroom` starts its own server and a training run, and stops by itself.
"""

import csv
import json
import secrets
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

import httpx
import psutil
import typer

from benchmarks.mix import GAMES, LIGHT, MOVE, PAGE, prepare
from tests.server import server_process

LIGHT_P95_MS, MOVE_P95_MS, PAGE_P95_MS, MEMORY_MB = 100, 2000, 1500, 1500
WARM_UP_SECONDS = SECONDS_BETWEEN_WEIGHINGS = 5
RUNS: dict[str, dict[str, Any]] = {
    "selfplay": {"task": "connect4"},
    "codeepneat": {"data": "shapes", "population": 2},
}


@dataclass
class Stage:
    p95: Counter[str] = field(default_factory=Counter)
    """In milliseconds, of the slowest route of each sort."""
    requests: int = 0
    errors: int = 0
    megabytes: float = 0

    @property
    def holds(self) -> bool:
        targets = {LIGHT: LIGHT_P95_MS, MOVE: MOVE_P95_MS, PAGE: PAGE_P95_MS}
        quick = all(self.p95[sort] < most for sort, most in targets.items())
        return quick and self.megabytes < MEMORY_MB and self.errors == 0 < self.requests

    def __str__(self) -> str:
        times = ", ".join(f"{sort} {ms:,} ms" for sort, ms in sorted(self.p95.items()))
        return f"p95 of {times}; {self.errors} errors in {self.requests:,}"


@contextmanager
def class_at_work(url: str, students: int, seconds: int, folder: Path) -> Iterator[Any]:
    """It is the whole mix if the folder holds what that needs."""
    command = [sys.executable, "-m", "locust", "--headless", "--only-summary", "--reset-stats"]
    command += ["-f", str(Path(__file__).with_name("locustfile.py")), "--host", url]
    command += ["--users", str(students), "--spawn-rate", str(students / WARM_UP_SECONDS)]
    command += ["--run-time", f"{seconds + WARM_UP_SECONDS}s", "--csv", str(folder / "results")]
    if (folder / "mix.json").exists():
        command += ["--whole-mix", str(folder / "mix.json")]
    locust = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        yield locust
    finally:
        locust.terminate()
        locust.wait()


def megabytes_of(server: psutil.Process) -> float:
    """With all that it has started, counting a shared page once (PSS)."""
    held = 0
    for each in [server, *server.children(recursive=True)]:
        with suppress(OSError, ValueError):
            summary = Path(f"/proc/{each.pid}/smaps_rollup").read_text().split()
            held += int(summary[summary.index("Pss:") + 1])
    return held / 1024


def run_stage(
    url: str, server: psutil.Process | None, students: int, seconds: int, folder: Path
) -> Stage:
    stage = Stage()
    with class_at_work(url, students, seconds, folder) as locust:
        while locust.poll() is None:
            with suppress(subprocess.TimeoutExpired):
                locust.wait(SECONDS_BETWEEN_WEIGHINGS)
            stage.megabytes = max(stage.megabytes, megabytes_of(server) if server else 0)
    with (folder / "results_stats.csv").open() as file:
        for row in (row for row in csv.DictReader(file) if row["Type"]):
            print("    {Name:42} {Request Count:>6}  p50 {50%:>5}  p95 {95%:>5}".format_map(row))
            stage.requests += int(row["Request Count"])
            stage.errors += int(row["Failure Count"])
            if int(row["Request Count"]):
                sort = row["Name"].split()[0]
                stage.p95[sort] = max(stage.p95[sort], int(row["95%"]))
    with (folder / "results_failures.csv").open() as file:
        for row in csv.DictReader(file):
            print("    {Occurrences} failed: {Name}, {Error}".format_map(row))
    return stage


def start_training(client: httpx.Client, kind: str) -> None:
    """It waits for the first generation, since a run holds little memory before then."""
    request = {"name": "beside", "kind": kind, "minutes": 60, **RUNS[kind]}
    client.post("/api/v1/runs", json=request).raise_for_status()
    while not generations(client):
        time.sleep(0.5)


def generations(client: httpx.Client, name: str = "beside") -> int:
    run = client.get(f"/api/v1/runs/{name}").raise_for_status().json()
    if run["status"] != "running":
        raise SystemExit(f"The run is {run['status']}: {run['problem']}")
    return int(run["generations"])


def duel(url: str, game: str, settings: dict[str, int], games: int) -> str:
    """`hard` on the loaded server against `easy`, which is asked again if it was hurried."""
    tally: Counter[str] = Counter()
    with httpx.Client(base_url=f"{url}/api/v1/games", timeout=60, trust_env=False) as client:
        for number in range(games):
            moves: list[Any] = []
            reply = {"status": "ongoing"}
            while reply["status"] == "ongoing":
                level = "hard" if len(moves) % 2 == number % 2 else "easy"
                body = {**settings, "moves": moves, "level": level, "seed": number}
                reply = client.post(f"/{game}/move", json=body).raise_for_status().json()
                while level == "easy" and reply["hurried"]:
                    reply = client.post(f"/{game}/move", json=body).raise_for_status().json()
                moves.append(reply["move"])
                tally[level] += 1
                tally["hurried"] += bool(reply["hurried"])
            tally["won"] += reply["status"] == "won" and level == "hard"
    hurried = f"{tally['hurried']} of its {tally['hard']} moves were hurried"
    return f"{game}: hard won {tally['won']} of {games}; {hurried}"


def main(
    students: int = 600,
    step: Annotated[int, typer.Option(help="How many more students in each further stage.")] = 100,
    most: Annotated[int, typer.Option(help="The largest class to try.")] = 1000,
    seconds: Annotated[int, typer.Option(help="The length of a stage.")] = 60,
    duels: Annotated[int, typer.Option(help="Games of hard against easy under the load.")] = 10,
    run: Annotated[str, typer.Option(help="Or codeepneat, with the extra learn.")] = "selfplay",
    api_only: Annotated[bool, typer.Option(help="The students' beat alone, and no run.")] = False,
) -> None:
    token = secrets.token_hex()
    headers = {"Authorization": f"Bearer {token}"}
    settings = {"workers": 2, "log_level": "info", "instructor_token": token}
    with (
        tempfile.TemporaryDirectory() as name,
        ((folder := Path(name)) / "log").open("w") as log,
        server_process(log=log, runs_folder=folder / "runs", **settings) as (url, process),
        httpx.Client(base_url=url, headers=headers, timeout=60, trust_env=False) as client,
    ):
        if not api_only:
            (folder / "mix.json").write_text(json.dumps(prepare(client)))
            start_training(client, run)
        for size in range(students, most + 1, step):
            before = 0 if api_only else generations(client)
            stage = run_stage(url, psutil.Process(process.pid), size, seconds, folder)
            verdict = "holds" if stage.holds else "BREAKS"
            print(f"{size} students: {stage}; {stage.megabytes:.0f} MB: {verdict}", flush=True)
            if not api_only:
                print(f"The run did {generations(client) - before} generations meanwhile.")
            if not stage.holds:
                break
        if duels:
            with class_at_work(url, students, 900, folder), ThreadPoolExecutor() as threads:
                time.sleep(2 * WARM_UP_SECONDS)
                for line in threads.map(lambda pair: duel(url, pair[0], pair[1], duels), GAMES):
                    print(line, flush=True)


if __name__ == "__main__":
    typer.run(main)
