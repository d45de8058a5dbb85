"""The player's rockets, BFG shots and flames in flight, and what any shot does on landing."""

import math

from core.ai.hearing import make_noise
from core.ballistics.aim import HIT_WIDTH, around
from core.ballistics.kegs import KEG_HEIGHT, keg_on, light, light_all_within
from core.base.clock import TICK
from core.catalog.enemy_type import EYE_HEIGHT
from core.catalog.weapons import WEAPONS, Weapon
from core.enemy import Enemy
from core.events import pair
from core.geometry import Point, ahead, bearing, distance_to_segment, turn_between
from core.world import EffectKind, Hit, Missile, World

BERSERK_FACTOR = 2
LONGEST_FLIGHT = 40.0  # of one that bursts; a flame goes out at its weapon's reach
NOSE = 0.2  # it bursts this far short of a body, or of a wall

Wounds = list[tuple[Enemy, int]]


def launch(world: World, weapon: Weapon) -> None:
    player = world.player
    berserk = "berserk" in player.timers
    world.missiles.append(Missile(weapon.name, player.at, player.angle, player.pitch, 0.0, berserk))
    world.emit({"kind": "missile", "weapon": weapon.name})


def height_of(missile: Missile) -> float:
    return EYE_HEIGHT + missile.pitch * missile.flown


def move_missiles(world: World) -> None:
    if world.missiles:
        world.missiles = [missile for missile in world.missiles if _fly(world, missile)]


def _fly(world: World, missile: Missile) -> bool:
    """False when it is spent."""
    weapon, start = WEAPONS[missile.weapon], missile.at
    left = (LONGEST_FLIGHT if weapon.splash_radius else weapon.reach) - missile.flown
    length = min(left, weapon.missile_speed * TICK)
    free, wall = world.grid.walls.ray(start, missile.angle, length + NOSE)
    length = max(0.0, free - NOSE) if wall else length
    missile.at = ahead(start, missile.angle, length)
    missile.flown += length
    victim, height = _first_struck(world, missile, start), height_of(missile)
    keg = keg_on(world, start, missile.at) if height <= KEG_HEIGHT and not victim else None
    if not (victim or keg or wall or height <= 0 or length >= left):
        return True
    if keg:
        light(world, keg)
    hits = [(victim, weapon.damage)] if victim else []
    if weapon.splash_radius:
        hits += splash(world, weapon, missile.at, victim)
        world.emit({"kind": "explode", "at": pair(missile.at)})
        make_noise(world, missile.at)
    if weapon.splash_radius or victim or wall:
        world.show(burst_of(weapon), missile.at, max(0.1, height))
    strike(world, weapon, hits, start, berserk=missile.berserk)
    world.tally.hits += bool(hits or keg)
    return False


def _first_struck(world: World, missile: Missile, start: Point) -> Enemy | None:
    struck = [
        enemy
        for enemy in world.crowd.touching(start, missile.at, HIT_WIDTH)
        if not enemy.buried
        and enemy.feet <= height_of(missile) <= enemy.top
        and distance_to_segment(enemy.at, start, missile.at) <= max(HIT_WIDTH, enemy.radius + NOSE)
        and abs(turn_between(missile.angle, bearing(start, enemy.at))) <= math.pi / 2
        and world.grid.walls.clear_line(missile.at, enemy.at)
    ]
    return min(struck, key=lambda enemy: (math.dist(start, enemy.at), enemy.id), default=None)


def burst_of(weapon: Weapon) -> EffectKind:
    if weapon.damage_type == "fire":
        return "flame"
    return "plasma" if weapon.damage_type == "plasma" else "blast"


def splash(world: World, weapon: Weapon, at: Point, but: Enemy | None) -> Wounds:
    light_all_within(world, at, weapon.splash_radius)
    caught = around(world, at, weapon.splash_radius)
    return [(enemy, weapon.splash_damage) for enemy in caught if enemy is not but]


def strike(world: World, weapon: Weapon, hits: Wounds, origin: Point, *, berserk: bool) -> None:
    factor = BERSERK_FACTOR if berserk else 1
    world.hits += [
        Hit(world.player, enemy, damage * factor, weapon.name, origin, weapon)
        for enemy, damage in hits
    ]
