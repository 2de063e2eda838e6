import httpx
import pytest

from tests.app.schema import body_schema, check_reply, document, is_about_runs
from tests.server import running_server

SOLVE = "/api/v1/trees/solve"
TICTACTOE = "/api/v1/games/tictactoe"


def test_every_example_in_the_docs_runs(client):
    api, ran = document(client), 0
    # The others need a run, a token or the chess kernel, and have tests of their own.
    paths = {
        path: methods
        for path, methods in api["paths"].items()
        if not is_about_runs(methods) and "/techniques/" not in path
    }
    for path, methods in paths.items():
        url = path.replace("{game}", "tictactoe")
        responses = [client.get(url)] if "get" in methods else []
        if "post" in methods and (schema := body_schema(api, methods["post"])):
            responses += [client.post(url, json=example) for example in schema["examples"]]
        elif path.endswith("/zip"):
            assert client.post(url, content=b'[{"name": "a", "size": 1}]\nx').content[:2] == b"PK"
            ran += 1
        elif "post" in methods:
            responses.append(client.post(url, content=b"Name,ID\nAda,1\n"))
        for response in responses:
            assert response.status_code == 200, response.text
            check_reply(client, response)
            ran += 1
    assert ran >= len(paths)


@pytest.mark.parametrize(
    ("route", "body"),
    [
        (SOLVE, {"tree": [[3, "inf"], [2, "1/3"]], "trace": True}),
        (SOLVE, {"tree": [{"payoffs": [1e30, 2]}], "trace": True, "algorithm": "maxn"}),
        (f"{TICTACTOE}/search", {"depth": 2, "trace": True}),
        (f"{TICTACTOE}/search", {"moves": [0, 1, 2, 4], "algorithm": "expectimax", "trace": True}),
        (f"{TICTACTOE}/move", {"level": "random"}),
    ],
)
def test_replies_match_their_schema(client, route, body):
    response = client.post(route, json=body)
    assert response.status_code == 200
    check_reply(client, response)


def test_json_numbers_are_read_from_their_text(client):
    reply = client.post(SOLVE, content='{"tree": [0.3, 0.30000000000000000001]}').json()
    assert (reply["best_moves"], reply["value_text"]) == ([1], "0.30000000000000000001")


@pytest.mark.parametrize(
    ("route", "body", "status", "cause", "pointer"),
    [
        (SOLVE, '{"tree": 1, "algoritm": "x"}', 422, "did you mean “algorithm”", "/algoritm"),
        (SOLVE, '{"tree": 1, "algorithm": "alpha-beta"}', 422, "“alphabeta”?", "/algorithm"),
        (SOLVE, '{"tree": 1, "trace": "yes"}', 422, "boolean", "/trace"),
        (SOLVE, '{"tree": 1, "\\ud800": 1}', 422, "no option", "/\ud800"),
        (SOLVE, '{"tree": {"name": "\\ud800", "value": 1}}', 422, "half a character", "/tree"),
        (SOLVE, '{"tree": [1e999]}', 422, "PLYGROUND_MAX_EXPONENT", "/tree/0"),
        (SOLVE, '{"tree": [1e99999999999999999999]}', 422, "PLYGROUND_MAX_EXPONENT", None),
        (SOLVE, '{"tree": [%s]}' % ("9" * 5000), 422, "PLYGROUND_MAX_NUMBER_DIGITS", None),
        (SOLVE, '{"tree": %s}' % ("[" * 9**5 + "]" * 9**5), 422, "PLYGROUND_MAX_PLIES", None),
        (SOLVE, '{"tree": [%s1]}' % ("1," * 10**6), 422, "PLYGROUND_MAX_NODES", "/tree"),
        (SOLVE, '{"tree": 1, "tree": 2}', 422, "given twice", None),
        (SOLVE, "{}", 422, "no “tree”", "/tree"),
        (SOLVE, "[[3, 5]]", 422, "JSON object", ""),
        (SOLVE, "{'tree': 1}", 400, "not JSON", None),
        (SOLVE, " " * (4 * 2**20 + 1), 413, "PLYGROUND_MAX_BODY_BYTES", None),
        ("/api/v1/trees/random", '{"branching": 9, "depth": 9}', 422, "MAX_NODES", "/branching"),
        (f"{TICTACTOE}/move", '{"moves": [4, 4]}', 422, "taken", "/moves/1"),
        (f"{TICTACTOE}/move", '{"moves": [9]}', 422, "no cell", "/moves/0"),
        (f"{TICTACTOE}/move", '{"moves": [true]}', 422, "not valid", "/moves/0"),
        (f"{TICTACTOE}/move", '{"seconds": NaN}', 422, "not valid", "/seconds"),
        (f"{TICTACTOE}/move", '{"to_move": "red"}', 422, "use X or O", "/to_move"),
        (f"{TICTACTOE}/search", '{"order": "center"}', 422, "“centre”?", "/order"),
        (f"{TICTACTOE}/search", '{"position": "XXXOO...."}', 409, "X has won", None),
        ("/api/v1/games/tic-tac-toe/move", "{}", 404, "“tictactoe”?", None),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_an_error_is_a_problem_that_names_its_cause(client, route, body, status, cause, pointer):
    response = client.post(route, content=body)
    assert response.status_code == status
    check_reply(client, response)
    assert cause in response.json()["detail"]
    assert response.json().get("pointer") == pointer


def test_a_chunked_body_is_limited_too(client):
    assert client.post(SOLVE, content=iter([b" " * 2**20] * 5)).status_code == 413


def test_a_missing_page_is_a_page_and_a_missing_route_a_problem(client):
    browser = {"Accept": "text/html"}
    page = client.get("/play/<b>", headers=browser)
    assert (page.status_code, "&lt;b&gt;" in page.text) == (404, True)
    assert client.get("/api/v1/nothing", headers=browser).json()["status"] == 404
    assert client.get(SOLVE).json()["status"] == 405


def test_a_seed_repeats_a_move_and_no_seed_varies_it(client):
    def moves(**body):
        body["level"] = "random"
        return {client.post(f"{TICTACTOE}/move", json=body).json()["move"] for _ in range(20)}

    assert len(moves(seed="s")) == 1
    assert len(moves()) > 1


def test_a_search_stops_at_its_deadline(client):
    body = {"algorithm": "minimax", "seconds": 0.001, "trace": True}
    reply = client.post(f"{TICTACTOE}/search", json=body).json()
    assert (reply["stopped_early"], reply["exact"], reply["trace"]) == (True, False, None)


@pytest.mark.slow
def test_pages_link_under_the_root_path():
    with running_server(root_path="/course") as url:
        for path in ("/trees", "/docs"):
            html = httpx.get(url + path, trust_env=False).text
            assert '"/course/static' in html
            assert '"/static' not in html
