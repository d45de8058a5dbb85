"""Tests the conditions that a type's `when` table puts on its tasks."""

import math

from core.base.figures import figure_beside, is_tie, limit_text
from core.enemy import Enemy
from core.geometry import Point
from core.world import World


def threat_at(world: World, enemy: Enemy) -> Point | None:
    """Return where the enemy's target is, or else where it was last known to be."""
    return world.foe_of(enemy).at if enemy.has_target else enemy.lkp


def unmet(world: World, enemy: Enemy, key: str) -> str | None:
    """Describe the first condition on this task that fails, or return None if all of them hold."""
    when = enemy.makeup.conditions.get(key)
    if when is None:
        return None

    health = enemy.hp / enemy.max_hp
    if when.hp_below is not None and health >= when.hp_below:
        return _wrong_health("hp_below", when.hp_below, health)
    if when.hp_above is not None and health <= when.hp_above:
        return _wrong_health("hp_above", when.hp_above, health)

    if when.closer_than is not None:
        distance = _distance_to_threat(world, enemy)
        if distance is None or distance >= when.closer_than:
            return _wrong_distance("closer_than", when.closer_than, distance)
    if when.farther_than is not None:
        distance = _distance_to_threat(world, enemy)
        if distance is None or distance <= when.farther_than:
            return _wrong_distance("farther_than", when.farther_than, distance)

    if when.sees is not None and when.sees != enemy.sees:
        return "sees true: it does not" if when.sees else "sees false: it does"

    if when.allies_below is not None and enemy.allies >= when.allies_below:
        return f"allies_below {when.allies_below}: it has {enemy.allies}"
    if when.allies_above is not None and enemy.allies <= when.allies_above:
        return f"allies_above {when.allies_above}: it has {enemy.allies}"
    return None


def _distance_to_threat(world: World, enemy: Enemy) -> float | None:
    threat = threat_at(world, enemy)
    return None if threat is None else math.dist(enemy.at, threat)


def _wrong_health(condition: str, limit: float, health: float) -> str:
    return f"{condition} {limit_text(limit)}: it has {_measured(health, limit, places=2)}"


def _wrong_distance(condition: str, limit: float, distance: float | None) -> str:
    if distance is None:
        return f"{condition} {limit_text(limit)}: no target"
    return f"{condition} {limit_text(limit)}: it is {_measured(distance, limit, places=1)} off"


def _measured(figure: float, limit: float, places: int) -> str:
    """Write the figure that fails a condition. A tie fails too, and is spelled out."""
    text = figure_beside(figure, limit, places)
    return f"exactly {text}" if is_tie(figure, limit) else text
