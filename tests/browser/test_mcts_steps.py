"""MCTS on a game's search page, one simulation at a time."""

from xml.etree import ElementTree

from playwright.sync_api import expect

from tests.browser.test_game_search import open_search, post


def test_a_simulation_is_stepped_through_its_four_phases(page):
    asked = {"position": "XOX.O..X.", "algorithm": "mcts", "simulations": 9, "seed": 1}
    fifth = post(page, "tictactoe/search", {**asked, "trace": True})["uct"]["steps"][4]
    open_search(page, "tictactoe", "search", asked)
    sentence, lit = page.locator(".guided-sentence"), page.locator("#guided [aria-current=step]")
    expect(page.locator("#notes")).to_contain_text("estimates, and prove nothing")
    # Each of the first four simulations expands one of the root's moves, in three steps.
    page.get_by_role("slider", name="Step").fill("12")
    expect(sentence).to_contain_text("Simulation 5, select. For O")
    candidates = fifth["selections"][0]["candidates"]
    written = [
        (f"{each['total']:g}/1 + 1.4 × √(ln 5 / 1)", f"{each['sum']:.3f}") for each in candidates
    ]
    expect(page.locator("#guided tbody td")).to_have_text(
        [text.replace("-", "−") for pair in written for text in pair]
    )
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    figure = ElementTree.parse(download.value.path())
    drawn = [each.text for each in figure.iterfind(".//{*}text")]
    assert {*page.locator("#guided tbody td").all_inner_texts()} <= {*drawn}
    told = [sentence.inner_text()]
    for phase in ("expand", "simulate", "back up"):
        page.keyboard.press("ArrowRight")
        expect(lit).to_contain_text(f"{phase}:")
        expect(sentence).to_contain_text(f"Simulation 5, {phase}.")
        told.append(sentence.inner_text())
    expect(page.locator("#guided tbody td").first).to_have_text("1 → 2")
    assert {*page.locator("#guided tbody td").all_inner_texts()} <= {*drawn}
    assert figure.findtext("{*}desc") == " ".join(told)


def test_hex_offers_plain_uct_and_back_returns_to_its_own_search(page):
    open_search(page, "hex", "search", {"size": 3, "algorithm": "mcts", "seed": 1})
    expect(page.locator("#visits")).to_be_visible()
    expect(page.locator("#warnings")).to_be_hidden()
    page.get_by_label("Simulations", exact=True).fill("12")
    page.get_by_label("Constant c").fill("2")
    page.get_by_role("button", name="Step through plain UCT").click()
    expect(page.locator(".guided-sentence")).to_contain_text("of 12.")
    page.reload()
    expect(page.get_by_label("Constant c")).to_have_value("2")
    page.go_back()
    expect(page.locator("#visits")).to_be_visible()
