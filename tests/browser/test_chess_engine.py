"""The chess lab, and "Why this move?" for the compiled search."""

import httpx
import pytest
from playwright.sync_api import expect

from tests.app.schema import check_reply, document
from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.conftest import PHONE
from tests.browser.test_game_search import open_search, post
from tests.chess_kernel import compiled_chess
from tests.server import running_server

pytestmark = pytest.mark.slow

WAC_001 = "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - - 0 1"


@pytest.fixture(scope="module")
def kernel_server():
    """The shared server has no kernel."""
    with compiled_chess(), running_server() as url:
        yield url


@pytest.fixture
def new_page(server, new_page, kernel_server):
    return lambda **options: new_page(base_url=kernel_server, **options)


@pytest.mark.parametrize("route", ["search", "match"])
def test_the_example_in_the_docs_runs_on_the_game_that_they_offer(kernel_server, route):
    path = f"/api/v1/games/{{game}}/techniques/{route}"
    with httpx.Client(base_url=kernel_server, timeout=60, trust_env=False) as client:
        described = document(client)["paths"][path]["post"]
        game = described["parameters"][0]["schema"]["default"]
        example = described["requestBody"]["content"]["application/json"]["example"]
        reply = client.post(path.format(game=game), json=example)
        assert (reply.status_code, reply.json()["ready"]) == (200, True)
        check_reply(client, reply)


def test_the_lab_measures_an_engine_and_plays_it(page):
    page.goto("/lab/chess")
    expect(page.locator('[data-off="table"] td').first).to_contain_text("×")
    page.get_by_label("Quiescence").uncheck()
    page.get_by_label("This position").check()
    page.get_by_label("Tapered evaluation").uncheck()
    cells = page.locator("#several td")
    expect(cells.first).to_contain_text("×")
    expect(page.locator("#techniques")).not_to_contain_text("…", timeout=60_000)
    expect(page.locator("#summary")).to_have_text("2 techniques off. It has not played yet.")
    page.get_by_role("button", name="Play the whole engine").click()
    expect(page.locator("#summary")).to_contain_text("weaker", timeout=60_000)
    page.get_by_role("button", name="Stop").click()
    expect(cells.nth(2)).to_contain_text("−")
    assert_accessible(page)

    summary = page.locator("#summary").inner_text()
    page.reload()
    expect(page.locator("#summary")).to_have_text(summary)
    expect(page.get_by_label("This position")).to_be_checked()
    page.get_by_label("FEN or moves").fill("1. f3 e5 2. g4 Qh4#")
    page.get_by_role("button", name="Measure").click()
    expect(page.locator("#fault")).to_contain_text("over")

    refused = post(page, "chess/techniques/search", {"off": ["table", "killer"]})
    assert (refused["pointer"], "killers" in refused["detail"]) == ("/off/1", True)


@pytest.mark.parametrize("level", ["hard", "best"])
def test_why_this_move_says_at_once_whose_search_stood_in(page, level):
    thought = post(page, "chess/move", {"position": WAC_001})["thought"]
    open_search(page, "chess", "explain", {"position": WAC_001, "level": level, "thought": thought})
    expect(page.locator("#passes")).to_be_visible()
    assert ("stood in" in page.locator("#notes").inner_text()) == (level == "hard")


def test_why_this_move_shows_each_depth_and_then_a_tree(new_page):
    page = new_page(**PHONE)
    page.goto("/trees/search")
    played = post(page, "chess/move", {"position": WAC_001})
    open_search(page, "chess", "explain", {"position": WAC_001, "thought": played["thought"]})
    expect(page.locator("h1")).to_have_text("Why Qg6?")
    rows = page.locator("#passes tbody tr")
    expect(rows.locator("th")).to_have_text(["3", "2", "1"])
    expect(rows.first).to_contain_text("+mate in 2, proved")
    rows.first.get_by_role("button").last.click()
    expect(page.locator("#passes figcaption")).to_contain_text("#")
    assert_fits(page)
    assert_accessible(page)
    page.get_by_role("button", name="Show a tree").click()
    expect(page.locator("#tree")).to_be_visible()
    expect(page.locator("#notes")).to_contain_text("leaves no trace")
