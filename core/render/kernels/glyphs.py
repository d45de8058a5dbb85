"""Fills the cast's spans with characters: line-art walls, and dotted and rippling floors.

Here one sample is one cell of the terminal. Light comes in a few steps, so that neighbouring
cells share their colours, which saves bytes.
"""

import math
from typing import NamedTuple

from core.render.compiled import Byte2, Double2, Float2, Word1, Word2, helper, kernel
from core.render.kernels.bars import column_width, is_rail, upright_cover
from core.render.kernels.colour import blend, scale, split
from core.render.kernels.light import (
    FULL_LIGHT,
    Lighting,
    clarity,
    drop_shade,
    light_index,
    steadiness,
)
from core.render.kernels.scenery import LIGHT_PROBE, PIT_FADE, SKY_DEPTH
from core.render.kernels.spans import BARS, CEILING, EDGE, FLOOR, SKY, WALL, Span, read_span
from core.render.kernels.terrain import (
    DOOR,
    GROUND,
    PIT,
    PLAIN_WALL,
    RISER,
    ROOF,
    SECRET,
    WALL_HEIGHT,
    Sector,
    Terrain,
    is_fixture,
    sector_at,
)
from core.render.kernels.view import View, depth_of_plane, height_at, ray_of

BACKING = 0.42  # A cell's background is this share of its character's brightness.
FOG_STEPS = 16
LIGHT_STEPS = 8
COURSES = 4  # A wall of the usual height has this many courses of bricks.
BRICKS = 2  # There are this many along a cell.
SEAM_RANGE = 6.0  # The seams between the floor's cells are dotted out to this depth.
SINGLE_BAR_RANGE = 7.0  # Further off, bars are too fine to draw one by one.
BAR_COLOUR = 0xF4F0E6

SPACE = ord(" ")
SEAM = ord("·")
BED_JOINT = ord("_")
HEAD_JOINT = ord("|")
FAR_EAST_WEST = ord(":")
FAR_NORTH_SOUTH = ord(".")
CORNER = ord("│")
FRAME = ord("║")
UPRIGHT = ord("║")
RAIL = ord("=")
STEP_EDGE = ord("─")


class Screen(NamedTuple):
    """The cells being drawn, each plane indexed `[column, row]`."""

    glyph: Word2
    fg: Word2
    bg: Word2
    depths: Float2
    faces: Byte2  # This differs between the two walls of a corner, and is 0 off a wall.


class Palette(NamedTuple):
    walls: Word2  # This has a colour for each theme and surface.
    fills: Word1  # This has a character for each surface.
    floors: Word2  # This has a colour for each theme and material.
    ripples: Word2  # This has two characters for each material.
    sky_high: int
    sky_low: int
    tick: int  # Liquids ripple as it goes up.


@kernel
def draw_glyph_scenery(
    view: View, terrain: Terrain, palette: Palette, lighting: Lighting, spans: Double2, out: Screen
) -> None:
    for number in range(len(spans)):
        span = read_span(spans, number)
        sector = sector_at(terrain, span.x, span.y)
        if span.kind == WALL:
            if span.hit.surface > RISER:  # A fall has the colour of the pool that it comes from.
                x = span.x - int(span.hit.normal_x)
                y = span.y - int(span.hit.normal_y)
                theme = terrain.theme[y, x]
                sector = Sector(sector.floor, sector.rim, sector.ceiling, sector.sky, GROUND, theme)
            _draw_wall(view, palette, lighting, span, sector, out)
        elif span.kind == FLOOR or span.kind == CEILING:
            _draw_flat(view, palette, lighting, span, sector, out)
        elif span.kind == SKY:
            _draw_sky(view, palette, span, out)
        elif span.kind == EDGE:
            _draw_edge(span, out)
    _draw_corners(out)


@kernel
def draw_glyph_bars(view: View, terrain: Terrain, spans: Double2, out: Screen) -> None:
    for number in range(len(spans)):
        if spans[number, 0] != BARS:
            continue
        span = read_span(spans, number)
        sector = sector_at(terrain, span.x, span.y)
        if span.hit.depth > SINGLE_BAR_RANGE:
            is_upright = span.column % 3 == 0
        else:
            is_upright = upright_cover(span.hit.along, column_width(view, span)) > 0.35
        for row in range(span.top, span.bottom):
            is_hidden = out.depths[span.column, row] < span.hit.depth
            if not is_hidden and (is_upright or is_rail(view, span, sector, row)):
                out.glyph[span.column, row] = UPRIGHT if is_upright else RAIL
                out.fg[span.column, row] = BAR_COLOUR


@helper
def _put(out: Screen, span: Span, row: int, glyph: int, fg: int, bg: int) -> None:
    out.glyph[span.column, row] = glyph
    out.fg[span.column, row] = fg
    out.bg[span.column, row] = bg
    out.depths[span.column, row] = SKY_DEPTH if span.kind == SKY else span.hit.depth
    out.faces[span.column, row] = 0


@helper
def _light_step(lighting: Lighting, x: float, y: float) -> float:
    light = lighting.samples[light_index(lighting, x, y)]
    brightest = max(split(light)) / FULL_LIGHT * steadiness(lighting, light)
    return int(min(brightest, 1.0) * LIGHT_STEPS) / LIGHT_STEPS


