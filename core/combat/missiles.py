"""Flies the player's missiles, such as rockets and flames, on a level that has them."""

import math

from core.ai.hearing import make_noise
from core.ballistics.aim import shot_of
from core.ballistics.kegs import KEG_HEIGHT, keg_on, keg_struck, light
from core.ballistics.line_of_fire import HIT_WIDTH
from core.ballistics.sight import span_of
from core.base.clock import TICK
from core.catalog.weapons import Weapon
from core.combat.impact import Wounds, effect_of, queue_wounds, splash
from core.enemy import Enemy
from core.events import pair
from core.geometry import Point, ahead, bearing, distance_to_segment, turn_between
from core.player import Player
from core.space.ground import EYE
from core.world import Missile, World

NOSE = 0.2  # A missile bursts this many cells short of a body or a wall.
LOWEST_BURST = 0.1  # A burst is shown at least this far above the floor.


def launch(world: World, player: Player, weapon: Weapon) -> None:
    """Start a missile from a player, aimed as any other shot is."""
    berserk = "berserk" in player.timers
    slope = shot_of(world, player, weapon.reach).slope
    missile = Missile(weapon.name, player.at, player.angle, slope, berserk=berserk, z=player.z)
    world.missiles.append(missile)
    world.emit({"kind": "missile", "weapon": weapon.name})


def height_of(missile: Missile) -> float:
    """Return how far above the level's zero a missile is."""
    return missile.z + EYE + missile.pitch * missile.flown


def move_missiles(world: World) -> None:
    """Fly each missile on by a tick, and remove those that are spent."""
    if world.missiles:
        world.missiles = [missile for missile in world.missiles if _fly(world, missile)]


def _fly(world: World, missile: Missile) -> bool:
    """Move a missile on, and land it if it meets anything. Return whether it is still flying."""
    weapon = world.arsenal[missile.weapon]
    start = missile.at
    left = weapon.flight - missile.flown
    length = min(left, weapon.missile_speed * TICK)
    ground = world.ground
    start_height = height_of(missile)
    nose = NOSE if ground.is_flat else NOSE / math.hypot(1, missile.pitch)
    free, is_stopped = ground.ray(start, start_height, missile.angle, missile.pitch, length + nose)
    if is_stopped:
        length = max(0.0, free - nose)
    missile.at = ahead(start, missile.angle, length)
    missile.flown += length

    height = height_of(missile)
    struck = _struck(world, missile, start)
    victim = None
    if struck and weapon.pattern == "pierce":
        _pass_through(world, missile, struck, start)
    elif struck:
        victim = struck[0]
    keg = None
    if victim is None and not ground.is_flat:
        keg = keg_struck(world, start, missile.at, (start_height, height))
    elif victim is None and height <= KEG_HEIGHT:
        keg = keg_on(world, start, missile.at)
    if not (victim or keg or is_stopped or height <= 0 or length >= left):
        return True

    if keg:
        light(world, keg)
    wounds: Wounds = [(victim, weapon.damage)] if victim else []
    if weapon.splash_radius:
        wounds += splash(world, weapon, missile.at, height, but=victim)
        world.emit({"kind": "explode", "at": pair(missile.at)})
        make_noise(world, missile.at)
    if weapon.splash_radius or victim or is_stopped:
        world.show_in_air(effect_of(weapon), missile.at, max(LOWEST_BURST, height))
    queue_wounds(world, weapon, wounds, start, berserk=missile.berserk)
    if (wounds or keg) and not missile.pierced:
        world.tally.hits += 1
    return False


def _pass_through(world: World, missile: Missile, struck: list[Enemy], start: Point) -> None:
    """Wound the enemies that a piercing missile has met. It never wounds one twice."""
    weapon = world.arsenal[missile.weapon]
    if not missile.pierced:
        world.tally.hits += 1
    missile.pierced += [enemy.id for enemy in struck]
    wounds = [(enemy, weapon.damage) for enemy in struck]
    queue_wounds(world, weapon, wounds, start, berserk=missile.berserk)


def _struck(world: World, missile: Missile, start: Point) -> list[Enemy]:
    """Return the enemies that the missile met on its way from `start`, nearest first."""
    near = world.crowd.touching(start, missile.at, HIT_WIDTH)
    struck = [enemy for enemy in near if _strikes(world, missile, start, enemy)]
    return sorted(struck, key=lambda enemy: (math.dist(start, enemy.at), enemy.id))


def _strikes(world: World, missile: Missile, start: Point, enemy: Enemy) -> bool:
    height = height_of(missile)
    if enemy.id in missile.pierced:
        return False
    if enemy.buried or not _is_level_with(world, missile, start, enemy):
        return False
    if distance_to_segment(enemy.at, start, missile.at) > max(HIT_WIDTH, enemy.radius + NOSE):
        return False
    is_ahead = abs(turn_between(missile.angle, bearing(start, enemy.at))) <= math.pi / 2
    feet, top = span_of(enemy)
    met_at = min(top, max(feet, height))
    return is_ahead and world.ground.clear_line(missile.at, height, enemy.at, met_at)


def _is_level_with(world: World, missile: Missile, start: Point, enemy: Enemy) -> bool:
    height = height_of(missile)
    if world.ground.is_flat:
        return enemy.feet <= height <= enemy.top
    # A steep missile could pass a whole body in one tick, so all of that tick's flight counts.
    earlier = height - missile.pitch * math.dist(start, missile.at)
    feet, top = span_of(enemy)
    return min(earlier, height) <= top and max(earlier, height) >= feet
