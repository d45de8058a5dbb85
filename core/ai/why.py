"""Why not? Answers for the AI panel and the trace. Nothing here changes a world."""

import math
from typing import Literal

from msgspec import Struct

from core.ai.brain import obstacle
from core.ai.task import closing_distance, foe_hidden
from core.ballistics.sight import in_view
from core.behaviour import Task
from core.enemy import Enemy
from core.geometry import bearing, cell_of, turn_between
from core.navigation.blockage import blockage, name_of_cell
from core.space.grid import steps_from
from core.world import World

FURTHER_STEPS = 8  # beyond its hearing that the way of a noise is traced


class Verdict(Struct, frozen=True):
    key: str
    priority: int
    status: Literal["running", "eligible", "blocked"]
    reason: str


def explain(world: World, enemy: Enemy) -> list[Verdict]:
    """Where each of the enemy's tasks stands, by the same tests that choose among them."""
    verdicts = []
    for key in enemy.makeup.tasks:
        priority = enemy.type.tasks[key]
        if key == enemy.task:
            doing = ", ".join(filter(None, (enemy.phase, why_not_moving(world, enemy))))
            verdicts.append(Verdict(key, priority, "running", doing))
        elif reason := obstacle(world, enemy, key):
            verdicts.append(Verdict(key, priority, "blocked", reason))
        else:
            verdicts.append(Verdict(key, priority, "eligible", ""))
    return verdicts


def why_not_moving(world: World, enemy: Enemy) -> str | None:
    goal = enemy.running.destination(world, enemy) if enemy.alive and not enemy.buried else None
    if goal is None:
        return None
    margin = closing_distance(world, enemy) if goal == world.foe_of(enemy).at else 0.05
    if math.dist(enemy.at, goal) <= margin + 0.01:
        return None
    return blockage(world, enemy, goal, margin) if enemy.speed else "its speed is 0"


def why_not_seeing(world: World, enemy: Enemy) -> str | None:
    if enemy.sees or not enemy.alive:
        return None if enemy.sees else "dead"
    at, kind = world.foe_of(enemy).at, enemy.type
    distance, angle = math.dist(enemy.at, at), bearing(enemy.at, at)
    if foe_hidden(world, enemy):
        return "cloak" if enemy.foe is None else "underground"
    if distance > kind.sight:
        return f"out of range ({distance:.1f} > sight {kind.sight:g})"
    if not world.grid.walls.clear_line(enemy.at, at):
        cell = world.grid.walls.ray(enemy.at, angle, distance)[1]
        return name_of_cell(world, cell) if cell else "the corner of a wall"
    if not in_view(enemy, at):
        aside = math.degrees(abs(turn_between(enemy.facing, angle)))
        return f"out of view ({aside:.0f}° > {kind.view / 2:g}°)"
    return "it has not looked yet"


def hearing_of_last_noise(world: World, enemy: Enemy) -> tuple[bool, str]:
    """Whether it heard, and how or why not."""
    if enemy.deaf:
        return False, "deaf"
    if world.noise is None or enemy.listened_at is None:
        return False, "no noise yet"
    hearing, cell = enemy.type.hearing, cell_of(enemy.listened_at)
    limit, origin = hearing + FURTHER_STEPS, cell_of(world.noise.origin)
    straight = abs(cell[0] - origin[0]) + abs(cell[1] - origin[1])
    steps = (
        steps_from(origin, world.grid.carries_sound, limit).get(cell) if straight <= limit else None
    )
    if steps is None and straight <= hearing:
        return False, "a wall or door is between"
    if steps is None or steps > hearing:
        return False, f"too far ({steps or f'{straight}+'} steps > hearing {hearing})"
    heeds = any(type(task).hear is not Task.hear for task in enemy.makeup.tasks.values())
    return True, f"{steps} steps off" + ("" if heeds else ", but it has no hunt task")
