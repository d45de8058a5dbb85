"""Works out what one of the player's shots does where it lands, whether or not it flew there."""

from core.ballistics.aim import around
from core.ballistics.kegs import light_all_within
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
    caught = around(world, at, height, weapon.splash_radius)
    return [(enemy, weapon.splash_damage) for enemy in caught if enemy is not but]


def queue_wounds(
    world: World, weapon: Weapon, wounds: Wounds, origin: Point, *, berserk: bool
) -> None:
    """Add a shot's wounds to the hits that land in this tick's damage phase."""
    factor = BERSERK_FACTOR if berserk else 1
    for enemy, damage in wounds:
        world.hits.append(Hit(world.player, enemy, damage * factor, weapon.name, origin, weapon))
