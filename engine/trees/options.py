"""The choices in solving a tree."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Literal, get_args

from engine.errors import InputError, listed, quote, suggestion
from engine.search.algorithm import Algorithm
from engine.search.algorithms import ALGORITHMS, DEFAULT_ALGORITHM, TYPED_TREE, algorithms_for
from engine.search.game import Turn
from engine.trace.events import Conventions
from engine.trees.option_numbers import Interval, exact_interval, exact_number, lossless_json
from engine.values import INFINITY, Value

Root = Literal["max", "min"]
Order = Literal["given", "reversed", "best", "worst"]

_CHOICES = {"root": get_args(Root), "order": get_args(Order)}
# Any algorithm on the standard loop takes these. It takes the others only if it lists them.
_STANDARD = ("prune_on_equal", "fail_soft", "update_before_test", "order", "depth")
_PURPOSES = {
    "prune_on_equal": "says whether plain alpha-beta cuts on a tie",
    "fail_soft": "says whether plain alpha-beta clamps its values",
    "update_before_test": "says when plain alpha-beta updates α and β",
    "order": "sorts the children for a search that takes them in turn",
    "depth": "stops a search at the nodes' estimates",
    "window": "gives the root its α and β",
    "bounds": "lets a node that averages be cut",
    "deepening": "repeats a depth-first search at each depth",
    "running": "crosses out values as children return",
    "simulations": "counts random playouts",
    "seed": "fixes random playouts",
    "exploration": "is UCB1's constant",
}
_INTERVALS = ("window", "bounds")
MOST_SIMULATIONS = 10_000
_LONGEST_SEED = 200


@dataclass(frozen=True)
class Options:
    algorithm: str = DEFAULT_ALGORITHM
    root: Root = "max"
    prune_on_equal: bool = True
    fail_soft: bool = True
    update_before_test: bool = True
    order: Order = "given"
    depth: int | None = None
    window: Interval | None = None
    bounds: Interval | None = None
    deepening: bool = False
    running: bool = False
    simulations: int | None = None
    seed: int | str | None = None
    exploration: Value | None = None

    @classmethod
    def checked(cls, given: Mapping[str, Any]) -> "Options":
        for name, value in given.items():
            if fault := option_fault(name, value):
                raise InputError(fault, pointer=f"/{name}")
        exact: dict[str, Any] = {name: exact_interval(given.get(name)) for name in _INTERVALS}
        exact["exploration"] = exact_number(given.get("exploration"))
        return cls(**{**given, **exact})

    def as_json(self) -> dict[str, Any]:
        """Those beyond the standard ones are there only if they are set."""
        fields = {
            name: getattr(self, name)
            for name in OPTION_NAMES
            if name in ("algorithm", "root", *_STANDARD)
            or getattr(self, name) != getattr(Options, name)
        }
        for name in _INTERVALS:
            if name in fields:
                fields[name] = [*map(lossless_json, fields[name])]
        if self.exploration is not None:
            fields["exploration"] = lossless_json(self.exploration)
        return fields

    def require_plain(self, subject: str, allow: tuple[str, ...] = ()) -> None:
        """For work that knows only one search of the tree, from an open window."""
        for name in ("window", "bounds", "deepening"):
            if getattr(self, name) and name not in allow:
                raise InputError(
                    f"{subject} cannot take {name}; leave that option out.", pointer=f"/{name}"
                )

    @cached_property
    def traits(self) -> Algorithm:
        """The algorithm itself, to ask what it does in place of comparing its name."""
        return ALGORITHMS[self.algorithm]

    @property
    def from_movers_view(self) -> bool:
        return self.algorithm == "negamax"

    @property
    def random_player(self) -> Turn | None:
        return Turn.MIN if self.traits.averages_opponent else None

    @property
    def conventions(self) -> Conventions | None:
        """None under the algorithms that keep no window."""
        if not (self.traits.keeps_window or self.bounds):
            return None
        return Conventions(self.prune_on_equal, self.fail_soft, self.update_before_test)

    @classmethod
    def settled(
        cls, saved: Mapping[str, Any], asked: Mapping[str, Any]
    ) -> tuple["Options", list[str]]:
        """Those `asked` for over those `saved` with a tree, and the names of any left out.

        One that the algorithm lacks is refused, unless it is only the file's: that was saved for
        another algorithm, and a command has no way to unset it.
        """
        options = cls.checked({**saved, **asked})
        unused = options.unused()
        for name in unused:
            if name in asked:
                raise InputError(options._refusal(name), pointer=f"/{name}")
        defaults = {name: getattr(cls, name) for name in unused}
        return replace(options, **defaults) if unused else options, unused

    def unused(self) -> list[str]:
        """The options that are set, and that this search cannot honour."""
        used = options_of(self.traits)
        if self.bounds and "bounds" in used:
            # A chance node's interval is made of the values found, which clamping would hide.
            used.discard("fail_soft")
        return [
            name
            for name in OPTION_NAMES
            if name not in used and getattr(self, name) != getattr(Options, name)
        ]

    def _refusal(self, name: str) -> str:
        if name in options_of(self.traits):
            return (
                "With bounds a chance node adds up the values found, which clamping would hide; "
                "leave out fail_soft, or bounds."
            )
        others = [each.name for each in algorithms_for(TYPED_TREE) if name in each.options]
        return (
            f"{self.traits.title} has no use for {name}, which {_PURPOSES[name]}; "
            f"leave it out, or use {listed(others, 'or')}."
        )


def options_of(algorithm: Algorithm) -> set[str]:
    """The standard loop lets a course's conventions stay set while the algorithm is changed."""
    standard = _STANDARD if algorithm.uses_standard_loop else ()
    return {"algorithm", "root", *algorithm.options, *standard}


