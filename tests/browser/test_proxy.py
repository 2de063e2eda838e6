"""Two real servers behind nginx, with the configuration that compose.yaml uses."""

import json
import re
import threading
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import pytest
from fastapi.routing import APIRoute
from playwright.sync_api import expect

from app.pages import routes as pages
from tests.browser.table import cells, marks, settle
from tests.proxy import running_proxy
from tests.server import running_server

pytestmark = pytest.mark.slow

PREFIX = "/courses/ai-101"


@pytest.fixture(scope="module")
def server():
    """The replica that stays up."""
    with running_server(root_path=PREFIX, workers=1) as url:
        yield url


@pytest.fixture(scope="module")
def site(server, tmp_path_factory):
    with running_proxy(tmp_path_factory.mktemp("proxy"), [server], PREFIX) as url:
        yield url


def failures_on(page):
    failures = []
    page.on("response", lambda reply: reply.status >= 400 and failures.append(reply.url))
    return failures


def test_a_game_goes_on_to_its_end_when_a_server_stops(page, server, tmp_path):
    failures = failures_on(page)
    with ExitStack() as doomed:
        other = doomed.enter_context(running_server(root_path=PREFIX, workers=1))
        with running_proxy(tmp_path, [other, server], PREFIX) as site:
            page.goto(f"{site}/play/tictactoe")
            settle(page)
            cells(page).nth(4).click()
            settle(page)
            opening = marks(page)
            assert opening.count(".") == 7

            doomed.close()
            while "Your move" in page.get_by_role("status").inner_text():
                cells(page).nth(marks(page).index(".")).click()
                settle(page)
            settle(page, "over")
            assert re.fullmatch(opening, marks(page))
    assert failures == [], "The proxy, not the page, should have tried the other server."
    assert "tictactoe" not in (tmp_path / "log").read_text()


def test_every_page_and_link_stays_under_the_sub_path(page, site):
    failures = failures_on(page)
    paths = [route.path for route in pages.router.routes if isinstance(route, APIRoute)]
    waiting = {site + path for path in paths if "{" not in path}
    seen = set()
    while waiting:
        seen.add(url := waiting.pop())
        page.goto(url, wait_until="networkidle")
        links = page.locator("a[href]").evaluate_all(
            "links => links.filter(a => a.host === location.host).map(a => a.origin + a.pathname)"
        )
        assert [link for link in links if not link.startswith(f"{site}/")] == [], url
        waiting |= {link for link in links if not link.endswith(".json")} - seen
    assert f"{site}/play/connect4" in seen
    assert failures == []


def test_the_api_docs_try_a_route_under_the_sub_path(page, site):
    page.goto(f"{site}/docs")
    solve = page.locator(".opblock-post", has_text="/trees/solve")
    solve.locator(".opblock-summary-control").click()
    solve.get_by_role("button", name="Try it out").click()
    with page.expect_response(f"{site}/api/v1/trees/solve") as reply:
        solve.get_by_role("button", name="Execute").click()
    assert reply.value.status == 200
    expect(solve.locator(".request-url")).to_contain_text(site)


def test_the_proxy_keeps_the_files_under_a_digest_and_no_others(tmp_path):
    with ExitStack() as doomed, httpx.Client(trust_env=False) as client:
        replica = doomed.enter_context(running_server())
        with running_proxy(tmp_path, [replica], "") as site:
            lasting = site + re.search(r'"(/static/\w+/icon.svg)"', client.get(site).text)[1]
            addresses = lasting, f"{site}/static/icon.svg"
            assert [client.get(each).status_code for each in addresses] == [200, 200]
            doomed.close()
            assert [client.get(each).status_code for each in addresses] == [200, 502]


def test_a_link_without_the_last_slash_keeps_its_query(site):
    reply = httpx.get(f"{site}?a=1", trust_env=False)
    assert reply.headers["location"] == f"{PREFIX}/?a=1"


@pytest.mark.parametrize("root_path", ["", "/", f"{PREFIX}/"])
def test_long_links_and_large_bodies_reach_the_server(server, tmp_path, root_path):
    with (
        running_proxy(tmp_path, [server], root_path) as site,
        httpx.Client(base_url=site, timeout=60, trust_env=False) as client,
    ):
        assert client.get("/trees", params={"tree": "1 " * 10_000}).status_code == 200
        solved = client.post("/api/v1/trees/solve", json={"tree": "[1, 2]" + " " * 2**21})
        assert solved.json()["value"] == 2
        refused = client.post("/api/v1/trees/solve", json={"tree": " " * 5 * 2**20})
        assert "PLYGROUND_MAX_BODY_BYTES" in refused.text


def test_an_address_that_the_server_could_not_read_is_refused_with_the_reason(site):
    def answer(length):
        with closing(HTTPConnection(httpx.URL(site).netloc.decode())) as connection:
            connection.request("GET", f"{PREFIX}/trees?tree={'1' * length}")
            reply = connection.getresponse()
            return reply.status, reply.read()

    assert answer(65_000)[0] == 200
    status, body = answer(70_000)
    assert (status, "64 KB" in json.loads(body)["detail"]) == (414, True)


@contextmanager
def failing_replica(status=None):
    """Yields its address and the bodies posted to it, which get `status` or no reply at all."""
    posted = []

    class Failing(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()

        def do_POST(self):
            posted.append(self.rfile.read(int(self.headers["Content-Length"])))
            if status:
                self.send_error(status)

    with HTTPServer(("127.0.0.1", 0), Failing) as failing:
        threading.Thread(target=failing.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{failing.server_port}", posted
        failing.shutdown()


def solve(site, leaf):
    route = f"{site}/api/v1/trees/solve"
    return httpx.post(route, json={"tree": [leaf]}, timeout=60, trust_env=False)


def test_a_post_that_one_replica_drops_is_answered_by_another(server, tmp_path):
    with (
        failing_replica() as (failing, dropped),
        running_proxy(tmp_path, [server, failing], PREFIX) as site,
    ):
        assert [solve(site, leaf).json()["value"] for leaf in range(4)] == [0, 1, 2, 3]
    assert dropped


def test_a_request_that_cost_a_worker_is_not_sent_to_the_other_replicas(tmp_path):
    with (
        failing_replica(503) as (failing, posted),
        running_proxy(tmp_path, [failing] * 3, PREFIX) as site,
    ):
        assert (solve(site, 1).status_code, len(posted)) == (503, 1)
