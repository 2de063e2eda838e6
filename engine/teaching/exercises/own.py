"""A lecturer's own tree or position, from which a question is set."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Literal, TypeVar, cast

from engine.errors import InputError
from engine.limits import DEFAULT_LIMITS, Limits
from engine.trees.options import OPTION_NAMES
from engine.trees.reading import read_tree
from engine.trees.tree import Tree

Source = Literal["tree", "position"]
Kept = TypeVar("Kept")
MAX_NODES = 200
TREE_FIELDS = ("tree", "read_as", "branching")
OPTION_FIELDS = [(name, "playout_seed" if name == "seed" else name) for name in OPTION_NAMES]
"""Each option of a solve, and its name in a question, where `seed` is the student's."""
POSITION_FIELDS = ("game", "position", "moves", "to_move", "settings", "evaluator")


@dataclass(frozen=True)
class Own:
    fields: Mapping[str, Any]
    """As the question's description gives them."""
    vary: bool = False
    limits: Limits = DEFAULT_LIMITS
    source: ClassVar[Source]

    def as_json(self) -> dict[str, Any]:
        """A decimal becomes its text, which reads back as the same number."""
        plain: dict[str, Any] = json.loads(json.dumps(dict(self.fields), default=str))
        return {**plain, "vary": True} if self.vary else plain


class OwnPosition(Own):
    source = "position"


class OwnTree(Own):
    source = "tree"

    @property
    def options(self) -> dict[str, Any]:
        """Only those given, so that a saved file's own apply."""
        return {name: self.fields[field] for name, field in OPTION_FIELDS if field in self.fields}

    @cached_property
    def tree(self) -> Tree:
        return self.read()

    def kept(self, key: str, work_out: Callable[[], Kept]) -> Kept:
        """For what every student's variant starts from."""
        if key not in self._kept:
            self._kept[key] = work_out()
        return cast(Kept, self._kept[key])

    @cached_property
    def _kept(self) -> dict[str, object]:
        return {}

    def read(self, **how: Any) -> Tree:
        how |= {name: self.fields.get(name) for name in ("read_as", "branching")}
        tree = read_tree(self.fields["tree"], limits=self.limits, **how)
        if not 2 <= len(tree.nodes) <= MAX_NODES:
            raise InputError(
                f"A question needs a tree of 2 to {MAX_NODES} nodes, "
                f"and this one has {len(tree.nodes):,}.",
                pointer="/tree",
            )
        return tree
