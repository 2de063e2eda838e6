"""The simulations of MCTS on a board game, in words and as figures.

static/components/game_search/uct.js says the same on the page, and a browser test holds the two.
"""

from collections.abc import Iterator
from typing import Any, Literal

from engine.analysis.named_search import NamedSearch
from engine.errors import InputError, counted
from engine.figures.exports import Export, File
from engine.figures.simulation import BoardStep, simulation_svg
from engine.games.board_game import AnyGame
from engine.search.game import Turn
from engine.search.mcts import SampledWithSteps
from engine.search.uct import Selection, Simulation
from engine.trace.events import Panel
from engine.values import spoken

MOST_FIGURES = 200


def simulation_steps(game: AnyGame, found: SampledWithSteps[Any], number: int) -> list[BoardStep]:
    """Simulations count from 1."""
    simulation = found.steps[number - 1]
    return [
        BoardStep(f"Simulation {number:,}, {clause}", game.picture(state), panel)
        for clause, state, panel in _phases(game, simulation, found.exploration)
    ]


def export_simulations(game: AnyGame, found: NamedSearch, wanted: int | Literal["all"]) -> Export:
    """An SVG for each simulation."""
    sampled, warnings = found.sampled, list(found.warnings)
    if not isinstance(sampled, SampledWithSteps):
        raise InputError(
            "Only plain MCTS has simulations to draw; use the algorithm mcts with an exploration, "
            "and with neither rave nor a network.",
            pointer="/algorithm",
        )
    kept = len(sampled.steps)
    if wanted != "all" and not 1 <= wanted <= kept:
        raise InputError(
            f"This search kept the steps of {counted(kept, 'simulation')}; give one from 1 to "
            f"{kept:,}, or all.",
            pointer="/simulation",
        )
    numbers = range(1, min(kept, MOST_FIGURES) + 1) if wanted == "all" else [wanted]
    if wanted == "all" and len(numbers) < sampled.simulations:
        warnings.append(f"Only the first {len(numbers):,} of {sampled.simulations:,} are drawn.")
    files = [
        File(
            f"{game.name}-simulation-{number:0{len(str(kept))}}.svg",
            "image/svg+xml",
            simulation_svg(
                f"{game.title}: simulation {number:,} of {sampled.simulations:,}",
                game.picture(sampled.steps[0].path[0]),
                simulation_steps(game, sampled, number),
                game.players,
            ),
        )
        for number in numbers
    ]
    return Export(files, warnings)


def _phases(
    game: AnyGame, simulation: Simulation[Any, Any], constant: float
) -> Iterator[tuple[str, Any, Panel | None]]:
    for selection, reached in zip(simulation.selections, simulation.path[1:], strict=True):
        yield _choice(game, selection), reached, _sums(game, selection, constant)
    value, playout = simulation.value, simulation.playout
    result = f"a win for {game.players[value < 0]}" if value else "a draw"
    end = (playout or simulation.path)[-1]
    is_over = game.outcome(end) is not None
    if is_over and not playout:
        yield f"simulate. The game is already over here, in {result}.", end, None
    else:
        ending = f"the game ends in {result}" if is_over else "the game is called a draw"
        yield f"simulate. After {counted(len(playout), 'random move')} {ending}.", end, None
    clause = f"back up. Each move on the way gains a visit, and its total counts {result}."
    yield clause, end, _totals(game, simulation)


def _choice(game: AnyGame, selection: Selection[Any, Any]) -> str:
    state, candidates = selection.state, selection.candidates
    player, name = game.player_to_move(state), game.name_move(state, selection.chosen)
    untried = sum(not each.visits for each in candidates)
    if untried > 1:
        drawn = f"{name} is drawn to join the tree"
        return f"expand. {player} has {untried:,} untried moves, and {drawn}."
    if untried:
        return f"expand. {player}’s one untried move, {name}, joins the tree."
    best = max(each.score for each in candidates)
    is_tied = sum(each.score == best for each in candidates) > 1
    tie = "; of equal sums the first move is taken" * is_tied
    return f"select. For {player}, {name} has the highest UCB1, about {_score(best)}{tie}."


def _sums(game: AnyGame, selection: Selection[Any, Any], constant: float) -> Panel:
    state, visits = selection.state, selection.visits
    shown = [each for each in selection.candidates if each.visits or each.move == selection.chosen]
    rows = [
        (
            game.name_move(state, each.move),
            f"{_for_mover(selection, each.total)}/{each.visits} + {spoken(constant)} × "
            f"√(ln {visits} / {each.visits})"
            if each.visits
            else "untried",
            _score(each.score) if each.visits else "∞",
        )
        for each in shown
    ]
    title = f"Totals t are for {game.player_to_move(state)}, and N counts this visit too"
    lit = [each.move for each in shown].index(selection.chosen)
    return Panel(title, ("Move", "t/n + c × √(ln N / n)", "UCB1"), rows, lit)


def _totals(game: AnyGame, simulation: Simulation[Any, Any]) -> Panel:
    rows = []
    for selection, (visits, total) in zip(
        simulation.selections, simulation.totals[1:], strict=True
    ):
        state = selection.state
        before, after = (_for_mover(selection, t) for t in (total - simulation.value, total))
        move = f"{game.player_to_move(state)}: {game.name_move(state, selection.chosen)}"
        rows.append((move, f"{visits - 1} → {visits}", f"{before} → {after}"))
    title = "Each total is for the player who makes the move"
    return Panel(title, ("Move", "Visits n", "Total t"), rows)


def _for_mover(selection: Selection[Any, Any], total: Any) -> str:
    return spoken(round(float(total if selection.turn is Turn.MAX else -total), 3))


def _score(score: float) -> str:
    return f"{score:.3f}".replace("-", "−")
