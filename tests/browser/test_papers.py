"""A paper from /teach, through its students, to the gradebook; and inside an LMS."""

import json
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from shutil import copy
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from engine.teaching.papers.paper import read_paper
from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.store import go_back, open_set_aside, second_tab, set_aside_titles
from tests.browser.test_teach import download, open_file
from tests.needs import missing
from tests.papers.samples import MOODLE_LIST, PAPER, TEXTBOOK, backed_up, rows_of, tree_in, zip_of

RUNTIME = Path(__file__).parents[2] / "node_modules/scorm-again/dist/scorm12.min.js"
LMS = """<!doctype html><script src="scorm12.min.js"></script>
<iframe width="900" height="700"></iframe>
<script>
function launch(address, kept) {
  window.API = new Scorm12API({logLevel: 5});
  API.loadFromJSON(kept);
  window.errors = [];
  for (const name of ["LMSSetValue", "LMSGetValue", "LMSCommit", "LMSFinish"]) {
    const call = API[name];
    API[name] = (...given) => {
      const result = call.apply(API, given);
      if (API.LMSGetLastError() !== "0") errors.push([name, ...given, API.LMSGetLastError()]);
      return result;
    };
  }
  document.querySelector("iframe").src = address;
}
</script>"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def saved_by(page, control):
    with page.expect_download() as started:
        control.click()
    return started.value


def choose(page, button, files):
    with page.expect_file_chooser() as chooser:
        press(page, button)
    chooser.value.set_files(files)


def start(page, name, number):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Student number or login").fill(number)
    press(page, "Start")


def question(page, number):
    return page.locator("#questions > section").nth(number - 1)


def blank(page, number, name):
    return question(page, number).locator(f"[data-name={name}]")


def answer(page, number, answers):
    for name, text in answers.items():
        field = blank(page, number, name)
        field.select_option(text) if name == "best_move" else field.fill(text)


def tree_shown(page, number):
    return tree_in(question(page, number).locator("img").get_attribute("alt"))


def test_a_paper_goes_from_teach_through_three_students_to_the_gradebook(page, phone, tmp_path):
    page.goto(f"/teach?kind=values&tree={json.dumps(TEXTBOOK)}#paper")
    press(page, "Add the exercise above")
    expect(page.locator("#paper-total")).to_have_text("1 question, 5 points")
    page.goto("/teach?kind=values&tree=[[1,5,9],[2,6,7],[8,3,4]]&vary=true#paper")
    press(page, "Add the exercise above")
    page.get_by_label("Points for question 2").fill("2.5")
    page.get_by_label("Name of the paper").fill("Week 4")
    expect(page.locator("#paper-total")).to_have_text("2 questions, 7.5 points")
    link = page.get_by_label("Address for your students").input_value()
    paper_file = saved_by(page, page.get_by_role("link", name="Save the paper")).path()
    assert_accessible(page)

    # Ada is right. Zoë misreads C and carries on from there. Al swaps the players, and gives up.
    slipped = backed_up(TEXTBOOK) | {"value_5": "4", "value_0": "4", "best_move": "C"}
    students = [
        ("Ada Byron", "00123", backed_up(TEXTBOOK), True),
        ("Zoë Müller", "456", slipped, True),
        ("Al Lee", "00789", backed_up(TEXTBOOK, max, min), False),
    ]
    phone.goto(link)
    handed_in, trees = {"Al Lee_9_assignsubmission_file_/notes.txt": b"Sorry"}, []
    for name, number, first, finishes in students:
        start(phone, name, number)
        answer(phone, 1, first)
        trees.append(tree_shown(phone, 2))
        if finishes:
            answer(phone, 2, backed_up(trees[-1]))
        else:
            expect(phone.locator("#progress")).to_contain_text("5 in question 2")
            assert_accessible(phone)
            assert_fits(phone)
        file = saved_by(phone, phone.get_by_role("button", name="Save the answer file"))
        folder = f"{name}_{len(trees)}_assignsubmission_file_"
        handed_in[f"{folder}/{file.suggested_filename}"] = file.path().read_bytes()
        press(phone, "Another student")
    assert trees[0] != trees[1] != trees[2]
    (tmp_path / "all.zip").write_bytes(zip_of(handed_in))

    press(page, "New paper")
    page.get_by_role("link", name="Marking").click()
    # Until the part has changed, the button of this name is the other part's.
    expect(page.get_by_role("button", name="Mark the answers")).to_be_visible()
    choose(page, "Open a paper", paper_file)
    expect(page.locator("#marking-paper")).to_have_text("Week 4: 2 questions, 7.5 points")
    open_file(page, MOODLE_LIST.encode("cp1252"))
    expect(page.locator("#class-report")).to_contain_text("Read 4 students")
    choose(page, "Choose a zip or files", tmp_path / "all.zip")
    press(page, "Mark the answers")
    assert [row[:5] for row in rows_of(download(page, "moodle.csv").read_bytes())] == [
        ["Full name", "ID number", "Username", "Email address", "Week 4"],
        ["Ada Byron", "00123", "", "ada@example.org", "7.5"],
        ["Zoë Müller", "00456", "", "zoe@example.org", "6.5"],
        ["Al Lee", "00789", "", "al@example.org", "0"],
    ]
    expect(page.locator(".teach-problems b")).to_have_text(["Damaged", "Missing"])
    expect(page.get_by_role("img", name="question 1, solved").first).to_be_visible()
    assert_accessible(page)
    assert "Müller" not in page.evaluate("JSON.stringify(localStorage)")


def test_answers_survive_a_reload_back_a_second_tab_and_another_number(page):
    link = f"/paper#{read_paper(PAPER).fragment}"
    page.goto(link)
    start(page, "Ada", "123")
    answer(page, 1, {"value_1": "3"})
    page.get_by_role("link", name="Skip to the content").press("Enter")
    page.reload()
    page.get_by_role("link", name="Learn").click()
    go_back(page)
    expect(blank(page, 1, "value_1")).to_have_value("3")

    other = second_tab(page, link)
    answer(other, 2, {"value_1": "7"})
    expect(blank(page, 2, "value_1")).to_have_value("7")
    saved_by(page, page.get_by_role("button", name="Save the answer file"))
    answer(other, 1, {"value_5": "2"})
    expect(page.locator("#next")).to_contain_text("changes since you saved")
    other.close()

    press(page, "Correct this")
    start(page, "Ada", "124")
    expect(page.locator("#fault")).to_contain_text("under Set aside")
    expect(blank(page, 1, "value_5")).to_have_value("2")
    expect(blank(page, 2, "value_1")).to_have_value("")
    assert set_aside_titles(page) == ["Week 4: Ada (123)"]
    open_set_aside(page)
    expect(blank(page, 2, "value_1")).to_have_value("7")

    page.goto(link[:-20])
    expect(page.locator("#fault")).to_contain_text("damaged or cut short")


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    """On a port of its own, and so as another origin than Plyground's."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@pytest.fixture
def lms(page, tmp_path):
    """Launches the package from /teach in scorm-again, with what an LMS would have kept."""
    if not RUNTIME.exists():
        missing("scorm-again is not installed: run npm ci")
    page.goto("/teach#paper")
    content = json.dumps(PAPER).encode()
    choose(page, "Open a paper", {"name": "p.json", "mimeType": "text/plain", "buffer": content})
    page.get_by_label("Or make").select_option("scorm")
    press(page, "Make the files")
    ZipFile(download(page, "week-4-scorm.zip")).extractall(tmp_path / "package")
    entry = (
        ElementTree.parse(tmp_path / "package/imsmanifest.xml").find(".//{*}resource").get("href")
    )
    copy(RUNTIME, tmp_path)
    (tmp_path / "index.html").write_text(LMS)
    with serving(tmp_path) as site:

        def launch(suspend_data="", **core):
            page.goto(site)
            kept = {"core": {"student_id": "s1", "student_name": "Byron, Ada", **core}}
            kept["suspend_data"] = suspend_data
            page.evaluate("given => launch(...given)", [f"package/{entry}", kept])
            return page.frame_locator("iframe").frame_locator("iframe")

        yield launch


