"""What one student's page says, whichever format it is written in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.figures import TreePicture
from engine.figures.question_board import QuestionBoard
from engine.teaching.class_lists.students import Student
from engine.teaching.exercises.blanks import ChoiceBlank
from engine.teaching.exercises.exercise import Exercise
from engine.teaching.exercises.question import PaperForm

# Nobody would type a longer one from paper.
_LONGEST_LINK = 200


@dataclass(frozen=True)
class Page:
    name: str
    """Empty where the student is to write it."""
    seed: str
    level: str
    instructions: Sequence[str]
    table: Sequence[Sequence[str]]
    """Data to work from, under a row of headings. It may be empty, as may the grid."""
    picture: TreePicture | None
    grid: Sequence[Sequence[str]]
    """Cells to fill in. The first row and the first column are headings."""
    answers: Sequence[tuple[str, str]]
    """Each prompt with its answer, which is empty where the student is to write it."""
    lists_answers: bool = False
    """Each answer has a line of its own."""
    reasons: Sequence[str] = ()
    link: str = ""
    """To this exercise in Practice: only a path where the site is unknown."""
    heading: str = ""
    """Which of several questions this is."""
    board: QuestionBoard | None = None

    @property
    def link_prompt(self) -> str:
        what = "this tree" if self.picture else "this"
        return f"Practise {what} {'on your course’s Plyground, ' * self.link.startswith('/')}at"


def student_page(student: Student, exercise: Exercise, site: str | None) -> Page:
    """Without a `site` it has no link to Practice, where the answer can be seen."""
    path = exercise.practice_path
    form = _form(exercise)
    emptied = [[heading, *[""] * len(cells)] for heading, *cells in form.grid[1:]]
    return Page(
        name=student.name,
        seed=student.seed,
        level=exercise.level_title,
        instructions=form.instructions,
        table=exercise.table,
        picture=exercise.figure.picture("blank") if exercise.figure else None,
        board=exercise.question.board,
        grid=[*form.grid[:1], *emptied],
        answers=[(prompt, "") for prompt, _ in form.answers],
        lists_answers=exercise.question.on_paper is None,
        link=""
        if site is None or (exercise.own and len(path) > _LONGEST_LINK)
        else site.rstrip("/") + path,
    )


def key_page(student: Student, exercise: Exercise) -> Page:
    form = _form(exercise)
    return Page(
        name=student.name,
        seed=student.seed,
        level=exercise.level_title,
        instructions=form.key_notes,
        table=exercise.table,
        picture=exercise.figure.solved_picture() if exercise.figure else None,
        board=exercise.question.board,
        grid=form.grid,
        answers=form.answers,
        lists_answers=exercise.question.on_paper is None,
        reasons=form.reasons,
    )


def wording(exercise: Exercise) -> Iterator[str]:
    """Every text that the exercise puts on either page."""
    form = _form(exercise)
    for texts in (form.instructions, form.reasons, *form.answers, *form.grid, *exercise.table):
        yield from texts


def _form(exercise: Exercise) -> PaperForm:
    question = exercise.question
    if question.on_paper:
        return question.on_paper
    answers = []
    for blank in question.blanks:
        choices = f" ({' / '.join(blank.choices)})" if isinstance(blank, ChoiceBlank) else ""
        answers.append((blank.prompt + choices, blank.show(blank.key)))
    return PaperForm(question.paragraphs, [], [], answers, question.working)
