"""Runs an enemy's turn. On each tick, its eligible task of highest priority runs."""

import math

from core.ai.conditions import unmet
from core.ai.foes import choose_foe, count_allies
from core.ai.signs import absence_of
from core.ai.state import set_state, switch_task, wake
from core.ballistics.sight import can_see
from core.behaviour import IDLE
from core.enemy import PAIN, Enemy, State
from core.geometry import EPSILON
from core.world import World

# A line over heights costs several times as much as one past walls, so a crowd takes turns.
SMALL_CROWD = 16  # Among no more living enemies than this, each looks over heights on every tick.
LOOK_TICKS = 5  # Among more, each does so this often, and in between minds only the walls.


def think(world: World, enemy: Enemy) -> None:
    """Take one enemy's turn: look, let its tasks sense, choose a task, and run it."""
    may_change_foe = enemy.foe is not None or world.has_sides
    if may_change_foe:
        choose_foe(world, enemy)
    foe = world.player if enemy.foe is None else world.enemies[enemy.foe]
    near = math.dist(enemy.at, foe.at) <= enemy.type.sight + EPSILON
    if near and world.ground.has_heights and not may_change_foe and _is_between_looks(world, enemy):
        still_there = enemy.sees and not foe.concealed
        enemy.sees = still_there and world.grid.walls.clear_line(enemy.at, foe.at)
    else:
        enemy.sees = near and can_see(world, enemy, foe)
    if enemy.asleep:
        if not enemy.sees:
            return
        wake(world, enemy, "sight")
    if enemy.state is PAIN and "pain" not in enemy.timers:
        _recover(world, enemy)
    makeup = enemy.makeup
    if makeup.counts_allies:
        count_allies(world, enemy)
    for sense in makeup.sense:
        sense(world, enemy)
    # An idle enemy that is already running the task that its state calls for need not choose.
    busy = enemy.has_target or enemy.phase or enemy.buried
    if busy or makeup.settled_tasks.get(enemy.state) != enemy.task:
        _choose(world, enemy)
    state = enemy.state
    makeup.runnable[enemy.task].run(world, enemy)
    for follow_through in makeup.follow_through:
        follow_through(world, enemy)
    if enemy.state is not state:  # Choose again, so that state and task agree between ticks.
        _choose(world, enemy)


def _is_between_looks(world: World, enemy: Enemy) -> bool:
    return (world.tick + enemy.id) % LOOK_TICKS != 0 and len(world.crowd) > SMALL_CROWD


def why_blocked(world: World, enemy: Enemy, key: str) -> str | None:
    """Say why one of the enemy's tasks cannot run now, or return None if it can."""
    if not enemy.alive:
        return absence_of(world, enemy)
    if enemy.asleep:
        return "asleep"
    if enemy.state is State.PAIN:
        return "in pain"
    task = enemy.makeup.tasks[key]
    if enemy.buried and not task.works_underground:
        return "underground"
    return unmet(world, enemy, key) or task.blocked(world, enemy)


def stagger(world: World, enemy: Enemy, seconds: float, cause: str) -> None:
    """Put the enemy in pain for this long, and interrupt whatever it was doing."""
    set_state(world, enemy, State.PAIN, cause)
    switch_task(world, enemy, IDLE)
    for part in enemy.makeup.parts:
        part.interrupt(enemy)
    enemy.start("pain", seconds)


def _choose(world: World, enemy: Enemy) -> None:
    """Switch to the task of highest priority that is not blocked, or to the idle task."""
    makeup = enemy.makeup
    chosen = IDLE
    # Most enemies have nothing in the way but their tasks' own tests, and this is the hot path.
    plain = not (makeup.conditions or enemy.buried or enemy.state is PAIN)
    for key, task in makeup.tasks.items():
        reason = task.blocked(world, enemy) if plain else why_blocked(world, enemy, key)
        if reason is None:
            chosen = key
            break
    if chosen != enemy.task:
        switch_task(world, enemy, chosen)


def _recover(world: World, enemy: Enemy) -> None:
    """End the enemy's pain, and put it in the state that fits what it knows."""
    if enemy.has_target:
        state = State.AWARE
    elif enemy.lkp is not None:
        state = State.HUNTING
    else:
        state = State.WANDER
    set_state(world, enemy, state, "pain over")
