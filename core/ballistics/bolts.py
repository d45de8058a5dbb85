"""Throws and flies bolts, which are the enemies' projectiles."""

import math

from core.ballistics.beams import aim_slope, slope_to
from core.ballistics.kegs import keg_struck, light, light_all_within
from core.ballistics.sight import blast_reaches, hurtable, span_of
from core.base.clock import TICK, ticks
from core.catalog.enemy_type import EnemyType
from core.enemy import Enemy
from core.events import pair
from core.geometry import Point, ahead, bearing, nearest_on_segment, turn_between
from core.space.ground import EYE
from core.world import Body, Bolt, Hit, World

BOLT_HIT_RADIUS = 0.6  # A bolt hits the player from this many cells away.
BOLT_WIDTH = 0.15  # It hits an enemy from this many cells beyond the enemy's radius.
DEFAULT_BOLT_SPEED = 3.0  # It flies this many cells a second, unless its type says otherwise.
MAX_BOLTS = 10_000  # No more than this are in flight, so that every world can be stored.
FAN = 3  # A task that throws a fan throws this many bolts, unless the type gives a `volley`.
FAN_DEGREES = 10.0  # They are this far apart, unless the type gives a `spread`.


def bolt_range(kind: EnemyType) -> float:
    """Return how far off a type's bolts can hit someone who stands still."""
    flight = (kind.bolt_speed or DEFAULT_BOLT_SPEED) * kind.bolt_life
    return flight + max(BOLT_HIT_RADIUS, kind.bolt_blast)


def throw_bolts(world: World, enemy: Enemy, usual: int = 1) -> None:
    """Throw a fan of bolts the way that an enemy faces: its type's `volley`, or else `usual`."""
    kind = enemy.type
    count = kind.volley or usual
    spread = FAN_DEGREES if kind.spread is None else kind.spread
    offsets = [number - (count - 1) / 2 for number in range(count)]
    # The middle of the fan comes first, in case there is no room for all of it.
    offsets.sort(key=lambda offset: (abs(offset), -offset))
    room = max(0, MAX_BOLTS - len(world.bolts))
    for offset in offsets[:room]:
        bolt = Bolt(
            at=enemy.at,
            angle=enemy.facing + math.radians(offset * spread),
            speed=kind.bolt_speed or DEFAULT_BOLT_SPEED,
            damage=enemy.damage,
            owner=enemy.id,
            ticks_left=ticks(kind.bolt_life),
            homing=math.radians(kind.bolt_homing) * TICK,
            quarry=enemy.foe,
            blast=kind.bolt_blast,
        )
        if not world.ground.is_flat:  # It flies from eye to eye, and so can hit whatever is seen.
            bolt.height = enemy.z + EYE
            bolt.slope = aim_slope(enemy, world.foe_of(enemy))
        world.bolts.append(bolt)
        world.emit({"kind": "bolt", "enemy": enemy.id})


def move_bolts(world: World) -> None:
    """Fly each bolt on by a tick, and remove those that are spent."""
    world.bolts = [bolt for bolt in world.bolts if _fly(world, bolt)]


def _fly(world: World, bolt: Bolt) -> bool:
    """Move a bolt on, and land it if it meets anything. Return whether it is still flying."""
    start = bolt.at
    owner = world.enemies[bolt.owner]
    if bolt.homing:
        _turn_to_quarry(world, bolt)
    start_height = bolt.height
    walls = world.grid.bolt_walls
    stride = bolt.speed * TICK
    if world.ground.is_flat:
        distance, wall = walls.ray(start, bolt.angle, stride)
        is_stopped = wall is not None
    else:
        distance, is_stopped = world.ground.ray(
            start, start_height, bolt.angle, bolt.slope, stride, walls
        )
        bolt.height += bolt.slope * distance
    bolt.at = ahead(start, bolt.angle, distance)
    bolt.ticks_left -= 1

    struck = _first_struck(world, owner, bolt, start)
    if struck is not None:
        # The victim is pushed along the line of flight, wherever the bolt grazed it.
        origin = ahead(struck.at, bolt.angle, -1.0)
        world.hits.append(Hit(owner, struck, bolt.damage, "bolt", origin))
        nearest = nearest_on_segment(struck.at, start, bolt.at)
        bolt.height = _height_before(bolt, math.dist(nearest, bolt.at))
        bolt.at = nearest
    elif world.kegs and (keg := keg_struck(world, start, bolt.at, (start_height, bolt.height))):
        light(world, keg)
    elif not is_stopped and bolt.ticks_left > 0:
        return True

    if bolt.blast:
        _burst(world, owner, bolt, struck)
    elif struck is None and is_stopped:
        world.show_in_air("flame", ahead(bolt.at, bolt.angle, -0.1), _height_before(bolt, 0.1))
    return False


