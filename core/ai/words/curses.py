"""Says which curse lies on an enemy, and when it is the curse that makes the enemy act."""

import math

from core.catalog.descent.curses import Curse
from core.enemy import Enemy, State
from core.geometry import cell_of
from core.world import World


def curse_on(world: World, enemy: Enemy) -> Curse | None:
    """Return the curse that has changed this enemy's type, or None."""
    level = world.level
    if level.course is None or enemy.type_id not in level.cursed:
        return None
    return level.course.curse


def curse_at_work(world: World, enemy: Enemy) -> Curse | None:
    """Return the enemy's curse, if it would not be doing what it does now without it."""
    curse = curse_on(world, enemy)
    if curse is None or not enemy.alive:
        return None
    minds = curse.minds
    is_attacking = enemy.state is State.ATTACKING
    distance = math.dist(enemy.at, world.foe_of(enemy).at)
    usual_range = enemy.type.range / minds.factors.get("range", 1)
    signs = (
        enemy.task in minds.tasks,
        "hearing" in minds.factors and _heard_from_afar(world, enemy, minds.factors["hearing"]),
        is_attacking and "range" in minds.factors and distance > usual_range,
        is_attacking and ("cooldown" in minds.factors or "bolt_homing" in minds.figures),
    )
    return curse if any(signs) else None


def _heard_from_afar(world: World, enemy: Enemy, factor: float) -> bool:
    """Say whether the enemy hunts a noise that came from beyond its usual hearing."""
    cause = enemy.log[-1].cause if enemy.log else ""
    if not (enemy.state is State.HUNTING and cause == "noise" and enemy.lkp and enemy.listened_at):
        return False
    here_x, here_y = cell_of(enemy.listened_at)
    noise_x, noise_y = cell_of(enemy.lkp)
    return abs(here_x - noise_x) + abs(here_y - noise_y) > enemy.type.hearing / factor
