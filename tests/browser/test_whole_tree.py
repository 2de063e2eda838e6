"""Plain minimax on the whole of tic-tac-toe, and links that hold a step."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_game_search import open_search, post


def go_to_step(page, step):
    """Move the scrubber, and wait for the address to follow."""
    before = page.url
    page.get_by_role("slider", name="Step").fill(str(step))
    page.wait_for_url(lambda url: url != before)


@pytest.mark.slow
def test_the_address_keeps_the_step_through_a_reload_and_back(page):
    asked = {"moves": [4, 1, 0, 8], "algorithm": "minimax"}
    steps = post(page, "tictactoe/search", asked | {"trace": True})["trace"]
    open_search(page, "tictactoe", "search", asked)
    place = page.locator(".viewer-place")
    go_to_step(page, 200)
    page.reload()
    expect(place).to_have_text(f"Step 200 of {len(steps)}")
    expect(page.locator(".viewer-sentence")).to_have_text(steps[199]["text"])
    page.get_by_role("link", name="Show alpha-beta").click()
    expect(page.locator(".viewer-code").first).to_contain_text("α")
    page.go_back()
    expect(place).to_have_text(f"Step 200 of {len(steps)}")


@pytest.mark.slow
def test_a_student_goes_from_the_lesson_through_the_whole_tree(page):
    # The root, and the subtrees of two corners and two edges. Each node takes three steps.
    before_centre = 1 + 2 * 59_705 + 2 * 63_905
    page.goto("/play/tictactoe")
    address = page.get_by_role("link", name="Step through the whole game tree").get_attribute(
        "href"
    )
    page.goto("/learn/repeats")
    link = page.get_by_role("link", name="step through them all")
    expect(link).to_have_attribute("href", address)
    link.click()
    visited, place = page.locator(".viewer-visited"), page.locator(".viewer-place")
    expect(visited).to_have_text("549,946", timeout=60_000)
    expect(place).to_have_text("Step 1,649,837 of 1,649,837")
    expect(page.locator("#warnings")).to_be_hidden()

    go_to_step(page, 3 * before_centre - 1)
    expect(visited).to_have_text(f"{before_centre + 1:,}")
    sentence = page.locator(".viewer-sentence")
    expect(sentence).to_have_text(
        "Go down to X row 2, column 2, where MIN will take the lowest value."
    )
    page.keyboard.press("ArrowLeft")
    expect(sentence).to_have_text("0 comes up to Root, no better for MAX than 0.")

    page.get_by_role("button", name="Fold", exact=True).click()
    page.get_by_role("treeitem").first.focus()
    page.keyboard.press("End")
    last = page.get_by_role("treeitem", selected=True)
    expect(last).to_contain_text("not visited yet")
    expect(last).to_have_attribute("aria-level", "8")
    drawn = page.locator("#tree .search-node canvas").get_attribute("aria-label")
    assert drawn.endswith("..X / OXO / XOX")


@pytest.mark.slow
def test_a_search_with_too_many_steps_says_so_and_shows_its_result(page):
    open_search(page, "connect4", "search", {"algorithm": "minimax", "depth": 6})
    expect(page.locator("#notes")).to_contain_text("137,257", timeout=60_000)
    expect(page.locator("#warnings")).to_contain_text("too large to step through")
    expect(page.locator("#position")).to_be_visible()
