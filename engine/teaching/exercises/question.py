"""What a kind of exercise makes. It is plain data, so that an LMS can mark it as well as we can."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from engine.figures.question_board import QuestionBoard
from engine.teaching.exercises.blanks import Blank, Entry
from engine.trees.solution import Solution

FollowThrough = Callable[[Mapping[str, Entry]], Iterable[tuple[str, Entry]]]
"""From all that a student wrote: blanks' names, each with what their earlier entries lead to."""


@dataclass(frozen=True)
class Slip:
    """A typical mistake, and where it leads."""

    code: str
    advice: str
    answers: Mapping[str, Entry | None]
    """By the blanks' names. One that is left out is answered rightly; None leaves it empty."""


@dataclass(frozen=True)
class PaperForm:
    """What a printed sheet asks, where that is other than the blanks."""

    instructions: Sequence[str]
    """In place of the prompt."""
    key_notes: Sequence[str]
    grid: Sequence[Sequence[str]]
    """Filled in, for the key. The sheet keeps only its first row and first column."""
    answers: Sequence[tuple[str, str]]
    """Each prompt, with its answer."""
    reasons: Sequence[str]


@dataclass(frozen=True)
class Question:
    prompt: str
    """Plain text, in which an empty line starts a paragraph."""
    blanks: Sequence[Blank]
    table: Sequence[Sequence[Entry]] = ()
    """Data to work from. The first row holds the headings."""
    tree: Solution | None = None
    """What `solve` returns. It is drawn unsolved in the question, and solved in the key."""
    working: Sequence[str] = ()
    """The worked answer, a sentence a step."""
    slips: Iterable[Slip] = ()
    """A generator is run only where slips are needed, which a worksheet does not."""
    on_paper: PaperForm | None = None
    follow_through: FollowThrough | None = None
    board: QuestionBoard | None = None
    """A position, drawn where the question has no tree."""

    def __post_init__(self) -> None:
        if not isinstance(self.prompt, str) or isinstance(self.working, str):
            raise TypeError("A question's prompt is one text, and its working a list of texts.")
        if not self.blanks or len({blank.name for blank in self.blanks}) < len(self.blanks):
            raise ValueError("A question needs at least one blank, and a different name for each.")
        if len({len(row) for row in self.table}) > 1:
            raise ValueError("The rows of a question's table must be of one length.")
        if not isinstance(self.tree, Solution | None):
            raise TypeError("A question's tree is what solve() returns.")

    @property
    def paragraphs(self) -> list[str]:
        return [text.strip() for text in self.prompt.split("\n\n") if text.strip()]
