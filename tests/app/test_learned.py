"""Networks as evaluators: in each route, in matches, from a run's folder, and after a change."""

import json
import math
import shutil

import anyio
import pytest

from app.api.analysis import jobs as studies
from app.api.games import jobs
from app.pool.lane import Ticket
from app.pool.pool import WorkerPool
from app.pool.replies import Repeatable, pack
from app.settings import Settings
from engine.agents.contestants import contestant
from engine.analysis.guidance import guided_search
from engine.clock import NO_DEADLINE
from engine.errors import InputError
from engine.evaluators.catalogue import evaluators_for, find_evaluator, revisions
from engine.evaluators.learned.header import FILE_NAME
from engine.evaluators.ready import ReadyEvaluator
from engine.games.catalogue import find_game
from engine.limits import Limits
from plyground import match, position
from tests.app.schema import check_reply
from tests.contrary_network import contrary_network

TICTACTOE = find_game("tictactoe")
SHIPPED = TICTACTOE.assets / FILE_NAME
BOARD = "X...O..X."


@pytest.fixture
def ask(client):
    def post(game, route, status=200, **request):
        response = client.post(f"/api/v1/games/{game}/{route}", json=request)
        assert response.status_code == status, response.text
        check_reply(client, response)
        return response.json()

    return post


def write_contrary_network(file):
    file.write_bytes(contrary_network(TICTACTOE))


@pytest.fixture
def run(tmp_path):
    folder = tmp_path / "week5"
    (folder / "checkpoints").mkdir(parents=True)
    (folder / "run.json").touch()
    shutil.copy(SHIPPED, folder)
    write_contrary_network(folder / "checkpoints" / "10s.npz")
    return folder


def served(job, run, game="tictactoe", **request):
    return job(game, json.dumps(request).encode(), Limits(runs_folder=run.parent))


@pytest.mark.parametrize("evaluator", ["learned", "evolved"])
def test_move_explain_and_search_are_one_guided_search(ask, evaluator):
    request = {"moves": [4, 4, 3], "evaluator": evaluator, "simulations": 40, "seed": 3}
    moved = ask("connect4", "move", **request)
    assert moved["thought"] | {"move": 0} == {
        "move": 0, "method": "mcts", "depth": None, "simulations": 40
    }  # fmt: skip
    explained = ask("connect4", "explain", **request, thought=moved["thought"])
    searched = ask("connect4", "search", **request, trace=True)
    assert explained["agrees"]
    assert (searched["move"], searched["value"]) == (moved["move"], moved["value"])
    assert (searched["visits"], searched["guidance"]) == (
        explained["visits"],
        explained["guidance"],
    )
    assert searched["warnings"] == []
    assert ask("connect4", "search", **request, algorithm="mcts")["visits"] == searched["visits"]

    guidance = searched["guidance"]
    assert guidance["has_priors"] == (evaluator == "learned")
    assert sum(each["prior"] for each in guidance["priors"]) == pytest.approx(1, abs=1e-4)
    followed = [step["selections"][0]["candidates"][0]["move"] for step in guidance["steps"]]
    assert {v["move"]: v["visits"] for v in searched["visits"]} == {
        move: followed.count(move) for move in followed
    }
    for selection in (each for step in guidance["steps"] for each in step["selections"]):
        reach, moves = guidance["exploration"] * selection["visits"] ** 0.5, selection["candidates"]
        sums = [m["q"] + reach * m["prior"] / (1 + m["visits"]) for m in moves]
        assert [m["sum"] for m in moves] == pytest.approx(sums, abs=1e-4)
        assert moves[0]["sum"] == max(m["sum"] for m in moves)


def test_a_sure_win_is_still_no_proof_under_puct(ask):
    request = {"position": "XX.OO....", "evaluator": "learned", "simulations": 50}
    for reply in (ask("tictactoe", route, **request) for route in ("move", "search")):
        assert (reply["move"], reply["value"]) == (2, 1)
        assert (reply["exact"], reply["plies_to_end"]) == (False, None)


def test_with_a_depth_the_value_is_the_best_of_the_networks_scores(ask):
    request = {"position": "X........", "evaluator": "learned"}
    scores = [
        ask("tictactoe", "position", **request, moves=[move])["evaluation"]["score"]
        for move in range(1, 9)
    ]
    for reply in (ask("tictactoe", route, **request, depth=1) for route in ("move", "search")):
        assert (reply["value"], reply["exact"]) == (min(scores), False)


def test_a_written_evaluator_leaves_mcts_as_it_was(ask):
    request = {"algorithm": "mcts", "simulations": 50, "seed": 1}
    plain = ask("tictactoe", "search", **request)
    given = ask("tictactoe", "search", **request, evaluator="open_lines")
    assert given == plain | {"warnings": ["This search makes no use of evaluator."]}
    assert plain["guidance"] is None


@pytest.mark.parametrize(
    ("game", "route", "request_", "cause"),
    [
        ("hex", "move", {"size": 5}, "does not suit Hex"),
        ("hex", "search", {"size": 5, "algorithm": "mcts"}, "does not suit Hex"),
        ("hex", "move", {"settings": {"swap": True}}, "does not suit Hex"),
        ("mnk", "explain", {}, "plyground train"),
        ("tictactoe", "move", {"depth": 2}, "one or the other"),
        ("tictactoe", "move", {"evaluator": "open_lines"}, "no evaluator but a network"),
        ("tictactoe", "move", {"evaluator": "lerned"}, "did you mean “learned”"),
        ("tictactoe", "search", {"weights": {"x": 1}}, "no features to weigh"),
        ("tictactoe", "search", {"evaluator": "runs/none@10s"}, "no run “none”"),
    ],
)
def test_a_refusal_names_the_cause(ask, game, route, request_, cause):
    request = {"evaluator": "learned", "simulations": 5} | request_
    assert cause in ask(game, route, 422, **request)["detail"]


