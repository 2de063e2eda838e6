"""A worksheet as one LaTeX document, for pdflatex."""

from collections.abc import Sequence

from engine.figures import TreePicture, forest
from engine.figures.question_board import QuestionBoard
from engine.figures.tex_text import tex_text
from engine.teaching.worksheets.page import Page

# In millimetres. The text fits both A4 and letter paper.
_TEXT_WIDTH = 182
_HEADINGS_WIDTH = 13
_TALLEST_KEY_FIGURE = 70
_PIXEL = 25.4 / 96
_BOARD_PIXEL = 0.19

_OPENING = rf"""\documentclass[a4paper]{{article}}
\usepackage[textwidth={_TEXT_WIDTH}mm, vmargin=14mm]{{geometry}}
\usepackage{{array, graphicx, forest}}
\renewcommand{{\familydefault}}{{\sfdefault}}
\pagestyle{{empty}}
\setlength{{\parindent}}{{0pt}}
\setlength{{\tabcolsep}}{{0pt}}
\raggedbottom
\begin{{document}}"""


def write_latex(title: str, pages: Sequence[Page], is_key: bool) -> str:
    heading = rf"{{\Large\bfseries {tex_text(title)}\par}}\bigskip"
    bodies = (_body(page, is_key) for page in pages)
    if is_key:
        whole = (
            f"\\begin{{minipage}}{{\\linewidth}}\\small\n{b}\n\\end{{minipage}}" for b in bodies
        )
        text = f"{heading}\n" + "\n\\par\\vspace{8mm}\n".join(whole)
    else:
        text = "\n\\newpage\n".join(f"{heading}\n{body}" for body in bodies)
    return f"{_OPENING}\n{text}\n\\end{{document}}\n"


def _body(page: Page, is_key: bool) -> str:
    gap = 1 if is_key else 8
    name = [_entry("Name", page.name, 65)] if page.name or not is_key else []
    who = [*name, _entry("Seed", page.seed, 0), rf"\mbox{{{tex_text(page.level)}}}"]
    is_list = page.lists_answers and not is_key
    # An only answer is a whole list.
    line = 130 if len(page.answers) == 1 and page.picture else 45
    between, blank = (r"\par\vspace{7mm}", line) if is_list else (r"\hspace{8mm}", 20)
    if page.lists_answers and is_key:
        between = r"\par "
    parts = [
        r"\raggedright " + r"\hspace{8mm plus 1fill}".join(who) + r"\par\smallskip\hrule\medskip",
        page.heading and rf"\textbf{{{tex_text(page.heading)}}}\par\smallskip",
        *(rf"{tex_text(text)}\par\smallskip" for text in page.instructions),
        _data(page.table) if page.table else "",
        _figure(page.picture, is_key, gap) if page.picture else "",
        _board(page.board) if page.board else "",
        _grid(page.grid, is_key) if page.grid else "",
        rf"\par\vspace{{{gap + 1}mm}}",
        between.join(_entry(*answer, blank) for answer in page.answers) + r"\par\smallskip",
        *(rf"{tex_text(reason)}\par" for reason in page.reasons),
        page.link and rf"\medskip{{\small {tex_text(page.link_prompt)} {_link(page.link)}\par}}",
    ]
    return "\n".join(filter(None, parts))


def _figure(picture: TreePicture, is_key: bool, gap: int) -> str:
    width = min(_TEXT_WIDTH, picture.width * _PIXEL)
    if is_key:
        width = min(width, _TALLEST_KEY_FIGURE * picture.width / picture.height)
    opening = rf"\vspace{{{gap}mm}}\centerline{{\resizebox{{{width:.1f}mm}}{{!}}{{%"
    return f"{opening}\n{forest(picture)}" + rf"}}}}\vspace{{{gap}mm}}"


def _board(board: QuestionBoard) -> str:
    width = min(_TEXT_WIDTH, board.width * _BOARD_PIXEL)
    return rf"\medskip\centerline{{\resizebox{{{width:.1f}mm}}{{!}}{{%" + f"\n{board.tikz}}}}}"


def _data(table: Sequence[Sequence[str]]) -> str:
    # The braces keep a row that starts with [ or * from being read as part of the line break.
    rows = (" & ".join(f"{{{tex_text(cell)}}}" for cell in row) + r"\\\hline" for row in table)
    opening = rf"\begin{{tabular}}{{|*{{{len(table[0])}}}{{c|}}}}\hline"
    spacing = r"\setlength{\tabcolsep}{3mm}\renewcommand{\arraystretch}{1.3}"
    return "\n".join([rf"\begin{{center}}{spacing}{opening}", *rows, r"\end{tabular}\end{center}"])


def _link(address: str) -> str:
    """It may break anywhere, and with no hyphen that a reader would type."""
    return r"\texttt{" + r"\allowbreak{}".join(map(tex_text, address)) + "}"


def _entry(prompt: str, text: str, blank: int) -> str:
    written = rf"\textbf{{{tex_text(text)}}}" if text else rf"\rule[-2pt]{{{blank}mm}}{{0.4pt}}"
    return f"{tex_text(prompt)}:~{written}"


def _grid(table: Sequence[Sequence[str]], is_key: bool) -> str:
    nodes = len(table[0]) - 1
    rule = 0.15
    width = (_TEXT_WIDTH - _HEADINGS_WIDTH - 1) / nodes - rule
    centred = r">{\centering\arraybackslash}p"
    columns = f"|{centred}{{{_HEADINGS_WIDTH}mm}}|*{{{nodes}}}{{{centred}{{{width:.2f}mm}}|}}"
    headings, *rows = (" & ".join(map(tex_text, row)) for row in table)
    low = r"\rule[-1.2mm]{0pt}{4.6mm}"
    tall = low if is_key else r"\rule[-4.5mm]{0pt}{11mm}"
    lines = (rf"{row}\\\hline" for row in (low + headings, *(tall + row for row in rows)))
    return "\n".join([rf"\begin{{tabular}}{{{columns}}}\hline", *lines, r"\end{tabular}"])
