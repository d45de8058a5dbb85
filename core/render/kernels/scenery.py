"""Fills the cast's spans with textures, lit and fogged.

Each span is drawn in steps: first its texels are fetched, and then they are lit. The compiler
can vectorise a loop that only does sums, but not one that also looks things up.
"""

import math
from typing import NamedTuple

from core.render.compiled import (
    Double2,
    Float1,
    Float2,
    Int3,
    Word1,
    Word2,
    float32,
    helper,
    int32,
    kernel,
    unsigned,
)
from core.render.kernels.colour import blend, scale
from core.render.kernels.light import Lighting, clarity, drop_shade, light_index, shaded
from core.render.kernels.spans import CEILING, EDGE, FLOOR, SKY, WALL, Span, read_span, rows_of
from core.render.kernels.terrain import (
    PIT,
    PLAIN_WALL,
    RISER,
    ROOF,
    SURFACE_COUNT,
    WALL_HEIGHT,
    Sector,
    Terrain,
    is_fixture,
    sector_at,
)
from core.render.kernels.view import FAR, View, clamp, depth_of_plane, height_at, ray_of, row_of

WALL_SIZE = 128  # This many texels cover two cells across, and WALL_HEIGHT down.
FLAT_SIZE = 64  # This many texels cover a cell, each way.
MIP_LEVELS = 6  # Each is half the size of the one before.
SKY_SLOPE = 0.75  # The sky's image ends where it has risen this much for each unit of distance.
SKY_DEPTH = 10 * FAR

# Walls that face different ways are lit differently, which shows the corners between them.
NORTH_SOUTH_GAIN = 1.06
EAST_WEST_GAIN = 1.26
LIGHT_PROBE = 0.2  # A wall takes the light from this far in front of it.
# Walls darken toward the floor and the ceiling: by this share, over this many units.
FOOT_SHADE = 0.42
FOOT_REACH = 0.36
HEAD_SHADE = 0.3
HEAD_REACH = 0.2
PIT_FADE = 1.3  # A pit's sides are black this far below its rim.
FALL_SPEED = 0.075  # A fall drops this far for each texel that its pool flows.
EDGE_GAIN = 1.5
EDGE_COLOUR = 0xFFF0D8
EDGE_SHARE = 0.34


class Textures(NamedTuple):
    """A texture is one row: its mip levels in turn, largest first, each column by column."""

    walls: Word2  # These are in the order of their themes and surfaces. The floors' sides follow.
    flats: Word2  # Each mip level is padded to the full size.
    # For each theme and material, this gives a row of `flats`, how many texels it has flowed, and
    # the row of `walls` that holds its side.
    flat_of: Int3
    sky: Word2  # This goes all the way round, and is indexed by column and row.


class Strip(NamedTuple):
    """Which texture a wall is read from."""

    texture: int
    size: int  # Its mip level has this many texels on a side.
    base: float  # Its bottom edge lies at this height.


class Scratch(NamedTuple):
    """Room for one column's work, with an entry for each row."""

    texel_places: Word1
    light_places: Word1
    lights: Word1
    texels: Word1
    plane_depths: Float1  # Each row meets a floor one unit below the eye at this depth.
    sky_rows: Word1  # Each row shows this row of the sky's image.


@kernel
def draw_scenery(
    view: View,
    terrain: Terrain,
    textures: Textures,
    lighting: Lighting,
    spans: Double2,
    pixels: Word2,
    depths: Float2,
    scratch: Scratch,
) -> None:
    """Paint every pixel, and note how near a sprite must be to show in front of it.

    A floor or a ceiling has the depth of its far end throughout. So it hides what stands beyond
    it, but never the feet or the head of what stands on it.
    """
    for row in range(view.height):
        scratch.plane_depths[row] = depth_of_plane(view, view.eye - 1, row)
        scratch.sky_rows[row] = _sky_row(view, textures.sky.shape[1], row)
    for number in range(len(spans)):
        span = read_span(spans, number)
        sector = sector_at(terrain, span.x, span.y)
        depth = span.hit.depth
        if span.kind == WALL:
            _draw_wall(view, terrain, textures, lighting, span, pixels)
        elif span.kind == FLOOR or span.kind == CEILING:
            _draw_flat(view, textures, lighting, span, sector, pixels, scratch)
        elif span.kind == SKY:
            _draw_sky(view, textures.sky, span, pixels, scratch)
            depth = SKY_DEPTH
        else:
            if span.kind == EDGE:
                _draw_edge(span, pixels)
            continue
        for row in rows_of(span):
            depths[span.column, row] = depth


