"""A solved tree as lines of text."""

from collections.abc import Iterator

from engine.errors import listed
from engine.figures.notation import GREEK
from engine.trace.record import RecordedNode, SearchRecord
from engine.trees.solution import Solution
from engine.values import Score, exact_text

_SHAPES = {"max": "△", "min": "▽", "chance": "○", "leaf": "□"}
_SIGNS = {"exact": "=", "upper": "≤", "lower": "≥"}
_BOUND_WORDS = {"upper": "at most ", "lower": "at least "}


def solution_text(solution: Solution) -> str:
    record = solution.record
    steps = numbered_steps(record)
    blocks = [[record.title] if record.title else [], _drawing(record), steps, _summary(solution)]
    # A name must not be able to move the cursor or start a line of its own.
    texts = ("\n".join(map(printable, block)) for block in blocks)
    return "\n\n".join(filter(None, texts))


def numbered_steps(record: SearchRecord) -> Iterator[str]:
    for number, step in enumerate(record.steps or (), 1):
        yield f"{number:>4}. {record.sentence(step)}"
        yield from (f"        {line}" for line in (step.panel.lines() if step.panel else ()))


def _drawing(record: SearchRecord) -> Iterator[str]:
    pruned = set(record.pruned)
    last_child = {node.parent: node.id for node in record.nodes}
    indents: dict[int, str] = {}
    for node in record.nodes:
        branch = indents[node.id] = ""
        if node.parent is not None:
            is_last = last_child[node.parent] == node.id
            branch = indents[node.parent] + ("└─ " if is_last else "├─ ")
            indents[node.id] = indents[node.parent] + ("   " if is_last else "│  ")
        cut = ""
        if node.id in pruned:
            side = record.cut_kind(node.id)
            cut = f"  ✗ {GREEK[side]} cut" if side else "  ✗ skipped"
        yield branch + " ".join(_describe(node, record.keeps_window)) + cut


def _describe(node: RecordedNode, keeps_window: bool) -> Iterator[str]:
    if node.move:
        yield f"{node.move} →"
    if node.p is not None:
        yield f"p={exact_text(node.p)}"
    yield _SHAPES[node.type]
    if node.label:
        yield node.label
    visit = node.visit
    if node.written_score is not None:
        yield exact_text(node.written_score) + ("" if visit else " (not read)")
    elif visit and visit.bound and visit.value is not None:
        yield f"{_SIGNS[visit.bound]} {_value(visit.value, visit.estimated)}"
        if keeps_window:
            yield f" [α={exact_text(visit.alpha)}, β={exact_text(visit.beta)}]"
    elif visit and visit.estimated and visit.value is not None:
        yield f"≈ {exact_text(visit.value)}"
    if visit and visit.struck:
        yield f" (crossed out: {', '.join(map(exact_text, visit.struck))})"
    if visit and visit.note:
        yield f" ({visit.note})"


def _value(score: Score, estimated: bool) -> str:
    return exact_text(score) + (" (estimated)" if estimated else "")


def _summary(solution: Solution) -> Iterator[str]:
    if solution.record.legend:
        yield solution.record.legend
    for each in solution.iterations or ():
        move = "" if each.best_move is None else f", by child {each.best_move + 1}"
        found = _BOUND_WORDS.get(each.bound or "", "") + _value(each.value, each.estimated)
        yield f"Depth {each.depth}: {found}{move}; read {len(each.leaf_order):,}."
    bound = _BOUND_WORDS.get(solution.bound or "", "")
    whose = " for MAX" if solution.record.legend else ""
    yield f"Value{whose}: {bound}{_value(solution.value, solution.estimated)}"
    if solution.best_move is not None:
        children = [node for node in solution.record.nodes if node.parent == 0]

        def called(index: int) -> str:
            name = children[index].move or children[index].label
            return f"child {index + 1}" + (f" ({name})" if name else "")

        equals = solution.best_moves if solution.best_move in solution.best_moves else []
        ties = [called(index) for index in equals if index != solution.best_move]
        yield f"Best move: {called(solution.best_move)}" + (
            f", tied with {listed(ties)}" if ties else ""
        )
    # The totals of deepening count a leaf once in each pass.
    readings, visits = solution.leaves_evaluated, solution.nodes_visited
    read = readings if solution.iterations else len(set(solution.leaf_order))
    again = f", in {readings:,} readings" if readings > read else ""
    visited = f"Visited {visits:,} of {solution.nodes_total:,} nodes"
    if visits > solution.nodes_total:
        visited = f"Made {visits:,} visits"
    yield f"{visited} and read {read:,} of {solution.leaves_total:,} leaves{again}."


def printable(line: str) -> str:
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)
