"""Draws rings and lines that lie level in the world: warnings, and the AI panel's routes."""

import math
from typing import NamedTuple

from core.render.compiled import Double2, Float2, Word2, helper, kernel
from core.render.kernels.colour import blend
from core.render.kernels.spans import FLOOR, read_span
from core.render.kernels.terrain import Terrain
from core.render.kernels.view import View, depth_of_plane, ray_of, row_of

THINNEST_RING = 0.08
WIDEST_LINE = 0.2  # A line reaches at most this far to either side.
MARGIN = 0.3  # No line or ring reaches this far past its shape.

OUTSIDE = 0
FILL = 1
OUTLINE = 2


class Shape(NamedTuple):
    """A line if it has a run, and otherwise a disc or a sector of one."""

    x: float
    y: float
    run_x: float  # The run leads from a line's start to its end.
    run_y: float
    radius: float  # For a line, this is its least width on either side.
    filled: float  # This share of a disc's radius is filled.
    facing: float
    half_arc: float
    # It lies on every floor between these heights. If they are the same, it hangs in the air.
    lowest: float
    highest: float


class Ink(NamedTuple):
    outline: int
    fill: int
    fill_share: float  # The rest of a filled pixel is what was there.


class Strip(NamedTuple):
    """Some rows of one column, which show a level plane."""

    column: int
    top: int
    bottom: int
    height: float


@kernel
def draw_mark(
    view: View,
    terrain: Terrain,
    spans: Double2,
    shape: Shape,
    ink: Ink,
    pixels: Word2,
    depths: Float2,
) -> None:
    """Draw a shape wherever nothing nearer hides it. Nothing above the eye is drawn."""
    hangs = shape.lowest == shape.highest
    for number in range(view.width if hangs else len(spans)):
        if hangs:
            strip = Strip(number, 0, view.height, shape.lowest)
        elif spans[number, 0] == FLOOR:
            span = read_span(spans, number)
            strip = Strip(span.column, span.top, span.bottom, terrain.floor[span.y, span.x])
        else:
            continue
        if shape.lowest <= strip.height <= shape.highest and strip.height < view.eye:
            _draw_strip(view, strip, shape, ink, pixels, depths)


@helper
def _draw_strip(
    view: View, strip: Strip, shape: Shape, ink: Ink, pixels: Word2, depths: Float2
) -> None:
    # Only the rows at which the ray is inside a circle round the shape need be looked at.
    dx, dy = ray_of(view, strip.column)
    to_x = shape.x + shape.run_x / 2 - view.x
    to_y = shape.y + shape.run_y / 2 - view.y
    reach = math.sqrt(shape.run_x**2 + shape.run_y**2) / 2 + shape.radius + MARGIN
    pace = math.sqrt(dx * dx + dy * dy)
    nearest = (to_x * dx + to_y * dy) / (pace * pace)
    if abs(to_x * dy - to_y * dx) > reach * pace or nearest + reach <= 0:
        return
    near, far = _depths_by_line(view, shape, dx, dy)
    near = max(near, nearest - reach, 0.01)
    far = min(far, nearest + reach)
    if far < near:
        return
    top = max(strip.top, row_of(view, far, strip.height))
    bottom = min(strip.bottom, row_of(view, near, strip.height))

    for row in range(top, bottom):
        depth = depth_of_plane(view, strip.height, row)
        if depths[strip.column, row] < depth - 0.01:
            continue
        # A far row covers much ground, and a thinner outline would fall between two rows.
        row_length = depth * depth / (view.focal_down * (view.eye - strip.height))
        pixel_length = min(row_length * view.samples_down, 0.6)
        x = view.x + depth * dx - shape.x
        y = view.y + depth * dy - shape.y
        if shape.run_x != 0 or shape.run_y != 0:
            part = _part_of_line(shape, x, y, pixel_length)
        else:
            part = _part_of_disc(shape, x, y, pixel_length)
        if part == OUTLINE:
            pixels[strip.column, row] = ink.outline
        elif part == FILL:
            pixels[strip.column, row] = blend(pixels[strip.column, row], ink.fill, ink.fill_share)


@helper
def _depths_by_line(view: View, shape: Shape, dx: float, dy: float) -> tuple[float, float]:
    """Return the depths between which a ray is near a line. For a disc, that is any depth."""
    closing = dx * shape.run_y - dy * shape.run_x
    if abs(closing) < 1e-9:
        return 0.0, math.inf
    crossing = ((shape.x - view.x) * shape.run_y - (shape.y - view.y) * shape.run_x) / closing
    spread = MARGIN * math.sqrt(shape.run_x**2 + shape.run_y**2) / abs(closing)
    return crossing - spread, crossing + spread


@helper
def _part_of_line(shape: Shape, x: float, y: float, pixel_length: float) -> int:
    length_squared = shape.run_x * shape.run_x + shape.run_y * shape.run_y
    share = max(0.0, min((x * shape.run_x + y * shape.run_y) / length_squared, 1.0))
    off_x = x - share * shape.run_x
    off_y = y - share * shape.run_y
    width = min(max(pixel_length / 2, shape.radius), WIDEST_LINE)
    return OUTLINE if off_x * off_x + off_y * off_y < width * width else OUTSIDE


@helper
def _part_of_disc(shape: Shape, x: float, y: float, pixel_length: float) -> int:
    distance = math.sqrt(x * x + y * y)
    if distance > shape.radius:
        return OUTSIDE
    if shape.half_arc < math.pi:
        forward = x * math.cos(shape.facing) + y * math.sin(shape.facing)
        if forward < distance * math.cos(shape.half_arc):
            return OUTSIDE
    if distance > shape.radius - max(pixel_length, THINNEST_RING):
        return OUTLINE
    return FILL if distance <= shape.radius * shape.filled else OUTSIDE
