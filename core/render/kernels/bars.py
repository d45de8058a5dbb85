"""Draws the bars of grates over whatever is behind them."""

import math

from core.render.compiled import Double2, Float2, Word2, helper, kernel
from core.render.kernels.cast import TALLEST_BARS
from core.render.kernels.colour import blend, scale
from core.render.kernels.light import clarity
from core.render.kernels.spans import BARS, Span, read_span
from core.render.kernels.terrain import Sector, Terrain, sector_at
from core.render.kernels.view import View, height_at, ray_of

UPRIGHTS = 4  # There are this many along a cell.
METAL_SHARE = 0.22  # An upright takes this share of the distance to the next.
LOW_RAIL = 0.09  # Its middle is this far above the floor.
HIGH_RAIL = 1.17  # This is above the line of fire.
RAIL_THICKNESS = 0.1
METAL = 0xC4C4CC


@kernel
def draw_bars(view: View, terrain: Terrain, spans: Double2, pixels: Word2, depths: Float2) -> None:
    """Draw them from far to near, wherever no sprite stands in front."""
    for number in range(len(spans) - 1, -1, -1):
        if spans[number, 0] != BARS:
            continue
        span = read_span(spans, number)
        sector = sector_at(terrain, span.x, span.y)
        width = column_width(view, span)
        cover = upright_cover(span.hit.along, width)
        # An upright is round, and brightest on one side.
        shine = cover * upright_cover(span.hit.along + METAL_SHARE / UPRIGHTS / 2, width)
        colour = scale(METAL, clarity(span.hit.depth * 1.5) * (0.5 + 0.5 * shine))
        for row in range(span.top, span.bottom):
            if depths[span.column, row] < span.hit.depth:
                continue
            share = 1.0 if is_rail(view, span, sector, row) else min(1.0, cover * 1.3)
            if share > 0:
                pixels[span.column, row] = blend(pixels[span.column, row], colour, share)


@helper
def column_width(view: View, span: Span) -> float:
    """Return the length of wall that a span's column takes in."""
    dx, dy = ray_of(view, span.column)
    squareness = abs(dx * span.hit.normal_x + dy * span.hit.normal_y)
    return max(span.hit.depth / (view.focal * max(squareness, 0.05)), 0.005)


@helper
def upright_cover(along: float, width: float) -> float:
    """Return the share of a column that is metal. Far bars then fade, and do not shimmer."""
    metal = _metal_before(along + width / 2) - _metal_before(along - width / 2)
    return metal / (width * UPRIGHTS)


@helper
def _metal_before(along: float) -> float:
    place = along * UPRIGHTS + METAL_SHARE / 2
    whole = math.floor(place)
    return whole * METAL_SHARE + min(place - whole, METAL_SHARE)


@helper
def is_rail(view: View, span: Span, sector: Sector, row: int) -> bool:
    """Say whether a row of a span of bars shows one of the three level rails."""
    height = height_at(view, span.hit.depth, row) - sector.floor
    top_rail = min(sector.ceiling - sector.floor, TALLEST_BARS) - 0.06
    nearest = min(abs(height - LOW_RAIL), abs(height - HIGH_RAIL), abs(height - top_rail))
    quarter_row = span.hit.depth / view.focal_down / 4
    return nearest < RAIL_THICKNESS / 2 + quarter_row
