"""What a shot would hit. The crosshair and the trigger both ask here."""

import math

from core.ballistics.kegs import KEG_HEIGHT, keg_on
from core.catalog.enemy_type import EYE_HEIGHT
from core.enemy import Enemy
from core.geometry import Point, ahead, bearing, turn_between
from core.world import Keg, World

HIT_WIDTH = 0.5  # either side of the shot's line
SPREAD_HALF_ANGLE = math.radians(15)


def crosshair_height(world: World, distance: float) -> float:
    return EYE_HEIGHT + world.player.pitch * distance


def shot_length(world: World, reach: float) -> float:
    return world.grid.walls.ray(world.player.at, world.player.angle, reach)[0]


def keg_in_line(world: World, reach: float) -> Keg | None:
    if not world.kegs:
        return None
    at = world.player.at
    keg = keg_on(world, at, ahead(at, world.player.angle, shot_length(world, reach)))
    return (
        keg if keg and 0 <= crosshair_height(world, math.dist(at, keg.at)) <= KEG_HEIGHT else None
    )


def in_line(world: World, reach: float) -> list[Enemy]:
    """Every enemy that a piercing shot would hit, nearest first."""
    player = world.player
    keg = keg_in_line(world, reach)
    length = math.dist(player.at, keg.at) if keg else shot_length(world, reach)
    cos, sin = math.cos(player.angle), math.sin(player.angle)
    hits = []
    for enemy in world.crowd.touching(player.at, ahead(player.at, player.angle, length), HIT_WIDTH):
        dx, dy = enemy.at[0] - player.at[0], enemy.at[1] - player.at[1]
        along, across = dx * cos + dy * sin, dy * cos - dx * sin
        if (
            0 <= along <= length + 1e-9
            and abs(across) <= HIT_WIDTH + 1e-9
            and _is_level_with(world, enemy, along)
            and world.grid.walls.clear_line(ahead(player.at, player.angle, along - 1e-4), enemy.at)
        ):
            hits.append((along, enemy.id))
    return [world.enemies[number] for _, number in sorted(hits)]


def in_cone(world: World, reach: float) -> list[Enemy]:
    player = world.player
    return [
        enemy
        for enemy in around(world, player.at, reach)
        if abs(turn_between(player.angle, bearing(player.at, enemy.at))) <= SPREAD_HALF_ANGLE
        and _is_level_with(world, enemy, world.distance_to_player(enemy))
    ]


def around(world: World, centre: Point, reach: float) -> list[Enemy]:
    """Enemies above ground within reach and not behind a wall, nearest first."""
    near = [
        enemy
        for enemy in world.crowd.touching(centre, centre, reach)
        if not enemy.buried
        and math.dist(centre, enemy.at) <= reach + 1e-9
        and world.grid.walls.clear_line(centre, enemy.at)
    ]
    return sorted(near, key=lambda enemy: (math.dist(centre, enemy.at), enemy.id))


def _is_level_with(world: World, enemy: Enemy, distance: float) -> bool:
    return not enemy.buried and enemy.feet <= crosshair_height(world, distance) <= enemy.top
