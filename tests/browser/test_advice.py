"""The play page's hints, move values and review."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import click, marks, press, says, settle, sit_down
from tests.browser.test_game_search import PACK

LOST_BY_THE_SECOND_MOVE = [f"row {r}, column {c}" for r, c in ("22", "12", "11", "21", "33")]

# Stands in for a slow review: the test sends its events, and the server's own reply comes last.
SLOW_REVIEW = """const realFetch = fetch;
window.fetch = async (url, options) => {
  if (!url.endsWith("/review")) return realFetch(url, options);
  const reply = await (await realFetch(url, { ...options, headers: {} })).json();
  const start = (stream) => {
    const write = (text) => stream.enqueue(new TextEncoder().encode(text));
    window.send = (name, data = reply) =>
      write(`event: ${name}\\ndata: ${JSON.stringify(data)}\\n\\n`);
  };
  const headers = { "Content-Type": "text/event-stream" };
  return new Response(new ReadableStream({ start }), { headers });
};"""


def test_a_review_shows_its_place_in_the_queue_and_then_its_progress(page):
    page.add_init_script(SLOW_REVIEW)
    sit_down(page, "tictactoe")
    click(page, *LOST_BY_THE_SECOND_MOVE)
    page.wait_for_function("() => window.send")
    page.evaluate("send('progress', {ahead: 3})")
    expect(page.locator("#review-status")).to_have_text("Waiting behind 3 other reviews…")
    page.evaluate("send('progress', {ahead: 0, judged: 4, positions: 8})")
    expect(page.locator("#review-progress")).to_have_js_property("value", 0.4)
    page.evaluate("send('reply')")
    expect(page.locator(".review-text")).to_contain_text("Move 2")
    expect(page.locator("#review-progress")).to_be_hidden()


def test_the_hint_heads_the_list_of_values_which_gives_its_depth(page):
    sit_down(page, "chess")
    page.get_by_role("switch").check()
    expect(page.locator("#outlook")).to_contain_text(re.compile(r"look \d+ pl(y|ies) ahead"))
    first = page.locator("#value-list li").first.inner_text().split()[0]
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    press(page, "Hint")
    expect(page.locator("#outlook")).to_contain_text(f"Hint: {first}.")
    assert not [url for url in asked if "/api/" in url]


def test_the_reviews_ring_leads_to_the_turn_before_the_blunder(page):
    sit_down(page, "tictactoe")
    click(page, *LOST_BY_THE_SECOND_MOVE)
    ring = page.locator("circle.review-turn")
    ring.scroll_into_view_if_needed()
    ring.click(force=True)
    expect(page.locator(".review-reading")).to_contain_text("Before move 2 (row 1, column 2)")
    press(page, "Play from here")
    says(page, "O to move.")
    assert marks(page) == "....X...."


@pytest.mark.slow
def test_a_review_that_a_busy_server_cut_short_says_so_and_can_be_asked_again(page):
    def hurry(route):
        reply = route.fetch(post_data=route.request.post_data_json | {"seconds": 1e-9}).json()
        route.fulfill(json=reply | {"hurried": True})

    page.route("**/review", hurry, times=1)
    sit_down(page, "tictactoe")
    click(page, *LOST_BY_THE_SECOND_MOVE)
    expect(page.locator("#review-status")).to_contain_text("The server is busy")
    expect(page.locator("circle.review-turn")).to_have_count(0)
    press(page, "Review again")
    expect(page.locator(".review-text")).to_contain_text("Move 2")
    expect(page.locator("#review-status")).to_have_text("")


@pytest.mark.slow
def test_a_review_counts_the_moves_inside_a_links_position(page):
    tuning = {"plays": False, "evaluator": "open_lines", "weights": {}, "depth": 2}
    game = {
        "start": {"position": "4455"},
        "plies": [{"player": "red", "move": 6}, {"player": "yellow", "move": 1}],
        "people": ["red", "yellow"],
        "levels": {"red": "best", "yellow": "best"},
        "tuning": tuning | {"quiescence": False},
        "seed": 1,
    }
    page.goto("/play")
    page.goto(f"/play/connect4#{page.evaluate(PACK, game)}")
    settle(page)
    click(page, "column 7")
    expect(page.locator(".review-reading")).to_contain_text("Before move 4 (column 5)")
    page.get_by_role("slider").press("End")
    page.get_by_role("slider").press("ArrowLeft")
    expect(page.locator(".review-reading")).to_contain_text("After move 6 (column 1)")
    says(page, "Yellow played column 1.")
