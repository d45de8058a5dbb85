"""Works out all the ground that an enemy sees, as a fan of rays, quickly enough to draw it.

The rules test one line at a time, with `Ground.sees`. This follows every ray at once over the same
floors and ceilings, in short steps, so its edges can be a step away from the rules' own.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.enemy import Enemy
from core.geometry import EPSILON, Point
from core.render.image.pixels import Mask
from core.space.ground import EYE, Ground
from core.space.obstacles import Obstacles
from core.space.relief import ROOM_HEIGHT, SILL_HEIGHT, Relief
from core.world import World

RAYS = 240  # This many make a whole circle.
STEPS_PER_CELL = 5
STEPS_TO_PANE = 3  # A ray takes about this many steps to the middle of a window's cell.
LONGEST_SIGHT = 50  # No type sees more cells than this.
STEPS = LONGEST_SIGHT * STEPS_PER_CELL + 1  # The last step of a ray is never seen.

Floats = NDArray[np.float32]
_ANGLES = np.arange(RAYS, dtype=np.float32) * np.float32(math.tau / RAYS)
_ACROSS = np.cos(_ANGLES)[:, np.newaxis]
_DOWN = np.sin(_ANGLES)[:, np.newaxis]
_DISTANCES = (np.arange(STEPS, dtype=np.float32) + 0.5) / STEPS_PER_CELL


class SightField(NamedTuple):
    """Where a body would be seen from `origin`. Nothing outside the two corners is seen."""

    origin: Point
    is_seen: Mask  # This is indexed by ray and step, as `polar_places` counts them.
    top_left: Point
    bottom_right: Point


class _Eye(NamedTuple):
    at: Point
    height: float
    facing: float  # This is in radians.
    view: float  # This is in degrees.
    sight: float


def sight_field(world: World, enemy: Enemy) -> SightField:
    """Return the ground on which this enemy would see someone who stood there."""
    eye = _Eye(enemy.at, enemy.z + EYE, enemy.facing, enemy.type.view, enemy.type.sight)
    ground = world.ground
    return _field_from(eye, world.grid.walls, ground, ground.revision)


@lru_cache(16)
def _field_from(eye: _Eye, walls: Obstacles, ground: Ground, _revision: int) -> SightField:
    """Follow the rays. A door outdates the cache by new walls, and a lift by a new revision."""
    rays = _rays_in_view(eye)
    distances = _DISTANCES[: round(eye.sight * STEPS_PER_CELL)]
    xs = eye.at[0] + _ACROSS[rays] * distances
    ys = eye.at[1] + _DOWN[rays] * distances
    # A step that has left the map is given some cell of it. That is harmless, as none is drawn.
    cells = ys.astype(np.intp) * walls.width + xs.astype(np.intp)
    is_wall = walls.mask.take(cells, mode="clip")
    if ground.relief.slants:
        is_wall |= _is_in_a_slant(ground, xs, ys, cells)

    # A ray's first step into a wall still counts, so that what is seen reaches the wall's face.
    lengths = np.append(is_wall, np.ones((len(rays), 1), np.bool_), axis=1).argmax(axis=1) + 1
    lengths = lengths.clip(max=len(distances))
    longest = int(lengths.max(initial=0))
    is_seen = np.zeros((RAYS, STEPS), np.bool_)
    is_clear = np.arange(longest) < lengths[:, np.newaxis]
    if not ground.is_flat:
        clears = _clears_the_ground(ground, eye.height, cells[:, :longest])
        # The floor inside a wall means nothing, so that step goes as the one before it does.
        clears[:, 1:] = np.where(is_wall[:, 1:longest], clears[:, :-1], clears[:, 1:])
        is_clear &= clears
    is_seen[rays, :longest] = is_clear

    reach = lengths[:, np.newaxis] / STEPS_PER_CELL
    across = _ACROSS[rays] * reach
    down = _DOWN[rays] * reach
    x0, y0 = eye.at
    top_left = x0 + across.min(initial=0), y0 + down.min(initial=0)
    bottom_right = x0 + across.max(initial=0), y0 + down.max(initial=0)
    return SightField(eye.at, is_seen, top_left, bottom_right)


def _rays_in_view(eye: _Eye) -> NDArray[np.intp]:
    if eye.view >= 360:
        return np.arange(RAYS)
    middle = eye.facing / math.tau * RAYS
    half = eye.view / 360 * RAYS / 2
    return np.arange(round(middle - half), round(middle + half) + 1) % RAYS


def _is_in_a_slant(ground: Ground, xs: Floats, ys: Floats, cells: NDArray[np.intp]) -> Mask:
    """Return which of these points lie in the solid half of a slanted wall."""
    is_solid: Mask = ground.slants.take(cells, mode="clip")
    if is_solid.any():
        east, south = _solid_corners(ground.relief).take(cells[is_solid], axis=1, mode="clip")
        is_solid[is_solid] = (xs[is_solid] % 1 - 0.5) * east + (ys[is_solid] % 1 - 0.5) * south > 0
    return is_solid


@lru_cache(2)
def _solid_corners(relief: Relief) -> NDArray[np.int8]:
    """Return, by cell, the steps east and south toward each slant's solid half."""
    corners = np.zeros((2, *relief.floor.shape), np.int8)
    for (x, y), corner in relief.slants.items():
        corners[:, y, x] = corner
    return corners.reshape(2, -1)


