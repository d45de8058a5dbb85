"""Follows the player's shot over ground that is not flat, and aims it up or down."""

import math
from typing import NamedTuple

from core.ballistics.kegs import KEG_HEIGHT, is_on_line
from core.ballistics.sight import in_sight, span_of
from core.enemy import Enemy
from core.geometry import Point, ahead
from core.player import Player
from core.space.ground import EYE
from core.world import Keg, World

HIT_WIDTH = 0.5  # A shot hits an enemy whose centre is within this many cells of its line.
AIM_SLOPE = math.tan(math.radians(40))  # The aim goes this steeply up or down by itself.
POINT_BLANK = 2.0  # Within this many cells, it goes to any angle.
ROUNDING = 1e-9  # An enemy that is exactly at the limit of a reach is hit, whatever the rounding.
OFF_WALL = 1e-4  # A point this far back along a shot's line is not inside the wall that it meets.
_NEAREST = 0.05  # Anything nearer is aimed at as if it were this far off, to keep slopes finite.


class LineOfFire(NamedTuple):
    """Says where a shot would go, and what it would hit if it pierced."""

    slope: float  # It rises this much for each cell of distance.
    length: float  # It goes this far before it meets a surface, or else this is its reach.
    enemies: list[Enemy]  # These are nearest first, and all before the keg.
    keg: Keg | None


class Bodies(NamedTuple):
    """Holds what lies along a shot's line on the map, at whatever height, nearest first."""

    enemies: list[tuple[float, Enemy]]  # Each comes with its distance.
    kegs: list[Keg]


def bodies_in_line(world: World, player: Player, reach: float) -> Bodies:
    to_wall, _ = world.grid.walls.ray(player.at, player.angle, reach)
    end = ahead(player.at, player.angle, to_wall)
    kegs = [keg for keg in world.kegs if is_on_line(keg, player.at, end)]
    kegs.sort(key=lambda keg: math.dist(player.at, keg.at))
    return Bodies(on_column(world, player, to_wall), kegs)


def line_of_fire(
    world: World, player: Player, reach: float, bodies: Bodies | None = None
) -> LineOfFire:
    """Return the line of a shot from a player's eye.

    On a level with heights, it is aimed at the nearest enemy in sight on the crosshair's column,
    or else at a keg there. With neither, it follows the crosshair. A keg that stands in the line
    stops it, wherever it is aimed. A caller that has found the `bodies` already may pass them.
    """
    ground = world.ground
    column, kegs = bodies or bodies_in_line(world, player, reach)
    target, slope, distance = _aim(world, player, column, kegs)

    eye = player.z + EYE
    length, _ = ground.ray(player.at, eye, player.angle, slope, reach)
    # The target is in sight, so the shot gets there even if its middle grazes an edge.
    length = max(length, distance)

    def stops_shot(keg: Keg) -> bool:
        away = math.dist(player.at, keg.at)
        above_floor = eye + slope * away - ground.floor_at(keg.at)
        return away <= length + HIT_WIDTH and 0 <= above_floor <= KEG_HEIGHT

    keg = next((one for one in kegs if one is target or stops_shot(one)), None)
    furthest = math.dist(player.at, keg.at) if keg else length
    enemies = []
    for along, enemy in column:
        is_hit = enemy is target or (
            along >= distance and is_in_path(world, player, enemy, along, slope)
        )
        if is_hit and along <= furthest + ROUNDING:
            enemies.append(enemy)
    return LineOfFire(slope, length, enemies, keg)


def on_column(world: World, player: Player, length: float) -> list[tuple[float, Enemy]]:
    """Return the enemies along a shot's line on the map, nearest first, each with its distance."""
    start = player.at
    angle = player.angle
    cos, sin = math.cos(angle), math.sin(angle)
    found = []
    for enemy in world.crowd.touching(start, ahead(start, angle, length), HIT_WIDTH):
        dx, dy = enemy.at[0] - start[0], enemy.at[1] - start[1]
        along = dx * cos + dy * sin
        across = dy * cos - dx * sin
        if (
            0 <= along <= length + ROUNDING
            and abs(across) <= HIT_WIDTH + ROUNDING
            and not enemy.buried
            # The width of a shot must not reach round a corner.
            and world.grid.walls.clear_line(ahead(start, angle, along - OFF_WALL), enemy.at)
        ):
            found.append((along, enemy))
    return sorted(found, key=lambda one: (one[0], one[1].id))


def can_aim_at(world: World, player: Player, enemy: Enemy) -> bool:
    """Return whether the aim would go up or down to an enemy that the player turned to face."""
    return (
        world.ground.has_heights
        and _is_within_angle(player, enemy.at, enemy.z)
        and in_sight(world, player, enemy)
    )


def is_in_path(world: World, player: Player, enemy: Enemy, distance: float, slope: float) -> bool:
    """Return whether a shot of this slope meets a part of an enemy that nothing hides."""
    eye = player.z + EYE
    height = eye + slope * distance
    feet, top = span_of(enemy)
    return feet <= height <= top and world.ground.clear_line(player.at, eye, enemy.at, height)


def _aim(
    world: World, player: Player, column: list[tuple[float, Enemy]], kegs: list[Keg]
) -> tuple[Enemy | Keg | None, float, float]:
    """Return what a shot is aimed at, its slope, and how far off that is, which is 0 for None."""
    ground = world.ground
    if ground.has_heights:
        for along, enemy in column:
            if can_aim_at(world, player, enemy):
                return enemy, (enemy.z - player.z) / max(_NEAREST, along), along
        for keg in kegs:
            z = ground.floor_at(keg.at)
            if _is_within_angle(player, keg.at, z) and ground.sees(player.at, player.z, keg.at, z):
                away = math.dist(player.at, keg.at)
                return keg, (z - player.z) / max(_NEAREST, away), away
    return None, player.pitch, 0.0


def _is_within_angle(player: Player, at: Point, z: float) -> bool:
    distance = math.dist(player.at, at)
    return distance <= POINT_BLANK + ROUNDING or abs(z - player.z) <= AIM_SLOPE * distance
