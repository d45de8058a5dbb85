"""Paints textured pixels, in whatever number and shape the raster asks for."""

from functools import lru_cache, partial

import numpy as np

from core.render.compiled import is_compiled
from core.render.image.art import Art
from core.render.image.frame import Frame, Raster
from core.render.image.pixels import Pixels
from core.render.kernels.bars import draw_bars
from core.render.kernels.colour import FOCUS
from core.render.kernels.finish import resolve
from core.render.kernels.marks import Ink, draw_mark
from core.render.kernels.scenery import SKY_DEPTH, Scratch, draw_scenery
from core.render.kernels.view import View
from core.render.paint.atlas import LevelAtlas, ThemeAtlas
from core.render.paint.sprites import SpritePainter, Target
from core.render.paint.threads import draw_threads
from core.render.scene.camera import Camera
from core.render.scene.figure import Figure
from core.render.scene.layout import Layout
from core.render.scene.lighting import LightMap
from core.render.scene.scene import Scene

# A small picture takes several samples to a pixel, which smooths its edges and keeps far steps
# from vanishing. Steps lie level, so a second sample down is worth more than one across.
MOST_PIXELS_SAMPLED_ACROSS = 12_000
MOST_PIXELS_SAMPLED_DOWN = 55_000
CLOAKED_OPACITY = 0.45
FILL_STRENGTH = 0.45  # A filled mark gives the floor this share of its colour.
THEMES_KEPT = 4


class TexturedPainter:
    def __init__(self, art: Art, *, smooth: bool) -> None:
        self._smooth = smooth
        self._sprites = SpritePainter(art)
        self._atlas_of = lru_cache(THEMES_KEPT)(partial(ThemeAtlas, art=art))
        self._level: tuple[Layout, LevelAtlas, LightMap] | None = None
        self._samples = np.empty((0, 0), np.uint32)
        self._depths = np.empty((0, 0), np.float32)
        self._scratch = _scratch_for(0)

    def sampling(self, raster: Raster) -> tuple[Raster, tuple[int, int]]:
        """Return the raster to draw, and the samples across and down each of its pixels."""
        if not (self._smooth and is_compiled()):
            return raster, (1, 1)
        pixels = raster.width * raster.height
        across = 2 if pixels <= MOST_PIXELS_SAMPLED_ACROSS else 1
        down = 2 if pixels <= MOST_PIXELS_SAMPLED_DOWN else 1
        return raster, (across, down)

    def paint(self, scene: Scene) -> Frame:
        world = scene.world
        atlas, light = self._prepare(scene.layout)
        target = self._target(scene.view)
        view, samples, depths, scratch = target
        textures = atlas.at(world.tick)
        terrain = scene.terrain
        with light.lighting(scene) as lighting:
            draw_scenery(view, terrain, textures, lighting, scene.spans, samples, depths, scratch)
        _draw_marks(target, scene, in_the_air=False)
        for figure in scene.figures:
            self._sprites.draw(target, scene.camera, figure)
        draw_threads(scene, samples, depths)
        if scene.layout.has_grates:
            draw_bars(view, scene.terrain, scene.spans, samples, depths)
        _draw_marks(target, scene, in_the_air=True)
        if world.outcome != "dead" and not world.player.watching:
            opacity = CLOAKED_OPACITY if world.player.concealed else 1.0
            self._sprites.draw_gun(target, scene.camera, scene.hand, opacity)
        return _resolved(target, scene.camera.raster)

    def portrait(self, backdrop: Pixels, camera: Camera, figure: Figure) -> Frame:
        """Draw one figure on a backdrop of samples."""
        depths = np.full(backdrop.shape, SKY_DEPTH, np.float32)
        target = Target(camera.for_kernels(), backdrop, depths, _scratch_for(camera.height))
        self._sprites.draw(target, camera, figure)
        return _resolved(target, camera.raster)

    def _prepare(self, layout: Layout) -> tuple[LevelAtlas, LightMap]:
        if self._level is None or self._level[0] is not layout:
            atlas = LevelAtlas(layout, [self._atlas_of(theme) for theme in layout.themes])
            self._level = layout, atlas, LightMap.with_lamps(layout)
        return self._level[1:]

    def _target(self, view: View) -> Target:
        """Return buffers of the view's size. They are kept, since fresh memory is slow to touch."""
        shape = view.width, view.height
        if self._samples.shape != shape:
            self._samples = np.empty(shape, np.uint32)
            self._depths = np.empty(shape, np.float32)
            self._scratch = _scratch_for(view.height)
        return Target(view, self._samples, self._depths, self._scratch)


def _scratch_for(height: int) -> Scratch:
    texel_places, light_places, lights, texels, sky_rows = np.empty((5, height), np.uint32)
    plane_depths = np.empty(height, np.float32)
    return Scratch(texel_places, light_places, lights, texels, plane_depths, sky_rows)


def _draw_marks(target: Target, scene: Scene, *, in_the_air: bool) -> None:
    for mark in scene.marks:
        if bool(mark.height) != in_the_air:
            continue
        shape = mark.shape(scene.world.ground)
        ink = Ink(mark.colour | FOCUS, mark.colour, FILL_STRENGTH)
        draw_mark(target.view, scene.terrain, scene.spans, shape, ink, target.pixels, target.depths)


def _resolved(target: Target, raster: Raster) -> Frame:
    pixels = np.empty((raster.height, raster.width), np.uint32)
    resolve(target.pixels, pixels)
    return Frame.over(pixels, raster)
