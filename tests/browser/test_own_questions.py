"""From the studio or a game to Practice and to Teach, with one's own tree or position."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits
from tests.engine.teaching.test_tree_questions import question, text

TREE = "[[3,12,8],[2,4,6],[14,5,2]]"
PHONE = {"width": 390, "height": 720}


def set_as_a_question(page, query):
    page.goto(f"/trees?{query}")
    expect(page.get_by_text("Set as a question")).to_be_hidden()
    page.locator("#share > summary").click()
    page.get_by_text("Set as a question").click()


def test_the_studios_tree_opens_in_practice_with_its_options(page):
    set_as_a_question(page, f"tree={TREE}&root=min")
    page.get_by_role("link", name="Open in Practice").click()
    expect(page.locator("#title")).to_have_text("Your own tree")
    page.reload()
    expect(page.locator("#own-tree")).to_have_value(TREE)
    expect(page.locator("#own-root")).to_have_value("min")


def test_the_studios_tree_becomes_a_worksheet(page):
    set_as_a_question(page, f"tree={TREE}&order=reversed&fail_soft=false")
    page.get_by_label("Ask for").select_option("cuts")
    page.get_by_label("Other numbers for each student").check()
    page.get_by_role("link", name="Worksheet or bank").click()
    expect(page.locator("#own-text")).to_contain_text("order: reversed")
    page.get_by_label("Kind of exercise").first.select_option("maxn")
    expect(page.locator("#own-fault")).to_contain_text("needs a payoff")
    page.get_by_label("Kind of exercise").first.select_option("alpha_beta")
    page.reload()
    expect(page.locator("#own-text")).to_contain_text("order: reversed")
    expect(page.locator("#vary")).to_be_checked()
    page.get_by_role("button", name="Make the worksheet").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download worksheet.html").click()
    sheets = download.value.path().read_text()
    assert all(words in sheets for words in ("from right to left", "fail-hard", "vary=true"))


def test_a_games_position_becomes_a_question(page):
    page.goto("/play/tictactoe")
    page.locator("#position-panel > summary").click()
    page.locator("#set-question[href*=evaluation]").click()
    expect(page.locator("#own-title")).to_have_text("Your own position")
    page.get_by_role("link", name="Try it").click()
    expect(page.locator("#question")).to_contain_text("Evaluate this position of Tic-tac-toe")


@pytest.mark.slow
def test_each_kind_is_answered_on_a_phone(page):
    page.set_viewport_size(PHONE)
    descriptions = [
        *({"kind": k, "tree": TREE} for k in ("cuts", "alpha_beta", "leaf_order", "ordering")),
        {"kind": "tree", "tree": TREE, "vary": True},
        {"kind": "values", "tree": TREE, "root": "min"},
        {"kind": "expectimax", "tree": TREE},
        {"kind": "maxn", "tree": "[[(4,1),(0,2)],[(2,3),(1,0)]]"},
        {"kind": "unknown_leaf", "tree": "[[3,5],[x,9]]"},
        {"kind": "mcts_step", "tree": TREE, "exploration": 4},
        {"kind": "evaluation", "game": "connect4", "position": "4453"},
    ]
    for description in descriptions:
        page.goto(f"/practice?seed=s&{urlencode(description).replace('True', 'true')}")
        for name, entry in question(**description).key.items():
            field = page.locator(f"[data-name={name}]")
            is_menu = field.evaluate("field => field.tagName") == "SELECT"
            (field.select_option if is_menu else field.fill)(text(entry))
        expect(page.locator(".question-figure img")).to_be_in_viewport()
        page.get_by_role("button", name="Check").click()
        expect(page.locator("#verdict")).to_contain_text("All correct")
        assert_fits(page)
    page.get_by_label("Centre stones").fill("1")
    page.get_by_label("Score").fill(text(question(**description).key["score"] + 3))
    page.get_by_role("button", name="Check").click()
    page.reload()
    expect(page.get_by_text("Follows from an earlier slip")).to_be_visible()
    expect(page.locator("#verdict")).to_contain_text("80% of the points")
    assert_accessible(page)
