"""The drawn look's floor, ceiling and sky."""

from typing import cast

import numpy as np
from numpy.typing import NDArray

from core.catalog.themes import WATER
from core.render.image import colours
from core.render.image.frame import SPACE, Cells, Frame
from core.render.image.pixels import WHOLE, Image, Pixels, darkened, pack, paint_of
from core.render.scene.floors import Material
from core.render.scene.glows import glows_of, waver
from core.render.scene.layout import Zone
from core.render.scene.lighting import clarity
from core.render.scene.sight import Sight

FLOOR_BACKING = 0.42  # the background, as a share of the lines' brightness
# Two characters for each material, which ripple from one to the other.
RIPPLES = {Material.LIQUID: "~%", Material.WATER: "- ", Material.PAD: "o+", Material.PIT: "vv"}
DARKEST = 0.45


def changes(values: Cells | Image, axis: int) -> NDArray[np.bool_]:
    """Where the next value along an axis is different."""
    return cast(NDArray[np.bool_], np.diff(values, axis=axis, append=values.take([-1], axis)) != 0)


def plain_ground(sight: Sight, rows: Image, zone: Zone) -> Frame:
    """As if this zone went on for ever."""
    camera, hits, theme, rows = (
        sight.camera,
        sight.cast.hits,
        sight.layout.themes[zone.theme],
        rows[:, None],
    )
    depth, below = camera.ground_depths(rows, max(1.0, zone.height)), rows > camera.horizon
    x = np.floor(camera.at[0] + depth * hits.dx)
    y = np.floor(camera.at[1] + depth * hits.dy)
    seam = changes(x, 1) | changes(y, 1) | (changes(x + y, 0) & (np.arange(camera.width) % 2 == 0))
    glyph = np.where(seam & below & (depth < 6), ord("·"), SPACE).astype(np.uint32)
    clear = clarity(depth * 1.5) * np.where(below, 1.5, 0.6).astype(np.float32)
    line = paint_of(theme.floor_colour) * clear
    backing = line * FLOOR_BACKING
    if zone.sky:
        high, low = map(paint_of, theme.sky)
        down = np.clip(1 - (camera.horizon - rows) / (camera.focal * 0.6), 0, 1)
        backing = np.where(below, backing, (high + (low - high) * down**2) * 0.7)
    fg, bg = (pack(colour).repeat(camera.width, axis=1) for colour in (line * 1.3, backing))
    return Frame(glyph, fg, bg)


def vary_floor(frame: Frame, sight: Sight, rows: Image, materials: NDArray[np.uint8]) -> None:
    camera, hits, layout, tick = sight.camera, sight.cast.hits, sight.layout, sight.world.tick
    below = slice(rows.searchsorted(camera.horizon + 0.01), None)
    depth = camera.ground_depths(rows[below, None])
    x, y = camera.at[0] + depth * hits.dx, camera.at[1] + depth * hits.dy
    cells = cells_at(sight, x, y)
    glyph, fg, bg = frame.glyph[below], frame.fg[below], frame.bg[below]
    shade = shade_at(sight, x, y)
    fg[:], bg[:] = darkened(fg, shade), darkened(bg, shade)
    crest = (np.floor(x * 3 + np.sin(y * 4) + tick / 20) % 2).astype(np.intp)
    liquids = np.array([theme.liquid.colour for theme in layout.themes], np.uint32)
    paints: dict[Material, Pixels | np.uint32] = {
        Material.LIQUID: liquids[layout.theme_of.take(cells)],
        Material.WATER: np.uint32(WATER.colour),
        Material.PAD: np.uint32(colours.VIOLET),
        Material.PIT: np.uint32(0x34303C),
    }
    for material, paint in paints.items():
        if (here := materials.take(cells) == material).any():
            colour = np.broadcast_to(paint, here.shape)[here]
            glyph[here] = np.array([*map(ord, RIPPLES[material])], np.uint32)[crest[here]]
            fg[here], bg[here] = colour, darkened(colour, 0 if material is Material.PIT else 54)


def cells_at(sight: Sight, x: Image, y: Image) -> NDArray[np.intp]:
    height, width = sight.layout.light.shape
    rows, columns = np.clip(y, 0, height - 1).astype(np.intp), np.clip(x, 0, width - 1)
    return rows * width + columns.astype(np.intp)


def shade_at(sight: Sight, x: Image, y: Image) -> Pixels:
    """The areas' light, which a bolt or a blast lifts, in steps of an eighth."""
    layout, cells = sight.layout, cells_at(sight, x, y)
    light = DARKEST + (1 - DARKEST) * layout.light.take(cells)
    if not sight.steady:
        light *= np.where(layout.flicker.take(cells), waver(sight.world.tick), 1)
    for at, _, reach, strength in glows_of(sight.world, steady=sight.steady):
        light += strength * np.maximum(0, 1 - np.hypot(x - at[0], y - at[1]) / reach)
    return (np.minimum(light, 1) * 8).astype(np.uint32) * np.uint32(WHOLE // 8)
