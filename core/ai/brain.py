"""Each tick, the eligible task of highest priority runs."""

from dataclasses import dataclass
from typing import Literal

from core.ai.state import lose_target, set_state
from core.ballistics.sight import can_see
from core.behaviour import IDLE
from core.enemy import Enemy, State
from core.geometry import Point, cell_of
from core.navigation.motion import halt
from core.space.grid import flood
from core.world import Body, Noise, World

NOISE_STEPS = 3


@dataclass(frozen=True)
class Verdict:
    name: str
    priority: int
    status: Literal["running", "eligible", "blocked"]
    reason: str


def think(world: World, enemy: Enemy) -> None:
    if enemy.foe is not None and not world.enemies[enemy.foe].alive:
        switch_task(world, enemy, IDLE)
        lose_target(world, enemy, f"#{enemy.foe} died")
        enemy.foe = None
    enemy.sees = can_see(world, enemy)
    if enemy.asleep:
        if not enemy.sees:
            return
        _wake(world, enemy, "sight")
    if enemy.state is State.PAIN and "pain" not in enemy.timers:
        _recover(world, enemy)
    makeup = enemy.makeup
    for sense in makeup.sense:
        sense(world, enemy)
    _choose(world, enemy)
    state = enemy.state
    makeup.runnable[enemy.task].run(world, enemy)
    for follow_through in makeup.follow_through:
        follow_through(world, enemy)
    if enemy.state is not state:  # so that state and task always agree between ticks
        _choose(world, enemy)


def explain(world: World, enemy: Enemy) -> list[Verdict]:
    """Where each of the enemy's tasks stands, by the same tests that choose among them."""
    verdicts = []
    for key, task in enemy.makeup.tasks.items():
        name, priority = task.name, enemy.type.tasks[key]
        if key == enemy.task:
            verdicts.append(Verdict(name, priority, "running", enemy.phase))
        elif reason := _obstacle(world, enemy, key):
            verdicts.append(Verdict(name, priority, "blocked", reason))
        else:
            verdicts.append(Verdict(name, priority, "eligible", ""))
    return verdicts


def switch_task(world: World, enemy: Enemy, key: str) -> None:
    if key != enemy.task:
        enemy.running.stop(world, enemy)
        enemy.task, enemy.phase = key, ""
        # A demon that glimpses the player halfway round a corner must not go back to sidestepping.
        routing = enemy.journey.routing and enemy.lkp is not None
        halt(enemy)
        enemy.journey.routing = routing


def provoke(world: World, enemy: Enemy, attacker: Body) -> None:
    if attacker is not world.foe_of(enemy):
        enemy.foe = attacker.id if isinstance(attacker, Enemy) else None
        enemy.sees = can_see(world, enemy)
    _wake(world, enemy, "hit")
    for task in enemy.makeup.tasks.values():
        if task.provoke(world, enemy):
            return


def stagger(world: World, enemy: Enemy, seconds: float, cause: str) -> None:
    set_state(world, enemy, State.PAIN, cause)
    switch_task(world, enemy, IDLE)
    for part in enemy.makeup.parts:
        part.interrupt(enemy)
    enemy.start("pain", seconds)


def make_noise(world: World, origin: Point) -> None:
    reached = list(flood(cell_of(origin), world.grid.is_floor, NOISE_STEPS))
    world.noise, cells = Noise(world.tick, origin, reached), set(reached)
    for enemy in world.enemies:
        if enemy.alive and cell_of(enemy.at) in cells:
            _wake(world, enemy, "noise")
            for task in enemy.makeup.tasks.values():
                task.hear(world, enemy, origin)


def _obstacle(world: World, enemy: Enemy, key: str) -> str | None:
    if not enemy.alive:
        return "dead"
    if enemy.asleep or enemy.state is State.PAIN:
        return "asleep" if enemy.asleep else "in pain"
    task = enemy.makeup.tasks[key]
    if enemy.buried and not task.works_underground:
        return "underground"
    return task.blocked(world, enemy)


def _wake(world: World, enemy: Enemy, cause: str) -> None:
    if enemy.asleep:
        enemy.asleep = False
        set_state(world, enemy, State.WANDER, cause)


def _choose(world: World, enemy: Enemy) -> None:
    chosen = IDLE
    if enemy.state is not State.PAIN:
        for key, task in enemy.makeup.tasks.items():
            if task.blocked(world, enemy) is None and (task.works_underground or not enemy.buried):
                chosen = key
                break
    switch_task(world, enemy, chosen)


def _recover(world: World, enemy: Enemy) -> None:
    unalert = State.WANDER if enemy.lkp is None else State.HUNTING
    set_state(world, enemy, State.AWARE if enemy.has_target else unalert, "pain over")
