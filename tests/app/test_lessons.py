"""The lessons are held to the engine: every number is a fact, and every fact is worked out anew."""

import json
import re
from functools import cache
from html.parser import HTMLParser

import pytest
from anyio.from_thread import start_blocking_portal
from fastapi import FastAPI, Request

from app.http.static_files import StaticFolder
from app.pages import lessons
from app.pages.lessons import LESSONS
from engine.analysis.named_search import run_named_search
from engine.analysis.search_plan import SearchPlan
from engine.analysis.values import analyse
from engine.clock import NO_DEADLINE
from engine.evolution.neat.tasks import XOR
from engine.games.catalogue import find_game
from engine.games.positions import play_out
from engine.limits import Limits
from engine.search.uct import EXPLORATION
from tests.engine.games.naive_tictactoe import reachable

REFERENCES = ["/learn/glossary", "/learn/reading"]
every_lesson = pytest.mark.parametrize("slug", [lesson.slug for lesson in LESSONS])

# What no search can check: dates, the papers' results, the usual rough size of chess, and Knuth and
# Moore's formula, which `best_case` holds to the engine.
FROM_THE_LITERATURE = {
    "move-order": ["In 1975", "b^⌈d/2⌉ + b^⌊d/2⌋ − 1"],
    "depth-limits": ["about 35 moves", "about 80 plies", "some 35^80 lines", "in 1997"],
    "mcts-steps": ["From 2006", "in 2016"],
    "neat": ["in 2002", "all of 100 runs", "scoring 4,755 networks"],
    "codeepneat": ["in 2017", "72 generations", "7.3% of the CIFAR-10", "of 29.1", "against 27.7"],
}


class Page(HTMLParser):
    """A lesson's figures, facts and question, and the prose that is none of these."""

    def __init__(self, html):
        super().__init__()
        self.figures, self.facts, self.choices, self.links, self.prose = {}, [], [], [], ""
        self.rows, self._within = {}, set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self._within.add(tag)
        if tag == "figure":
            game = given["data-game"]
            route = f"games/{game}/search" if game else "trees/solve"
            route = f"evolution/{given['data-evolves']}" if given["data-evolves"] else route
            name = given["id"].removeprefix("figure-")
            self.figures[name] = route, json.loads(given["data-request"])
        elif "data-rows" in given:
            self.rows[[*self.figures][-1]] = json.loads(given["data-rows"])
        elif tag == "sup":
            self.prose += "^"
        elif tag == "data":
            self.facts.append(json.loads(given["value"]))
        elif tag == "a" and "href" in given and "main" in self._within:
            self.links.append(given["href"])
        elif "data-asks" in given:
            self.question = json.loads(given["data-asks"])
        elif given.get("name") == "guess":
            self.choices.append(given["value"])

    def handle_endtag(self, tag):
        self._within.discard(tag)

    def handle_data(self, text):
        is_control = self._within & {"figure", "label"} and "figcaption" not in self._within
        if "data" in self._within:
            self.facts[-1]["text"] = text
        elif "article" in self._within and not is_control:
            self.prose += text


@pytest.fixture(scope="module")
def ask(client):
    @cache
    def post(route, body):
        reply = client.post(f"/api/v1/{route}", json=json.loads(body))
        assert reply.status_code == 200, (body, reply.text)
        return reply.json()

    return lambda route, **request: post(route, json.dumps(request, sort_keys=True))


def read(client, slug):
    return Page(client.get(f"/learn/{slug}").raise_for_status().text)


def field_of(ask, page, figure, field, changes):
    route, request = page.figures[figure]
    if route.startswith("games/"):
        changes = changes | {"trace": "nodes." in field}
    found = ask(route, **request | changes)
    for key in field.split("."):
        found = found[int(key) if key.isdigit() else key]
    return found


def best_case(ask):
    tree = ask("trees/random", branching=3, depth=6, seed=1)["tree"]
    reply = ask("trees/solve", tree=tree, order="best")
    assert reply["leaves_evaluated"] == 3**3 + 3**3 - 1
    return reply


def break_even(ask, page):
    def ties(percent):
        original = page.figures["slips"][1]["tree"]
        odds = {"10%": f"{percent}%", "90%": f"{100 - percent}%"}
        tree = re.sub(r"\d+%", lambda found: odds[found[0]], original)
        return len(ask("trees/solve", tree=tree)["best_moves"]) == 2

    return f"{next(filter(ties, range(5, 100, 5)))}%"