def _clears_the_ground(ground: Ground, eye: float, cells: NDArray[np.intp]) -> Mask:
    """Return, for each step of each ray, whether a line from the eye reaches an eye there.

    Such a line must climb more steeply than to any floor before it, and less than to any ceiling.
    """
    distances = _DISTANCES[: cells.shape[1]]
    floor = ground.floor.take(cells, mode="clip").astype(np.float32) - np.float32(eye)
    lowest = floor
    highest = _ceilings(ground.relief).take(cells, mode="clip") - np.float32(eye)
    is_in_window = ground.windows.take(cells, mode="clip")
    if is_in_window.any():
        # A window's sill and lintel stand across the middle of its cell, and not all over it.
        steps_in_window = is_in_window.cumsum(axis=1, dtype=np.uint8)
        is_at_pane = is_in_window & (steps_in_window % STEPS_PER_CELL == STEPS_TO_PANE)
        lowest = floor + is_at_pane * np.float32(SILL_HEIGHT)
        highest[is_at_pane] = floor[is_at_pane] + ROOM_HEIGHT
    slope = (floor + np.float32(EYE)) / distances
    is_over_floors = slope >= np.maximum.accumulate(lowest / distances, axis=1) - EPSILON
    is_under_ceilings = slope <= np.minimum.accumulate(highest / distances, axis=1) + EPSILON
    is_clear: Mask = is_over_floors & is_under_ceilings
    return is_clear


@lru_cache(2)
def _ceilings(relief: Relief) -> Floats:
    """Return each cell's ceiling. The sky stops nothing, so its height is infinite."""
    return np.where(relief.sky, np.inf, relief.ceiling).astype(np.float32)


@lru_cache(2)
def polar_places(width: int, height: int, scale: tuple[float, float]) -> NDArray[np.intp]:
    """Return the place in a field of each pixel, up to this far each way from its origin.

    `scale` is the pixels to a cell, across and down. The origin is at row `height` and column
    `width` of the result.
    """
    xs = np.arange(-width, width + 1, dtype=np.float32) / np.float32(scale[0])
    ys = np.arange(-height, height + 1, dtype=np.float32)[:, np.newaxis] / np.float32(scale[1])
    rays = np.rint(np.arctan2(ys, xs) * np.float32(RAYS / math.tau)).astype(np.int32) % RAYS
    steps = (np.sqrt(xs * xs + ys * ys) * STEPS_PER_CELL).clip(max=STEPS - 1).astype(np.int32)
    places: NDArray[np.intp] = (rays * STEPS + steps).astype(np.intp)
    return places
