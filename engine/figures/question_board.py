"""A board as a question shows it: with its rows and columns named, as SVG or for LaTeX."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from engine.figures import metrics as m
from engine.figures import svg_parts as svg
from engine.figures.board import CELL, Point, cell_centre, draw_board, hexagon_corners
from engine.figures.tex_text import tex_text
from engine.games.board_game import Picture
from engine.visible_text import visible

_GUTTER = 22
_POINTS = 0.55
_COUNTED_FROM_THE_BOTTOM = ("chess", "connect4")
# Each player's discs are of the colour that they are named after.
_INKS = {
    "black": ("black!85", "white"),
    "white": ("white", "black"),
    "red": ("red!75!black", "white"),
    "yellow": ("yellow!70", "black"),
}


@dataclass(frozen=True)
class QuestionBoard:
    picture: Picture
    players: Sequence[str]

    @classmethod
    def of(cls, picture: Picture, players: Sequence[str]) -> "QuestionBoard | None":
        """None unless it is a grid of pieces, as Kalah's pits are not."""
        has_pieces = picture.cells.replace(".", "x").isalpha()
        is_grid = picture.columns <= len(ascii_lowercase) and draw_board(picture) is not None
        return cls(picture, players) if has_pieces and is_grid else None

    @property
    def width(self) -> float:
        return cell_centre(self.picture, len(self.picture.cells) - 1)[0] + CELL + _GUTTER

    @property
    def alt(self) -> str:
        columns, cells = self.picture.columns, self.picture.cells
        rows = (
            f"Row {name}: {' '.join(map(visible, cells[row * columns : (row + 1) * columns]))}"
            for row, name in enumerate(self._row_names)
        )
        piece = (
            "a white piece is a capital" if self._is_chess else "a piece is its player’s initial"
        )
        if self.picture.kind == "draughts-men":
            piece += ", a king’s is a capital"
        return f"Each row from the left; {piece}, and a dot is empty. {'; '.join(rows)}"

    @property
    def svg(self) -> str:
        drawn = draw_board(self.picture, self.players)
        assert drawn is not None
        labels = (svg.text(text, *at, m.CAPTION_SIZE, "soft") for text, at in self._labels())
        size = round(self.width), drawn.height + _GUTTER
        shifted = f'<g transform="translate({_GUTTER} {_GUTTER})">'
        parts = [svg.opening(*size, "The position", self.alt), shifted, drawn.svg, *labels]
        return "\n".join([*parts, "</g>", "</svg>\n"])

    @property
    def tikz(self) -> str:
        """A piece is a disc with its letter, which needs no chess font and no colour printer."""
        lines = [rf"\begin{{tikzpicture}}[x={_POINTS}pt, y=-{_POINTS}pt]"]
        for index, character in enumerate(self.picture.cells):
            at = cell_centre(self.picture, index)
            lines += [self._cell(index, at), *self._piece(character, at)]
        lines += [rf"\node at {_at(at)} {{\small {text}}};" for text, at in self._labels()]
        return "\n".join([*lines, r"\end{tikzpicture}"])

    @property
    def _is_chess(self) -> bool:
        return self.picture.kind == "chess"

    @property
    def _row_names(self) -> list[str]:
        names = [str(row + 1) for row in range(self.picture.rows)]
        return names[::-1] if self.picture.kind in _COUNTED_FROM_THE_BOTTOM else names

    def _labels(self) -> Iterator[tuple[str, Point]]:
        picture, away = self.picture, CELL / 2 + _GUTTER * 0.7
        for column in range(picture.columns):
            x, y = cell_centre(picture, column)
            name = str(column + 1) if picture.kind == "connect4" else ascii_lowercase[column]
            yield name, (x, y - away)
        for row, name in enumerate(self._row_names):
            x, y = cell_centre(picture, row * picture.columns)
            yield name, (x - away, y)

    def _cell(self, index: int, at: Point) -> str:
        is_dark = self._is_chess and sum(divmod(index, self.picture.columns)) % 2
        draw = rf"\draw[black!50{', fill=black!15' if is_dark else ''}]"
        if self.picture.kind == "hex":
            return f"{draw} {' -- '.join(map(_at, hexagon_corners(at, range(6))))} -- cycle;"
        return f"{draw} {_at((at[0] - CELL / 2, at[1] - CELL / 2))} rectangle +({CELL},{CELL});"

    def _piece(self, character: str, at: Point) -> Iterator[str]:
        if character == ".":
            return
        owners = [name.lower() for name in self.players if name[:1].lower() == character.lower()]
        if self._is_chess:
            owners, character = ["white" if character.isupper() else "black"], character.upper()
        fill, ink = _INKS.get(owners[0], ("", "black")) if owners else ("", "black")
        if fill:
            radius = 16 if character.isupper() else 12
            yield rf"\draw[fill={fill}] {_at(at)} circle[radius={radius * _POINTS:.1f}pt];"
        yield rf"\node[text={ink}] at {_at(at)} {{\bfseries {tex_text(character)}}};"


def _at(point: Point) -> str:
    return f"({svg.number(point[0])},{svg.number(point[1])})"