def _height_before(bolt: Bolt, distance: float) -> float:
    """Return the height that a bolt had this many cells back along its flight."""
    return bolt.height - bolt.slope * distance


def _turn_to_quarry(world: World, bolt: Bolt) -> None:
    """Turn a homing bolt toward whom it follows, unless they are hidden or dead."""
    quarry = world.player if bolt.quarry is None else world.enemies[bolt.quarry]
    if quarry.concealed or (isinstance(quarry, Enemy) and not quarry.alive):
        return
    turn = turn_between(bolt.angle, bearing(bolt.at, quarry.at))
    bolt.angle += max(-bolt.homing, min(bolt.homing, turn))
    if not world.ground.is_flat:
        pitch = math.atan(bolt.slope)
        tilt = math.atan(slope_to(bolt.at, bolt.height, quarry)) - pitch
        bolt.slope = math.tan(pitch + max(-bolt.homing, min(bolt.homing, tilt)))


def _first_struck(world: World, owner: Enemy, bolt: Bolt, start: Point) -> Body | None:
    """Return the first body that a bolt can hurt on its way from `start`, or None."""
    player = world.player
    struck: list[Body] = []
    if not player.immune and _passes(world, bolt, start, player, BOLT_HIT_RADIUS):
        struck.append(player)
    for other in hurtable(world, owner, start, bolt.at, BOLT_WIDTH, stray=True):
        in_front = abs(turn_between(bolt.angle, bearing(start, other.at))) <= math.pi / 2
        if in_front and _passes(world, bolt, start, other, other.radius + BOLT_WIDTH):
            struck.append(other)
    if not struck:
        return None
    return min(struck, key=lambda body: math.dist(start, body.at))


def _passes(world: World, bolt: Bolt, start: Point, body: Body, reach: float) -> bool:
    """Return whether a bolt came within reach of a body on this tick, with nothing between."""
    nearest = nearest_on_segment(body.at, start, bolt.at)
    if math.dist(nearest, body.at) > reach:
        return False
    height = _height_before(bolt, math.dist(nearest, bolt.at) + 0.001)
    feet, top = span_of(body)
    if not (world.ground.is_flat or feet - BOLT_WIDTH <= height <= top + BOLT_WIDTH):
        return False
    # Looking from a little way back keeps the line off the face of a wall that the bolt has hit.
    behind = ahead(nearest, bolt.angle, -0.001)
    met_at = min(top, max(feet, height))
    return world.ground.clear_line(behind, height, body.at, met_at, world.grid.bolt_walls)


def _burst(world: World, owner: Enemy, bolt: Bolt, struck: Body | None) -> None:
    """Hurt those round a bolt that explodes, apart from the one that it has already struck."""
    at = ahead(bolt.at, bolt.angle, -0.01)  # This is just clear of any wall that it has hit.
    world.emit({"kind": "explode", "enemy": owner.id, "at": pair(at)})
    height = _height_before(bolt, 0.01)
    light_all_within(world, at, bolt.blast, height)
    world.show_in_air("blast", at, height)
    bodies: list[Body] = [world.player, *hurtable(world, owner, at, at, bolt.blast, stray=True)]
    for body in bodies:
        if body is not struck and blast_reaches(world, at, height, bolt.blast, body):
            world.hits.append(Hit(owner, body, bolt.damage, "blast", at))