@helper
def _draw_wall(
    view: View, terrain: Terrain, textures: Textures, lighting: Lighting, span: Span, pixels: Word2
) -> None:
    hit = span.hit
    sector = sector_at(terrain, span.x, span.y)
    dx, dy = ray_of(view, span.column)
    # A wall that is far off, or seen at a slant, is read from a smaller mip level.
    squareness = max(abs(dx * hit.normal_x + dy * hit.normal_y), 1e-3)
    footprint = hit.depth / (WALL_HEIGHT * math.sqrt(view.focal * view.focal_down * squareness))
    size = _mip_size(footprint)

    # A fixture stands once on the ground, over the plain wall.
    first = sector.theme * SURFACE_COUNT
    if is_fixture(hit.surface):
        top = clamp(row_of(view, hit.depth, sector.rim + WALL_HEIGHT), span.top, span.bottom)
        bottom = clamp(row_of(view, hit.depth, sector.rim), span.top, span.bottom)
        _fetch_wall(view, textures.walls, Strip(first + PLAIN_WALL, size, 0.0), span, pixels)
        part = Span(span.kind, span.column, top, bottom, span.x, span.y, hit)
        _fetch_wall(
            view, textures.walls, Strip(first + hit.surface, size, sector.rim), part, pixels
        )
    elif hit.surface > RISER:
        # A floor's own side hangs from its edge, so it moves with the floor. A liquid's pours down.
        raised = sector_at(terrain, span.x - int(hit.normal_x), span.y - int(hit.normal_y))
        texture = int(textures.flat_of[raised.theme, raised.material, 2])
        fallen = textures.flat_of[raised.theme, raised.material, 1] * FALL_SPEED
        _fetch_wall(view, textures.walls, Strip(texture, size, raised.floor - fallen), span, pixels)
    else:
        _fetch_wall(view, textures.walls, Strip(first + hit.surface, size, 0.0), span, pixels)

    x = view.x + hit.depth * dx + LIGHT_PROBE * hit.normal_x
    y = view.y + hit.depth * dy + LIGHT_PROBE * hit.normal_y
    light = lighting.samples[light_index(lighting, x, y)]
    facing = NORTH_SOUTH_GAIN + (EAST_WEST_GAIN - NORTH_SOUTH_GAIN) * hit.normal_x * hit.normal_x
    highest = float32(height_at(view, hit.depth, 0))
    per_row = float32(hit.depth / view.focal_down)
    for row in rows_of(span):
        gain = float32(facing) * _corner_shade(sector, highest - float32(int32(row)) * per_row)
        pixels[span.column, row] = shaded(
            lighting, pixels[span.column, row], light, gain, hit.depth
        )


@helper
def _fetch_wall(view: View, walls: Word2, strip: Strip, span: Span, pixels: Word2) -> None:
    """Copy one column of a wall's texture, stretched over a span's rows."""
    size = strip.size
    across = math.floor(span.hit.along * size / 2) & size - 1
    start = _mip_start(size) + across * size
    # The place down the texture is counted in 65,536ths of a texel.
    per_unit = 65536 * size / WALL_HEIGHT
    down = math.floor((strip.base - height_at(view, span.hit.depth, span.top)) * per_unit)
    per_row = int(span.hit.depth / view.focal_down * per_unit)
    for row in rows_of(span):
        pixels[span.column, row] = walls[strip.texture, unsigned(start + (down >> 16 & size - 1))]
        down += per_row


@helper
def _corner_shade(sector: Sector, height: float) -> float:
    """Return the share of light that reaches a wall at this height."""
    one = float32(1)
    zero = float32(0)
    near_floor = max(zero, one - (height - float32(sector.floor)) * float32(1 / FOOT_REACH))
    near_ceiling = max(zero, one - abs(float32(sector.ceiling) - height) * float32(1 / HEAD_REACH))
    daylight = max(zero, min(one - (float32(sector.rim) - height) * float32(1 / PIT_FADE), one))
    shade = float32(FOOT_SHADE) * near_floor + float32(HEAD_SHADE) * near_ceiling
    return max(zero, one - shade) * daylight * daylight


