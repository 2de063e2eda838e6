"""SSS* and MCTS in the studio."""

from playwright.sync_api import expect

TREE = "[[3,12,8],[2,4,6],[14,5,2]]"


def test_sss_is_stepped_with_its_open_list_and_its_rule(page):
    page.goto(f"/trees?tree={TREE}&algorithm=sss&step=8")
    table = page.get_by_role("table", name="OPEN: 3 entries")
    expect(table.locator("tbody tr")).to_have_text(["D.1solved14", "B.1solved3", "C.1solved2"])
    page.get_by_role("slider", name="Step").fill("9")
    expect(page.locator(".viewer-sentence")).to_contain_text("so D.2 goes on OPEN")
    expect(page.locator(".viewer-code [aria-current]")).to_contain_text("add (sibling, live, h)")


def test_a_comparison_does_not_call_a_wrong_guess_the_best_move(page):
    page.goto("/trees?tree=[[1],[9]]&compare=sss,mcts&simulations=1")
    moves = page.locator("[data-side=move]:visible")
    expect(moves).to_have_text(["to C", "to B (its guess, and wrong)"])


def test_mcts_keeps_its_settings_and_shows_an_estimate(page):
    asked = {"tree": TREE, "algorithm": "mcts", "simulations": 9, "exploration": 12, "seed": 4}
    reply = page.request.post("/api/v1/trees/solve", data={**asked, "trace": True}).json()
    page.goto("/trees?" + "&".join(f"{name}={value}" for name, value in asked.items()))
    value = page.locator("#result [data-result=value]")
    expect(value).to_have_text(f"≈ {reply['value_text']}")
    page.reload()
    expect(value).to_have_text(f"≈ {reply['value_text']}")
    # Each of the first three simulations expands a child of the root, in three steps.
    page.get_by_role("slider", name="Step").fill("10")
    rows = reply["trace"][9]["panel"]["rows"]
    assert rows[0][1].endswith("/1 + 12 × √(ln 3 / 1)")
    table = page.get_by_role("table", name="MAX at A, N = 3")
    expect(table.locator("tbody tr")).to_have_text(["".join(row) for row in rows])


def test_a_comparison_shows_both_tables_on_a_laptop(page):
    page.set_viewport_size({"width": 1366, "height": 657})
    page.goto(f"/trees?tree={TREE}&compare=sss,mcts&step=14")
    rows = page.locator(".comparison tbody tr:last-child")
    expect(rows).to_have_text(["D.3solved2", "D19/2 + 1.4 × √(ln 4 / 2)10.666"])
    fold = page.locator(".comparison .transport:visible").bounding_box()["y"]
    assert all(box["y"] + box["height"] <= fold for box in (r.bounding_box() for r in rows.all()))
