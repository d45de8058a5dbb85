"""Draws threads of light, in pixels or in characters, wherever nothing nearer hides them."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.base.clock import TICK
from core.render.compiled import Float2, Word2
from core.render.image import colours
from core.render.kernels.colour import FOCUS
from core.render.kernels.glyphs import Screen
from core.render.scene.camera import Camera
from core.render.scene.scene import Scene
from core.render.scene.threads import Thread

KNOTS = np.linspace(0, 1, 49)  # A curve is drawn as straight pieces between these shares of it.
NEAREST = 0.5  # Nothing nearer than this many cells is drawn, or it would cross the whole view.
BEAD_SPACING = 1.2  # Beads are this many cells apart.
BEAD_SPEED = 2.5  # They run this many cells a second.
BEAD_SHARE = 0.25  # They take up this share of the thread.
THINNEST = 0.008  # A thread reaches this many cells to either side, or up to THICKEST.
THICKEST = 0.022
WIDEST_PIXELS = 3  # However near it is, it reaches no more than this many pixels to either side.


class Trace(NamedTuple):
    """Holds the samples of the picture that the middle of a thread passes through."""

    columns: NDArray[np.intp]
    rows: NDArray[np.intp]
    depths: NDArray[np.float64]
    beads: NDArray[np.bool_]


def draw_threads(scene: Scene, pixels: Word2, depths: Float2) -> None:
    """Draw each thread over whole pixels, so that a small picture does not average it away."""
    camera = scene.camera
    across, down = camera.samples
    for thread in scene.threads:
        trace = _trace(scene, thread)
        if trace is None:
            continue
        pale = colours.mix(thread.colour, colours.WHITE, 0.7)
        ink = np.where(trace.beads, pale, thread.colour).astype(np.uint32) | FOCUS
        half_width = THINNEST + (THICKEST - THINNEST) * thread.strength
        reach = half_width * camera.focal / across / trace.depths * (1 + 0.6 * trace.beads)
        reach = np.minimum(reach, WIDEST_PIXELS)
        most = int(reach.max())
        right, below = np.mgrid[
            -most * across : (most + 1) * across, -most * down : (most + 1) * down
        ]
        right = right.reshape(-1, 1)
        below = below.reshape(-1, 1)
        columns = trace.columns // across * across + right
        rows = trace.rows // down * down + below
        is_drawn = np.hypot(right // across, below // down) <= reach
        is_drawn &= _is_seen(columns, rows, trace.depths, depths)
        pixels[columns[is_drawn], rows[is_drawn]] = np.broadcast_to(ink, rows.shape)[is_drawn]


def draw_glyph_threads(scene: Scene, screen: Screen) -> None:
    for thread in scene.threads:
        trace = _trace(scene, thread)
        if trace is None:
            continue
        is_seen = _is_seen(trace.columns, trace.rows, trace.depths, screen.depths)
        cells = trace.columns[is_seen], trace.rows[is_seen]
        screen.glyph[cells] = np.where(trace.beads[is_seen], ord("o"), ord("~"))
        screen.fg[cells] = thread.colour
        screen.bg[cells] = colours.dim(thread.colour, 0.3)


def _is_seen(
    columns: NDArray[np.intp], rows: NDArray[np.intp], depth: NDArray[np.float64], depths: Float2
) -> NDArray[np.bool_]:
    """Return which of these samples are in the picture, and in front of what it shows there."""
    width, height = depths.shape
    is_inside = (columns >= 0) & (columns < width) & (rows >= 0) & (rows < height)
    behind = depths[np.clip(columns, 0, width - 1), np.clip(rows, 0, height - 1)]
    is_seen: NDArray[np.bool_] = is_inside & (behind >= depth)
    return is_seen


def _trace(scene: Scene, thread: Thread) -> Trace | None:
    """Return where a thread runs over the picture, or None if none of it is ahead."""
    camera = scene.camera
    start_depth, start_right = camera.locate(thread.start[:2])
    end_depth, end_right = camera.locate(thread.end[:2])
    span = _part_ahead(start_depth, end_depth, thread.grown)
    if span is None:
        return None
    shares = span[0] + (span[1] - span[0]) * KNOTS
    depths = start_depth + (end_depth - start_depth) * shares
    rights = start_right + (end_right - start_right) * shares
    heights = thread.start[2] + (thread.end[2] - thread.start[2]) * shares
    heights += thread.arch * np.sin(math.pi * shares)
    columns = camera.width / 2 + rights * camera.focal / depths
    rows = camera.horizon + (camera.eye - heights) * camera.focal_down / depths

    places = _one_to_a_pixel(camera, columns, rows)
    knots = np.arange(len(KNOTS))
    along = np.interp(places, knots, shares) * math.dist(thread.start, thread.end)
    run = 0.0 if scene.steady else scene.world.tick * TICK * BEAD_SPEED
    return Trace(
        np.floor(np.interp(places, knots, columns)).astype(np.intp),
        np.floor(np.interp(places, knots, rows)).astype(np.intp),
        np.interp(places, knots, depths),
        (along - run) / BEAD_SPACING % 1 < BEAD_SHARE,
    )


def _part_ahead(start_depth: float, end_depth: float, grown: float) -> tuple[float, float] | None:
    """Return the shares of a thread between which it is in front of the eye, or None."""
    if max(start_depth, end_depth) <= NEAREST:
        return None
    first = 0.0
    last = grown
    if start_depth < NEAREST:
        first = (NEAREST - start_depth) / (end_depth - start_depth)
    elif end_depth < NEAREST:
        last = min(last, (NEAREST - start_depth) / (end_depth - start_depth))
    return (first, last) if first < last else None


def _one_to_a_pixel(
    camera: Camera, columns: NDArray[np.float64], rows: NDArray[np.float64]
) -> NDArray[np.float64]:
    """Return places along a curve, counted in knots, that are a pixel apart in the picture."""
    # What lies outside the picture counts for nothing, however long it is.
    across = np.diff(np.clip(columns, -1, camera.width)) / camera.samples[0]
    down = np.diff(np.clip(rows, -1, camera.height)) / camera.samples[1]
    lengths = np.concatenate([[0], np.hypot(across, down).cumsum()])
    places: NDArray[np.float64] = np.interp(
        np.arange(0, lengths[-1] + 1), lengths, np.arange(len(columns))
    )
    return places
