"""Enemy projectiles."""

import math
from collections.abc import Iterator

from core.base.clock import TICK, ticks
from core.catalog.enemy_type import EnemyType
from core.enemy import Enemy
from core.geometry import Point, ahead, nearest_on_segment
from core.world import Body, Bolt, Hit, World

BOLT_SECONDS = 4.0
BOLT_HIT_RADIUS = 0.6
BOLT_HEIGHT = 0.55
DEFAULT_BOLT_SPEED = 3.0
MOST_BOLTS = 10_000  # in flight, so that every world can be stored
FAN = (0.0, math.radians(10), math.radians(-10))


def bolt_range(kind: EnemyType) -> float:
    """How far off its bolts can hit someone who stands still."""
    return (kind.bolt_speed or DEFAULT_BOLT_SPEED) * BOLT_SECONDS + BOLT_HIT_RADIUS


def throw_bolts(world: World, enemy: Enemy, spread: tuple[float, ...] = (0.0,)) -> None:
    """Throw the way it faces."""
    speed = enemy.type.bolt_speed or DEFAULT_BOLT_SPEED
    for turn in spread[: max(0, MOST_BOLTS - len(world.bolts))]:
        angle = enemy.facing + turn
        world.bolts.append(
            Bolt(enemy.at, angle, speed, enemy.damage, enemy.id, ticks(BOLT_SECONDS))
        )
        world.emit({"kind": "bolt", "enemy": enemy.id})


def move_bolts(world: World) -> None:
    world.bolts = [bolt for bolt in world.bolts if _fly(world, bolt)]


def _fly(world: World, bolt: Bolt) -> bool:
    """Sweep one tick's flight. False when the bolt is spent."""
    start, owner = bolt.at, world.enemies[bolt.owner]
    distance, wall = world.grid.bolt_walls.ray(start, bolt.angle, bolt.speed * TICK)
    bolt.at = ahead(start, bolt.angle, distance)
    bolt.ticks_left -= 1
    for body in _exposed_to(world, owner):
        if _hits(world, bolt, start, body.at):
            world.hits.append(Hit(owner, body, bolt.damage, "bolt", ahead(body.at, bolt.angle, -1)))
            return False
    if wall is not None:
        world.show("flame", ahead(bolt.at, bolt.angle, -0.1), BOLT_HEIGHT)
    return wall is None and bolt.ticks_left > 0


def _exposed_to(world: World, owner: Enemy) -> Iterator[Body]:
    if not world.player.immune:
        yield world.player
    if owner.foe is not None and (foe := world.enemies[owner.foe]).alive and not foe.buried:
        yield foe


def _hits(world: World, bolt: Bolt, start: Point, body: Point) -> bool:
    nearest = nearest_on_segment(body, start, bolt.at)
    # Looking from a little way back keeps the line off the face of a wall that the bolt has hit.
    return math.dist(nearest, body) <= BOLT_HIT_RADIUS and world.grid.bolt_walls.clear_line(
        ahead(nearest, bolt.angle, -0.001), body
    )