OPTION_NAMES = [option.name for option in fields(Options)]


def option_fault(name: str, value: object) -> str | None:
    """What is wrong with an option, as a sentence; None if it is sound."""
    if name not in OPTION_NAMES:
        return f"There is no option {quote(name)}; {suggestion(name, OPTION_NAMES)}"
    if name == "algorithm":
        if isinstance(value, str) and value in ALGORITHMS:
            return ALGORITHMS[value].refusal(TYPED_TREE)
        names = [algorithm.name for algorithm in algorithms_for(TYPED_TREE)]
        return f"{quote(value)} is no choice of algorithm; {suggestion(value, names)}"
    if name in _CHOICES:
        if value not in _CHOICES[name]:
            return f"{quote(value)} is no choice of {name}; {suggestion(value, _CHOICES[name])}"
    elif name == "depth":
        if value is not None and (type(value) is not int or value < 0):
            return f"{quote(value)} is no depth; give a whole number of plies, from 0."
    elif getattr(Options, name) is None:
        return None if value is None else _number_fault(name, value)
    elif not isinstance(value, bool):
        return f"{name} cannot be {quote(value)}; give true or false."
    return None


def _number_fault(name: str, value: object) -> str | None:
    ends, number = exact_interval(value), exact_number(value)
    match name:
        case "window" if not ends or ends[0] >= ends[1]:
            return "A window is two numbers, α below β; write one such as [3, 8] or [-inf, 5]."
        case "bounds" if not ends or not -INFINITY < ends[0] <= ends[1] < INFINITY:
            return "Bounds are two finite numbers, the lower first; write them as [0, 10]."
        case "simulations" if type(value) is not int or not 1 <= value <= MOST_SIMULATIONS:
            return f"simulations must be a whole number from 1 to {MOST_SIMULATIONS:,}; correct it."
        case "seed" if type(value) not in (int, str) or len(str(value)) > _LONGEST_SEED:
            return f"A seed is a whole number, or text of up to {_LONGEST_SEED} characters."
        case "exploration" if number is None or not 0 <= number < INFINITY:
            return "exploration must be a finite number, from 0; give one such as 1.4."
    return None
