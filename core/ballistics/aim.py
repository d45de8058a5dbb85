"""Works out what a shot would hit. The crosshair and the weapons both ask here, so they agree."""

import math
from typing import NamedTuple

from core.ballistics.kegs import KEG_HEIGHT, keg_on
from core.ballistics.line_of_fire import (
    ROUNDING,
    LineOfFire,
    bodies_in_line,
    can_aim_at,
    is_in_path,
    line_of_fire,
    on_column,
)
from core.ballistics.sight import blast_reaches
from core.enemy import Enemy
from core.geometry import Point, ahead, bearing, turn_between
from core.player import Player
from core.space.ground import EYE
from core.world import Keg, World


class Target(NamedTuple):
    """Holds what a shot would hit first."""

    what: Enemy | Keg
    height: float  # The shot meets it this far above the level's zero.


def shot_of(world: World, player: Player, reach: float) -> LineOfFire:
    """Return where a player's shot would go, and what is in its way, on any ground."""
    if not world.ground.is_flat:
        return line_of_fire(world, player, reach)
    # On flat ground only walls stop a shot, even one that is aimed at the floor.
    length, _ = world.grid.walls.ray(player.at, player.angle, reach)
    keg = keg_on(world, player.at, ahead(player.at, player.angle, length)) if world.kegs else None
    if keg and not 0 <= EYE + player.pitch * math.dist(player.at, keg.at) <= KEG_HEIGHT:
        keg = None
    column = on_column(world, player, math.dist(player.at, keg.at) if keg else length)
    enemies = [enemy for along, enemy in column if _is_level_with(player, enemy, along)]
    return LineOfFire(player.pitch, length, enemies, keg)


def current_target(world: World, player: Player) -> Target | None:
    """Return what the weapon in a player's hand would hit first if it were fired now, or None."""
    reach = player.weapon.reach
    if world.ground.is_flat:
        shot = shot_of(world, player, reach)
    else:
        bodies = bodies_in_line(world, player, reach)
        if not (bodies.enemies or bodies.kegs):  # Most frames end here, and follow no ray.
            return None
        shot = line_of_fire(world, player, reach, bodies)
    what = shot.enemies[0] if shot.enemies else shot.keg
    if what is None:
        return None
    dx = what.at[0] - player.at[0]
    dy = what.at[1] - player.at[1]
    along = dx * math.cos(player.angle) + dy * math.sin(player.angle)
    return Target(what, player.z + EYE + shot.slope * along)


def shot_length(world: World, reach: float) -> float:
    """Return how far ahead of the player the first wall is, or the reach if there is none."""
    length, _ = world.grid.walls.ray(world.player.at, world.player.angle, reach)
    return length


def keg_in_line(world: World, reach: float) -> Keg | None:
    """Return the first keg on a shot's line, unless the shot would pass above or below it."""
    return shot_of(world, world.player, reach).keg if world.kegs else None


def in_line(world: World, reach: float) -> list[Enemy]:
    """Return every enemy that a piercing shot would hit before a wall or a keg, nearest first."""
    return shot_of(world, world.player, reach).enemies


def in_cone(world: World, player: Player, reach: float, slope: float, spread: float) -> list[Enemy]:
    """Return the enemies that a shot of this slope hits within `spread` degrees, nearest first."""
    half_angle = math.radians(spread)

    def is_hit(enemy: Enemy) -> bool:
        if abs(turn_between(player.angle, bearing(player.at, enemy.at))) > half_angle:
            return False
        distance = math.dist(player.at, enemy.at)
        if world.ground.is_flat:
            return _is_level_with(player, enemy, distance)
        return can_aim_at(world, player, enemy) or is_in_path(world, player, enemy, distance, slope)

    return list(filter(is_hit, _near(world, player.at, reach)))


def around(world: World, centre: Point, height: float, reach: float) -> list[Enemy]:
    """Return the enemies that a blast at this height above zero reaches, nearest first."""
    near = _near(world, centre, reach)
    if world.ground.is_flat:
        return near
    return [enemy for enemy in near if blast_reaches(world, centre, height, reach, enemy)]


def _near(world: World, centre: Point, reach: float) -> list[Enemy]:
    """Return the enemies in reach that are neither buried nor behind a wall, nearest first."""
    near = [
        enemy
        for enemy in world.crowd.touching(centre, centre, reach)
        if not enemy.buried
        and math.dist(centre, enemy.at) <= reach + ROUNDING
        and world.grid.walls.clear_line(centre, enemy.at)
    ]
    return sorted(near, key=lambda enemy: (math.dist(centre, enemy.at), enemy.id))


def _is_level_with(player: Player, enemy: Enemy, distance: float) -> bool:
    """Return whether the crosshair, at this distance, is between an enemy's feet and head."""
    return enemy.feet <= EYE + player.pitch * distance <= enemy.top
