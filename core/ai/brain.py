"""Each tick, the eligible task of highest priority runs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Literal

from core.ai.senses import can_see, noise_from
from core.ai.state import set_state
from core.ai.task import Task
from core.ai.tasks import TASKS
from core.enemy import Enemy, State
from core.geometry import Point, cell_of
from core.navigation.motion import halt
from core.world import World

IDLE = "idle"


@dataclass(frozen=True)
class Verdict:
    name: str
    priority: int
    status: Literal["running", "eligible", "blocked"]
    reason: str


@cache
def _hooks(keys: tuple[str, ...], name: str) -> tuple[Callable[[World, Enemy], None], ...]:
    """Those of the tasks' methods of this name that do anything. Most do not."""
    tasks = (TASKS[key] for key in keys)
    return tuple(getattr(t, name) for t in tasks if getattr(type(t), name) != getattr(Task, name))


def think(world: World, enemy: Enemy) -> None:
    enemy.sees = can_see(world, enemy)
    if enemy.state is State.PAIN and "pain" not in enemy.timers:
        _recover(world, enemy)
    keys = enemy.type.task_order
    for sense in _hooks(keys, "sense"):
        sense(world, enemy)
    _choose(world, enemy)
    state = enemy.state
    TASKS[enemy.task].run(world, enemy)
    for follow_through in _hooks(keys, "follow_through"):
        follow_through(world, enemy)
    if enemy.state is not state:  # so that state and task always agree between ticks
        _choose(world, enemy)


def explain(world: World, enemy: Enemy) -> list[Verdict]:
    """Where each of the enemy's tasks stands, by the same tests that choose among them."""
    verdicts = []
    for key in enemy.type.task_order:
        name, priority = TASKS[key].name, enemy.type.tasks[key]
        if key == enemy.task:
            verdicts.append(Verdict(name, priority, "running", enemy.phase))
        elif reason := _obstacle(world, enemy, key):
            verdicts.append(Verdict(name, priority, "blocked", reason))
        else:
            verdicts.append(Verdict(name, priority, "eligible", ""))
    return verdicts


def switch_task(world: World, enemy: Enemy, key: str) -> None:
    if key != enemy.task:
        TASKS[enemy.task].stop(world, enemy)
        enemy.task, enemy.phase, enemy.spot, enemy.repeats = key, "", None, 0
        # A demon that glimpses the player halfway round a corner must not go back to sidestepping.
        routing = enemy.journey.routing and enemy.lkp is not None
        halt(enemy)
        enemy.journey.routing = routing


def provoke(world: World, enemy: Enemy) -> None:
    for key in enemy.type.task_order:
        if TASKS[key].provoke(world, enemy):
            return


def stagger(world: World, enemy: Enemy, seconds: float, cause: str) -> None:
    set_state(world, enemy, State.PAIN, cause)
    switch_task(world, enemy, IDLE)
    enemy.swing = None
    enemy.cancel("swing")
    enemy.start("pain", seconds)


def make_noise(world: World, origin: Point) -> None:
    world.noise = noise_from(world, origin)
    cells = set(world.noise.cells)
    for enemy in world.enemies:
        if enemy.alive and cell_of(enemy.at) in cells:
            for key in enemy.type.task_order:
                TASKS[key].hear(world, enemy, origin)


def _obstacle(world: World, enemy: Enemy, key: str) -> str | None:
    if not enemy.alive:
        return "dead"
    return "in pain" if enemy.state is State.PAIN else TASKS[key].blocked(world, enemy)


def _choose(world: World, enemy: Enemy) -> None:
    chosen = IDLE
    if enemy.state is not State.PAIN:
        for key in enemy.type.task_order:
            if TASKS[key].blocked(world, enemy) is None:
                chosen = key
                break
    switch_task(world, enemy, chosen)


def _recover(world: World, enemy: Enemy) -> None:
    unalert = State.WANDER if enemy.lkp is None else State.HUNTING
    set_state(world, enemy, State.AWARE if enemy.has_target else unalert, "pain over")