def test_a_trace_keeps_to_its_limit_and_leaves_the_search_whole():
    start, evaluator = TICTACTOE.read_position(None, None), find_evaluator(TICTACTOE, "learned")
    traced, plain = (
        guided_search(TICTACTOE, start, evaluator, 60, 1, NO_DEADLINE, room) for room in (100, 0)
    )
    assert (traced.moves, plain.steps) == (plain.moves, [])
    assert 50 < sum(len(s.candidates) for step in traced.steps for s in step.selections) <= 100


def test_a_score_that_only_ranks_guides_alike_whatever_its_scale_or_its_zero():
    score, state = find_evaluator(TICTACTOE, "open_lines").scorer(), position("tictactoe").state

    def values(scorer):
        evaluator = ReadyEvaluator("mine", (), scorer, TICTACTOE.win_score)
        found = guided_search(TICTACTOE, state, evaluator, 9, None, NO_DEADLINE, 1000)
        return [step.value for step in found.steps]

    shifted = values(lambda s: score(s) / 2 + (10 if TICTACTOE.turn(s) == "min" else -3))
    assert shifted == pytest.approx(values(score))
    assert len(set(shifted)) > 1


def test_a_guide_that_leaves_its_range_is_named():
    class Wild:
        def guide(self, state):
            return math.nan, {}

    evaluator = ReadyEvaluator("wild", (), Wild(), TICTACTOE.win_score)
    with pytest.raises(InputError, match=r"“wild” failed.*outside −1 to 1"):
        guided_search(TICTACTOE, position("tictactoe").state, evaluator, 1, None, NO_DEADLINE)


def test_a_run_plays_as_the_shipped_network_and_beats_its_contrary_checkpoint(run):
    rules = {"games": 6, "opening": 2, "seconds": 60}
    for search in ("simulations=8", "depth=1"):
        expected = match(TICTACTOE, f"hard,evaluator=learned,{search}", "random", **rules)
        assert match(TICTACTOE, f"{run},{search}", "random", **rules) == expected
    score = match(TICTACTOE, f"{run},simulations=1", f"{run}@10s,simulations=1", games=2)
    assert score.wins == 2
    assert contestant(TICTACTOE, str(run)).agent.level.simulations == 200


def test_a_player_that_does_not_fit_is_refused(run):
    with pytest.raises(InputError, match="no checkpoint “3s”; use 10s"):
        contestant(TICTACTOE, f"{run}@3s")
    with pytest.raises(InputError, match="trained for the game “tictactoe”"):
        contestant(find_game("connect4"), f"{run}@10s")
    assert contestant(TICTACTOE, str(run.rename(run.with_name("a@b")))).agent.name.endswith("a@b")


@pytest.mark.parametrize(
    ("game", "evaluator", "cause"),
    [
        ("connect4", "runs/week5", "trained for the game “tictactoe”"),
        ("tictactoe", "runs/week5@../learned", "no checkpoint"),
        ("tictactoe", "runs/week5/../week5", "no run"),
        ("tictactoe", "runs/", "no run"),
    ],
)
def test_a_request_reaches_only_a_listed_network_of_its_game(run, game, evaluator, cause):
    with pytest.raises(InputError, match=cause) as raised:
        served(jobs.describe, run, game, evaluator=evaluator)
    assert raised.value.pointer == "/evaluator"
    assert str(run.parent) not in raised.value.detail


def test_a_runs_reply_follows_its_network_and_is_never_cached(run):
    def score(evaluator):
        reply = served(jobs.describe, run, position=BOARD, evaluator=evaluator)
        return json.loads(reply)["evaluation"]["score"]

    before = score("runs/week5")
    assert before == score("learned") != score("runs/week5@10s")
    write_contrary_network(run / FILE_NAME)
    assert score("runs/week5") == score("runs/week5@10s")
    for job, more in [
        (jobs.describe, {}),
        (jobs.move, {"depth": 1}),
        (studies.search, {"depth": 1}),
    ]:
        assert isinstance(served(job, run, evaluator="learned", **more), Repeatable)
        assert not isinstance(served(job, run, evaluator="runs/week5", **more), Repeatable)


def test_a_games_own_network_is_followed_as_it_comes_changes_and_goes(tmp_path):
    class WithAssets(type(TICTACTOE)):
        assets = tmp_path

    game, file = WithAssets(), tmp_path / FILE_NAME
    state, seen = game.read_position(BOARD, None), [revisions(game)]
    assert "learned" not in evaluators_for(game)
    shutil.copy(SHIPPED, file)
    seen.append(revisions(game))
    before = find_evaluator(game, "learned").scorer()(state)
    write_contrary_network(file)
    seen.append(revisions(game))
    assert before != 0
    assert find_evaluator(game, "learned").scorer()(state) == pytest.approx(-before, abs=1e-5)
    assert seen[0] != seen[1] != seen[2]
    file.unlink()
    with pytest.raises(InputError, match="No network has been trained"):
        find_evaluator(game, "learned")


def test_a_cached_reply_is_used_only_under_its_own_revision():
    pool, worked = WorkerPool(Settings(workers=1), ()), []

    async def work(lane, limits, key, **_):
        worked.append(key)
        pool.cache[key] = pack(b"{}")

    pool._run_in = work
    for revision in ("old", "old", "new"):
        anyio.run(pool.run, "search", jobs.move, ("tictactoe", b"{}"), Ticket(1), revision)
    assert len(worked) == 2
