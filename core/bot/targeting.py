"""Which enemy to shoot, and with what."""

import math

from core.bot.perception import Sighting, View
from core.catalog.figures import resists
from core.catalog.weapons import WEAPONS, Weapon
from core.combat.environment import KEG_REACH
from core.geometry import Point
from core.world import World

ENGAGE_RANGE = 9.0
SLEEPER_PENALTY = 3.0  # an enemy that has not noticed counts as this much further off
LOYALTY = 2.0  # and the present target as this much nearer
CONJURER_BONUS = 3.0  # and one that raises or summons
KEEP_WEAPON = 0.35  # seconds that another weapon must save to be worth drawing
KEG_MARGIN = 0.6
LOW_MAGAZINE = 0.6  # below this share, it reloads in a lull
# What using up a full reserve is felt to cost, in seconds. It saves rare rounds for big targets.
THRIFT = 6.0
RARE_ROUND_SECONDS = 0.15  # more, for each point of damage that a splash would waste


def choose_target(world: World, view: View, current: int | None) -> Sighting | None:
    at = world.player.at
    must_die = world.level.exit == "clear"

    def remoteness(enemy: Sighting) -> float:
        ignorable = not (enemy.alert or enemy.boss or must_die)
        return (
            math.dist(at, enemy.at)
            + SLEEPER_PENALTY * ignorable
            - LOYALTY * (enemy.id == current)
            - CONJURER_BONUS * enemy.conjures
        )

    target = min(view.enemies, key=remoteness, default=None)
    return target if target and remoteness(target) <= ENGAGE_RANGE else None


def choose_weapon(world: World, view: View, target: Sighting) -> Weapon | None:
    """The one that kills soonest for the least ammunition, or None if none can hurt it."""
    distance, kit = math.dist(world.player.at, target.at), world.player.kit
    usable = [
        weapon
        for weapon in map(WEAPONS.__getitem__, kit.weapons)
        if distance <= weapon.reach
        and not resists(target.type, weapon)
        and _has_rounds(world, weapon)
        and not _would_blow_itself_up(world, weapon, target.at)
    ]
    return min(usable, key=lambda weapon: _cost(world, view, target, weapon), default=None)


def _would_blow_itself_up(world: World, weapon: Weapon, aim: Point) -> bool:
    return bool(weapon.splash_radius) and any(
        math.dist(keg.at, aim) <= weapon.splash_radius and is_too_near(world, keg.at)
        for keg in world.kegs
    )


def is_too_near(world: World, keg: Point) -> bool:
    return math.dist(keg, world.player.at) <= KEG_REACH + KEG_MARGIN


def resting_weapon(world: World) -> Weapon:
    """What to carry in a lull: never one that slows the walk, and the next that needs loading."""
    player = world.player
    if wants_reload(world, player.weapon):
        return player.weapon
    carried = [WEAPONS[name] for name in player.kit.weapons]
    if unloaded := [weapon for weapon in carried if wants_reload(world, weapon)]:
        return unloaded[0]
    if player.weapon.walk_factor < 1 or not _has_rounds(world, player.weapon):
        return next((w for w in carried if w.magazine and _has_rounds(world, w)), carried[0])
    return player.weapon


def wants_reload(world: World, weapon: Weapon) -> bool:
    ammo = world.player.kit.weapons[weapon.name]
    return ammo.reserve > 0 and ammo.loaded < LOW_MAGAZINE * weapon.magazine


def _has_rounds(world: World, weapon: Weapon) -> bool:
    ammo = world.player.kit.weapons[weapon.name]
    return not weapon.magazine or ammo.loaded + ammo.reserve > 0


def _cost(world: World, view: View, target: Sighting, weapon: Weapon) -> float:
    player = world.player
    shots = math.ceil(target.hp / weapon.damage)
    seconds = (shots - 1) * weapon.cooldown - KEEP_WEAPON * (weapon is player.weapon)
    if world.level.missiles and weapon.missile_speed:
        seconds += math.dist(player.at, target.at) / weapon.missile_speed
    if not weapon.magazine:
        return seconds
    missing = max(0, shots - player.kit.weapons[weapon.name].loaded)
    seconds += math.ceil(missing / weapon.magazine) * weapon.reload
    if weapon is player.weapon and missing and "reload" in player.timers:
        seconds -= player.progress("reload") * weapon.reload
    if weapon.splash_radius:
        caught = (e for e in view.enemies if math.dist(e.at, target.at) <= weapon.splash_radius)
        seconds += RARE_ROUND_SECONDS * (weapon.damage - sum(enemy.hp for enemy in caught) / shots)
    return seconds + THRIFT * shots / weapon.reserve_cap
