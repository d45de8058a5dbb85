"""Explains an enemy to the AI panel and the trace. Nothing here changes a world."""

import math
from typing import Literal

from msgspec import Struct

from core.ai.brain import why_blocked
from core.ai.signs import absence_of
from core.ai.task import closing_distance, foe_hidden
from core.ballistics.sight import in_sight, in_view
from core.base.figures import figure_beside, limit_text
from core.behaviour import Task
from core.enemy import Enemy
from core.geometry import EPSILON, bearing, cell_of, turn_between
from core.navigation.blockage import barrier_on_line, blockage, name_of_cell, surface_between
from core.navigation.footing import is_level_with
from core.space.grid import steps_from
from core.world import World

FURTHER_STEPS = 8  # A noise is traced this far past an enemy's hearing, to say how far off it was.
GOAL_MARGIN = 0.05  # An enemy this near to a goal other than its foe has arrived.
ARRIVAL_SLACK = 0.01  # An enemy this little outside its margin has arrived too.


class Verdict(Struct, frozen=True):
    """Says where one task stands. The reason of a running task says how far it has got."""

    key: str
    priority: int
    status: Literal["running", "eligible", "blocked"]
    reason: str


def explain(world: World, enemy: Enemy) -> list[Verdict]:
    """Return where each of the enemy's tasks stands, by the same tests that choose among them."""
    verdicts = []
    for key in enemy.makeup.tasks:
        priority = enemy.type.tasks[key]
        if key == enemy.task and enemy.alive:
            notes = (enemy.phase, why_not_moving(world, enemy))
            verdicts.append(Verdict(key, priority, "running", ", ".join(filter(None, notes))))
        elif reason := why_blocked(world, enemy, key):
            verdicts.append(Verdict(key, priority, "blocked", reason))
        else:
            verdicts.append(Verdict(key, priority, "eligible", ""))
    return verdicts


def why_not_moving(world: World, enemy: Enemy) -> str | None:
    """Say what keeps the enemy from where its task wants it, or return None if nothing does."""
    if not enemy.alive or enemy.buried:
        return None
    goal = enemy.running.destination(world, enemy)
    if goal is None:
        return None
    margin = closing_distance(world, enemy) if goal == world.foe_of(enemy).at else GOAL_MARGIN
    is_near = math.dist(enemy.at, goal) <= margin + ARRIVAL_SLACK
    if is_near and is_level_with(world, enemy, enemy.at, goal):
        return None
    if not enemy.speed:
        return "its speed is 0"
    return blockage(world, enemy, goal, margin)


def why_going_round(world: World, enemy: Enemy) -> str | None:
    """Name the ledge, drop or opening that the enemy's route goes round, or return None."""
    goal = enemy.running.destination(world, enemy)
    if goal is None or enemy.journey.outcome != "found":
        return None
    barrier = barrier_on_line(world, enemy, goal)
    return str(barrier) if barrier else None


def why_not_seeing(world: World, enemy: Enemy) -> str | None:
    """Say why the enemy does not see its foe, or return None if it does."""
    if enemy.sees:
        return None
    if not enemy.alive:
        return absence_of(world, enemy)
    if foe_hidden(world, enemy):
        return "cloak" if enemy.foe is None else "underground"

    foe_at = world.foe_of(enemy).at
    distance = math.dist(enemy.at, foe_at)
    sight = enemy.type.sight
    if distance > sight + EPSILON:
        figure = figure_beside(distance, sight, places=1)
        return f"out of range ({figure} > sight {limit_text(sight)})"

    angle = bearing(enemy.at, foe_at)
    if not world.grid.walls.clear_line(enemy.at, foe_at):
        _, cell = world.grid.walls.ray(enemy.at, angle, distance)
        return name_of_cell(world, cell) if cell else "the corner of a wall"
    if not in_sight(world, enemy, world.foe_of(enemy)):
        return surface_between(world, enemy, world.foe_of(enemy))

    if not in_view(enemy, foe_at):
        aside = math.degrees(abs(turn_between(enemy.facing, angle)))
        half_view = enemy.type.view / 2
        figure = figure_beside(aside, half_view, places=0)
        return f"out of view ({figure}° > {limit_text(half_view)}°)"
    return "it has not looked yet"


def hearing_of_last_noise(world: World, enemy: Enemy) -> tuple[bool, str]:
    """Return whether the enemy heard the last noise, and from how far off or why not."""
    if enemy.deaf:
        return False, "deaf"
    if enemy.unborn and (absence := absence_of(world, enemy)):
        return False, absence
    if world.noise is None or enemy.listened_at is None:
        return False, "no noise yet"

    hearing = enemy.type.hearing
    cell = cell_of(enemy.listened_at)
    origin = cell_of(world.noise.origin)
    fewest_steps = abs(cell[0] - origin[0]) + abs(cell[1] - origin[1])
    most_traced = hearing + FURTHER_STEPS
    steps = None
    if fewest_steps <= most_traced:
        steps = steps_from(origin, world.grid.carries_sound, most_traced).get(cell)

    if steps is None:
        if fewest_steps <= hearing:
            return False, "a wall or door is between"
        return False, f"too far ({fewest_steps}+ steps > hearing {hearing})"
    if steps > hearing:
        return False, f"too far ({steps} steps > hearing {hearing})"
    if not _reacts_to_noise(enemy):
        return True, f"{steps} steps off, but it has no hunt task"
    return True, f"{steps} steps off"


def _reacts_to_noise(enemy: Enemy) -> bool:
    return any(type(task).hear is not Task.hear for task in enemy.makeup.tasks.values())
