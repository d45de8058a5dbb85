"""What distance does to a surface: it dims, fog is added, and a coarser texture is read."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.catalog.themes import Rgb
from core.render.image.frame import Raster
from core.render.image.pixels import WHOLE, Image, Pixels, pack, paint_of
from core.render.paint.atlas import MIP_LEVELS
from core.render.paint.textures import FLAT_SIZE
from core.render.scene.camera import Camera
from core.render.scene.hits import FAR
from core.render.scene.lighting import clarity

MUZZLE_GAIN, MUZZLE_REACH = 0.2, 2.5
FOG_STEPS = 255


class GroundRows(NamedTuple):
    """For each row of the view: of the floor below the horizon, and of a ceiling above it."""

    reach: Image  # in texels
    starts: NDArray[np.int32]  # of the mip level
    gains: NDArray[np.uint16]
    fog: Pixels
    rooms: list[int]  # the most that a channel can be before the fog is added


def sharpness(camera: Camera) -> float:
    return math.sqrt(camera.focal * camera.focal_down)


def mip_level(texels_per_pixel: Image) -> NDArray[np.int32]:
    within = np.minimum(np.maximum(texels_per_pixel, 1), 1 << MIP_LEVELS - 1)
    levels: NDArray[np.int32] = np.log2(within).astype(np.int32)
    return levels


def air_at(depth: Image, colour: Rgb, glow: float) -> tuple[Image, Pixels, int]:
    """The share of light that arrives; the fog that is added; and the room that this leaves."""
    clear = clarity(depth)
    steps = (FOG_STEPS - clear * FOG_STEPS).astype(np.intp)
    if glow:
        clear *= 1 + MUZZLE_GAIN * glow / (1 + np.square(depth / MUZZLE_REACH))
    return clear, _fogs(colour).take(steps), 255 - max(colour) * int(steps.max()) // FOG_STEPS


def ground_rows(camera: Camera, ceiling: float, fog: Rgb, glow: float) -> GroundRows:
    return _ground_rows(camera.raster, camera.focal, camera.horizon, camera.eye, ceiling, fog, glow)


@lru_cache(32)
def _ground_rows(
    raster: Raster, focal: float, horizon: float, eye: float, ceiling: float, fog: Rgb, glow: float
) -> GroundRows:
    camera = Camera((0.0, 0.0), 1.0, 0.0, eye, raster, focal, horizon)
    rows = camera.middles()[:, None]
    depths = np.minimum(camera.ground_depths(rows, ceiling), 2 * FAR)
    gain, added, _ = air_at(depths, fog, glow)
    # Between a pixel's width on the ground and its much greater length.
    drop = np.where(rows > horizon, eye, ceiling - eye).astype(np.float32)
    footprint = depths * np.sqrt(depths / drop) * (FLAT_SIZE / sharpness(camera))
    starts = mip_level(footprint * 0.8) * np.int32(FLAT_SIZE * FLAT_SIZE)
    rooms = (255 - added.view(np.uint8).max(axis=1)).tolist()
    return GroundRows(depths * FLAT_SIZE, starts, (gain * WHOLE).astype(np.uint16), added, rooms)


@lru_cache(8)
def _fogs(colour: Rgb) -> Pixels:
    return pack(paint_of(colour) * np.linspace(0, 1, FOG_STEPS + 1, dtype=np.float32)).ravel()
