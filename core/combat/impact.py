"""Works out what one of the player's shots does where it lands, whether or not it flew there."""

import math

from core.ballistics.aim import around
from core.ballistics.kegs import light_all_within
from core.ballistics.sight import blast_reaches
from core.base.clock import round_up
from core.catalog.weapons import Weapon
from core.enemy import Enemy
from core.geometry import Point
from core.world import EffectKind, Hit, World

BERSERK_FACTOR = 2  # Berserk multiplies all of the player's damage by this.

Wounds = list[tuple[Enemy, int]]  # Each enemy that a shot hurts comes with its damage.


def effect_of(weapon: Weapon) -> EffectKind:
    """Return the effect that shows where one of the weapon's shots bursts."""
    if weapon.damage_type == "fire":
        return "flame"
    return "plasma" if weapon.damage_type == "plasma" else "blast"


def splash(world: World, weapon: Weapon, at: Point, height: float, but: Enemy | None) -> Wounds:
    """Light the kegs round an impact, and return the wounds of all the enemies there `but` one."""
    light_all_within(world, at, weapon.splash_radius, height)
    if weapon.hurts_user:
        _catch_user(world, weapon, at, height)
    caught = around(world, at, height, weapon.splash_radius) if weapon.splash_damage else []
    return [(enemy, weapon.splash_damage) for enemy in caught if enemy is not but]


def _catch_user(world: World, weapon: Weapon, at: Point, height: float) -> None:
    """Hurt a player who is inside their own blast. The harm falls to nothing at its edge."""
    player = world.player
    nearness = 1 - math.dist(at, player.at) / weapon.splash_radius
    damage = round_up(weapon.splash_damage * nearness)
    if damage > 0 and blast_reaches(world, at, height, weapon.splash_radius, player):
        world.hits.append(Hit(player, player, damage, weapon.name, at, weapon))


def queue_wounds(
    world: World, weapon: Weapon, wounds: Wounds, origin: Point, *, berserk: bool
) -> None:
    """Add a shot's wounds to the hits that land in this tick's damage phase.

    All the pellets that strike one enemy make one hit, which pushes it by their share of the shot.
    """
    factor = BERSERK_FACTOR if berserk else 1
    by_enemy: dict[int, list[int]] = {}
    for enemy, damage in wounds:
        by_enemy.setdefault(enemy.id, []).append(damage)
    for number, damages in by_enemy.items():
        enemy = world.enemies[number]
        damage = sum(damages) * factor
        push = weapon.knockback * len(damages) / max(1, weapon.pellets)
        world.hits.append(Hit(world.player, enemy, damage, weapon.name, origin, weapon, push))
