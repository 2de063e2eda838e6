"""Measure a class alone, beside an architecture search, and alone again.

    python -m benchmarks.beside_a_run PORT

It uses a server on loopback that has the extra `learn`, and the same PLYGROUND_INSTRUCTOR_TOKEN.
The run is stopped afterwards, and its folder stays.
"""

import os
import tempfile
import time
from pathlib import Path

import httpx
import typer

from benchmarks.classroom import generations, run_stage


def main(port: int, students: int = 100, seconds: int = 20) -> None:
    url, name = f"http://127.0.0.1:{port}", f"beside-a-class-{int(time.time())}"
    headers = {"Authorization": f"Bearer {os.environ['PLYGROUND_INSTRUCTOR_TOKEN']}"}
    client = httpx.Client(base_url=url, headers=headers, timeout=60, trust_env=False)

    def measure(title: str) -> None:
        with tempfile.TemporaryDirectory() as folder:
            print(f"{title}: {run_stage(url, None, students, seconds, Path(folder))}", flush=True)

    with client:
        measure("Alone")
        request = {"name": name, "kind": "codeepneat", "data": "shapes", "population": 2}
        client.post("/api/v1/runs", json=request).raise_for_status()
        try:
            while not (before := generations(client, name)):
                time.sleep(1)
            measure("Beside a run")
            print(f"The run did {generations(client, name) - before} generations meanwhile.")
        finally:
            client.post(f"/api/v1/runs/{name}/stop")
        while client.get(f"/api/v1/runs/{name}").json()["status"] == "running":
            time.sleep(1)
        measure("Alone again")


if __name__ == "__main__":
    typer.run(main)
