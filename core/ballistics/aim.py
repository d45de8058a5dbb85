"""Works out what a shot would hit. The crosshair and the weapons both ask here, so they agree."""

import math

from core.ballistics.kegs import KEG_HEIGHT, keg_on
from core.catalog.enemy_type import EYE_HEIGHT
from core.enemy import Enemy
from core.geometry import Point, ahead, bearing, turn_between
from core.world import Keg, World

HIT_WIDTH = 0.5  # A shot hits an enemy whose centre is within this many cells of its line.
SPREAD_HALF_ANGLE = math.radians(15)  # A spread reaches this far to each side of the line.
_ROUNDING = 1e-9  # An enemy that is exactly at the limit of a reach is hit, whatever the rounding.
_OFF_WALL = 1e-4  # A point this far back along a shot's line is not inside the wall that it meets.


def crosshair_height(world: World, distance: float) -> float:
    """Return how far above the floor the crosshair points, at a distance from the player."""
    return EYE_HEIGHT + world.player.pitch * distance


def shot_length(world: World, reach: float) -> float:
    """Return how far a shot goes before it meets a wall, or its reach if it meets none."""
    length, _ = world.grid.walls.ray(world.player.at, world.player.angle, reach)
    return length


def keg_in_line(world: World, reach: float) -> Keg | None:
    """Return the first keg on a shot's line, unless the shot would pass above or below it."""
    if not world.kegs:
        return None
    start = world.player.at
    end = ahead(start, world.player.angle, shot_length(world, reach))
    keg = keg_on(world, start, end)
    if keg and 0 <= crosshair_height(world, math.dist(start, keg.at)) <= KEG_HEIGHT:
        return keg
    return None


def in_line(world: World, reach: float) -> list[Enemy]:
    """Return every enemy that a piercing shot would hit before a wall or a keg, nearest first."""
    start = world.player.at
    angle = world.player.angle
    keg = keg_in_line(world, reach)
    length = math.dist(start, keg.at) if keg else shot_length(world, reach)
    cos, sin = math.cos(angle), math.sin(angle)
    hits = []
    for enemy in world.crowd.touching(start, ahead(start, angle, length), HIT_WIDTH):
        dx, dy = enemy.at[0] - start[0], enemy.at[1] - start[1]
        along = dx * cos + dy * sin
        across = dy * cos - dx * sin
        if (
            0 <= along <= length + _ROUNDING
            and abs(across) <= HIT_WIDTH + _ROUNDING
            and _is_level_with(world, enemy, along)
            # The width of a shot must not reach round a corner.
            and world.grid.walls.clear_line(ahead(start, angle, along - _OFF_WALL), enemy.at)
        ):
            hits.append((along, enemy.id))
    return [world.enemies[number] for _, number in sorted(hits)]


def in_cone(world: World, reach: float) -> list[Enemy]:
    """Return the enemies that a spread would hit, nearest first."""
    player = world.player
    return [
        enemy
        for enemy in around(world, player.at, reach)
        if abs(turn_between(player.angle, bearing(player.at, enemy.at))) <= SPREAD_HALF_ANGLE
        and _is_level_with(world, enemy, world.distance_to_player(enemy))
    ]


def around(world: World, centre: Point, reach: float) -> list[Enemy]:
    """Return the enemies in reach that are neither buried nor behind a wall, nearest first."""
    near = [
        enemy
        for enemy in world.crowd.touching(centre, centre, reach)
        if not enemy.buried
        and math.dist(centre, enemy.at) <= reach + _ROUNDING
        and world.grid.walls.clear_line(centre, enemy.at)
    ]
    return sorted(near, key=lambda enemy: (math.dist(centre, enemy.at), enemy.id))


def _is_level_with(world: World, enemy: Enemy, distance: float) -> bool:
    """Return whether the crosshair, at this distance, is between an enemy's feet and head."""
    return not enemy.buried and enemy.feet <= crosshair_height(world, distance) <= enemy.top
