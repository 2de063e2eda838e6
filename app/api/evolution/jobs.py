"""The work behind each route that evolves networks, as it runs in a worker process."""

from cachetools import LRUCache

from app.api.evolution.behaviours import pole_fields, xor_fields
from app.api.evolution.births import birth_fields
from app.api.evolution.compiling import wait_for_compiler
from app.api.evolution.requests import BehaviourRequest, BirthRequest, NeatRequest
from app.api.games.thinking import Thinking
from app.http.bodies import read_body
from app.pool.replies import repeatable
from engine.errors import InputError, counted
from engine.evolution.neat.network import network_json, read_network
from engine.evolution.neat.replay import Family, families
from engine.evolution.neat.run import Run, generation_json
from engine.evolution.neat.tasks import TASKS, XOR, find_task
from engine.limits import Limits

# A reader opens one birth after another of the same generation.
_replayed = LRUCache[object, list[Family]](2)


def neat(body: bytes, limits: Limits) -> bytes:
    request = read_body(NeatRequest, body, limits)
    thinking = Thinking(None, limits)
    task = find_task(request.task)
    settings = task.settings.changed(**request.changes())
    compiling = wait_for_compiler(task, thinking.deadline)
    run = Run.start(task, request.seed, settings, hurried=True)
    if task.kernel is not None:
        run.step()  # Brief in these tasks. So neither a compile nor a queue leaves them no reply.
    # Not `evolve`, which would score a game's first generation however long that took.
    while not run.finished and run.step(thinking.deadline):
        pass
    if not run.history:
        thinking.check_the_queue()
        raise InputError(
            f"The first generation was not scored within the seconds allowed, at most "
            f"{limits.cite('max_search_seconds')}; try again, or use a smaller population.",
            pointer="/population",
        )
    result = run.result()
    reply = {
        "solved": result.solved,
        "evaluations": result.evaluations,
        "generations": result.generations,
        "champion": network_json(result.champion),
        "fitness": result.fitness,
        **thinking.ending(result.timed_out),
        "compiling": compiling and result.timed_out,
    }
    if request.history:
        reply["history"] = [generation_json(generation) for generation in result.history]
    return repeatable(reply, not result.timed_out)


def birth(body: bytes, limits: Limits) -> bytes:
    request = read_body(BirthRequest, body, limits)
    thinking = Thinking(None, limits)
    task = find_task(request.task)
    settings = task.settings.changed(**request.changes())
    if request.child >= settings.population:
        last = settings.population - 1
        raise InputError(f"The children are numbered 0 to {last}; choose one.", pointer="/child")
    seed, number = request.seed, request.generation
    key = (task.name, seed, settings, number)
    if key not in _replayed:
        wait_for_compiler(task, thinking.deadline)
        try:
            _replayed[key] = families(task, seed, settings, number, deadline=thinking.deadline)
        except InputError:
            thinking.check_the_queue()
            raise
    return repeatable({"generation": number, **birth_fields(_replayed[key], request.child)})


def behaviour(body: bytes, limits: Limits) -> bytes:
    request = read_body(BehaviourRequest, body, limits)
    task, network = TASKS[request.task], request.network
    if (len(network.inputs), len(network.outputs)) != (task.inputs, task.outputs):
        raise InputError(
            f"This network does not fit {task.name}; give it {counted(task.inputs, 'input')} "
            f"and {counted(task.outputs, 'output')}.",
            pointer="/network",
        )
    genome = read_network(network.model_dump())
    return repeatable(xor_fields(genome) if task is XOR else pole_fields(genome))
