"""Aims an enemy's beams and bolts up or down, and follows a beam over the ground."""

import math

from core.ballistics.sight import span_of
from core.enemy import Enemy
from core.geometry import Point, ahead
from core.space.ground import EYE
from core.world import Body, World

_NEAREST = 0.1  # A nearer target is aimed at as if it were this far off, to keep slopes finite.
_OFF_SURFACE = 0.01  # A beam ends this many cells short of what stops it.


def slope_to(start: Point, height: float, target: Body) -> float:
    """Return how much a line from this height must rise for each cell to meet a body's eye."""
    return (target.z + EYE - height) / max(_NEAREST, math.dist(start, target.at))


def aim_slope(shooter: Body, target: Body) -> float:
    """Return the slope from one body's eye to another's. On a flat level it is 0."""
    return slope_to(shooter.at, shooter.z + EYE, target)


def beam_end(world: World, enemy: Enemy, slope: float, limit: float) -> Point:
    """Return where a beam from an enemy's eye, the way that it faces, ends on the map."""
    length, _ = world.ground.ray(enemy.at, enemy.z + EYE, enemy.facing, slope, limit)
    return ahead(enemy.at, enemy.facing, max(0.0, length - _OFF_SURFACE))


def beam_height(enemy: Enemy, slope: float, at: Point) -> float:
    """Return how far above the level's zero an enemy's beam is, as it passes a point."""
    return enemy.z + EYE + slope * math.dist(enemy.at, at)


def beam_reaches(world: World, enemy: Enemy, slope: float, body: Body) -> bool:
    """Return whether a beam that crosses a body on the map is at its height, and is not stopped."""
    height = beam_height(enemy, slope, body.at)
    feet, top = span_of(body)
    if not (world.ground.is_flat or feet <= height <= top):
        return False
    return world.ground.clear_line(enemy.at, enemy.z + EYE, body.at, height)
