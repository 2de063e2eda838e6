"""NEAT through the API, held against the manual's own description of a network."""

import json
import math

import pytest

from app.api.evolution import jobs
from app.pool import stop_time
from app.pool.errors import UnavailableError
from app.pool.replies import Repeatable
from engine.errors import InputError
from engine.limits import Limits
from tests.app.schema import check_reply

XOR = {"task": "xor", "seed": 1}
CORNERS = [(0, 0), (0, 1), (1, 0), (1, 1)]
IDLE = {"inputs": [0, 1, 2], "bias": 3, "outputs": [4], "hidden": [], "links": []}


def post(client, route="", status=200, **body):
    response = client.post(f"/api/v1/evolution/neat{route}", json=body)
    assert response.status_code == status, response.text
    check_reply(client, response)
    return response.json()


def output(network, inputs):
    given = {**dict(zip(network["inputs"], inputs, strict=True)), network["bias"]: 1}

    def value(node):
        if node in given:
            return given[node]
        links = [link for link in network["links"] if link["enabled"] and link["to"] == node]
        return 1 / (1 + math.exp(-4.9 * sum(x["weight"] * value(x["from"]) for x in links)))

    return value(network["outputs"][0])


def genes_of(member):
    return {link["innovation"]: link for link in member["network"]["links"]}


def test_the_champion_computes_xor_and_history_changes_nothing(client):
    run = post(client, **XOR)
    assert (run["solved"], run["stopped_early"]) == (True, False)
    assert run["evaluations"] == 150 * run["generations"]
    assert [round(output(run["champion"], corner)) for corner in CORNERS] == [0, 1, 1, 0]
    told = post(client, **XOR, history=True)
    assert told.pop("history")[-1]["champion"] == run["champion"]
    assert told == run

    shown = post(client, "/behaviour", task="xor", network=run["champion"])
    assert all(case["right"] for case in shown["cases"])
    assert shown["plane"][8][24] == pytest.approx(output(run["champion"], (0.75, 0.25)), abs=1e-3)


def test_xor_fails_without_growth_and_takes_the_rates(client):
    run = post(client, **XOR, growth=False, population=20, generations=5, nudge=0.5)
    assert (run["solved"], run["stopped_early"], run["evaluations"]) == (False, False, 100)
    assert run["champion"]["hidden"] == []


def test_a_game_is_a_task(client):
    run = post(client, task="tictactoe", seed=1, population=2, generations=1)
    assert run["evaluations"] == 2
    assert 0 <= run["fitness"] <= 1


def test_every_birth_accounts_for_every_gene(client):
    request = {**XOR, "population": 24, "add_node": 0.3, "add_link": 0.3, "generations": 4}
    last = post(client, **request, history=True)["history"][-1]
    seen = set()
    for place in range(24):
        birth = post(client, "/birth", **request, generation=last["number"], child=place)
        child, parents = genes_of(birth["child"]), [*map(genes_of, birth["parents"])]
        assert [gene["innovation"] for gene in birth["genes"]] == sorted(set().union(*parents))
        explained = {change["innovation"] for change in birth["mutations"]}
        explained |= {new for change in birth["mutations"] for new in change.get("links", [])}
        given = {gene["innovation"]: gene for gene in birth["genes"] if gene["giver"] is not None}
        assert set(child) == set(given) | explained
        for number, gene in given.items():
            assert gene["inherited"]["weight"] == parents[gene["giver"]][number]["weight"]
            assert number in explained or child[number] == gene["inherited"]
        if place == last["champion_place"]:
            assert birth["child"]["network"] == last["champion"]
        seen |= {change["kind"] for change in birth["mutations"]} | {len(parents)}
    assert seen == {"nudge", "replace", "add_node", "add_link", 1, 2}


def test_poles_that_nobody_pushes_fall(client):
    shown = post(client, "/behaviour", task="double_pole_no_velocity", network=IDLE)
    first, *_, last = shown["moments"]
    assert (first["long_angle"], last["force"], shown["ending"]) == (1, 0, "short_pole_fell")
    assert abs(last["short_angle"]) > shown["angle_limit"] == 36


@pytest.mark.parametrize(
    ("route", "body", "pointer", "words"),
    [
        ("", {"task": "xro"}, "/task", "did you mean “xor”"),
        ("", {**XOR, "population": 1001}, "/population", "1000"),
        ("", {**XOR, "generations": 10**9}, "/generations", "1000"),
        ("", {**XOR, "add_node": 1.5}, "/add_node", "less than or equal to 1"),
        ("", {**XOR, "add_nodes": 0.1}, "/add_nodes", "did you mean “add_node”"),
        ("/birth", {**XOR, "generation": 2, "child": 150}, "/child", "0 to 149"),
        ("/birth", {**XOR, "generations": 2, "generation": 3, "child": 0}, "/generation", "ends"),
        ("/behaviour", {"task": "xor", "network": IDLE}, "/network", "2 inputs"),
    ],
)
def test_a_refusal_names_the_field(client, route, body, pointer, words):
    problem = post(client, route, 422, **body)
    assert problem["pointer"] == pointer
    assert words in problem["detail"]


def test_a_run_that_the_server_stops_says_so_and_is_not_cached(monkeypatch):
    body = json.dumps({"task": "tictactoe", "population": 2, "generations": 2}).encode()
    assert isinstance(jobs.neat(body, Limits(max_search_seconds=60)), Repeatable)
    monkeypatch.setattr(stop_time, "current", stop_time.StopTime(bytearray(16)))
    stop_time.current.moment = math.inf
    step = jobs.Run.step

    def step_and_stop(run, deadline):
        generation = step(run, deadline)
        stop_time.current.moment = 0
        return generation

    monkeypatch.setattr(jobs.Run, "step", step_and_stop)
    reply = jobs.neat(body, Limits(max_search_seconds=60))
    assert not isinstance(reply, Repeatable)
    run = json.loads(reply)
    assert (run["generations"], run["stopped_early"], run["hurried"]) == (1, True, True)


@pytest.mark.parametrize(
    ("job", "asked", "words"),
    [
        (jobs.neat, {}, "first generation was not scored"),
        (jobs.birth, {"generation": 2, "child": 0}, "time"),
    ],
)
def test_too_little_time_is_the_requests_fault_only_without_a_queue(monkeypatch, job, asked, words):
    body = json.dumps({"task": "tictactoe", "population": 2, "seed": 77, **asked}).encode()
    with pytest.raises(InputError, match=words):
        job(body, Limits(max_search_seconds=1e-9))
    monkeypatch.setattr(stop_time, "current", stop_time.StopTime(bytearray(16)))
    with pytest.raises(UnavailableError, match="queue"):
        job(body, Limits())


def test_a_queue_leaves_a_brief_task_its_first_generation(monkeypatch):
    monkeypatch.setattr(stop_time, "current", stop_time.StopTime(bytearray(16)))
    monkeypatch.setattr(jobs, "wait_for_compiler", lambda *_: False)
    run = json.loads(jobs.neat(json.dumps(XOR).encode(), Limits()))
    assert (run["generations"], run["stopped_early"], run["hurried"]) == (1, True, True)


def test_a_run_cut_short_by_the_compiler_says_so(monkeypatch):
    monkeypatch.setattr(jobs, "wait_for_compiler", lambda *_: True)
    run = json.loads(jobs.neat(json.dumps(XOR).encode(), Limits(max_search_seconds=1e-9)))
    assert (run["generations"], run["stopped_early"], run["compiling"]) == (1, True, True)
