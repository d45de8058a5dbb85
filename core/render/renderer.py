"""Draws the player's view, and a type's portrait."""

import numpy as np

from core.render.image.art import Art
from core.render.image.colours import INK
from core.render.image.frame import Frame, paint_of
from core.render.overlay import labels
from core.render.paint.glyphs import GlyphPainter
from core.render.paint.pixels import PixelPainter
from core.render.scene.camera import Camera
from core.render.scene.figures import Figure, Monster, visible_figures
from core.render.scene.marks import attack_marks, intent_marks
from core.render.scene.raycast import Raycaster
from core.world import World

SPOTLIGHT = 0x443C52


class Renderer:
    """With art it draws sprites and textures, and without it glyphs. It never changes a world."""

    def __init__(self, art: Art | None) -> None:
        self._painter = GlyphPainter() if art is None else PixelPainter(art)
        self._raycaster: Raycaster | None = None

    def view(
        self,
        world: World,
        columns: int,
        rows: int,
        *,
        states: bool = False,
        selected: int | None = None,
        bare: bool = False,
    ) -> Frame:
        """`states` labels each enemy, `selected` shows one's route, and `bare` omits all labels."""
        if self._raycaster is None or self._raycaster.walls is not world.grid.walls:
            self._raycaster = Raycaster(world)
        camera = Camera.of(world, columns, rows)
        hits = self._raycaster.cast(world, camera)
        marks = attack_marks(world)
        if selected is not None and world.enemies[selected].alive:
            marks += intent_marks(world.enemies[selected])
        figures = visible_figures(world, camera, hits)
        frame = self._painter.paint(world, camera, hits, marks, figures)
        if not bare:
            labels.draw_crosshair(frame, world)
            labels.draw_hurt_cue(frame, world)
            labels.draw_boss_bars(frame, world)
            labels.label_enemies(
                frame, world, camera, hits, figures, states=states, selected=selected
            )
        return frame

    def portrait(self, monster: Monster, columns: int, rows: int) -> Frame:
        kind, height = monster.kind, 2 * rows
        span = max(kind.height, min(4 * kind.radius, 1.8 * kind.height))
        zoom = min(0.84 * height / kind.height, 0.9 * columns / span)
        camera = Camera((0.0, 0.0), 1.0, 0.0, 0.0, columns, height, zoom, horizon=0.95 * height)
        y, x = np.ogrid[-1 : 1 : height * 1j, -1 : 1 : columns * 1j]
        glow = np.clip(1 - x * x - 0.7 * y * y, 0, 1).astype(np.float32)
        backdrop = paint_of(INK) + (paint_of(SPOTLIGHT) - paint_of(INK)) * glow
        figure = Figure((1.0, 0.0), 0.0, kind.height, monster, max(0.75, kind.opacity))
        figure.depth, figure.column = 1.0, columns / 2
        return self._painter.portrait(backdrop, camera, figure)
