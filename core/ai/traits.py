"""Traits that act on the player whatever task is running."""

import math

from core.ai.senses import touches_player, within
from core.enemy import Enemy, State
from core.geometry import bearing, turn_between
from core.world import World

TRAMPLE_REACH = 2.0
TRAMPLE_REARM = 5.0

TRAIT_SUMMARIES = {
    "contact": "hurts by touch",
    "split": "splits in two when it dies",
    "recovery": "stops to recover after every wound",
    "fuse": "lights a fuse on contact, then explodes",
    "flies": "flies over bodies, but not walls",
    "trample": f"tramples within {TRAMPLE_REACH:g} units as it passes",
}


def hurt_by_contact(world: World, enemy: Enemy) -> None:
    if (
        "contact" in enemy.type.traits
        and enemy.state in (State.AWARE, State.ATTACKING)
        and not enemy.buried
        and "contact" not in enemy.timers
        and touches_player(world, enemy)
    ):
        world.strike(enemy, "contact")


def burn_fuse(world: World, enemy: Enemy) -> bool:
    """True when it goes off. The type's windup is the fuse, and its range the blast."""
    if not enemy.fuse_lit:
        if touches_player(world, enemy):
            enemy.fuse_lit = True
            enemy.start("fuse", enemy.type.windup)
            world.emit("fuse", enemy)
        return False
    if "fuse" in enemy.timers:
        return False
    world.emit("explode", enemy)
    world.show("blast", enemy.at, enemy.feet)
    if within(world, enemy.at, enemy.type.range):
        world.strike(enemy, "blast")
    return True


def trample(world: World, enemy: Enemy) -> None:
    if world.distance_to_player(enemy) > TRAMPLE_REARM:
        enemy.trample_spent = False
    galloping = enemy.moved_at >= world.tick - 1
    threat = galloping and enemy.sees and not enemy.trample_spent
    closing = abs(turn_between(enemy.facing, bearing(enemy.at, world.player.at))) < math.pi / 2
    enemy.bearing_down = threat and closing and within(world, enemy.at, TRAMPLE_REARM)
    if threat and within(world, enemy.at, TRAMPLE_REACH):
        enemy.trample_spent, enemy.struck_at = True, world.tick
        world.strike(enemy, "trample")
