"""Draws the crosshair, which shows whether a shot would hit, and where the aim would send it."""

import math
from typing import Literal

from core.ballistics.aim import Target, current_target
from core.enemy import SHIELDED, Enemy
from core.render.image import colours
from core.render.image.frame import Frame
from core.render.kernels.view import NEAR
from core.render.overlay.labels import TOP_ROWS
from core.render.scene.camera import Camera
from core.render.scene.scene import Scene

Crosshair = Literal["cross", "dot", "wide", "off"]

CROSSHAIRS = {"cross": ("+", "×"), "dot": ("·", "×"), "wide": ("[   ]", "> × <")}
BACKING = 70  # What is behind it is dimmed to this, so that no wall is too bright.
ON_TARGET = colours.dim(colours.RED, 0.8)


def draw_crosshair(frame: Frame, scene: Scene, style: Crosshair) -> None:
    if style == "off":
        return
    world = scene.world
    target = current_target(world, world.player)
    if target and isinstance(target.what, Enemy) and SHIELDED in target.what.timers:
        target = None  # The shot would do nothing, so no hit is promised.
    column, row = frame.columns // 2, frame.rows // 2
    plain, on_target = CROSSHAIRS[style]
    for offset, glyph in enumerate(on_target if target else plain, -(len(plain) // 2)):
        if glyph == " " or not 0 <= column + offset < frame.columns:
            continue
        backing = ON_TARGET
        if target is None:
            behind = frame.colour_at(column + offset, row)
            backing = colours.dim(behind, BACKING / max(1, *colours.channels(behind)))
        frame.write(column + offset, row, glyph, colours.WHITE, backing)
    if target and world.ground.has_heights:
        _point_to(frame, scene.camera, target)


def _point_to(frame: Frame, camera: Camera, target: Target) -> None:
    """Point from the crosshair to a target above or below it, and from the edge if it is beyond."""
    depth, _ = camera.locate(target.what.at)
    target_row = math.floor(camera.cell_row(camera.row(max(depth, NEAR), target.height)))
    column, row = frame.columns // 2, frame.rows // 2
    if abs(target_row - row) <= 1:
        return
    is_above = target_row < row
    arrow = "▲" if is_above else "▼"
    frame.write(column, row - 1 if is_above else row + 1, arrow, colours.WHITE, ON_TARGET)
    if not 0 <= target_row < frame.rows:
        edge = TOP_ROWS if is_above else frame.rows - 1
        frame.write(column - 2, edge, f" {arrow * 3} ", colours.WHITE, ON_TARGET)
