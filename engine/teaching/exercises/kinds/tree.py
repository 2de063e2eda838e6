"""The default kind: search a tree by hand, at one of five levels or on one's own tree."""

from collections.abc import Iterator, Mapping

from engine.errors import InputError
from engine.teaching.exercises.blanks import Blank, Entry, NumberBlank, TextBlank
from engine.teaching.exercises.drawn_tree import drawn_tree
from engine.teaching.exercises.generator import LEVELS, make_exercise
from engine.teaching.exercises.kinds import expectimax, maxn, values
from engine.teaching.exercises.lists import NEVER_REACHED
from engine.teaching.exercises.question import PaperForm, Question, Slip
from engine.teaching.exercises.registry import DEFAULT_KIND, Variant
from engine.teaching.exercises.trees.posing import NONE, PosedTree, own_tree
from engine.teaching.exercises.trees.wording import MOST_COLUMNS, convention, task
from engine.teaching.grading.answers import Answer
from engine.teaching.grading.follow_through import FollowThrough
from engine.teaching.grading.mistaken_search import Field, Working
from engine.trees.options import Options
from engine.trees.tree import Tree
from engine.values import Value, spoken

_GRID_ROWS: dict[Field, str] = {"value": "Value", "alpha": "α", "beta": "β"}


class TreeKind:
    name = DEFAULT_KIND
    title = "Game trees"
    description = "Search a tree by minimax or alpha-beta."
    levels = tuple(level.title for level in LEVELS.values())
    uses_conventions = True
    takes = "tree"

    def make(self, variant: Variant) -> Question:
        posed = own_tree(variant, _choose)
        if posed is None:
            drawn = make_exercise(variant.seed, variant.level, variant.conventions)
            return _Writer(PosedTree(drawn_tree(drawn.tree), drawn.options), False).question()
        if posed.options.traits.uses_payoffs:
            return maxn.ask(posed)
        if posed.options.random_player:
            return expectimax.ask(posed)
        return _Writer(posed, True).question() if posed.options.conventions else values.ask(posed)


def _choose(tree: Tree, asked: Options) -> dict[str, str]:
    if not (asked.traits.uses_standard_loop or asked.traits.uses_payoffs):
        raise InputError(
            f"This kind of question is not worked by {asked.traits.title}; choose another "
            "algorithm, or another kind, such as “leaf_order”.",
            pointer="/algorithm",
        )
    return {}


class _Writer:
    def __init__(self, posed: PosedTree, is_own: bool) -> None:
        self.posed, self.solved, self.key = posed, posed.solved, posed.solved.key
        self.is_own, self.names = is_own, posed.names
        self.prunes = posed.options.conventions is not None
        self.columns = sorted(posed.inner, key=lambda n: (len(self.names[n]), self.names[n]))
        """The inner nodes, from A on."""
        self._leaf_values: dict[int, list[tuple[int, Field]]] = {}
        """Below each node, the places of its leaves' values in a working."""
        for node in posed.nodes:
            below = [at for child in posed.children(node) for at in self._leaf_values[child]]
            self._leaf_values[node] = below or [(node, "value")]
        self._moves = [child for child in posed.in_order(0) if posed.children(child)]

    def question(self) -> Question:
        posed = self.posed
        rules = [convention(posed.options)] if self.prunes else []
        search = "minimax with alpha-beta pruning" if self.prunes else "minimax, with no pruning"
        prompt = [task(posed, search), *rules]
        on_paper = PaperForm(
            instructions=[*prompt, self._what_to_write()],
            key_notes=rules,
            grid=self._grid() if self.prunes else [],
            answers=list(self._paper_answers()),
            reasons=posed.told("cutoff"),
        )
        return Question(
            "\n\n".join(prompt),
            list(self._blanks()),
            tree=posed.solution,
            working=posed.told("cutoff", "leave"),
            slips=self._slips(),
            on_paper=on_paper if len(self.columns) <= MOST_COLUMNS else None,
            follow_through=self._follow_through,
        )

    def _blanks(self) -> Iterator[Blank]:
        for name, label, key in self._entries(self.key):
            if isinstance(key, str):
                yield TextBlank(name, label, key)
            elif key is not None:
                yield NumberBlank(name, label, key)

    def _slips(self) -> Iterator[Slip]:
        asked = {blank.name for blank in self._blanks()}
        for mistake, advice, working in self.solved.mistaken_workings(windows=False):
            answers = {name: entry for name, _, entry in self._entries(working) if name in asked}
            yield Slip(mistake, advice, answers)

    def _follow_through(self, given: Mapping[str, Entry]) -> Iterator[tuple[str, Entry]]:
        """The root's value and move follow from the values written for its children."""
        written = {c: given.get(f"value_{self.names[c]}") for c in self.posed.children(0)}
        answer = Answer([])
        answer.numbers.update(
            {(c, "value"): n for c, n in written.items() if not isinstance(n, str)}
        )
        for name, _, entry in self._entries(FollowThrough(self.solved, answer).working):
            if name in ("value", "best_move") and entry is not None:
                yield name, entry

    def _entries(self, working: Working) -> Iterator[tuple[str, str, Entry | None]]:
        """Each blank's name and label, and what a right or a mistaken search puts in it."""
        for child in self._moves:
            name = self.names[child]
            yield f"value_{name}", f"Value that {name} returns", _value(working, child)
            if self.prunes:
                leaves = self._leaves_read(working, child)
                yield f"leaves_{name}", f"Number of leaves read below {name}", leaves
        if self.prunes:
            label = "First node to have a child cut" + f" (or “{NONE}”)" * self.is_own
            yield "first_cutoff", label, self._first_cutoff(working)
        yield "value", f"Value of {self.names[0]}", _value(working, 0)
        yield "best_move", "Node that the best move leads to", self._best_move(working)

    def _first_cutoff(self, working: Working) -> str | None:
        first = next(filter(working.pruned.__contains__, self.posed.nodes), None)
        if first is None:
            return NONE if self.is_own else None
        return self.names[self.posed.game.nodes[first].parent or 0]

    def _best_move(self, working: Working) -> str | None:
        move = working.best_move
        return None if move is None else self.names[self.posed.children(0)[move]]

    def _leaves_read(self, working: Working, below: int = 0) -> int:
        return len(working.numbers.keys() & self._leaf_values[below])

    def _what_to_write(self) -> str:
        if not self.prunes:
            return "Write each node’s value in the box beside it."
        return (
            "Work on the tree, and cross out each branch that is cut. Then fill in the table: the "
            "value that each node returns, and its α and β as they stand when the search leaves "
            f"it. Write “{NEVER_REACHED}” for a node that is never reached."
        )

    def _grid(self) -> list[list[str]]:
        grid = [["Node", *(self.names[node] for node in self.columns)]]
        for field, heading in _GRID_ROWS.items():
            numbers = (self.key.numbers.get((node, field)) for node in self.columns)
            grid.append([heading, *(NEVER_REACHED if n is None else spoken(n) for n in numbers)])
        return grid

    def _paper_answers(self) -> Iterator[tuple[str, str]]:
        yield f"Value of {self.names[0]}", spoken(self.posed.solution.value)
        if move := self._best_move(self.key):
            yield "Best move, to node", move
        if self.prunes:
            yield "Leaves read", str(self._leaves_read(self.key))


def _value(working: Working, node: int) -> Value | None:
    number = working.numbers.get((node, "value"))
    return None if isinstance(number, tuple) else number


EXERCISE = TreeKind()
