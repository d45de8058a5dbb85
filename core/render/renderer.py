"""Draws the player's view, and a type's portrait."""

import numpy as np
from msgspec import Struct

from core.render.image.art import Art
from core.render.image.colours import INK
from core.render.image.frame import Frame, Raster
from core.render.image.pixels import FOCUS, RGB, Pixels, paint_of
from core.render.overlay import labels
from core.render.overlay.plight import draw_plight
from core.render.paint.glyphs import GlyphPainter
from core.render.paint.textured import TexturedPainter
from core.render.scene.camera import ARMS_LENGTH, DEFAULT_FOV, Camera
from core.render.scene.figure import Figure, Monster
from core.render.scene.figures import visible_figures
from core.render.scene.hand import Hand
from core.render.scene.layout import Layout
from core.render.scene.marks import attack_marks, intent_marks
from core.render.scene.raycast import Raycaster
from core.render.scene.sight import Sight
from core.world import World

SPOTLIGHT = 0x443C52


class Lens(Struct, frozen=True):
    """The player's own choices."""

    fov: float = DEFAULT_FOV
    brightness: float = 1.0
    crosshair: labels.Crosshair = "cross"
    steady: bool = False  # no flashes, flicker or sway


class Renderer:
    """With art it draws sprites and textures, and without it glyphs. It never changes a world."""

    def __init__(self, art: Art | None) -> None:
        self.lens = Lens()
        self._painter = GlyphPainter() if art is None else TexturedPainter(art)
        self._layout: Layout | None = None
        self._raycaster: Raycaster | None = None

    def _own(self, raster: Raster) -> Raster:
        glyphs = isinstance(self._painter, GlyphPainter)
        return Raster.of(raster.columns, raster.rows) if glyphs else raster

    def view(
        self,
        world: World,
        raster: Raster,
        *,
        states: bool = False,
        selected: int | None = None,
        bare: bool = False,
    ) -> Frame:
        """`states` labels each enemy, `selected` shows one's route, and `bare` omits all labels."""
        if self._layout is None or self._layout.level is not world.level:
            self._layout, self._raycaster = Layout(world.level), None
        if self._raycaster is None or self._raycaster.walls is not world.grid.walls:
            self._raycaster = Raycaster(world, self._layout)
        camera, steady = Camera.of(world, self._own(raster), self.lens.fov), self.lens.steady
        cast = self._raycaster.cast(world, camera)
        hits, marks = cast.hits, attack_marks(world)
        if selected is not None and world.enemies[selected].alive:
            marks += intent_marks(world.enemies[selected])
        figures, hand = (
            visible_figures(world, self._layout, camera, hits),
            Hand.of(world, steady=steady),
        )
        frame = self._painter.paint(
            Sight(world, self._layout, camera, cast, marks, figures, hand, steady)
        )
        if self.lens.brightness != 1:
            for plane in (frame.fg, frame.bg) if frame.pixels is None else (frame.pixels,):
                _brighten(plane, self.lens.brightness)
        if not bare:
            draw_plight(frame, world, self._layout, steady=steady)
            labels.draw_crosshair(frame, world, self.lens.crosshair)
            labels.draw_boss_bars(frame, world)
            labels.label_enemies(
                frame, world, camera, hits, figures, states=states, selected=selected
            )
        return frame

    def portrait(self, monster: Monster, raster: Raster) -> Frame:
        kind, raster, depth = monster.kind, self._own(raster), ARMS_LENGTH
        span = max(kind.height, min(4 * kind.radius, 1.8 * kind.height))
        zoom = min(0.84 * 2 * raster.rows / kind.height, 0.9 * raster.columns / span)
        focal = zoom * depth * raster.width / raster.columns
        camera = Camera((0.0, 0.0), 1.0, 0.0, 0.0, raster, focal, horizon=0.95 * raster.height)
        y, x = np.ogrid[-1 : 1 : raster.height * 1j, -1 : 1 : raster.width * 1j]
        glow = np.clip(1 - x * x - 0.7 * y * y, 0, 1).astype(np.float32)
        backdrop = paint_of(INK) + (paint_of(SPOTLIGHT) - paint_of(INK)) * glow
        figure = Figure((depth, 0.0), 0.0, kind.height, monster, max(0.75, kind.opacity))
        figure.depth, figure.column = depth, raster.width / 2
        return self._painter.portrait(backdrop, camera, figure)


def _brighten(pixels: Pixels, brightness: float) -> None:
    """As a gamma, which lifts the shadows and leaves white as it is."""
    curve = (255 * np.linspace(0, 1, 256) ** (1 / brightness)).round().astype(np.uint8)
    lifted = np.frombuffer(pixels.tobytes().translate(curve.tobytes()), np.uint32)
    pixels &= FOCUS
    pixels |= lifted.reshape(pixels.shape) & RGB
