"""Enemy projectiles."""

import math

from core.ballistics.kegs import keg_on, light, light_all_within
from core.ballistics.sight import hurtable, within
from core.base.clock import TICK, ticks
from core.catalog.enemy_type import EnemyType
from core.enemy import Enemy
from core.events import pair
from core.geometry import Point, ahead, bearing, nearest_on_segment, turn_between
from core.world import Body, Bolt, Hit, World

BOLT_HIT_RADIUS = 0.6  # on the player
BOLT_WIDTH = 0.15  # on an enemy's own radius
BOLT_HEIGHT = 0.55
DEFAULT_BOLT_SPEED = 3.0
MOST_BOLTS = 10_000  # in flight, so that every world can be stored
FAN, FAN_DEGREES = 3, 10.0


def bolt_range(kind: EnemyType) -> float:
    """How far off its bolts can hit someone who stands still."""
    flight = (kind.bolt_speed or DEFAULT_BOLT_SPEED) * kind.bolt_life
    return flight + max(BOLT_HIT_RADIUS, kind.bolt_blast)


def throw_bolts(world: World, enemy: Enemy, usual: int = 1) -> None:
    """A fan, the way it faces, from the middle outward."""
    kind, count = enemy.type, enemy.type.volley or usual
    places = sorted((n - (count - 1) / 2 for n in range(count)), key=lambda n: (abs(n), -n))
    for place in places[: max(0, MOST_BOLTS - len(world.bolts))]:
        turn = math.radians(place * (FAN_DEGREES if kind.spread is None else kind.spread))
        bolt = Bolt(
            enemy.at, enemy.facing + turn, kind.bolt_speed or DEFAULT_BOLT_SPEED, enemy.damage,
            enemy.id, ticks(kind.bolt_life), math.radians(kind.bolt_homing) * TICK, enemy.foe,
            kind.bolt_blast,
        )  # fmt: skip
        world.bolts.append(bolt)
        world.emit({"kind": "bolt", "enemy": enemy.id})


def move_bolts(world: World) -> None:
    world.bolts = [bolt for bolt in world.bolts if _fly(world, bolt)]


def _fly(world: World, bolt: Bolt) -> bool:
    """Sweep one tick's flight. False when the bolt is spent."""
    start, owner = bolt.at, world.enemies[bolt.owner]
    if bolt.homing:
        _home(world, bolt)
    distance, wall = world.grid.bolt_walls.ray(start, bolt.angle, bolt.speed * TICK)
    bolt.at = ahead(start, bolt.angle, distance)
    bolt.ticks_left -= 1
    struck = _first_struck(world, owner, bolt, start)
    if keg := keg_on(world, start, bolt.at) if world.kegs and struck is None else None:
        light(world, keg)
    elif struck is None and wall is None and bolt.ticks_left > 0:
        return True
    if struck is not None:
        origin = ahead(struck.at, bolt.angle, -1.0)
        world.hits.append(Hit(owner, struck, bolt.damage, "bolt", origin))
        bolt.at = nearest_on_segment(struck.at, start, bolt.at)
    if bolt.blast:
        _burst(world, owner, bolt, struck)
    elif struck is None and wall is not None:
        world.show("flame", ahead(bolt.at, bolt.angle, -0.1), BOLT_HEIGHT)
    return False


def _home(world: World, bolt: Bolt) -> None:
    quarry = world.player if bolt.quarry is None else world.enemies[bolt.quarry]
    if not quarry.concealed and (not isinstance(quarry, Enemy) or quarry.alive):
        turn = turn_between(bolt.angle, bearing(bolt.at, quarry.at))
        bolt.angle += max(-bolt.homing, min(bolt.homing, turn))


def _first_struck(world: World, owner: Enemy, bolt: Bolt, start: Point) -> Body | None:
    player, struck = world.player, list[Body]()
    if not player.immune and _passes(world, bolt, start, player.at, BOLT_HIT_RADIUS):
        struck.append(player)
    for other in hurtable(world, owner, start, bolt.at, BOLT_WIDTH, stray=True):
        in_front = abs(turn_between(bolt.angle, bearing(start, other.at))) <= math.pi / 2
        if in_front and _passes(world, bolt, start, other.at, other.radius + BOLT_WIDTH):
            struck.append(other)
    return min(struck, key=lambda body: math.dist(start, body.at)) if struck else None


def _passes(world: World, bolt: Bolt, start: Point, body: Point, reach: float) -> bool:
    nearest = nearest_on_segment(body, start, bolt.at)
    # Looking from a little way back keeps the line off the face of a wall that the bolt has hit.
    return math.dist(nearest, body) <= reach and world.grid.bolt_walls.clear_line(
        ahead(nearest, bolt.angle, -0.001), body
    )


def _burst(world: World, owner: Enemy, bolt: Bolt, struck: Body | None) -> None:
    at = ahead(bolt.at, bolt.angle, -0.01)
    world.emit({"kind": "explode", "enemy": owner.id, "at": pair(at)})
    light_all_within(world, at, bolt.blast)
    world.show("blast", at, BOLT_HEIGHT)
    bodies: list[Body] = [world.player, *hurtable(world, owner, at, at, bolt.blast, stray=True)]
    for body in bodies:
        if body is not struck and within(world, at, bolt.blast, body.at):
            world.hits.append(Hit(owner, body, bolt.damage, "blast", at))
