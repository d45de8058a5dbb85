"""Draws the crosshair, which shows whether a shot would hit, and where the aim would send it."""

import math
import re
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from core.ballistics.aim import Target, current_target
from core.enemy import SHIELDED, Enemy
from core.render.image import colours
from core.render.image.frame import Frame, Raster
from core.render.image.pixels import FOCUS, Pixels, outlined
from core.render.kernels.view import NEAR
from core.render.overlay.labels import TOP_ROWS
from core.render.scene.camera import Camera
from core.render.scene.scene import Scene

Crosshair = Literal["cross", "dot", "wide", "off"]

CROSSHAIRS = {"cross": ("+", "×"), "dot": ("·", "×"), "wide": ("[   ]", "> × <")}
HEAVY_CROSS = "╺╋╸"  # In a large window, one thin character is lost.
ROWS_FOR_HEAVY_CROSS = 34
MOST_PIXELS_DOWN_A_CELL = 4  # A picture with more than this is shown as real pixels.
# In real pixels, each arm runs between these distances from the middle, in columns of text.
ARMS = {"cross": (0.6, 1.9), "dot": (0.0, 1.1), "wide": (1.8, 3.2)}
REACH = 64  # No arm is looked for beyond this many pixels from the middle.
BACKING = 70  # What is behind it is dimmed to this, so that no wall is too bright.
ON_TARGET = colours.dim(colours.RED, 0.8)


def draw_crosshair(frame: Frame, scene: Scene, style: Crosshair) -> None:
    if style == "off":
        return
    world = scene.world
    target = current_target(world, world.player)
    if target and isinstance(target.what, Enemy) and SHIELDED in target.what.timers:
        target = None  # The shot would do nothing, so no hit is promised.
    if _has_real_pixels(frame):
        _paint(frame, style, is_on_target=target is not None)
    else:
        _write(frame, style, is_on_target=target is not None)
    if target and world.ground.has_heights:
        _point_to(frame, scene.camera, target)


def _has_real_pixels(frame: Frame) -> bool:
    return frame.pixels is not None and len(frame.pixels) > MOST_PIXELS_DOWN_A_CELL * frame.rows


def _write(frame: Frame, style: Crosshair, *, is_on_target: bool) -> None:
    """Write the crosshair in characters."""
    column, row = frame.columns // 2, frame.rows // 2
    plain, on_target = CROSSHAIRS[style]
    if style == "cross" and frame.rows >= ROWS_FOR_HEAVY_CROSS:
        plain = HEAVY_CROSS
    glyphs = on_target if is_on_target else plain
    backing = ON_TARGET
    if not is_on_target:
        behind = frame.colour_at(column, row)
        backing = colours.dim(behind, BACKING / max(1, *colours.channels(behind)))
    left = column - len(glyphs) // 2
    for offset, part in _parts_of(glyphs):
        frame.write(left + offset, row, part, colours.WHITE, backing)


@lru_cache(8)
def _parts_of(glyphs: str) -> list[tuple[int, str]]:
    """Return where each run of a crosshair's characters starts. The view shows between them."""
    return [(run.start(), run[0]) for run in re.finditer(r"\S+", glyphs)]


def _paint(frame: Frame, style: Crosshair, *, is_on_target: bool) -> None:
    """Paint the crosshair into a picture of real pixels, where a character would hide a cell."""
    pixels = frame.pixels
    assert pixels is not None
    raster = Raster(frame.columns, frame.rows, width=pixels.shape[1], height=pixels.shape[0])
    rows, columns, paints = _spots(raster, style, is_on_target=is_on_target)
    pixels[rows, columns] = paints


@lru_cache(8)
def _spots(
    raster: Raster, style: Crosshair, *, is_on_target: bool
) -> tuple[NDArray[np.intp], NDArray[np.intp], Pixels]:
    """Return the row, the column and the colour of each pixel of a crosshair and its outline."""
    # Lengths are measured from the middle in columns of text, of which a row is two tall.
    pixel = raster.columns / raster.width, 2 * raster.rows / raster.height
    top, left = raster.height // 2, raster.width // 2
    down = np.arange(max(0, top - REACH), min(raster.height, top + REACH))[:, None]
    across = np.arange(max(0, left - REACH), min(raster.width, left + REACH))[None, :]
    x = np.abs(across - left + 0.5) * pixel[0]
    y = np.abs(down - top + 0.5) * pixel[1]

    near, far = ARMS[style]
    within_arms = (np.hypot(x, y) >= near) & (np.hypot(x, y) <= far)
    if is_on_target:
        shape = within_arms & (np.abs(x - y) <= max(pixel))
    elif style == "dot":
        shape = (x < pixel[0]) & (y < pixel[1])
    else:
        shape = within_arms & ((x < pixel[0]) | (y < pixel[1]))

    rows, columns = np.nonzero(outlined(shape))
    paints = np.where(
        shape[rows, columns], colours.RED if is_on_target else colours.WHITE, colours.INK
    )
    return down[rows, 0], across[0, columns], paints.astype(np.uint32) | FOCUS


def _point_to(frame: Frame, camera: Camera, target: Target) -> None:
    """Point from the crosshair to a target above or below it, and from the edge if it is beyond."""
    depth, _ = camera.locate(target.what.at)
    target_row = math.floor(camera.cell_row(camera.row(max(depth, NEAR), target.height)))
    column, row = frame.columns // 2, frame.rows // 2
    if abs(target_row - row) <= 1:
        return
    is_above = target_row < row
    arrow = "▲" if is_above else "▼"
    row_above = row - 2 if _has_real_pixels(frame) else row - 1  # A painted one reaches higher.
    frame.write(column, row_above if is_above else row + 1, arrow, colours.WHITE, ON_TARGET)
    if not 0 <= target_row < frame.rows:
        edge = TOP_ROWS if is_above else frame.rows - 1
        frame.write(column - 2, edge, f" {arrow * 3} ", colours.WHITE, ON_TARGET)
