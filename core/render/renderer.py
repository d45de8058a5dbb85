"""Draws the player's view, and a type's portrait."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from core.render.compiled import Byte1
from core.render.image.art import Art
from core.render.image.colours import INK
from core.render.image.frame import Frame, Raster
from core.render.image.pixels import Pixels, pack, paint_of
from core.render.kernels.finish import apply_curve
from core.render.kernels.view import ARMS_LENGTH
from core.render.overlay import labels
from core.render.overlay.condition import draw_condition, draw_death
from core.render.overlay.crosshair import Crosshair, draw_crosshair
from core.render.overlay.edges import draw_edge_warnings
from core.render.overlay.ledge import draw_ledge_warning
from core.render.paint.glyphs import GlyphPainter
from core.render.paint.textured import TexturedPainter
from core.render.scene.camera import DEFAULT_FOV, Camera, squeeze
from core.render.scene.figure import Figure, Monster
from core.render.scene.figures import visible_figures
from core.render.scene.hand import Hand
from core.render.scene.last_look import AT_REST, LastLook, fade_bystanders, fallen_camera
from core.render.scene.layout import Layout
from core.render.scene.marks import attack_marks, intent_marks
from core.render.scene.scene import Caster, Scene
from core.render.scene.sight import Sight
from core.render.scene.terrain import TerrainKeeper
from core.render.scene.threads import threads_of
from core.world import World

SPOTLIGHT = 0x443C52  # This colour lies behind the middle of a portrait.
# A portrait's monster fills at most these shares of its height and width.
PORTRAIT_HEIGHT = 0.84
PORTRAIT_WIDTH = 0.9
PORTRAIT_FLOOR = 0.95  # It stands this far down.
PORTRAIT_OPACITY = 0.75  # Even a spectre is this solid.


class Lens(Struct, frozen=True):
    """Holds the player's settings for the picture."""

    fov: float = DEFAULT_FOV
    brightness: float = 1.0
    crosshair: Crosshair = "cross"
    steady: bool = False  # There are no flashes, flicker or sway.


class Renderer:
    """Draws sprites and textures if it has art, and glyphs if not. It never changes a world."""

    def __init__(self, art: Art | None, *, smooth: bool = True) -> None:
        """Without `smooth` it takes one sample to a pixel, however small the picture."""
        self.lens = Lens()
        self._painter = GlyphPainter() if art is None else TexturedPainter(art, smooth=smooth)
        self._caster = Caster()
        self._level: tuple[Layout, TerrainKeeper] | None = None

    def view(
        self,
        world: World,
        raster: Raster,
        *,
        states: bool = False,
        selected: int | None = None,
        bare: bool = False,
        last_look: LastLook = AT_REST,
        extras: Sequence[Figure] = (),
    ) -> Frame:
        """Return the player's view.

        `states` labels each enemy, `selected` shows one's route, and `bare` omits all labels.
        `last_look` matters only once the player is dead. `extras` are figures that the world
        does not hold, such as a ghost.
        """
        scene = self.scene(world, raster, selected, last_look, extras)
        return self.paint(scene, states=states, selected=selected, bare=bare)

    def paint(
        self, scene: Scene, *, states: bool = False, selected: int | None = None, bare: bool = False
    ) -> Frame:
        """Paint a scene, as `view` does. Each of its figures then says whether it was hidden."""
        world = scene.world
        frame = self._painter.paint(scene)
        if self.lens.brightness != 1:
            for plane in (frame.fg, frame.bg) if frame.pixels is None else (frame.pixels,):
                apply_curve(plane, _gamma_curve(self.lens.brightness))
        if bare:
            return frame
        if world.outcome == "dead":
            draw_death(frame, scene)
        else:
            draw_ledge_warning(frame, scene)
            draw_condition(frame, scene)
            draw_crosshair(frame, scene, self.lens.crosshair)
            draw_edge_warnings(frame, scene)
        labels.label_ghosts(frame, scene)
        labels.draw_boss_bars(frame, world)
        labels.label_enemies(frame, scene, states=states, selected=selected)
        return frame

    def scene(
        self,
        world: World,
        raster: Raster,
        selected: int | None = None,
        last_look: LastLook = AT_REST,
        extras: Sequence[Figure] = (),
    ) -> Scene:
        """Work out what the player sees, without painting it."""
        layout, keeper = self._prepare(world)
        raster, samples = self._painter.sampling(raster)
        steady = self.lens.steady
        hand = Hand.of(world, steady=steady)
        camera = Camera.of(world, raster, self.lens.fov, samples)
        if world.outcome == "dead":
            if steady:  # The view cuts to the killer, and does not swing.
                last_look = replace(last_look, progress=1.0)
            camera = fallen_camera(camera, world, last_look)
        elif hand.jolt:
            camera = replace(camera, horizon=camera.horizon + hand.jolt * camera.height)
        view = camera.for_kernels()
        terrain = keeper.terrain_of(world)
        spans, open_rows = self._caster.cast(view, terrain)
        marks = attack_marks(world)
        if selected is not None and world.enemies[selected].alive:
            marks += intent_marks(world.enemies[selected])
        sight = Sight(view, open_rows, world.ground.floor)
        figures = visible_figures(world, layout, camera, sight, steady=steady, extras=extras)
        fade_bystanders(figures, world)
        threads = threads_of(world)
        return Scene(
            world, layout, camera, view, terrain, spans, marks, figures, hand, steady, threads
        )

    def _prepare(self, world: World) -> tuple[Layout, TerrainKeeper]:
        if self._level is None or self._level[0].level is not world.level:
            layout = Layout(world.level, world.ground.relief)
            self._level = layout, TerrainKeeper(layout)
        return self._level

    def portrait(self, monster: Monster, raster: Raster) -> Frame:
        kind = monster.kind
        raster, samples = self._painter.sampling(raster)
        width, height = raster.width * samples[0], raster.height * samples[1]
        span = max(kind.height, min(4 * kind.radius, 1.8 * kind.height))
        columns_in_a_unit = min(
            PORTRAIT_HEIGHT * 2 * raster.rows / kind.height, PORTRAIT_WIDTH * raster.columns / span
        )
        focal = columns_in_a_unit * ARMS_LENGTH * width / raster.columns
        camera = Camera(
            at=(0.0, 0.0),
            eye=0.0,
            cos=1.0,
            sin=0.0,
            raster=raster,
            samples=samples,
            focal=focal,
            focal_down=focal * squeeze(raster, samples),
            horizon=PORTRAIT_FLOOR * height,
        )
        opacity = max(PORTRAIT_OPACITY, kind.opacity)
        figure = Figure((ARMS_LENGTH, 0.0), 0.0, kind.height, monster, opacity)
        figure.depth = ARMS_LENGTH
        figure.column = width / 2
        return self._painter.portrait(_spotlight(width, height).copy(), camera, figure)


@lru_cache(4)
def _spotlight(width: int, height: int) -> Pixels:
    """Return a portrait's backdrop, indexed by column and row."""
    x = np.linspace(-1, 1, width, dtype=np.float32)[:, None]
    y = np.linspace(-1, 1, height, dtype=np.float32)
    glow = np.clip(1 - x * x - 0.7 * y * y, 0, 1)
    return pack(paint_of(INK) + (paint_of(SPOTLIGHT) - paint_of(INK)) * glow)


@lru_cache(4)
def _gamma_curve(brightness: float) -> Byte1:
    """Return a curve that lifts the shadows and leaves white as it is."""
    curve: Byte1 = (255 * np.linspace(0, 1, 256) ** (1 / brightness)).round().astype(np.uint8)
    return curve
