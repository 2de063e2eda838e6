"""The sentences that say how a question's tree is to be searched."""

from collections.abc import Mapping, Sequence

from engine.errors import counted
from engine.search.game import Turn
from engine.teaching.exercises.blanks import Blank
from engine.teaching.exercises.question import PaperForm
from engine.teaching.exercises.trees.posing import PosedTree
from engine.trees.options import Options
from engine.values import spoken

ORDERS = {
    "given": "from left to right",
    "reversed": "from right to left",
    "best": "best child first (by true value for the mover, and from the left among equals)",
    "worst": "worst child first (by true value for the mover, and from the left among equals)",
}
_RULES = {
    "prune_on_equal": (
        "Cut only when α > β, not on a tie.",
        "Cut when α ≥ β.",
    ),
    "fail_soft": (
        "A node returns its value clamped to the α and β that it was given (fail-hard).",
        "A node returns the best value that it found (fail-soft).",
    ),
    "update_before_test": (
        "Test each value for a cutoff first, and update α or β only if there is none.",
        "Update α or β before testing for a cutoff.",
    ),
}
# Books differ on each of these, and the key depends on it.
_DETAILS = {
    "pvs": (
        "Test each child after the first with a null window. If it returns a value between α and "
        "β, search it again with the whole window, unless it is a leaf."
    ),
    "sss": "Of equal merits, the one that comes first in that order is taken from OPEN first.",
}
_DEEPENING = (
    "Deepen one ply at a time. After each pass, sort each player’s children by what they returned, "
    "best first: equals keep their order, and those not read go last."
)
MOST_COLUMNS = 16


def task(posed: PosedTree, search: str = "") -> str:
    """The `search` is called as its algorithm is, by default."""
    options = posed.options
    title = options.traits.title
    search = search or (title.lower() if title[1:].islower() else title)
    said = [f"Search this tree {ORDERS[options.order]} by {search}."]
    if options.algorithm in _DETAILS:
        said.append(_DETAILS[options.algorithm])
    if options.window:
        said.append("Start with α = {} and β = {}.".format(*map(spoken, options.window)))
    if options.bounds:
        said.append(
            "Every leaf lies from {} to {}, so chance prunes too, by Star1.".format(
                *map(spoken, options.bounds)
            )
        )
    if options.deepening:
        said.append(_DEEPENING)
    return " ".join([*said, legend(posed, reads_all=not options.bounds)]).strip()


def legend(posed: PosedTree, reads_all: bool = True) -> str:
    """What the shapes, the payoffs and the depth limit mean."""
    options, said = posed.options, []
    if options.random_player:
        said.append(
            "MAX moves at the triangles that point up. The opponent moves at random: each move is "
            "as likely as the next, unless odds are shown."
        )
    elif not options.traits.uses_payoffs:
        said.append("MAX moves at the triangles that point up, and MIN at those that point down.")
    if circles := sum(posed.game.turn(node) is Turn.CHANCE for node in posed.inner):
        which = "The circle" if circles == 1 else "Each circle"
        how = ": read all its children, and weigh each by its odds"
        said.append(f"{which} is chance{how * reads_all}.")
    if posed.game.tree.payoff_count > 1 and not options.traits.uses_payoffs:
        said.append("A leaf’s value is its first payoff.")
    if any(posed.game.moves(node) for node in posed.leaves):
        plies = counted(options.depth or 0, "ply", "plies")
        said.append(f"Stop after {plies}: a node there is a leaf, worth its estimate.")
    return " ".join(said)


def convention(options: Options) -> str:
    said = [rules[getattr(options, name)] for name, rules in _RULES.items()]
    if not (options.prune_on_equal or options.fail_soft):
        said.append("A value that equals α or β only through clamping is no tie, and cuts.")
    return f"Convention: {' '.join(said)}"


def as_a_table(
    posed: PosedTree,
    prompt: Sequence[str],
    blanks: Sequence[Blank],
    rows: Mapping[str, str],
    reasons: Sequence[str] = (),
) -> PaperForm | None:
    """For paper, a column a node. A row has the blanks named by its key, `_` and a node's id.

    None where there are too many nodes for the width of a page.
    """
    left = {blank.name: blank for blank in blanks}
    nodes = [node for node in posed.inner if any(f"{row}_{node}" in left for row in rows)]
    if not 0 < len(nodes) <= MOST_COLUMNS:
        return None
    grid = [["Node", *(posed.names[node] for node in nodes)]]
    for row, heading in rows.items():
        cells = [left.pop(f"{row}_{node}", None) for node in nodes]
        grid.append([heading, *(blank.show(blank.key) if blank else "–" for blank in cells)])
    answers = [(blank.prompt, blank.show(blank.key)) for blank in left.values()]
    notes = [convention(posed.options)] if posed.options.conventions else []
    return PaperForm(prompt, notes, grid, answers, reasons)