def hex_winners(size):
    """Proved outside the server, whose deadline a busy machine could miss."""
    game = find_game("hex", {"size": size})

    def wins(cell):
        state = play_out(game, None, None, [cell]).states[-1]
        proof = run_named_search(game, state, SearchPlan("solver"), NO_DEADLINE, Limits())
        assert proof.exact
        return proof.value == 1

    cells = [f"{column}{row + 1}" for row in range(size) for column in "abcd"[:size]]
    return ", ".join(filter(wins, cells))


def solved_columns(position):
    """Each column's result for Red. Proved outside the server, as Hex's are."""
    game = find_game("connect4")
    state = play_out(game, position, None, []).states[-1]
    assert game.player_to_move(state) == "red"
    verdicts = analyse(game, state).moves
    assert all(verdict.exact for verdict in verdicts.values())
    words = {1: "wins", 0: "draws", -1: "loses"}
    return {game.write_move(state, move): words[v.value] for move, v in verdicts.items()}


def work_out(ask, page, name):
    def tictactoe(**request):
        return ask("games/tictactoe/search", **request, trace=False)

    def below_root(**changes):
        return field_of(ask, page, "counts", "nodes_visited", changes) - 1

    def piece(letter):
        position = f"4k3/p7/8/8/8/8/P6{letter}/4K3 w - - 0 1"
        reply = ask("games/chess/position", position=position, evaluator="material")
        return reply["evaluation"]["score"]

    def cut_when(**options):
        tree = page.figures["tie"][1]["tree"].replace("[3, 1]", "[x, 1]")
        [cut] = ask("trees/unknown", tree=tree, **options)["cuts"]
        return cut["text"].removeprefix("The 1 under C is cut for ").removesuffix(".")

    def uneven(field):
        return field_of(ask, page, "uneven", field, {})

    pieces = {"pawn": "P", "knight": "N", "bishop": "B", "rook": "R", "queen": "Q"}
    ways = {
        "x-wins": lambda: tictactoe(position="XX.OO....")["value"],
        "o-wins": lambda: tictactoe(position="XX.OO...X")["value"],
        "draw": lambda: tictactoe()["value"],
        "best-case": lambda: best_case(ask)["leaves_evaluated"],
        "every-leaf": lambda: best_case(ask)["leaves_total"],
        "positions": lambda: len(reachable("X")),
        "minimax-below-root": lambda: below_root(algorithm="minimax"),
        "alphabeta-below-root": below_root,
        "centre-below-root": lambda: below_root(order="centre"),
        "break-even": lambda: break_even(ask, page),
        "hex-winners": lambda: hex_winners(4),
        "small-hex-winners": lambda: hex_winners(3),
        "cut-edges": lambda: len(uneven("pruned")),
        "cut-leaves": lambda: uneven("leaves_total") - uneven("leaves_evaluated"),
        "cut-when": cut_when,
        "strictly-cut-when": lambda: cut_when(prune_on_equal=False),
        "exploration": lambda: float(EXPLORATION),
        "add_node": lambda: f"{XOR.settings.add_node:.0%}",
        "weight_cost": lambda: XOR.settings.weight_cost,
        "threshold": lambda: XOR.settings.threshold,
        "stagnation": lambda: XOR.settings.stagnation,
    }
    return piece(pieces[name]) if name in pieces else ways[name]()


def written(value):
    return (value if isinstance(value, str) else f"{value:,g}").replace("-", "−")


@every_lesson
@pytest.mark.slow
def test_every_fact_is_the_engines(client, ask, slug):
    page = read(client, slug)
    stated = [fact.pop("text") for fact in page.facts]
    found = [
        work_out(ask, page, **fact) if "name" in fact else field_of(ask, page, **fact)
        for fact in page.facts
    ]
    assert stated
    assert stated == [written(value) for value in found]


@every_lesson
def test_no_digit_stands_outside_a_fact(client, slug):
    prose = read(client, slug).prose.replace("UCB1", "UCB")
    for phrase in FROM_THE_LITERATURE.get(slug, []):
        assert phrase in prose
        prose = prose.replace(phrase, "")
    assert len(prose.split()) > 200
    assert re.findall(r".{0,20}\d.{0,20}", prose) == []


@every_lesson
def test_no_lesson_takes_over_ten_minutes(client, slug):
    """At 150 words a minute, with a minute for the question and a minute and a half a figure."""
    page = read(client, slug)
    words = len(page.prose.split()) + len(page.facts)
    assert words / 150 + 1 + 1.5 * len(page.figures) <= 10


@every_lesson
def test_exactly_one_choice_is_the_engines_answer(client, ask, slug):
    page = read(client, slug)
    assert page.question["figure"] == next(iter(page.figures))
    answer = field_of(ask, page, **page.question)
    assert page.choices.count(answer if isinstance(answer, str) else json.dumps(answer)) == 1


