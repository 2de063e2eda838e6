"""From an uploaded zip to a prediction, through the real server behind nginx."""

import io
import random
import zipfile

import httpx
import pytest
from PIL import Image

from tests.proxy import running_proxy
from tests.runs.waiting import until
from tests.server import running_server

pytestmark = pytest.mark.slow
INSTRUCTOR = {"Authorization": "Bearer token"}
# Past the 16 MB that nginx allows any other request.
MAX_BYTES = 18_000_000


def picture(colour, seed=0, side=8):
    drawn, content = Image.new("RGB", (side, side), colour), io.BytesIO()
    drawn.paste(Image.frombytes("RGB", (4, 4), random.Random(seed).randbytes(48)))
    drawn.save(content, "PNG")
    return content.getvalue()


def zipped(colours, more=()):
    content = io.BytesIO()
    files = [(f"{each}/{n}.png", picture(each, n)) for each in colours for n in range(20)]
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in [*files, *more]:
            archive.writestr(name, data)
    return content.getvalue()


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("served")


@pytest.fixture(scope="module")
def api(root, tmp_path_factory):
    limits = {"max_upload_bytes": MAX_BYTES, "max_upload_files": 50, "max_picture_pixels": 999}
    with (
        running_server(runs_folder=root, instructor_token="token", run_workers=1, **limits) as url,
        running_proxy(tmp_path_factory.mktemp("proxy"), [url], "/ai") as site,
        httpx.Client(base_url=f"{site}/api/v1/", timeout=120, trust_env=False) as client,
    ):
        yield client


def upload(api, name, content):
    return api.post(f"data-sets/{name}", content=content, headers=INSTRUCTOR)


def test_a_bad_upload_is_refused_with_its_cause_and_leaves_nothing(api, root):
    for content, cause in [
        (b"not a zip", "no zip"),
        (zipped(["red", "green", "blue"]), "50 files"),
        (zipped(["red", "blue"], [("red/big.png", picture("red", side=40))]), "999 pixels"),
        ((bytes(10**6) for _ in range(19)), "PLYGROUND_MAX_UPLOAD_BYTES"),
    ]:
        detail = upload(api, "bad", content).json()["detail"]
        assert cause in detail
        assert root.name not in detail
    assert [file for file in root.rglob("*") if "bad" in file.name] == []


def test_an_upload_is_trained_on_and_the_winner_answers_anyone(api, root):
    content = zipped(["red", "blue"], [("../../out.png", b""), ("notes.txt", bytes(17 * 10**6))])
    report = upload(api, "colours", content).json()
    assert report["summary"] == "40 pictures in 2 classes."
    assert "leads out of the zip" in " ".join(report["warnings"])
    assert upload(api, "colours", content).json() == report
    assert upload(api, "colours", zipped(["red", "green"])).status_code == 409
    assert api.get("data-sets").json()["uploaded"] == ["colours"]

    request = {"name": "run", "kind": "random", "data": "colours", "minutes": 0.25}
    request |= {"generations": 1, "population": 2}
    api.post("runs", json=request, headers=INSTRUCTOR).raise_for_status()
    until(lambda: api.get("runs/run").json()["status"] != "running")
    run = api.get("runs/run")
    assert (run.json()["status"], run.json()["problem"]) == ("finished", None)
    assert root.name not in run.text + api.get("runs/run/generations/1").text
    assert api.get("runs/run/model.onnx").content == (root / "run/model.onnx").read_bytes()

    answer = api.post("runs/run/predict", content=picture("red")).json()
    assert answer["label"] == max(["red", "blue"], key=answer["probabilities"].get)
    for bad in (b"words", picture("red", side=40)):
        assert api.post("runs/run/predict", content=bad).status_code == 422
