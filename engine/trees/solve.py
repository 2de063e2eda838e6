"""Solve a typed tree: once in full for the truth, then as asked, on the record."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from engine.errors import quote
from engine.limits import DEFAULT_LIMITS, Limits
from engine.search.algorithm import GameTraits
from engine.search.algorithms import require_suitable
from engine.search.game import Turn
from engine.search.maxn import MaxN
from engine.trace.events import Visit
from engine.trees.deepening import deepen
from engine.trees.near_misses import misspelt_type, type_within, words_of
from engine.trees.options import Options
from engine.trees.recorded import ChildOrder, RecordedSearch
from engine.trees.recording import record, search_task
from engine.trees.scripted import SCRIPTED
from engine.trees.solution import Solution
from engine.trees.tree import Suggestion, Tree
from engine.trees.tree_game import TreeGame
from engine.trees.true_values import TrueValues
from engine.values import Score, Value, spoken

_MOST_DOUBTS = 5


def solve_tree(
    tree: Tree,
    options: Mapping[str, Any] | None = None,
    *,
    trace: bool = False,
    limits: Limits = DEFAULT_LIMITS,
) -> Solution:
    """`options` override those saved with the tree."""
    return Solution(record_search(tree, options or {}, trace=trace, limits=limits))


def record_search(
    tree: Tree, options: Mapping[str, Any], *, trace: bool, limits: Limits
) -> RecordedSearch:
    chosen, unused = Options.settled(tree.options, options)
    algorithm = chosen.traits
    has_chance = any(node.type is Turn.CHANCE for node in tree.nodes)
    require_suitable(algorithm, GameTraits(is_typed_tree=True, has_chance=has_chance))
    if tree.payoff_fault and algorithm.uses_payoffs:
        raise tree.payoff_fault
    game = TreeGame(tree, chosen.root)
    if chosen.bounds:
        _check_bounds(game, chosen)
    truth = find_true_values(game, chosen, limits)
    order = _order_by_place(game, chosen)
    if chosen.order in ("best", "worst"):
        order = _order_by_value(game, truth.values, best_first=chosen.order == "best")

    most_traced, iterations = limits.max_trace_nodes if trace else 0, None
    if chosen.deepening:
        find_truth = partial(find_true_values, game, limits=limits)
        recorder, iterations = deepen(game, chosen, order, most_traced, find_truth, limits)
    else:
        recorder = record(game, chosen, order, most_traced)

    offers = _offer_maxn(game, chosen)
    warnings = [*tree.warnings, *(offer.warning for offer in offers)]
    warnings += [*_doubtful_names(game), *_cautions(game, chosen, truth.values)]
    warnings += [f"This search makes no use of {name}." for name in unused]
    if chosen.bounds and not has_chance and not chosen.random_player:
        warnings.append("This tree has no chance node, so the bounds have nothing to prune.")
    if trace and recorder.steps is None:
        warnings.append(limits.trace_warning())
    root = recorder.visits[0]
    ties = _best_children(game, 0, truth.values) if root.best_child else set()
    best_moves = [index for index, child in enumerate(game.moves(0)) if child in ties]
    if not algorithm.uses_standard_loop and not chosen.window:
        warnings += _misses(game, chosen, root, truth.values[0], ties)
    suggestions = [*tree.suggestions, *offers]
    return RecordedSearch(
        game, chosen, order, recorder, truth, best_moves, warnings, suggestions, iterations
    )


def find_true_values(game: TreeGame, options: Options, limits: Limits) -> TrueValues:
    truth = TrueValues(game.tree, limits)
    # Under max^n the order settles ties, and so the values: the truth must use it too.
    order = _order_by_place(game, options)
    if options.traits.uses_payoffs:
        MaxN(game, order, options.depth, game.estimated_payoffs, truth).run(0)
    else:
        replace(search_task(game, options, order, truth), prune=False).run(0)
    return truth


def truly_best_moves(search: RecordedSearch) -> list[int]:
    """Whether or not the search found them. There are none where no player chooses at the root."""
    game, values = search.game, search.truth.values
    moves = [child for child in game.moves(0) if child in values]
    if not moves or game.turn(0) in (Turn.CHANCE, search.options.random_player):
        return []
    ties = _best_children(game, 0, values)
    return [index for index, child in enumerate(moves) if child in ties]


def _check_bounds(game: TreeGame, options: Options) -> None:
    assert options.bounds is not None
    low, high = options.bounds
    estimates = options.deepening or options.depth is not None
    for node_id, node in enumerate(game.nodes):
        value = game.written_number(node_id, estimates)
        if value is not None and not low <= value <= high:
            raise node.place.error(
                f"The {'estimate' if node.children else 'leaf'} {spoken(value)} lies outside the "
                f"bounds [{spoken(low)}, {spoken(high)}]; widen them, or correct it."
            )


def _order_by_place(game: TreeGame, options: Options) -> ChildOrder:
    return (lambda node: game.moves(node)[::-1]) if options.order == "reversed" else game.moves


def _worth_to_mover(game: TreeGame, node: int, score: Score) -> Value:
    if isinstance(score, tuple):
        return score[game.player(node)]
    return score if game.turn(node) is Turn.MAX else -score


def _order_by_value(game: TreeGame, values: Mapping[int, Score], best_first: bool) -> ChildOrder:
    def order(node: int) -> Sequence[int]:
        if game.turn(node) is Turn.CHANCE:
            return game.moves(node)
        # The sort is stable either way, so equal children keep their given order.
        return sorted(
            game.moves(node),
            key=lambda child: _worth_to_mover(game, node, values[child]),
            reverse=best_first,
        )

    return order


def _best_children(game: TreeGame, node: int, values: Mapping[int, Score]) -> set[int]:
    best = _worth_to_mover(game, node, values[node])
    return {c for c in game.moves(node) if _worth_to_mover(game, node, values[c]) == best}


def _misses(
    game: TreeGame, options: Options, root: Visit, true_value: Score, ties: set[int]
) -> list[str]:
    """Where an algorithm's answer is not that of a search of every move."""
    title, misses = options.traits.title, []
    is_sampled = options.algorithm in SCRIPTED and root.bound is None
    if root.value is not None and root.value != true_value and not is_sampled:
        misses.append(
            f"{title} gives {spoken(root.value)}, but the true value is {spoken(true_value)}."
        )
    if root.best_child and root.best_child.id not in ties:
        best = min(ties)
        called = game.labels[best] or f"child {game.moves(0).index(best) + 1}"
        misses.append(f"{title} misses the best move, which is to {called}.")
        if is_sampled:
            misses[-1] += " More simulations, or a larger exploration, may find it."
    return misses


