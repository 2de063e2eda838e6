"""The searches that exams ask for, on the Trees page. The numbers are worked out on paper."""

import json
from urllib.parse import quote

from playwright.sync_api import expect

from tests.browser.studio import TEXTBOOK, StudioPage

COINS = '[{"type":"chance","children":[[2,2],[1,2]]},{"type":"chance","children":[[0,2],[-1,0]]}]'
ESTIMATED = '[{"estimate":1,"children":[6,7]},{"estimate":5,"children":[2,9]}]'


def opened(page, tree, query):
    return StudioPage(page, f"/trees?tree={quote(tree)}&{query}")


def lit_lines(page):
    return page.locator(".viewer-code [aria-current]")


def test_a_window_shows_a_bound_and_lasts_through_a_link_a_file_and_a_reload(page):
    studio = opened(page, TEXTBOOK, "")
    page.locator("#options summary").click()
    field = page.get_by_label("Root window")
    field.fill("-inf, 5/2")
    field.press("Enter")
    expect(studio.value).to_have_text("≥ 3")
    expect(page.locator('[data-result="move"]')).to_have_text("not found")
    page.locator("#export summary").click()
    with page.expect_download() as download:
        page.locator('[data-export="json"]').click()
    assert json.loads(download.value.path().read_text())["options"] == {"window": ["-inf", 2.5]}
    page.locator("#share > summary").click()
    expect(page.locator("#share-link")).not_to_have_value("")
    link = page.locator("#share-link").input_value()

    page.reload()
    expect(studio.value).to_have_text("≥ 3")
    page.locator('[name="algorithm"]').select_option("minimax")
    expect(page.locator("#warnings")).to_contain_text("no use of window")
    expect(field).to_have_value("-inf, 5/2")
    page.goto(link)
    expect(studio.value).to_have_text("≥ 3")


def test_an_option_that_the_algorithm_lacks_is_kept_and_not_sent(page):
    refused = []
    page.on("response", lambda reply: reply.ok or refused.append(reply.url))
    studio = opened(page, ESTIMATED, "depth=1&order=reversed&fail_soft=false")
    algorithm = page.locator('[name="algorithm"]')
    algorithm.select_option("mcts")
    expect(page.locator("#warnings")).to_contain_text("no use of depth")
    page.reload()
    expect(page.locator('[name="order"]')).to_have_value("reversed")
    page.locator("#export summary").click()
    with page.expect_download():
        page.locator('[data-export="svg"]').click()
    algorithm.select_option("alphabeta")
    expect(studio.value).to_have_text("≈ 5")
    page.locator("#compare summary").click()
    page.get_by_role("button", name="These two").click()
    expect(page.locator(".comparison-verdict")).to_contain_text("no use of fail_soft")
    assert refused == []


def test_each_search_lights_its_own_lines(page):
    studio = opened(page, "[[3,5],[6,9]]", "algorithm=pvs&step=11")
    expect(studio.sentence).to_contain_text("asks only whether it is worth more than 3")
    expect(lit_lines(page)).to_contain_text(["α, α + ε"])
    page.locator('[name="algorithm"]').select_option("negamax")
    expect(page.locator(".viewer-code")).to_contain_text("negamax")
    studio.seek(5)
    expect(studio.sentence).to_contain_text("returns 3, which negated is −3")
    expect(lit_lines(page).first).to_contain_text("−negamax(child, −β, −α)")

    studio = opened(page, COINS, "bounds=-2,2")
    page.locator(".viewer-stage").first.focus()
    for key in ("Home", "c", "c"):
        page.keyboard.press(key)
    expect(studio.sentence).to_contain_text("C is worth at most 1: 1 ≤ α = 1.5")
    expect(lit_lines(page)).to_contain_text(["v + qU ≤ α"])


def test_deepening_lists_its_passes_as_they_end(page):
    studio = opened(page, ESTIMATED, "deepening=true")
    rows = page.locator(".viewer-panel tbody tr")
    expect(rows).to_have_text(["1B, C≈5C2", "2C, B6B4"])
    expect(page.locator(".viewer-counts").first).to_contain_text("Visited 10 of 10")
    studio.seek(10)
    expect(studio.sentence).to_contain_text("so A tries C, B")
    expect(rows.last).to_have_text("2C, B???")


def test_any_two_algorithms_can_be_compared(page):
    opened(page, "[[3,5],[6,9],[1,2]]", "")
    page.locator("#compare summary").click()
    page.get_by_label("One side").select_option("minimax")
    page.get_by_role("button", name="These two").click()
    verdict = "Both give 6. Minimax reads 6 leaves (1 that the other skips), and NegaScout reads "
    expect(page.locator(".comparison-verdict")).to_have_text(f"{verdict}5 leaves (in 7 readings).")
    page.reload()
    expect(page.locator('[data-side="title"]')).to_have_text(["Minimax", "NegaScout"])
    expect(page.locator("#compare-pair")).to_have_attribute("aria-pressed", "true")
