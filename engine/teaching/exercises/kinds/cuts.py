"""Alpha-beta: which branches are cut."""

from collections.abc import Iterator, Mapping

from engine.teaching.exercises.blanks import Blank, ChoiceBlank, Entry, NumberBlank
from engine.teaching.exercises.generator import LEVELS
from engine.teaching.exercises.question import Question, Slip
from engine.teaching.exercises.registry import Variant
from engine.teaching.exercises.trees.posing import NONE, PosedTree, by, drawn_for_pruning, own_tree
from engine.teaching.exercises.trees.wording import as_a_table, convention, task
from engine.teaching.grading.answers import Answer, all_cut_by
from engine.teaching.grading.follow_through import FollowThrough
from engine.teaching.grading.mistaken_search import Working
from engine.teaching.grading.mistakes import NEVER_CUTS


class CutsKind:
    name = "cuts"
    title = "Cuts"
    description = "Say which branches alpha-beta cuts."
    levels = tuple(level.title for level in LEVELS.values() if level.cutoffs)
    uses_conventions = True
    takes = "tree"

    def make(self, variant: Variant) -> Question:
        posed = own_tree(variant, by("alphabeta"), name_leaves=True) or PosedTree(
            *drawn_for_pruning(variant, self.name, variant.level + 1), name_leaves=True
        )
        return _Writer(posed).question()


class _Writer:
    def __init__(self, posed: PosedTree) -> None:
        self.posed, self.key = posed, posed.solved.key
        # Only an infinite value closes the root's window.
        asks_root = not self.key.pruned.isdisjoint(posed.children(0))
        self.asked = [
            node
            for node in posed.inner
            if posed.chooses(node) and posed.children(node)[1:] and (node or asks_root)
        ]

    def question(self) -> Question:
        posed, blanks = self.posed, list(self._blanks())
        prompt = [
            task(posed, "minimax with alpha-beta pruning"),
            convention(posed.options),
            "For each node, name the last child that is searched: any after it are cut. "
            f"Answer “{NONE}” for a node that is never reached.",
        ]
        reasons = posed.told("cutoff") or ["Nothing is cut."]
        return Question(
            "\n\n".join(prompt),
            blanks,
            tree=posed.solution,
            working=posed.told("cutoff", "leave"),
            slips=self._slips(),
            on_paper=as_a_table(posed, prompt, blanks, {"last": "Last child"}, reasons),
            follow_through=self._follow_through,
        )

    def _blanks(self) -> Iterator[Blank]:
        names, key = self.posed.names, dict(self._entries(self.key))
        for node in self.asked:
            choices = [*(names[child] for child in self.posed.children(node)), NONE]
            label = f"Last child of {names[node]} that is searched"
            yield ChoiceBlank(f"last_{node}", label, str(key[f"last_{node}"]), choices)
        yield NumberBlank("leaves", "Number of leaves read", int(key["leaves"]))
        if not isinstance(value := key["value"], str):
            yield NumberBlank("value", f"Value of {names[0]}", value)

    def _entries(self, working: Working) -> Iterator[tuple[str, Entry]]:
        posed = self.posed
        for node in self.asked:
            searched = [c for c in posed.in_order(node) if (c, "value") in working.numbers]
            yield f"last_{node}", posed.names[searched[-1]] if searched else NONE
        yield "leaves", sum((leaf, "value") in working.numbers for leaf in posed.leaves)
        value = working.numbers[0, "value"]
        if value is not None and not isinstance(value, tuple):
            yield "value", value

    def _slips(self) -> Iterator[Slip]:
        solved = self.posed.solved
        yield Slip(
            "never_cuts", NEVER_CUTS, dict(self._entries(solved.by_hand(algorithm="minimax")))
        )
        for code, advice, working in solved.mistaken_workings(windows=False):
            yield Slip(code, advice, dict(self._entries(working)))

    def _follow_through(self, given: Mapping[str, Entry]) -> Iterator[tuple[str, Entry]]:
        posed, crossed = self.posed, set()
        for node in posed.inner:
            children = posed.in_order(node)
            names = [posed.names[child] for child in children]
            if (last := given.get(f"last_{node}")) in names:
                crossed.update(children[names.index(str(last)) + 1 :])
            else:
                crossed.update(self.key.pruned.intersection(children))
        cut = all_cut_by(posed.solved.tree, crossed)
        follow = FollowThrough(posed.solved, Answer(["pruned"], cut=cut))
        for node in self.asked:
            kept = [c for c in posed.in_order(node) if c not in follow.cuts.get(node, ())]
            yield f"last_{node}", NONE if node in cut else posed.names[kept[-1]]
        yield from (entry for entry in self._entries(follow.working) if "_" not in entry[0])


EXERCISE = CutsKind()
