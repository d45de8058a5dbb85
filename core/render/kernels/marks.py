"""Draws rings and lines that lie level in the world: warnings, and the AI panel's routes."""

import math
from typing import NamedTuple

from core.render.compiled import Float2, Word2, helper, kernel
from core.render.kernels.colour import blend
from core.render.kernels.view import View, depth_of_plane, ray_of

THINNEST_RING = 0.08
WIDEST_LINE = 0.2  # on either side
MARGIN = 0.3  # No line or ring reaches this far past its shape.

OUTSIDE = 0
FILL = 1
OUTLINE = 2


class Shape(NamedTuple):
    """A line if it has a run, and otherwise a disc or a sector of one."""

    x: float
    y: float
    height: float
    run_x: float  # from a line's start to its end
    run_y: float
    radius: float  # For a line, this is its least width on either side.
    filled: float  # the share of a disc's radius that is filled
    facing: float
    half_arc: float


class Ink(NamedTuple):
    outline: int
    fill: int
    fill_share: float  # The rest of a filled pixel is what was there.


@kernel
def draw_mark(view: View, shape: Shape, ink: Ink, pixels: Word2, depths: Float2) -> None:
    """Draw a shape wherever nothing nearer hides it. One above the eye is not drawn."""
    if shape.height >= view.eye:
        return
    to_x = shape.x + shape.run_x / 2 - view.x
    to_y = shape.y + shape.run_y / 2 - view.y
    ahead = to_x * view.cos + to_y * view.sin
    right = to_y * view.cos - to_x * view.sin
    reach = math.sqrt(shape.run_x**2 + shape.run_y**2) / 2 + shape.radius + MARGIN

    for row in range(max(0, math.ceil(view.horizon)), view.height):
        depth = depth_of_plane(view, shape.height, row)
        if abs(depth - ahead) > reach:
            continue
        # A far row covers much ground, and a thinner outline would fall between two rows.
        row_length = depth * depth / (view.focal_down * (view.eye - shape.height))
        pixel_length = min(row_length * view.samples_down, 0.6)
        first = int(view.width / 2 + (right - reach) * view.focal / depth)
        last = int(view.width / 2 + (right + reach) * view.focal / depth)
        for column in range(max(0, first), min(view.width, last + 1)):
            if depths[column, row] < depth:
                continue
            dx, dy = ray_of(view, column)
            x = view.x + depth * dx - shape.x
            y = view.y + depth * dy - shape.y
            if shape.run_x != 0 or shape.run_y != 0:
                part = _part_of_line(shape, x, y, pixel_length)
            else:
                part = _part_of_disc(shape, x, y, pixel_length)
            if part == OUTLINE:
                pixels[column, row] = ink.outline
            elif part == FILL:
                pixels[column, row] = blend(pixels[column, row], ink.fill, ink.fill_share)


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