@helper
def _draw_flat(
    view: View,
    textures: Textures,
    lighting: Lighting,
    span: Span,
    sector: Sector,
    pixels: Word2,
    scratch: Scratch,
) -> None:
    height = sector.floor if span.kind == FLOOR else sector.ceiling
    slot = sector.material if span.kind == FLOOR else ROOF
    texture = textures.flat_of[sector.theme, slot, 0]
    flowed = textures.flat_of[sector.theme, slot, 1]
    dx, dy = ray_of(view, span.column)
    # On the ground a pixel is far longer than it is wide, so its size is taken between the two.
    # Its area then grows with the cube of the depth.
    drop = max(abs(view.eye - height), 0.01)
    texels_per_depth_cubed = 0.64 * FLAT_SIZE**2 / (view.focal * view.focal_down * drop)

    for row in rows_of(span):
        depth = min(float32(drop) * scratch.plane_depths[row], float32(span.hit.depth))
        x = float32(view.x) + depth * float32(dx)
        y = float32(view.y) + depth * float32(dy)
        level = _mip_level(depth * depth * depth * float32(texels_per_depth_cubed))
        across = (int32(x * float32(FLAT_SIZE)) & FLAT_SIZE - 1) >> level
        down = (int32(y * float32(FLAT_SIZE)) + flowed & FLAT_SIZE - 1) >> level
        scratch.texel_places[row] = (level * FLAT_SIZE + across) * FLAT_SIZE + down
        scratch.light_places[row] = light_index(lighting, x, y)

    for row in rows_of(span):
        pixels[span.column, row] = textures.flats[texture, scratch.texel_places[row]]
        scratch.lights[row] = lighting.samples[scratch.light_places[row]]

    gain = 0.0 if slot == PIT else drop_shade(view.eye, height)
    for row in rows_of(span):
        depth = float32(drop) * scratch.plane_depths[row]
        texel = pixels[span.column, row]
        pixels[span.column, row] = shaded(lighting, texel, scratch.lights[row], gain, depth)


@helper
def _sky_row(view: View, rows: int, row: int) -> int:
    rise = (height_at(view, 1.0, row) - view.eye) * (1 / SKY_SLOPE)
    return clamp(int((1 - rise) * (rows - 1)), 0, rows - 1)


@helper
def _draw_sky(view: View, sky: Word2, span: Span, pixels: Word2, scratch: Scratch) -> None:
    columns = sky.shape[0]
    dx, dy = ray_of(view, span.column)
    across = math.floor(math.atan2(dy, dx) / math.tau * columns) % columns
    for row in rows_of(span):
        pixels[span.column, row] = sky[across, scratch.sky_rows[row]]


@helper
def _draw_edge(span: Span, pixels: Word2) -> None:
    strength = clarity(span.hit.depth)
    for row in rows_of(span):
        lit = scale(pixels[span.column, row], 1 + (EDGE_GAIN - 1) * strength)
        pixels[span.column, row] = blend(lit, EDGE_COLOUR, EDGE_SHARE * strength)


@helper
def _mip_level(texels_in_a_pixel: float) -> int:
    """Return the mip level at which a pixel covers between one and four texels."""
    texels = int32(min(float32(texels_in_a_pixel), float32(4**MIP_LEVELS)))
    level = 0
    for coarser in range(1, MIP_LEVELS):
        if texels >= 1 << 2 * coarser:
            level = coarser
    return int32(level)


@helper
def _mip_size(footprint: float) -> int:
    """Return the side of the mip level to read, for a pixel that spans this share of a wall."""
    return WALL_SIZE >> _mip_level((footprint * WALL_SIZE) ** 2)


@helper
def _mip_start(size: int) -> int:
    """Return how many texels a wall's larger mip levels take, which is a geometric series."""
    return (WALL_SIZE * WALL_SIZE - size * size) * 4 // 3
