"""A search, laid out once so that nothing moves from step to step, and pictured at any of them."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import nlargest
from itertools import pairwise
from typing import Literal

from engine.errors import InputError, counted
from engine.figures import metrics as m
from engine.figures import notation as say
from engine.figures.layout import Extent, lay_out
from engine.figures.picture import DrawnNode, Edge, EdgeLook, Text, TreePicture
from engine.figures.working import at_depth_limit, conditions, decider, split_payoffs, sum_lines
from engine.trace.events import Panel, Step
from engine.trace.frames import WAITING, Frames, NodeState
from engine.trace.record import RecordedNode, SearchRecord
from engine.values import exact_text
from engine.visible_text import visible

Notation = Literal["nodes", "edges"]
Moment = int | Literal["last", "blank"]
"""So many events into the search; its end; or the tree with places to write in."""

_BLANK_WINDOW = ("α =", "β =")
_BLANK_ON_EDGE = ("α = _____", "β = _____")
_AFTER_WINDOW = 10
_LEAST_WIDTH = 360
_LONGEST_LINE = 900
_ROW_HEIGHT = 104
_TALLEST_ROW = 260
# Edges to far children would otherwise run nearly level, and merge.
_REACH_PER_HEIGHT = 4


@dataclass(frozen=True)
class _Placement:
    """Where everything goes."""

    xs: list[float]
    ys: list[float]
    width: float
    bottom: float
    texts: list[Text]


class Figure:
    def __init__(
        self, record: SearchRecord, notation: Notation = "nodes", windows: bool = True
    ) -> None:
        """Without its `windows`, α and β, a figure is narrow enough for an upright page."""
        self._record = record
        self._nodes = record.nodes
        self._frames = Frames(record)
        self.last = self._frames.last
        self._principal = set(record.principal_variation)
        self._title = visible(record.title or "")
        windowed = windows and record.keeps_window
        # Only the steps tell which window was passed down an edge.
        self._on_edges = windowed and notation == "edges" and self.last > 0
        self._windowed = windowed
        self._children: list[list[int]] = [[] for _ in self._nodes]
        self._depths = [0] * len(self._nodes)
        for node in self._nodes:
            if node.parent is not None:
                self._children[node.parent].append(node.id)
                self._depths[node.id] = self._depths[node.parent] + 1
        self._stops = at_depth_limit(self._nodes, record.depth_limit)
        self._edge_labels = [say.edge_label(node) for node in self._nodes]
        self._known_words: dict[tuple[int, bool], tuple[str, str]] = {}

    def picture(self, moment: Moment = "last") -> TreePicture:
        frame = None if moment == "blank" else self.last if moment == "last" else moment
        if frame is not None and not 0 <= frame <= self.last:
            raise InputError(
                f"This search has {counted(self.last, 'step')}; ask for one from 0 to "
                f"{self.last}, or for “last”.",
                pointer="/step",
            )
        placement = self._blank_placement if frame is None else self._placement
        sentence = "" if frame is None else self._sentence(frame)
        lines = _caption(sentence, placement.width)
        lines += [] if frame is None else self._panel_lines(self._frames.panel(frame))
        room = 0 if frame is None else max(len(lines), self._most_caption_lines)
        caption = [
            Text(
                m.MARGIN, placement.bottom + (row + 1) * m.LINE_HEIGHT, line, m.CAPTION_SIZE, "ink"
            )
            for row, line in enumerate(lines)
        ]
        return TreePicture(
            width=placement.width,
            height=placement.bottom + (room + 0.5 if room else 0) * m.LINE_HEIGHT + m.MARGIN,
            title=self._title,
            conditions=conditions(self._record, frame is None),
            sentence=sentence,
            nodes=[self._draw(node, frame, placement) for node in self._nodes],
            texts=[*placement.texts, *caption],
            blank_width=self._blank_width if frame is None else 0,
        )

    def solved_picture(self) -> TreePicture:
        """For a key. A table's caption would take most of the room, and the key has the working."""
        picture = self.picture("last")
        if not self._frames.panels:
            return picture
        placement = self._placement
        return replace(picture, height=placement.bottom + m.MARGIN, texts=placement.texts)

    def _sentence(self, frame: int) -> str:
        if not frame:
            return "Before the search." if self.last else ""
        sentence = self._record.sentence(self._frames.steps[frame - 1])
        return f"Step {frame} of {self.last}. {visible(sentence)}"

    @cached_property
    def _most_caption_lines(self) -> int:
        longest = nlargest(20, map(self._sentence, range(self.last + 1)), key=len)
        most = max(len(_caption(sentence, self._placement.width)) for sentence in longest)
        panels = (len(self._panel_lines(panel)) for _, panel in self._frames.panels)
        return most + max(panels, default=0)

    def _panel_lines(self, panel: Panel | None) -> list[str]:
        rows = panel.lines() if panel else []
        return [line for row in rows for line in _caption(visible(row), self._placement.width)]

    def _words(self, index: int, blank: bool) -> tuple[str, str]:
        if (index, blank) not in self._known_words:
            self._known_words[index, blank] = self._find_words(index, blank)
        return self._known_words[index, blank]

    def _find_words(self, index: int, blank: bool) -> tuple[str, str]:
        """What stands inside a node, and its note. Only the blank tree needs to state estimates."""
        node = self._nodes[index]
        label = visible(node.label or "")
        if node.type == "leaf":
            inside = say.typeset(node.written_score, as_written=blank)
            return inside, "" if inside == label == "x" else label
        fits = len(label) <= 2 and m.text_width(label, m.LETTER_SIZE) <= 26
        notes = [] if fits else [label]
        if blank and index in self._stops:
            notes.append(f"estimate {say.typeset(node.written_estimate, as_written=True)}")
        return label if fits else "", ", ".join(notes)

    def _draw(self, node: RecordedNode, frame: int | None, placement: _Placement) -> DrawnNode:
        """`frame` is None in the blank tree."""
        index, is_leaf = node.id, node.type == "leaf"
        state = WAITING if frame is None else self._frames.state(index, frame)
        step = self._frames.steps[frame - 1] if frame and frame < self.last else None
        inside, note = self._words(index, frame is None)
        if is_leaf and state.value is None and frame is not None:
            inside = say.typeset(node.written_score, as_written=True)
        if is_leaf and not inside:
            known = self._frames.state(index, self.last) if frame is None else state
            inside = say.value_label(known)
        value = "" if is_leaf else say.value_label(state)
        chooser = self._nodes[node.parent or 0] if is_leaf else node
        player = None if frame is None else decider(chooser, self._record)
        return DrawnNode(
            x=placement.xs[index],
            y=placement.ys[self._depths[index]],
            children=self._children[index],
            kind=say.shape_of(node),
            role="" if is_leaf else say.role_name(node, self._record),
            label=visible(node.label or ""),
            state=state,
            inside=inside,
            note=note,
            value=value,
            struck=say.struck_labels(state),
            working=() if frame is None else self._beneath(index, frame, state.note),
            deciding=split_payoffs(inside if is_leaf else value, player),
            given=self._given(node),
            window=self._window_beside(index, None if frame is None else state, frame),
            principal=frame == self.last and index in self._principal,
            current=step is not None and index == step.node.id,
            edge=self._edge(index, frame, state, step) if index else None,
        )

    def _sum(self, index: int, frame: int) -> tuple[str, ...]:
        visit = self._nodes[index].visit
        # Without steps, only a bound tells that the value is a sum, and no mean of samples.
        if not self._nodes[index].averages or not (self.last or (visit and visit.bound)):
            return ()
        return sum_lines(self._nodes, self._children[index], self._frames, frame)

    def _beneath(self, index: int, frame: int, note: str) -> tuple[str, ...]:
        lines, node = self._sum(index, frame), self._nodes[index]
        if not note:
            return lines
        # A leaf's name takes the first line.
        return ("", note) if node.type == "leaf" and node.label else (*lines, note)

    def _given(self, node: RecordedNode) -> dict[str, str]:
        given: dict[str, str] = {}
        if node.given and node.given.player is not None:
            given["player"] = str(node.given.player)
        if node.written_estimate is not None:
            given["estimate"] = exact_text(node.written_estimate)
        if node.parent is None and self._record.depth_limit is not None:
            given["depth"] = str(self._record.depth_limit)
        if decider(node, self._record) is not None:
            given["player"] = str(node.player)
        return given

    def _edge(self, index: int, frame: int | None, state: NodeState, step: Step | None) -> Edge:
        look: EdgeLook = "cut" if state.cut else "active" if state.phase == "open" else state.phase
        if frame == self.last and index in self._principal:
            look = "principal"
        rising = step.child if step and step.event == "update" else None
        if (step and step.node.id == index) or (rising and rising.id == index):
            look = "active"
        window: tuple[str, ...] = ()
        if frame is None or state.phase in ("open", "done"):
            window = self._passed_down(index, frame is None, frame)
        ends_run = state.cut and not self._cut_with_next(index)
        return Edge(
            look=look,
            label=self._edge_labels[index],
            window=window,
            cross_at=0.36 if self._edge_labels[index] else 0.62,
            letter=say.GREEK[state.cut] if state.cut and ends_run else "",
        )

    @cached_property
    def _next_siblings(self) -> dict[int, int]:
        return {a: b for family in self._children for a, b in pairwise(family)}

    def _cut_with_next(self, index: int) -> bool:
        sibling = self._next_siblings.get(index)
        return sibling is not None and not self._nodes[sibling].visit

    def _window_beside(
        self, index: int, state: NodeState | None, frame: int | None = None
    ) -> tuple[str, ...]:
        """`state` is None in the blank tree."""
        if not self._windowed or self._nodes[index].type == "leaf" or (self._on_edges and index):
            return ()
        if state is None:
            return _BLANK_WINDOW
        # No edge leads to the root, so the window that it was given stands beside it.
        given = self._on_edges and state.alpha is not None
        return say.window_lines(self._frames.entry(index, frame or self.last) if given else state)

    def _passed_down(self, index: int, blank: bool, frame: int | None = None) -> tuple[str, ...]:
        if not (self._on_edges and index) or self._nodes[index].type == "leaf":
            return ()
        if blank:
            return _BLANK_ON_EDGE
        return say.window_lines(self._frames.entry(index, frame or self.last))

    @cached_property
    def _blank_width(self) -> float:
        """The same at every node, so that it gives nothing away."""
        leaves = (index for index, children in enumerate(self._children) if not children)
        written = (m.pill_width(self._words(index, True)[0]) for index in leaves)
        return max(m.BLANK_LINE + 6, *written)

    def _extent(self, index: int, blank: bool) -> Extent:
        inside, note = self._words(index, blank)
        on_edge = (self._edge_labels[index], *self._passed_down(index, blank))
        half = max(
            m.text_width(note, m.NOTE_SIZE) / 2,
            *(m.text_width(line, m.NOTE_SIZE) / 2 for line in self._whole_sum(index, blank)),
            *(m.text_width(text, m.NOTE_SIZE) / 2 / m.EDGE_LABEL_AT for text in on_edge),
        )
        if self._nodes[index].type == "leaf":
            text = inside or say.value_label(self._frames.state(index, self.last))
            half = max(half, m.leaf_width(text) / 2)
            return half, half
        states = [] if blank else self._frames.states(index)
        values = [
            m.pill_width(say.value_label(state))
            + sum(map(m.struck_width, say.struck_labels(state)))
            for state in states
        ]
        left = self._blank_width if blank else max(values, default=0)
        shown: list[NodeState | None] = [None] if blank else [*states]
        lines = (line for state in shown for line in self._window_beside(index, state))
        after = _AFTER_WINDOW + m.BLANK_LINE * blank
        right = max((m.text_width(line, m.WINDOW_SIZE) + after for line in lines), default=0)
        return max(half, m.BESIDE + left), max(half, m.BESIDE + right)

    def _whole_sum(self, index: int, blank: bool) -> tuple[str, ...]:
        """The most that ever stands beneath a node."""
        if blank:
            return ()
        notes = (state.note for state in self._frames.states(index))
        return self._beneath(index, self.last, max(notes, key=len, default=""))

    @cached_property
    def _placement(self) -> _Placement:
        return self._arrange(blank=False)

    @cached_property
    def _blank_placement(self) -> _Placement:
        return self._arrange(blank=True)

    def _arrange(self, blank: bool) -> _Placement:
        extents = [self._extent(index, blank) for index in range(len(self._nodes))]
        xs = lay_out(self._children, extents)
        rows: list[list[int]] = [[] for _ in range(max(self._depths) + 1)]
        for index, depth in enumerate(self._depths):
            rows[depth].append(index)
        layers = [self._roles(row) for row in rows]
        gutter = max(m.text_width(name, m.CAPTION_SIZE) for roles in layers for name in roles)
        left = m.MARGIN + gutter + 24
        used = left + max(x + right for x, (_, right) in zip(xs, extents, strict=True)) + m.MARGIN
        width = max(used, _LEAST_WIDTH)

        texts = [
            Text(m.MARGIN, m.MARGIN + (row + 0.5) * m.LINE_HEIGHT, line, m.LETTER_SIZE, "ink", True)
            for row, line in enumerate(m.wrapped(self._title, 18, width - 2 * m.MARGIN))
        ]
        for words in _caption(conditions(self._record, blank), width):
            y = m.MARGIN + (len(texts) + 0.5) * m.LINE_HEIGHT
            texts.append(Text(m.MARGIN, y, words, m.CAPTION_SIZE, "soft"))
        top = texts[-1].y + m.LINE_HEIGHT if texts else m.MARGIN
        ys = [top + m.RADIUS + self._note_room(rows[0], blank)]
        for above, row in pairwise(rows):
            sums = max(len(self._whole_sum(index, blank)) for index in above)
            room = self._note_room(row, blank) + sums * 2 * m.SUM_LINE_HEIGHT
            ys.append(ys[-1] + self._height_above(row, xs) + room)
        for y, roles in zip(ys, layers, strict=True):
            for line, (name, colour) in enumerate(roles.items()):
                middle = y + (line - (len(roles) - 1) / 2) * m.LINE_HEIGHT
                texts.append(Text(m.MARGIN, middle, name, m.WINDOW_SIZE, colour, True))
        xs = [x + left + (width - used) / 2 for x in xs]
        beneath = max(len(self._whole_sum(index, blank)) for index in rows[-1]) * m.SUM_LINE_HEIGHT
        foot = max(self._note_room(rows[-1], blank), beneath)
        return _Placement(xs, ys, width, ys[-1] + m.RADIUS + foot, texts)

    def _note_room(self, row: list[int], blank: bool) -> int:
        return m.LINE_HEIGHT * any(self._words(index, blank)[1] for index in row)

    def _height_above(self, row: list[int], xs: list[float]) -> float:
        reach = max(abs(xs[index] - xs[self._nodes[index].parent or 0]) for index in row)
        lines = max(bool(self._edge_labels[i]) + len(self._passed_down(i, True)) for i in row)
        height = min(max(_ROW_HEIGHT, reach / _REACH_PER_HEIGHT), _TALLEST_ROW)
        return height + 24 * lines

    def _roles(self, row: list[int]) -> dict[str, str]:
        """Who acts in a row, each with a colour. A node's type need not follow from its depth."""
        inner = (self._nodes[index] for index in row if self._nodes[index].type != "leaf")
        roles = {say.role_name(node, self._record): say.shape_of(node) for node in inner}
        return dict(list(roles.items())[:4]) or {"Leaves": "soft"}


def _caption(sentence: str, width: float) -> list[str]:
    unbroken = re.sub(" ([=≤≥<>]) ", "\xa0\\1\xa0", sentence)
    return m.wrapped(unbroken, m.CAPTION_SIZE, min(width - 2 * m.MARGIN, _LONGEST_LINE))
