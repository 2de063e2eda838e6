"""One simulation of MCTS on a board game as SVG: a row for each step, with its board and table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from engine.figures import metrics as m
from engine.figures import svg_parts as svg
from engine.figures.board import draw_board
from engine.games.board_game import Picture
from engine.trace.events import Panel
from engine.visible_text import visible

_BOARD_SIZE = 132
_TEXT_LEFT = 2 * m.MARGIN + _BOARD_SIZE
_TEXT_WIDTH = 620
_COLUMN_GAP = 24


@dataclass(frozen=True)
class BoardStep:
    sentence: str
    board: Picture
    """As the step leaves it."""
    panel: Panel | None = None


def simulation_svg(
    title: str, start: Picture, steps: Sequence[BoardStep], players: Sequence[str]
) -> str:
    parts = [svg.text(title, m.MARGIN, m.MARGIN + 8, m.VALUE_SIZE, "ink", bold=True, start=True)]
    top: float = 2 * m.MARGIN + m.LINE_HEIGHT
    right: float = _TEXT_LEFT + _TEXT_WIDTH
    before = start
    for step in steps:
        lines = m.wrapped(visible(step.sentence), m.CAPTION_SIZE, _TEXT_WIDTH)
        for number, line in enumerate(lines):
            y = top + (number + 0.5) * m.LINE_HEIGHT
            parts.append(svg.text(line, _TEXT_LEFT, y, m.CAPTION_SIZE, "ink", start=True))
        height = len(lines) * m.LINE_HEIGHT
        if step.panel:
            edges = _column_edges(step.panel)
            parts += _table(step.panel, edges, top + height + m.LINE_HEIGHT)
            height += (len(step.panel.rows) + 3) * m.LINE_HEIGHT
            right = max(right, edges[-1])
        if board := _board(step.board, before, players, top):
            parts.append(board)
            height = max(height, _BOARD_SIZE)
        top, before = top + height + m.MARGIN, step.board
    words = " ".join(visible(step.sentence) for step in steps)
    opening = svg.opening(ceil(right + m.MARGIN), ceil(top), title, words)
    return "\n".join([opening, *parts, "</svg>\n"])


def _board(board: Picture, before: Picture, players: Sequence[str], top: float) -> str:
    """The cells that the step changed are marked."""
    pairs = enumerate(zip(board.cells, before.cells, strict=False))
    drawn = draw_board(board, players, [index for index, (new, old) in pairs if new != old])
    if drawn is None:
        return ""
    scale = _BOARD_SIZE / max(drawn.width, drawn.height)
    place = f"translate({m.MARGIN} {svg.number(top)}) scale({scale:.4f})"
    return f'<g transform="{place}">{drawn.svg}</g>'


def _column_edges(panel: Panel) -> list[float]:
    edges: list[float] = [_TEXT_LEFT]
    for cells in zip(panel.columns, *panel.rows, strict=True):
        widest = max(m.text_width(visible(cell), m.NOTE_SIZE) for cell in cells)
        edges.append(edges[-1] + widest + _COLUMN_GAP)
    return edges


def _table(panel: Panel, edges: Sequence[float], top: float) -> Iterator[str]:
    yield svg.text(visible(panel.title), _TEXT_LEFT, top, m.NOTE_SIZE, "soft", start=True)
    for index, cells in enumerate([panel.columns, *panel.rows], -1):
        y = top + (index + 2) * m.LINE_HEIGHT
        if index == panel.lit:
            middle, width = (edges[0] + edges[-1]) / 2 - 6, edges[-1] - edges[0]
            look = svg.paint("active", 1, "activefill")
            yield svg.box(middle, y, width, m.LINE_HEIGHT / 2, 4, look)
        for x, cell in zip(edges, cells, strict=False):
            yield svg.text(visible(cell), x, y, m.NOTE_SIZE, "ink", bold=index < 0, start=True)
