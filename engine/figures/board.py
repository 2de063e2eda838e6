"""A game's board as SVG: a grid of squares or hexagons, with a piece for each character."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from math import ceil, cos, radians, sin, sqrt
from xml.sax.saxutils import escape

from engine.figures.metrics import PALETTE
from engine.figures.svg_parts import opening
from engine.games.board_game import Picture
from engine.visible_text import visible

Point = tuple[float, float]

MAX_CELLS = 2_500
CELL = 44
_MARGIN = 8
_WIDEST = 560
_EMPTY = ". "
_HEXAGON_RADIUS = CELL / sqrt(3)
# A player who is named after a colour plays discs of it.
_DISC_COLOURS = {
    "black": PALETTE["ink"],
    "white": PALETTE["surface"],
    "red": "d8323c",
    "yellow": "f5c531",
    "blue": PALETTE["max"],
    "green": "2c9457",
}
_SIDE_COLOURS = (PALETTE["max"], PALETTE["min"])
_FIGURINES = dict(zip("kqrbnp", "♚♛♜♝♞♟", strict=True))
_CHEQUERS = ("f0e4cf", "b89572")


@dataclass(frozen=True)
class DrawnBoard:
    width: int
    height: int
    svg: str
    """Its elements, with no opening tag."""


def board_svg(
    picture: Picture, players: Sequence[str] = (), highlighted: Collection[int] = ()
) -> str | None:
    """None for a picture that is no grid, which is better shown as text.

    A character that is the initial of one of the `players` is that player's piece.
    `highlighted` are indexes into the cells, such as a winning line.
    """
    drawn = draw_board(picture, players, highlighted)
    if drawn is None:
        return None
    title = f"A board of {picture.rows} by {picture.columns} cells"
    rows = ", ".join(map(visible, _rows(picture)))
    scale = min(1, _WIDEST / max(drawn.width, drawn.height))
    return f"{opening(drawn.width, drawn.height, title, rows, scale)}\n{drawn.svg}\n</svg>\n"


def draw_board(
    picture: Picture, players: Sequence[str] = (), highlighted: Collection[int] = ()
) -> DrawnBoard | None:
    count = picture.rows * picture.columns
    is_grid = picture.kind != "text" and picture.rows > 0 and len(picture.cells) == count
    if not is_grid or not 0 < count <= MAX_CELLS:
        return None
    centres = [cell_centre(picture, index) for index in range(count)]
    half_height = _HEXAGON_RADIUS if picture.kind == "hex" else CELL / 2
    width = ceil(centres[-1][0] + CELL / 2 + _MARGIN)
    height = ceil(centres[-1][1] + half_height + _MARGIN)
    parts = []
    for index, (x, y) in enumerate(centres):
        cell = _cell(picture, index, index in highlighted)
        piece = _piece(picture.cells[index], picture.kind, players)
        parts.append(f'<g transform="translate({x:.1f} {y:.1f})">{cell}{piece}</g>')
    if picture.kind == "hex":
        parts += _sides(picture, centres, players)
    return DrawnBoard(width, height, "\n".join(parts))


def board_text(picture: Picture) -> str:
    """The same board where no SVG can be shown."""
    if picture.kind == "text":
        return "\n".join(map(visible, picture.cells.splitlines()))
    indent = " " * (picture.kind == "hex")
    rows = enumerate(_rows(picture))
    return "\n".join(indent * number + " ".join(map(visible, row)) for number, row in rows)


def _rows(picture: Picture) -> list[str]:
    width = max(picture.columns, 1)
    return [picture.cells[start : start + width] for start in range(0, len(picture.cells), width)]


def cell_centre(picture: Picture, index: int) -> Point:
    row, column = divmod(index, picture.columns)
    if picture.kind == "hex":
        return _MARGIN + (column + (row + 1) / 2) * CELL, _MARGIN + (
            1 + 1.5 * row
        ) * _HEXAGON_RADIUS
    return _MARGIN + (column + 0.5) * CELL, _MARGIN + (row + 0.5) * CELL


def hexagon_corners(centre: Point, corners: Sequence[int]) -> list[Point]:
    """They are numbered clockwise from the top."""
    angles = (radians(60 * corner) for corner in corners)
    x, y = centre
    return [(x + _HEXAGON_RADIUS * sin(a), y - _HEXAGON_RADIUS * cos(a)) for a in angles]


def _corners(centre: Point, corners: Sequence[int]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in hexagon_corners(centre, corners))


def _cell(picture: Picture, index: int, highlighted: bool) -> str:
    fill, line = PALETTE["leaffill"], PALETTE["faded"]
    if picture.kind == "chess":
        fill = line = _CHEQUERS[sum(divmod(index, picture.columns)) % 2]
    paint = f'fill="#{PALETTE["activefill"] if highlighted else fill}" stroke="#{line}"'
    if picture.kind == "hex":
        return f'<polygon points="{_corners((0, 0), range(6))}" {paint}/>'
    return f'<rect x="{-CELL // 2}" y="{-CELL // 2}" width="{CELL}" height="{CELL}" {paint}/>'


def _sides(picture: Picture, centres: list[Point], players: Sequence[str]) -> Iterator[str]:
    """As on the page, the first player has the top and bottom, and the second the other sides."""
    columns = picture.columns
    sides = [
        (1, centres[::columns], (5, 4, 3)),
        (1, centres[columns - 1 :: columns], (0, 1, 2)),
        (0, centres[:columns], (5, 0, 1)),
        (0, centres[-columns:], (4, 3, 2)),
    ]
    for side, cells, corners in sides if len(players) == 2 else ():
        points = " ".join(_corners(cell, corners) for cell in cells)
        colour = _DISC_COLOURS.get(players[side].lower(), _SIDE_COLOURS[side])
        for stroke, width in ((PALETTE["ink"], 6), (colour, 4)):
            pen = f'fill="none" stroke="#{stroke}" stroke-width="{width}"'
            yield f'<polyline points="{points}" {pen}/>'


def _piece(character: str, kind: str, players: Sequence[str]) -> str:
    if character in _EMPTY:
        return ""
    outline = f'stroke="#{PALETTE["ink"]}"'
    if kind == "chess" and (figurine := _FIGURINES.get(character.lower())):
        fill = _DISC_COLOURS["white" if character.isupper() else "black"]
        # The selector after the figurine keeps the pawn from being drawn as an emoji.
        look = f'font-size="38" fill="#{fill}" {outline} stroke-width="1.6" paint-order="stroke"'
        return f'<text y="13" {look}>{figurine}\ufe0e</text>'
    owners = [side for side, name in enumerate(players[:2]) if name[:1].upper() == character]
    colour = _SIDE_COLOURS[owners[0]] if len(owners) == 1 else PALETTE["ink"]
    if len(owners) == 1 and (disc := _DISC_COLOURS.get(players[owners[0]].lower())):
        # The first player's ring tells the discs apart without their colours.
        ring = f'<circle r="9" fill="none" stroke="#{PALETTE["surface"]}" opacity="0.7"/>'
        return f'<circle r="16" fill="#{disc}" {outline}/>{ring * (owners == [0])}'
    lesser = [name.lower() for name in players[:2] if name[:1].lower() == character]
    if len(lesser) == 1 and (disc := _DISC_COLOURS.get(lesser[0])):
        # A small letter is a lesser piece, as a man is beside a king.
        return f'<circle r="11" fill="#{disc}" {outline}/>'
    pen = f'fill="none" stroke="#{colour}" stroke-width="4"'
    if character == "X":
        return f'<path d="M-11 -11l22 22m0 -22l-22 22" {pen}/>'
    if character == "O":
        return f'<circle r="12" {pen}/>'
    text = visible(character)
    size = 24 if len(text) == 1 else 11
    look = f'font-size="{size}" font-weight="bold" fill="#{colour}"'
    return f'<text y="{size * 0.36:.1f}" {look}>{escape(text)}</text>'