def _offer_maxn(game: TreeGame, options: Options) -> list[Suggestion]:
    """Every other algorithm looks at the first payoff alone."""
    if options.traits.uses_payoffs or game.tree.payoff_count < 2:
        return []
    first = game.player_name(0) or "player 1"
    meaning = (
        f"what {first} can expect if the others move at random"
        if options.random_player
        else f"the floor that {first} can guarantee if all the others play against them"
    )
    warning = (
        f"Only the first payoff of each leaf was used, so the value is {meaning}; set algorithm "
        "to maxn to let each player seek their own payoff."
    )
    return [Suggestion("maxn", warning, {"algorithm": "maxn"})]


def _doubtful_names(game: TreeGame) -> list[str]:
    """Names that may have been meant as types, as mxa and MIN 2 may."""
    doubts: dict[str, str] = {}
    for node_id, node in enumerate(game.nodes):
        if not node.children or not node.name or node.type or node.player is not None:
            continue
        if len(node.name) == 1:  # Most names are a letter, which is near no type.
            continue
        words = words_of(node.name)
        read = f"{quote(node.name)} was read as the name of a {game.turn(node_id).upper()} node"
        if words and (turn := misspelt_type(words[-1])):
            if not any(f"did you mean {quote(turn)}" in told for told in game.tree.warnings):
                doubts[node.name] = f"{read}; did you mean {quote(turn)}?"
        elif (turn := type_within(node.name)) not in (None, game.turn(node_id)):
            doubts[node.name] = f"{read}; did you mean the type {quote(turn)}?"
        if len(doubts) == _MOST_DOUBTS:
            break
    return list(doubts.values())


def _cautions(game: TreeGame, options: Options, values: Mapping[int, Score]) -> list[str]:
    """Where the answer may not be to the question that the author had in mind."""
    cautions = []
    choices = [n for n in values if game.players[n] is not None and game.moves(n)[0] in values]
    for node in choices:
        has_odds = game.nodes[game.moves(node)[0]].p is not None
        if has_odds and game.turn(node) is not options.random_player:
            cautions.append(
                f"The odds below {game.labels[node]} are not used, since a player chooses there; "
                "make it a chance node, or use expectimax for MIN's odds."
            )
            break
    for node in choices if options.traits.uses_payoffs else ():
        if len({values[child] for child in _best_children(game, node, values)}) > 1:
            cautions.append(
                f"At {game.labels[node]} the mover gains the same from moves that pay the others "
                "differently; the first searched was taken, and another could change the result."
            )
            break
    return cautions