@every_lesson
def test_every_figure_is_small_and_searched_without_a_warning(client, ask, slug):
    for route, request in read(client, slug).figures.values():
        is_search = not route.startswith("evolution/")
        reply = ask(route, **request | ({"trace": False} if is_search else {}))
        assert reply.get("warnings", []) == []
        assert reply.get("nodes_visited" if is_search else "evaluations", 0) < 20_000


def test_the_changes_that_lessons_suggest_do_what_they_promise(client, ask):
    def edited(slug, figure, old, new, **changes):
        route, request = read(client, slug).figures[figure]
        assert old in request["tree"]
        return ask(route, **request | changes | {"tree": request["tree"].replace(old, new)})

    assert edited("opponents", "roads", "[min]", "[max]")["best_move"] == 0
    assert edited("minimax", "bait", "9", "9000")["value"] == 3
    assert edited("alpha-beta", "textbook", "4, 6", "-50, 50")["value"] == 3
    assert 6 in edited("alpha-beta", "deep", "3,", "10,")["pruned"]
    assert 6 not in edited("alpha-beta", "deep", "3,", "10,", prune_on_equal=False)["pruned"]
    assert edited("move-order", "orders", "6, 11, 3", "3, 6, 11")["leaves_evaluated"] == 5
    assert edited("chance", "dice", "12", "13")["best_moves"] == [1]
    route, request = read(client, "limits").figures["fraud"]
    last_year = re.sub(r"\n *many small: \d", "", request["tree"])
    assert ask(route, **request | {"tree": last_year})["best_move"] == 0


def test_exploration_does_what_the_lesson_says(client, ask):
    route, request = read(client, "mcts-steps").figures["steps"]

    def visits(exploration, seed):
        changes = {"simulations": 100, "exploration": exploration, "seed": seed}
        return [move["visits"] for move in ask(route, **request | changes)["visits"]]

    after_three = ask(route, **request | {"simulations": 3})["visits"]
    assert [(move["total"], move["visits"]) for move in after_three] == [(2, 2), (1, 1)]
    assert any(visits(0, seed)[0] == 1 for seed in (1, 2, 3))
    assert all(40 < visits(10, seed)[0] < 60 for seed in (1, 2, 3))


def test_growth_solves_xor_and_the_births_show_each_kind_of_gene(client, ask):
    figures = read(client, "neat").figures
    route, request = figures["xor"]
    assert ask(route, **request | {"growth": True})["solved"]
    route, request = figures["birth"]
    for child, kind in [(14, "disjoint"), (50, "excess")]:
        genes = ask(route, **request | {"child": child})["genes"]
        assert {gene["kind"] for gene in genes} == {"matching", kind}
        assert {gene["giver"] for gene in genes} == {0, 1, None}


@pytest.mark.slow
def test_search_mends_some_of_the_networks_misses_and_not_all(client, ask):
    page = read(client, "self-play")
    (route, request), found = page.figures["survey"], set()
    for position, _ in page.rows["survey"]:
        [win] = [column for column, result in solved_columns(position).items() if result == "wins"]
        reply = ask(route, **request | {"position": position})
        found.add((reply["guidance"]["priors"][0]["move"] == win, reply["move"] == win))
    assert found >= {(False, True), (False, False)}


def test_the_table_answers_the_transposition_that_the_lesson_names(client, ask):
    route, request = read(client, "repeats").figures["hit"]
    reply = ask(route, **request, trace=True)
    recalled = [reply["nodes"][step["node"]] for step in reply["trace"] if step.get("recalled")]
    assert [(node["cells"], node["move"]) for node in recalled] == [("XOXOO.OXX", 1)]


def test_the_contents_list_every_lesson_and_every_link_leads_somewhere(client):
    listed = Page(client.get("/learn").text).links
    paths = [f"/learn/{lesson.slug}" for lesson in LESSONS]
    assert [link for link in listed if link.startswith("/learn/")] == [*REFERENCES, *paths]
    links = {link for path in paths for link in Page(client.get(path).text).links}
    assert [link for link in links if client.get(link).status_code != 200] == []


def test_an_unknown_lesson_is_not_found(client):
    reply = client.get("/learn/poker")
    assert reply.status_code == 404
    assert "no such lesson" in reply.text


def test_without_chess_the_horizon_is_told_in_words(monkeypatch, tmp_path):
    monkeypatch.setattr(lessons, "missing_games", lambda: [{"name": "chess"}])
    app = FastAPI()
    app.state.static = StaticFolder(tmp_path)
    with start_blocking_portal() as portal:
        reply = portal.call(lessons.lesson, Request({"type": "http", "app": app}), "depth-limits")
    page = Page(reply.body.decode())
    assert list(page.figures) == ["limit", "lines"]
    assert "no chess installed" in page.prose
