"""Keeps each enemy's `z` right, as it climbs, falls or flies. Only levels with heights need it."""

from math import trunc  # It gives the same as `int`, in half the time.

from core.base.clock import TICK
from core.enemy import ATTACKING, Enemy
from core.geometry import EPSILON, Point, ahead, bearing
from core.space.ground import CLIMB, LEAST_OPENING
from core.world import World

FALL_SPEED = 6.0  # A walker or a corpse falls this many cells a second.
FLIGHT_SPEED = 3.0  # A flyer rises or sinks this many cells a second.
FORESIGHT = 0.5  # A flyer begins to rise this many cells before it comes to a higher floor.


def sink_to_floors(world: World) -> None:
    """Bring down, by one tick's worth, each enemy or corpse that is above its floor."""
    ground = world.ground
    floors = ground.floors
    for enemy in world.enemies:
        x, y = enemy.at
        if enemy.z <= floors[trunc(y)][trunc(x)]:
            continue
        is_flying = enemy.makeup.airborne and enemy.alive
        # A flyer's step has set its height already. It hovers to attack, or it would miss.
        if is_flying and (enemy.moved_at == world.tick or enemy.state is ATTACKING):
            continue
        speed = FLIGHT_SPEED if is_flying else FALL_SPEED
        enemy.z = max(ground.floor_under(enemy.at, enemy.radius), enemy.z - speed * TICK)


def stand_on_floor(world: World, enemy: Enemy) -> None:
    """Put an enemy on the floor at once, as when it appears or moves underground."""
    if world.ground.has_heights:
        enemy.z = world.ground.floor_under(enemy.at, enemy.radius)


def has_height_for(world: World, enemy: Enemy, to: Point) -> bool:
    """Return whether the enemy could be at a point now, with no flying or falling first."""
    floor, ceiling = world.ground.room_at(to, enemy.radius)
    climb = 0.0 if enemy.makeup.airborne else CLIMB + EPSILON
    return floor - climb <= enemy.z <= ceiling - LEAST_OPENING + EPSILON


def rise_for_step(world: World, enemy: Enemy, to: Point) -> bool:
    """Bring an enemy toward the height that a free step needs, and return whether it is there.

    A walker steps up at once. A flyer waits until it has risen above the floor ahead, and any
    body waits until it has come down below the ceiling ahead.
    """
    floor, ceiling = world.ground.room_at(to, enemy.radius)
    highest = max(floor, ceiling - LEAST_OPENING)
    if enemy.makeup.airborne and not enemy.buried:
        _fly_toward(world, enemy, min(highest, _floor_ahead(world, enemy, to, floor)))
    elif enemy.z < floor or enemy.buried:
        enemy.z = floor
    if floor <= enemy.z <= highest + EPSILON:
        return True
    own_floor, own_ceiling = world.ground.room_at(enemy.at, enemy.radius)
    if own_floor > highest + EPSILON or own_ceiling - LEAST_OPENING < floor - EPSILON:
        # This one step both leaves a ledge and passes under a ceiling, or the other way round.
        # Waiting would never end, since the body cannot get to that height where it is.
        enemy.z = max(floor, min(highest, enemy.z))
        return True
    # Waiting to change height is no jam.
    enemy.moved_at = world.tick
    enemy.journey.anchor = None
    enemy.journey.stalled = 0
    return False


def _floor_ahead(world: World, enemy: Enemy, to: Point, floor: float) -> float:
    """Return the higher of the floor under a flyer's step and the floor a little further on."""
    further = ahead(to, bearing(enemy.at, to), FORESIGHT)
    if not world.grid.fences.fits(further, enemy.radius):
        return floor
    return max(floor, world.ground.floor_under(further, enemy.radius))


def _fly_toward(world: World, enemy: Enemy, height: float) -> None:
    """Rise or sink by one tick's worth, keeping between the floor and the ceiling."""
    most = FLIGHT_SPEED * TICK
    floor, ceiling = world.ground.room_at(enemy.at, enemy.radius)
    height = max(enemy.z - most, min(enemy.z + most, height))
    enemy.z = max(floor, min(ceiling - LEAST_OPENING + EPSILON, height))
