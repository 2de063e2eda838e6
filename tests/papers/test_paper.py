import io
import json
import re
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from engine.errors import InputError
from engine.limits import DEFAULT_LIMITS
from engine.teaching.class_lists.students import Student
from engine.teaching.exercises.registry import EXERCISE_KINDS
from engine.teaching.papers.handouts import make_handout
from engine.teaching.papers.paper import read_paper
from engine.teaching.papers.scoring import mark_answers
from tests.papers.samples import PAPER, drawn_tree

STUDENTS = [Student("Ada Byron", "00123"), Student("Zoë Müller", "00456")]


def handout(wanted, site="", **changes):
    return make_handout(
        read_paper(PAPER | changes), wanted, STUDENTS, "html", site, DEFAULT_LIMITS
    )[0]


def test_version_1_keeps_its_id_and_its_variants():
    """Answer files that students hold depend on both."""
    paper = read_paper(PAPER | {"questions": [{"level": 1}]})
    assert (paper.id, paper.exercises("00123")[0].seed) == ("48649386d790527b", "694a2be53cd09470")


def test_only_the_title_and_the_questions_make_it_another_paper():
    first, second = PAPER["questions"]
    known = read_paper(PAPER).id
    reordered = dict(reversed({**first, "points": 9}.items()))
    respelt = "\ufeff" + json.dumps(PAPER | {"questions": [reordered, second]}, indent=3)
    assert read_paper(respelt.replace("\n", "\r\n")).id == known
    assert read_paper(PAPER | {"title": "Week 5"}).id != known
    assert read_paper(PAPER | {"questions": [first | {"root": "min"}, second]}).id != known


def test_the_tidied_file_keeps_every_digit_and_the_order_of_branches():
    tree = '{"9": [0.10000000000000000001, 2], "1": [0.1, 3]}'
    paper = read_paper(
        json.dumps(PAPER | {"questions": [{"tree": 0}, {}]}).replace("0}", tree + "}")
    )
    assert tree in paper.text
    assert (read_paper(paper.text).id, read_paper(paper.text).text) == (paper.id, paper.text)


def test_a_number_gives_the_same_questions_however_it_is_typed():
    paper = read_paper(PAPER)
    assert drawn_tree(paper, "00123") == drawn_tree(paper, " 123") != drawn_tree(paper, "124")
    assert drawn_tree(paper, "AByron") == drawn_tree(paper, "abyron")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"format": "plyground-answers"}, "an answer file, not a paper"),
        ({"format": []}, "not a paper"),
        ({"version": 2}, "later version"),
        ({"titel": "x"}, "did you mean “title”"),
        ({"title": " "}, "a title of 1 to 120"),
        ({"questions": [{}] * 31}, "1 to 30 questions"),
        ({"questions": [{}, 3]}, "Question 2: Write it as an object"),
        ({"questions": [{"level": 9}]}, "Question 1: There is no level 9"),
        ({"questions": [{"tree": "[1, 2"}]}, "Question 1: "),
        *(
            ({"questions": [{"points": points}]}, "Question 1: Its points must")
            for points in (0, -1, 101, 0.125, "5", True, None, float("nan"))
        ),
    ],
)
def test_a_faulty_paper_is_refused_with_its_place(changes, words):
    with pytest.raises(InputError, match=words):
        read_paper(json.dumps(PAPER | changes))


def test_every_kind_can_stand_in_a_paper_and_its_key_earns_every_point():
    paper = read_paper(PAPER | {"questions": [{"kind": kind} for kind in EXERCISE_KINDS]})
    keys = [
        {blank.name: blank.show(blank.key) for blank in exercise.question.blanks}
        for exercise in paper.exercises("7")
    ]
    assert {mark.points for mark in mark_answers(paper, "7", keys)} == {1}
    assert {mark.points for mark in mark_answers(paper, "7", [{}] * len(keys))} == {0}


def test_a_students_sheet_shows_the_questions_that_the_link_gives():
    sheets, key = (file.data.decode() for file in handout("sheets"))
    for student in STUDENTS:
        assert read_paper(PAPER).exercises(student.seed)[1].blank_svg in sheets
    assert sheets.count("Question 2 (2.5 points)") == key.count("Question 2 (2.5 points)") == 2
    assert "/practice" not in sheets


def test_banks_carry_the_papers_points():
    for question, canvas, moodle in zip(
        PAPER["questions"], handout("canvas"), handout("moodle"), strict=True
    ):
        package = ZipFile(io.BytesIO(canvas.data))
        text = "".join(package.read(name).decode() for name in package.namelist())
        stated = re.findall(r"<points_\w+>(.*?)<|points_possible</fieldlabel>\s*<\w+>(.*?)<", text)
        assert len(stated) >= 3
        assert {float("".join(each)) for each in stated} == {question["points"]}
        assert f"({question['points']} point" in moodle.data.decode()


def test_each_question_gets_a_bank_in_which_a_fixed_one_stands_once():
    banks = {file.name: ElementTree.fromstring(file.data) for file in handout("moodle")}
    counts = {name: len(bank.findall("question[@type='cloze']")) for name, bank in banks.items()}
    assert counts == {"week-4-moodle-1.xml": 1, "week-4-moodle-2.xml": 2}


def test_a_scorm_manifest_names_its_files_and_keeps_the_title_as_text():
    (made,) = handout("scorm", "https://example.edu/ai/", title="<A & B>")
    package = ZipFile(io.BytesIO(made.data))
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    listed = {file.get("href") for file in manifest.findall(".//{*}file")}
    assert listed == {*package.namelist()} - {"imsmanifest.xml"}
    assert manifest.findtext(".//{*}item/{*}title") == "<A & B>"
    assert manifest.find(".//{*}item").get("identifierref") == "page"
    assert b'"https://example.edu/ai/paper/embed#v1.z.' in package.read("index.html")
    for site in ("", "example.edu"):
        with pytest.raises(InputError, match="address"):
            handout("scorm", site)