def leave(page):
    page.evaluate("document.querySelector('iframe').src = 'about:blank'")
    page.wait_for_function("API.isTerminated()")
    assert page.evaluate("errors") == []
    return page.evaluate("API.renderCMIToJSONObject().cmi")


def test_a_scorm_package_resumes_and_reports_its_score_once(page, lms):
    paper = lms()
    answer(paper, 1, {"value_1": "3"})
    page.wait_for_function("API.cmi.suspend_data")
    kept = leave(page)
    assert (kept["core"]["lesson_status"], kept["core"]["exit"]) == ("incomplete", "suspend")
    assert kept["core"]["score"]["raw"] == ""

    paper = lms(kept["suspend_data"], lesson_status="incomplete", entry="resume")
    expect(blank(paper, 1, "value_1")).to_have_value("3")
    answer(paper, 2, backed_up(tree_shown(paper, 2)))
    press(paper, "Hand in")
    press(paper, "Yes, hand in for good")
    expect(paper.locator("#next")).to_have_text("Handed in. You scored 3.5 of 7.5.")
    kept = leave(page)
    assert kept["core"]["score"] == {"raw": "46.67", "min": "0", "max": "100"}
    assert kept["core"]["lesson_status"] == "completed"

    paper = lms(kept["suspend_data"], lesson_status="completed")
    expect(paper.locator("#next")).to_contain_text("You have handed this paper in")
    expect(blank(paper, 2, "value_0")).to_be_disabled()
    expect(blank(paper, 2, "value_0")).not_to_have_value("")
