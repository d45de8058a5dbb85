"""Weighs the bot's weapons by their figures: what a shot would do here, and what it would use up.

Every cost is in seconds, so the prices say how much time each thing is worth to the bot.
"""

import math

from core.ballistics.aim import shot_of
from core.ballistics.line_of_fire import HIT_WIDTH
from core.bot.perception import Sighting, View
from core.catalog.figures import resists
from core.catalog.weapons import Weapon
from core.geometry import ahead, bearing, distance_to_segment
from core.world import World

SWITCH_COST = 0.25  # Another weapon must save this much to be worth drawing.
BOX_COST = 1.0  # A box of ammunition costs this, while the reserve is full.
SCARCITY = 1.0  # With the reserve empty, a round costs this share more.
WASTE_COST = 0.2  # Each point of damage that is wasted costs this share of a round.
HASTE = 0.25  # Each further attacker makes time dearer by this share.
OWN_BLAST_COST = 1000.0  # Any other weapon is better than one that would hurt its user.
# It keeps this many cells beyond its own blast. A missile bursts short of a body, which also moves.
BLAST_MARGIN = 1.2


def cost_of_kill(world: World, view: View, target: Sighting, weapon: Weapon) -> float:
    """Return the time and the rounds that a kill would take, less the share that hurts others."""
    player = world.player
    distance = math.dist(player.at, target.at)
    damage = _damage_at(weapon, distance)
    shots = math.ceil(target.hp / damage)
    to_others = _harm_to_others(world, view, target, weapon, shots)
    attackers = [other for other in view.enemies if other.alert and other is not target]

    seconds = _seconds_to_fire(world, weapon, shots, distance)
    if sum(other.hp for other in attackers) > to_others:
        seconds += weapon.cooldown  # The next enemy has to wait for this too.
    if weapon is not player.weapon:
        seconds += SWITCH_COST
    cost = seconds * (1 + HASTE * len(attackers))
    if weapon.magazine:
        wasted = max(0.0, shots * _fair_return(weapon) - target.hp - to_others)
        cost += (shots + wasted * WASTE_COST) * _round_cost(world, weapon)
    cost *= target.hp / (target.hp + to_others)
    if is_in_own_blast(weapon, distance):
        cost += OWN_BLAST_COST
    return cost


def is_in_own_blast(weapon: Weapon, distance: float) -> bool:
    """Return whether a shot that landed this far off might hurt the player."""
    return weapon.hurts_user and distance <= weapon.splash_radius + BLAST_MARGIN


def would_hurt_user(world: World, weapon: Weapon) -> bool:
    """Return whether a shot fired now would burst on something near: a wall, a ledge or a body."""
    if not weapon.hurts_user:
        return False
    player = world.player
    shot = shot_of(world, player, weapon.reach)
    in_the_way = [math.dist(player.at, enemy.at) for enemy in shot.enemies]
    return is_in_own_blast(weapon, min([shot.length, *in_the_way]))


def firepower(world: World) -> int:
    """Return the damage that all of the player's ammunition could do to single targets."""
    total = 0
    for name, ammo in world.player.kit.weapons.items():
        total += (ammo.loaded + ammo.reserve) * _direct_damage(world.arsenal[name])
    return total


def _direct_damage(weapon: Weapon) -> int:
    return weapon.damage * max(1, weapon.pellets)


def _fair_return(weapon: Weapon) -> float:
    """Return the least damage that a round must do, or some of it is wasted."""
    return _direct_damage(weapon) / 2 + weapon.splash_damage


def _damage_at(weapon: Weapon, distance: float) -> float:
    """Return what one well-aimed round does, on average, to a target this far off."""
    half_width = math.degrees(math.atan2(HIT_WIDTH, distance))
    # A cone's spread only adds victims, but pellets and stray shots are lost to it.
    if half_width >= weapon.spread or (weapon.pattern == "spread" and weapon.pellets <= 1):
        return _direct_damage(weapon)
    return _direct_damage(weapon) * half_width / weapon.spread


def _harm_to_others(world: World, view: View, target: Sighting, weapon: Weapon, shots: int) -> int:
    """Return the HP that these shots would take from those round the target, or in line with it."""
    start = world.player.at
    end = ahead(start, bearing(start, target.at), weapon.reach)
    total = 0
    for other in view.enemies:
        if other is target or resists(other.type, weapon):
            continue
        if math.dist(other.at, target.at) <= weapon.splash_radius:
            total += min(other.hp, shots * weapon.splash_damage)
        elif weapon.pattern == "pierce" and distance_to_segment(other.at, start, end) <= HIT_WIDTH:
            total += min(other.hp, shots * weapon.damage)
    return total


def _seconds_to_fire(world: World, weapon: Weapon, shots: int, distance: float) -> float:
    """Return how long it is until the last of these shots lands, with the reloads before it."""
    player = world.player
    seconds = (shots - 1) * weapon.cooldown
    if world.level.missiles and weapon.missile:
        seconds += distance / weapon.missile.speed
    if not weapon.magazine:
        return seconds
    unloaded = max(0, shots - player.kit.weapons[weapon.name].loaded)
    seconds += math.ceil(unloaded / weapon.magazine) * weapon.reload
    if weapon is player.weapon and "reload" in player.timers:
        # A reload that is under way holds up even the rounds that are still in the magazine.
        done = player.progress("reload")
        seconds += (-done if unloaded else 1 - done) * weapon.reload
    return seconds


def _round_cost(world: World, weapon: Weapon) -> float:
    """Return what one round is worth. The fewer come in a box, and are left, the dearer it is."""
    reserve = world.player.kit.weapons[weapon.name].reserve
    used_up = 1 - min(1.0, reserve / max(1, weapon.reserve_cap))
    return BOX_COST / max(1, weapon.box) * (1 + SCARCITY * used_up)
