"""The `when` of a type: conditions on its tasks."""

import math

from core.enemy import Enemy
from core.geometry import Point
from core.world import World


def threat_at(world: World, enemy: Enemy) -> Point | None:
    """Where its target is, or was last known to be."""
    return world.foe_of(enemy).at if enemy.has_target else enemy.lkp


def unmet(world: World, enemy: Enemy, key: str) -> str | None:
    """The first condition on this task that fails, with the figure that fails it."""
    if (when := enemy.makeup.conditions.get(key)) is None:
        return None
    share, allies = enemy.hp / enemy.max_hp, enemy.allies
    if when.hp_below is not None and not share < when.hp_below:
        return f"hp_below {when.hp_below:g}: it has {share:.2f}"
    if when.hp_above is not None and not share > when.hp_above:
        return f"hp_above {when.hp_above:g}: it has {share:.2f}"
    for name, limit, sign in (("closer", when.closer_than, 1), ("farther", when.farther_than, -1)):
        if limit is None:
            continue
        if (target := threat_at(world, enemy)) is None:
            return f"{name}_than {limit:g}: no target"
        if sign * ((distance := math.dist(enemy.at, target)) - limit) >= 0:
            return f"{name}_than {limit:g}: it is {distance:.1f} off"
    if when.sees is not None and when.sees != enemy.sees:
        return "sees true: it does not" if when.sees else "sees false: it does"
    if when.allies_below is not None and not allies < when.allies_below:
        return f"allies_below {when.allies_below}: it has {allies}"
    if when.allies_above is not None and not allies > when.allies_above:
        return f"allies_above {when.allies_above}: it has {allies}"
    return None
