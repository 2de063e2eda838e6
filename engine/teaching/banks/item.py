"""One question of a bank, whichever LMS it is written for."""

from dataclasses import dataclass, replace
from fractions import Fraction
from html import escape

from engine.figures import Moment, alt_text, write_svg
from engine.teaching.exercises.blanks import Blank, ChoiceBlank, Entry, NumberBlank, exact
from engine.teaching.exercises.exercise import Exercise
from engine.teaching.html_templates import render
from engine.values import exact_text

Answer = Fraction | str
_PLACES_FOR_A_FRACTION = 2


class Gap:
    """A blank, as an LMS can mark it."""

    def __init__(self, blank: Blank) -> None:
        self.places: int | None = None
        if isinstance(blank, NumberBlank):
            # Moodle reads no fractions, so a key such as 1/3 is asked for as a decimal.
            if blank.places is None and "/" in exact_text(exact(blank.key)):
                blank = replace(blank, places=_PLACES_FOR_A_FRACTION)
            self.places = blank.places
        self.blank = blank
        self.answer = self.as_answer(blank.key)
        self.mistakes: dict[Answer, dict[str, str]] = {}
        """Typical wrong answers, each with the mistakes that lead to it and their advice."""

    def as_answer(self, entry: Entry) -> Answer:
        """An LMS has no infinite number, so that is the text inf."""
        if not isinstance(self.blank, NumberBlank):
            return str(entry)
        number = exact(entry)
        return exact_text(number) if isinstance(number, float) else number

    def note_mistake(self, wrong: Entry, code: str, advice: str) -> None:
        answer = self.as_answer(wrong)
        # One gap takes either numbers or texts.
        if isinstance(answer, str) == isinstance(self.answer, str):
            self.mistakes.setdefault(answer, {}).setdefault(code, advice)

    def advice(self, wrong: Answer) -> str:
        """One number seldom tells mistakes apart, so none is singled out."""
        first, *others = self.mistakes[wrong].values()
        if len(others) > 1:
            return "Several mistakes lead here; compare your working with the worked answer."
        return f"Two mistakes lead here. (1) {first} (2) {others[0]}" if others else first

    @property
    def choices_hint(self) -> str:
        """As HTML, for an LMS in which a choice has to be typed."""
        if not isinstance(self.blank, ChoiceBlank):
            return ""
        return escape(f" (type one of: {' / '.join(self.blank.choices)})")


@dataclass(frozen=True)
class Image:
    name: str
    svg: str
    alt: str
    width: int

    def tag(self, folder: str) -> str:
        return (
            f'<p><img src="{folder}/{self.name}" alt="{escape(self.alt)}" width="{self.width}" '
            'style="max-width: 100%; height: auto;"></p>'
        )


class Item:
    def __init__(self, exercise: Exercise, stem: str) -> None:
        """`stem` starts the names of its files."""
        self.stem, self._exercise = stem, exercise
        source = exercise.kind.title if exercise.own else f"Level {exercise.level}"
        self.title = f"{source}, seed {exercise.seed}"
        self.figure = self._image("blank", "tree")
        if (board := exercise.question.board) and not self.figure:
            self.figure = Image(f"{stem}-board.svg", board.svg, board.alt, round(board.width))
        self.worked_figure = self._image("last", "worked")
        self.gaps = [*map(Gap, exercise.question.blanks)]
        self._symptoms: dict[str, tuple[str, list[str]]] = {}
        """For each mistake, its advice and the answers that it leads to."""
        for slip in exercise.slips:
            symptoms = []
            for gap in self.gaps:
                blank, wrong = gap.blank, slip.answers.get(gap.blank.name)
                if wrong is not None and not blank.matches(wrong, blank.key):
                    gap.note_mistake(wrong, slip.code, slip.advice)
                    symptoms.append(f"{blank.label}: {blank.show(wrong)}")
            if symptoms:
                self._symptoms.setdefault(slip.code, (slip.advice, symptoms))

    def text(self, folder: str, gap_marks: list[str]) -> str:
        """The question as HTML, with the LMS's own marks for the gaps."""
        exercise = self._exercise
        lines = zip(self.gaps, gap_marks, strict=True)
        nodes = ", and a node by its letter" if exercise.figure else ""
        return "".join(
            [
                *(f"<p>{escape(text)}</p>" for text in exercise.question.paragraphs),
                render("bank_table.html", rows=exercise.table) if exercise.table else "",
                self.figure.tag(folder) if self.figure else "",
                f"<p>Give a number in digits, such as -3 or 2.5{nodes}.</p>",
                *(f"<p>{escape(gap.blank.prompt)}: {mark}</p>" for gap, mark in lines),
            ]
        )

    def feedback(self, folder: str) -> str:
        """The worked answer and the typical wrong ones, as HTML."""
        steps = "".join(f"<li>{escape(text)}</li>" for text in self._exercise.question.working)
        mistakes = "".join(
            f"<li><em>{escape('; '.join(symptoms))}.</em> {escape(advice)}</li>"
            for advice, symptoms in self._symptoms.values()
        )
        return "".join(
            [
                self.worked_figure.tag(folder) if self.worked_figure else "",
                steps and f"<ol>{steps}</ol>",
                mistakes and f"<p>Typical wrong answers:</p><ul>{mistakes}</ul>",
            ]
        )

    def _image(self, moment: Moment, name: str) -> Image | None:
        if self._exercise.figure is None:
            return None
        picture = self._exercise.figure.picture(moment)
        return Image(
            f"{self.stem}-{name}.svg", write_svg(picture), alt_text(picture), round(picture.width)
        )
