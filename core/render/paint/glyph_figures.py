"""Draws monsters and things out of characters, wherever nothing nearer hides them."""

import numpy as np

from core.render.kernels.glyphs import Screen
from core.render.kernels.sprites import LEANING
from core.render.paint.glyph_bodies import Box, is_on_a_stem, monster_parts, thing_parts
from core.render.paint.silhouettes import SILHOUETTES
from core.render.scene.camera import Camera
from core.render.scene.figure import HIGHEST_CORPSE, Figure, Monster

CORPSE_HEIGHT = 0.16  # A corpse has this share of its living height.
FADE_DISTANCE = 40.0  # A figure's light falls by one part in this many with each unit of depth.
FAINTEST = 0.6
SPECK = 0.15  # A drop or a puff this small is not widened, as a bolt is.


def draw_figure(screen: Screen, camera: Camera, figure: Figure) -> None:
    """Draw a figure, and note on it whether it was hidden."""
    depth = figure.drawn_depth
    width, height, feet = _extent(figure)
    wide = max(1, round(width * camera.focal / depth)) | 1  # An odd width has a middle column.
    bottom = round(camera.row(depth, figure.ground + feet))
    # The top is rounded by itself, so that a head which just clears a ledge is not lost.
    top = min(bottom - 1, round(camera.row(depth, figure.ground + feet + height)))
    tall = bottom - top
    left = round(figure.column - wide / 2)
    if figure.feet < 0:
        bottom = min(bottom, round(camera.row(depth, figure.ground)))
    rows = slice(max(0, top), min(camera.height, bottom))
    columns = slice(max(0, left), min(camera.width, left + wide))
    if rows.start >= rows.stop:
        return
    figure.hidden = True
    if columns.start >= columns.stop:
        return

    column, row = np.ogrid[columns, rows]
    depths = screen.depths[columns, rows]
    seen = depths >= figure.depth - LEANING
    if not seen.any():
        return
    figure.hidden = False
    if figure.opacity < 0.5:
        seen &= (row + column) % 2 == 0
    box = Box.of(column - left, row - top, wide, tall)
    light = max(FAINTEST, 1 - figure.depth / FADE_DISTANCE) * figure.light
    what = figure.what
    parts = (
        monster_parts(what, box, light)
        if isinstance(what, Monster)
        else thing_parts(what, box, light)
    )
    for part in parts:
        mask = part.mask & seen
        codes = np.array([ord(glyph) for glyph in part.glyphs], np.uint32)
        pattern = codes[(row - top + column - left) % len(codes)]
        np.copyto(screen.glyph[columns, rows], pattern, where=mask)
        screen.fg[columns, rows][mask] = part.fg
        screen.bg[columns, rows][mask] = part.bg
        depths[mask] = figure.depth


def _extent(figure: Figure) -> tuple[float, float, float]:
    """Return a figure's width and height, and how far its lowest point is above the ground."""
    what = figure.what
    height = figure.height
    if isinstance(what, Monster):
        kind = what.kind
        width = max(2.9 * kind.radius, 0.62 * kind.height) * height / kind.height
        if kind.sprite in SILHOUETTES:
            width = SILHOUETTES[kind.sprite].width * height
        if what.is_dead:
            fallen = min(CORPSE_HEIGHT * height, HIGHEST_CORPSE)
            height += (fallen - height) * what.progress
        return width, height, figure.feet
    if what.centred:
        narrowest = 0.0 if height <= SPECK else 0.3
        return min(max(height, narrowest), 2.0), height, figure.feet - height / 2
    width = 0.22 if is_on_a_stem(what) else min(max(height, 0.3), 0.6)
    return width, height, figure.feet
