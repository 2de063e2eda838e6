"""How long a class takes to mark: `python -m benchmarks.marking [STUDENTS]`.

Each student has a file in a zip as Moodle exports it, with one blank in five answered wrongly.
The time is that of the whole command, and of the whole request to a server on this machine.
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from base64 import b64encode
from pathlib import Path
from typing import Any

import httpx

from engine.teaching.papers.paper import Paper, read_paper
from tests.papers.samples import PAPER, TEXTBOOK, answer_file, zip_of
from tests.server import PLYGROUND, running_server

TARGET_SECONDS = 30
OWN: list[dict[str, Any]] = [
    {"kind": kind, "tree": TEXTBOOK}
    for kind in ("values", "cuts", "alpha_beta", "leaf_order", "tree")
]
PAPERS = {
    "five questions, the same for all": OWN,
    "five questions, different for each": [
        {"kind": "values", "tree": TEXTBOOK, "vary": True},
        {"kind": "cuts", "tree": TEXTBOOK, "vary": True},
        {"kind": "tree", "level": 3},
        {"kind": "leaf_order", "level": 1},
        {"kind": "expectimax", "level": 1},
    ],
    "eleven questions, one of each kind about search, different for each": [
        *({"kind": kind, "tree": TEXTBOOK, "vary": True} for kind in ("values", "cuts")),
        *({"kind": kind, "level": 2} for kind in ("alpha_beta", "expectimax", "evaluation")),
        *({"kind": kind, "level": 1} for kind in ("leaf_order", "ordering", "maxn", "mcts_step")),
        {"kind": "unknown_leaf", "tree": [[3, 5], ["x", 9], [4, 7]], "vary": True},
        {"kind": "tree", "level": 3},
    ],
}


def class_of(paper: Paper, size: int) -> bytes:
    chance, files = random.Random(1), {}
    for number in range(size):
        answers = [
            {
                blank.name: blank.show(blank.key) if chance.random() < 0.8 else "1"
                for blank in exercise.question.blanks
            }
            for exercise in paper.exercises(f"s{number}")
        ]
        path = f"Student {number}_{number}_assignsubmission_file_/answers.json"
        files[path] = answer_file(paper, f"s{number}", f"Student {number}", answers)
    return zip_of(files)  # type: ignore[no-any-return]


def report(what: str, began: float, reply: dict[str, Any], size: int) -> None:
    seconds = time.monotonic() - began
    is_met = seconds < TARGET_SECONDS and len(reply.get("students", [])) == size
    outcome = reply.get("detail") or f"{len(reply['students']):,} marked"
    print(f"  {what:8}{seconds:5.1f} s  {outcome}  {'' if is_met else 'MISS'}", flush=True)


def main(size: int) -> None:
    class_list = "Name,Student number\n" + "".join(f"Student {n},s{n}\n" for n in range(size))
    with tempfile.TemporaryDirectory() as name, running_server(workers=1) as url:
        folder = Path(name)
        (folder / "class.csv").write_text(class_list)
        for title, questions in PAPERS.items():
            paper = read_paper(PAPER | {"questions": questions})
            handed_in = class_of(paper, size)
            (folder / "paper.json").write_text(paper.text)
            (folder / "all.zip").write_bytes(handed_in)
            print(f"{title} ({len(handed_in) / 1000:.0f} kB)")
            command = ["mark", "paper.json", "all.zip", "--class-list", "class.csv", "--json"]
            began = time.monotonic()
            done = subprocess.run(
                [PLYGROUND, *command], cwd=folder, capture_output=True, check=True
            )
            report("command", began, json.loads(done.stdout), size)
            files = [{"name": "all.zip", "base64": b64encode(handed_in).decode()}]
            body = {"paper": paper.text, "files": files, "class_list": {"text": class_list}}
            began = time.monotonic()
            reply = httpx.post(f"{url}/api/v1/papers/marks", json=body, timeout=60, trust_env=False)
            report("server", began, reply.json(), size)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
