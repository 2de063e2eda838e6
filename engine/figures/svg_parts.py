"""The small pieces of SVG that figures share. Colours are named as in the palette."""

from functools import lru_cache
from math import ceil
from xml.sax.saxutils import escape

from engine.figures import metrics as m

_FONTS = "Inter, 'Helvetica Neue', Arial, 'Liberation Sans', sans-serif"
_DASHED = ' stroke-dasharray="4 4"'
# A node's parts are placed relative to it, so a few pieces make up most of any figure.
_reused = lru_cache(maxsize=1024, typed=True)


def opening(width: int, height: int, title: str, description: str, scale: float = 1) -> str:
    """The opening tag, the words for a screen reader, and the background."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{ceil(width * scale)}" '
        f'height="{ceil(height * scale)}" viewBox="0 0 {width} {height}" role="img" '
        f'font-family="{_FONTS}" text-anchor="middle" '
        'stroke-linecap="round" stroke-linejoin="round">\n'
        f"<title>{escape(title)}</title>\n"
        f"<desc>{escape(description)}</desc>\n"
        f'<rect width="{width}" height="{height}" fill="#{m.PALETTE["surface"]}"/>'
    )


def number(length: float) -> str:
    return f"{length:.1f}".removesuffix(".0")


@_reused
def paint(stroke: str, width: float, fill: str = "", dashed: bool = False) -> str:
    filling = f' fill="#{m.PALETTE[fill]}"' if fill else ""
    return f'stroke="#{m.PALETTE[stroke]}" stroke-width="{width}"{filling}{_DASHED * dashed}'


@_reused
def text(
    words: str, x: float, y: float, size: int, colour: str, bold: bool = False, start: bool = False
) -> str:
    if not words:
        return ""
    more = ' font-weight="bold"' * bold + ' text-anchor="start"' * start
    # Not every program that reads SVG knows dominant-baseline.
    place = f'x="{number(x)}" y="{number(y + size * 0.36)}"'
    look = f'font-size="{size}" fill="#{m.PALETTE[colour]}"{more}'
    return f"<text {place} {look}>{escape(words)}</text>"


@_reused
def box(x: float, y: float, width: float, half_height: float, corner: float, look: str) -> str:
    return (
        f'<rect x="{number(x - width / 2)}" y="{number(y - half_height)}" width="{number(width)}" '
        f'height="{number(2 * half_height)}" rx="{corner}" {look}/>'
    )


def note(words: str, x: float, y: float, colour: str, size: int = m.NOTE_SIZE) -> str:
    """Small text on a patch of background, so that it can lie across a line."""
    if not words:
        return ""
    white = f'fill="#{m.PALETTE["surface"]}"'
    patch = box(x, y, m.text_width(words, size) * 0.95, size * 0.62, 4, white)
    return patch + text(words, x, y, size, colour)
