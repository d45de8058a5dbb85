"""Chooses which enemy the bot shoots, and with which weapon."""

import math

from core.ballistics.kegs import is_on_line
from core.bot.gunnery import cost_of_kill
from core.bot.perception import Sighting, View
from core.bot.skill import is_tactical
from core.catalog.figures import resists
from core.catalog.weapons import Weapon
from core.combat.environment import KEG_REACH
from core.geometry import Point, ahead, bearing
from core.world import World

ENGAGE_RANGE = 9.0  # The bot fights an enemy that counts as this many cells away, or fewer.
SLEEPER_PENALTY = 3.0  # An enemy that it could leave in peace counts as this much further off.
CURRENT_TARGET_BONUS = 2.0  # Its present target counts as this much nearer.
SUPPORTER_BONUS = 3.0  # An enemy that raises, summons or shields counts as this much nearer.
STONE_DISTANCE = 5.5  # A soul stone counts as this far off, so only a near enemy comes before it.

KEG_MARGIN = 0.6  # It keeps this many cells beyond the reach of a keg's blast.
LOW_MAGAZINE = 0.6  # It reloads in a lull when a magazine is below this share.

# A weapon's cost is in seconds, so these say how much time each thing is worth to the bot.
SWITCH_COST = 0.35  # Another weapon must save this much to be worth drawing.
FULL_RESERVE_COST = 6.0  # Using up a whole reserve costs this, which saves rare rounds.
WASTED_DAMAGE_COST = 0.15  # Each point of damage that a splash would waste costs this.


def choose_target(
    world: World, view: View, current: int | None, *, can_close_in: bool = True
) -> Sighting | None:
    """Return the most pressing enemy in view, or None. `current` is the present target's id.

    Unless the bot `can_close_in` on what must die, it shoots at that from any distance.
    """

    def felt_distance(enemy: Sighting) -> float:
        if enemy.is_stone:
            return STONE_DISTANCE
        distance = math.dist(world.player.at, enemy.at)
        if not (enemy.alert or enemy.must_die):
            distance += SLEEPER_PENALTY
        if enemy.id == current:
            distance -= CURRENT_TARGET_BONUS
        if enemy.supports:
            distance -= SUPPORTER_BONUS
        return distance

    if is_tactical(world):
        # One that no weapon can hurt from here must not hide the next best.
        for enemy in sorted(view.enemies, key=felt_distance):
            is_pressing = (
                felt_distance(enemy) <= ENGAGE_RANGE
                or (enemy.alert and enemy.shoots)
                or (enemy.must_die and not can_close_in)
            )
            if is_pressing and _usable_on(world, enemy):
                return enemy
        return None
    target = min(view.enemies, key=felt_distance, default=None)
    return target if target and felt_distance(target) <= ENGAGE_RANGE else None


def choose_weapon(world: World, view: View, target: Sighting) -> Weapon | None:
    """Return the weapon that kills soonest for the least ammunition, or None if none can hurt."""
    cost = cost_of_kill if is_tactical(world) else _cost
    usable = _usable_on(world, target)
    return min(usable, key=lambda weapon: cost(world, view, target, weapon), default=None)


def _usable_on(world: World, target: Sighting) -> list[Weapon]:
    distance = math.dist(world.player.at, target.at)
    return [
        weapon
        for weapon in _carried(world)
        if distance <= weapon.reach
        and not resists(target.type, weapon)
        and _has_rounds(world, weapon)
        and not _would_light_near_keg(world, weapon, target.at)
    ]


def resting_weapon(world: World) -> Weapon:
    """Return what to hold in a lull: each weapon that needs loading, and then a handy one."""
    in_hand = world.player.weapon
    carried = _carried(world)
    for weapon in (in_hand, *carried):
        if wants_reload(world, weapon):
            return weapon
    if in_hand.walk_factor < 1 or not _has_rounds(world, in_hand):
        guns = (weapon for weapon in carried if weapon.magazine and _has_rounds(world, weapon))
        return next(guns, carried[0])
    return in_hand


def wants_reload(world: World, weapon: Weapon) -> bool:
    """Return whether a weapon's magazine is low, and there are rounds to fill it with."""
    ammo = world.player.kit.weapons[weapon.name]
    return ammo.reserve > 0 and ammo.loaded < LOW_MAGAZINE * weapon.magazine


def is_in_blast_of(world: World, keg: Point) -> bool:
    """Return whether the player is too near to a keg to set it off."""
    if world.perks and world.perks.blastproof:
        return False
    return math.dist(keg, world.player.at) <= KEG_REACH + KEG_MARGIN


def _carried(world: World) -> list[Weapon]:
    return [world.arsenal[name] for name in world.player.kit.weapons]


def _would_light_near_keg(world: World, weapon: Weapon, aim: Point) -> bool:
    if weapon.pellets > 1 and _has_near_keg_in_fan(world, weapon, aim):
        return True
    if not weapon.splash_radius:
        return False
    splashed = (keg for keg in world.kegs if math.dist(keg.at, aim) <= weapon.splash_radius)
    return any(is_in_blast_of(world, keg.at) for keg in splashed)


def _has_near_keg_in_fan(world: World, weapon: Weapon, aim: Point) -> bool:
    at = world.player.at
    ends = [ahead(at, bearing(at, aim) + math.radians(aside), weapon.reach) for aside in weapon.fan]
    near = (keg for keg in world.kegs if is_in_blast_of(world, keg.at))
    return any(is_on_line(keg, at, end) for keg in near for end in ends)


def _has_rounds(world: World, weapon: Weapon) -> bool:
    ammo = world.player.kit.weapons[weapon.name]
    return not weapon.magazine or ammo.loaded + ammo.reserve > 0


def _cost(world: World, view: View, target: Sighting, weapon: Weapon) -> float:
    """Return the seconds that a kill would take with a weapon, plus the worth of its rounds.

    This simpler reckoning is for the levels on which the bot's trace is promised.
    """
    player = world.player
    is_in_hand = weapon is player.weapon
    shots = math.ceil(target.hp / weapon.damage)
    seconds = (shots - 1) * weapon.cooldown
    if is_in_hand:
        seconds -= SWITCH_COST
    if world.level.missiles and weapon.missile:
        seconds += math.dist(player.at, target.at) / weapon.missile.speed
    if not weapon.magazine:
        return seconds

    unloaded = max(0, shots - player.kit.weapons[weapon.name].loaded)
    seconds += math.ceil(unloaded / weapon.magazine) * weapon.reload
    if is_in_hand and unloaded and "reload" in player.timers:
        seconds -= player.progress("reload") * weapon.reload
    if weapon.splash_radius:
        radius = weapon.splash_radius
        caught_hp = sum(one.hp for one in view.enemies if math.dist(one.at, target.at) <= radius)
        seconds += WASTED_DAMAGE_COST * (weapon.damage - caught_hp / shots)
    return seconds + FULL_RESERVE_COST * shots / weapon.reserve_cap
