"""The textured look: pixels, in whatever number and shape the raster asks for."""

from functools import lru_cache

import numpy as np

from core.render.image.art import Art
from core.render.image.colours import dim
from core.render.image.frame import Frame, Raster
from core.render.image.pixels import FOCUS, WHOLE, Image, Pixels, darkened, pack
from core.render.paint.atlas import Atlas
from core.render.paint.scenery import Scenery
from core.render.paint.sprite_cache import Look
from core.render.paint.sprites import Placement, SpritePainter
from core.render.scene.camera import Camera
from core.render.scene.figure import Figure
from core.render.scene.grates import Bars, metal_of
from core.render.scene.hand import Hand
from core.render.scene.hits import Hits
from core.render.scene.lighting import clarity
from core.render.scene.marks import Mark, project_marks
from core.render.scene.sight import Sight

GUN_SCREEN = (320, 168)  # the screen that Doom's weapon sprites are placed on
GUN_SCALE = 1 / 235  # of the view's height, per pixel of theirs
GUN_BRIGHTNESS = 105.0
CLOAKED_OPACITY = 0.45
FILL_STRENGTH = 0.45
ATLASES_KEPT = 4
METAL = 0xC4C4CC


class TexturedPainter:
    def __init__(self, art: Art) -> None:
        self._art = art
        self._sprites = SpritePainter(art)
        self._atlas = lru_cache(ATLASES_KEPT)(lambda theme: Atlas(theme, art))
        self._scenery: Scenery | None = None

    def paint(self, sight: Sight) -> Frame:
        world, camera, hits, hand = sight.world, sight.camera, sight.cast.hits, sight.hand
        if self._scenery is None or self._scenery.layout is not sight.layout:
            self._scenery = Scenery(sight.layout, list(map(self._atlas, sight.layout.themes)))
        image, overhead = self._scenery.paint(sight), sight.cast.overhead
        _draw_marks(image, camera, hits, [mark for mark in sight.marks if not mark.height])
        for thing in sight.in_order():
            if isinstance(thing, Bars):
                _draw_bars(image, camera, thing)
            else:
                above = overhead.hides_above(sight.column_of(thing), thing.depth) if overhead else 0
                self._sprites.draw(image, camera, hits.depth, thing, above)
        _draw_marks(image, camera, hits, [mark for mark in sight.marks if mark.height])
        if world.outcome != "dead" and not world.player.watching:
            self._draw_gun(
                image, camera.raster, hand, CLOAKED_OPACITY if world.player.concealed else 1.0
            )
        return Frame.over(image, camera.raster)

    def portrait(self, backdrop: Image, camera: Camera, figure: Figure) -> Frame:
        pixels = pack(backdrop)
        self._sprites.draw(pixels, camera, np.full(camera.width, np.inf, np.float32), figure)
        return Frame.over(pixels, camera.raster)

    def _draw_gun(self, pixels: Pixels, raster: Raster, hand: Hand, opacity: float) -> None:
        gun, view = hand.gun, min(2 * raster.rows, raster.columns * 0.7)
        across, down = (
            view * raster.width / raster.columns,
            view * raster.height / (2 * raster.rows),
        )
        centre = raster.width / 2 + hand.sway * across
        bottom = raster.height + (hand.drop + 1 / view) * down
        across, down = across * GUN_SCALE, down * GUN_SCALE
        for name, frame in ((gun.sprite, hand.frame), (gun.flash_sprite, hand.flash)):
            if frame and (sprite := self._art.sprite(name, frame)):
                _, height, width = sprite.image.shape
                place = Placement(
                    top=round(bottom - (GUN_SCREEN[1] + sprite.top) * down),
                    left=round(centre - (GUN_SCREEN[0] / 2 + sprite.left) * across),
                    height=max(1, round(height * down)),
                    width=max(1, round(width * across)),
                    opacity=opacity,
                )
                look = Look(name, frame, 0, gun.tint, GUN_BRIGHTNESS)
                self._sprites.lay(pixels, sprite, look, place)


def _draw_bars(pixels: Pixels, camera: Camera, bars: Bars) -> None:
    rows, columns, metal = metal_of(bars, camera, camera.middles())
    part, share = pixels[rows, columns], (metal * WHOLE).astype(np.uint32)
    shine = (clarity(bars.depth[columns] * 1.5) * (0.5 + 0.5 * bars.shine[columns]) * WHOLE).astype(
        np.uint32
    )
    colour = darkened(np.full(len(shine), METAL, np.uint32), shine)
    blended = darkened(part, WHOLE - share) + darkened(np.broadcast_to(colour, part.shape), share)
    part &= FOCUS
    part |= blended


def _draw_marks(pixels: Pixels, camera: Camera, hits: Hits, marks: list[Mark]) -> None:
    for colour, span, edge, fill in project_marks(marks, camera, hits, camera.middles()):
        part = pixels[span]
        tinted = darkened(part, int(WHOLE * (1 - FILL_STRENGTH)))
        np.copyto(part, tinted + np.uint32(dim(colour, FILL_STRENGTH - 0.01)), where=fill)
        np.copyto(part, np.uint32(colour) | FOCUS, where=edge)