@helper
def _draw_wall(
    view: View, palette: Palette, lighting: Lighting, span: Span, sector: Sector, out: Screen
) -> None:
    hit = span.hit
    dx, dy = ray_of(view, span.column)
    x = view.x + hit.depth * dx + LIGHT_PROBE * hit.normal_x
    y = view.y + hit.depth * dy + LIGHT_PROBE * hit.normal_y
    fade = max(0.25, int(clarity(hit.depth * 2.7) * FOG_STEPS + 0.5) / FOG_STEPS)
    # This is 0 if it faces north or south, 1 if it is slanted, and 2 if it faces east or west.
    facing = int(2 * hit.normal_x * hit.normal_x + 0.5)
    light = fade * (1.25 + 0.175 * facing) * _light_step(lighting, x, y)

    courses_in_a_row = hit.depth / view.focal_down * (COURSES / WALL_HEIGHT)
    is_near = courses_in_a_row < 0.5  # Further off, it would be all joint and no brick.
    width = column_width(view, span)
    for row in range(span.top, span.bottom):
        height = height_at(view, hit.depth, row)
        surface = hit.surface
        if is_fixture(surface) and not sector.rim <= height < sector.rim + WALL_HEIGHT:
            surface = PLAIN_WALL
        glyph = palette.fills[surface]
        if _is_masonry(surface):
            course = height * (COURSES / WALL_HEIGHT)
            brick = hit.along * BRICKS + math.floor(course) / 2
            if not is_near:
                glyph = FAR_EAST_WEST if facing == 2 else FAR_NORTH_SOUTH
            elif math.floor(brick) != math.floor(brick + width * BRICKS):
                glyph = HEAD_JOINT
            elif math.floor(course) != math.floor(course - courses_in_a_row):
                glyph = BED_JOINT
        daylight = max(0.0, min(1 - (sector.rim - height) / PIT_FADE, 1.0))
        colour = scale(palette.walls[sector.theme, surface], light * daylight)
        _put(out, span, row, glyph, colour, scale(colour, BACKING))
        out.faces[span.column, row] = 1 + 3 * surface + facing


@helper
def _draw_edge(span: Span, out: Screen) -> None:
    lit = blend(out.fg[span.column, span.top], BAR_COLOUR, 0.6 * clarity(span.hit.depth))
    out.glyph[span.column, span.top] = STEP_EDGE
    out.fg[span.column, span.top] = lit
    out.faces[span.column, span.top] = 0  # No corner is drawn through it.


@helper
def _is_masonry(surface: int) -> bool:
    return surface < DOOR or surface == SECRET


@helper
def _draw_corners(out: Screen) -> None:
    """Draw a line down each wall whose neighbour on the right is another wall."""
    columns, rows = out.faces.shape
    for column in range(columns - 1):
        for row in range(rows):
            face = out.faces[column, row]
            if face == 0 or out.faces[column + 1, row] == 0:
                continue
            depth = out.depths[column, row]
            is_jump = abs(out.depths[column + 1, row] - depth) > 0.25 * depth
            if is_jump or out.faces[column + 1, row] != face:
                is_framed = DOOR <= (face - 1) // 3 < SECRET
                out.glyph[column, row] = FRAME if is_framed else CORNER


@helper
def _draw_flat(
    view: View, palette: Palette, lighting: Lighting, span: Span, sector: Sector, out: Screen
) -> None:
    is_floor = span.kind == FLOOR
    height = sector.floor if is_floor else sector.ceiling
    material = sector.material if is_floor else GROUND
    paint = scale(palette.floors[sector.theme, material], drop_shade(view.eye, height))
    dx, dy = ray_of(view, span.column)
    for row in range(span.top, span.bottom):
        depth = depth_of_plane(view, height, row)
        x = view.x + depth * dx
        y = view.y + depth * dy
        if GROUND < material < ROOF:
            crest = math.floor(x * 3 + math.sin(y * 4) + palette.tick / 20) % 2
            backing = 0 if material == PIT else scale(paint, BACKING)
            _put(out, span, row, palette.ripples[material, crest], paint, backing)
            continue
        light = clarity(depth * 2.25) * (1.5 * _light_step(lighting, x, y) if is_floor else 0.6)
        is_seam = is_floor and depth < SEAM_RANGE and _is_seam(view, span.column, row, height)
        glyph = SEAM if is_seam else SPACE
        _put(out, span, row, glyph, scale(paint, light * 1.3), scale(paint, light * BACKING))


@helper
def _is_seam(view: View, column: int, row: int, height: float) -> bool:
    """Say whether the floor to the right is another cell's or, in even columns, the floor below."""
    cell = _cell_seen(view, column, row, height)
    if cell != _cell_seen(view, column + 1, row, height):
        return True
    return column % 2 == 0 and cell != _cell_seen(view, column, row + 1, height)


@helper
def _cell_seen(view: View, column: int, row: int, height: float) -> tuple[int, int]:
    dx, dy = ray_of(view, column)
    depth = depth_of_plane(view, height, row)
    return int(view.x + depth * dx), int(view.y + depth * dy)


@helper
def _draw_sky(view: View, palette: Palette, span: Span, out: Screen) -> None:
    for row in range(span.top, span.bottom):
        rise = (view.horizon - row - 0.5) / (view.focal_down * 0.6)
        lowness = max(0.0, min(1 - rise, 1.0))
        colour = scale(blend(palette.sky_high, palette.sky_low, lowness * lowness), 0.7)
        _put(out, span, row, SPACE, colour, colour)
