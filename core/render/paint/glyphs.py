"""Paints line-art walls, and monsters made of characters. It needs no art."""

import numpy as np

from core.catalog.themes import WATER, Theme
from core.render.image import colours
from core.render.image.frame import SPACE, Frame, Raster
from core.render.image.pixels import Pixels
from core.render.kernels import terrain as codes
from core.render.kernels.colour import join, scale
from core.render.kernels.glyphs import Palette, Screen, draw_glyph_bars, draw_glyph_scenery
from core.render.kernels.marks import Ink, draw_mark
from core.render.kernels.scenery import SKY_DEPTH
from core.render.paint.fixtures import HAZARD
from core.render.paint.glyph_figures import draw_figure
from core.render.paint.threads import draw_glyph_threads
from core.render.scene.camera import Camera
from core.render.scene.coverings import MATERIALS
from core.render.scene.figure import Figure
from core.render.scene.hand import Hand
from core.render.scene.layout import Layout
from core.render.scene.lighting import LightMap
from core.render.scene.marks import Mark
from core.render.scene.scene import Scene

# Each of a theme's six walls has factors on its red, green and blue, and a character.
WALLS = (
    ((1.0, 1.0, 1.0), " "),
    ((0.8, 0.85, 1.0), " "),
    ((1.1, 0.9, 0.75), " "),
    ((1.6, 1.4, 0.9), "·"),
    ((1.2, 0.7, 0.7), "◊"),
    ((0.7, 1.1, 1.0), " "),
)
# These follow the walls, in the order of their surfaces. Those after them are plainer.
FIXTURES = {
    codes.DOOR: (colours.AMBER, "═"),
    codes.BLUE_DOOR: (colours.BLUE, "B"),
    codes.RED_DOOR: (colours.RED, "R"),
    codes.YELLOW_DOOR: (colours.YELLOW, "Y"),
    codes.EXIT: (colours.GREEN, "X"),
    codes.SEALED_EXIT: (colours.WHITE, "╬"),
    codes.SWITCH_OFF: (colours.RED, "▼"),
    codes.SWITCH_ON: (colours.GREEN, "▲"),
}
CRACK = "/"
RISER = "░"
RISER_GAIN = 0.5  # A step's face is this share as bright as its tread, or the two would merge.
LIFT_SIDE = "↕"
FALL = "¦"
# Each material has two characters, and ripples from one to the other.
RIPPLES = {
    codes.GROUND: "  ",
    codes.LIQUID: "~%",
    codes.WATER: "- ",
    codes.PAD: "o+",
    codes.PIT: "vv",
    codes.LIFT: "==",
}
PIT_COLOUR = 0x34303C
GUN_COLOUR = 0xC8CCD8

# This has a colour for each value of `Screen.faces`, which is 0 unless it is a fixture's. A surface
# has three faces, and they count from 1.
_FIXTURE_INKS = np.zeros(256, np.uint32)
for _surface, (_colour, _) in FIXTURES.items():
    _FIXTURE_INKS[1 + 3 * _surface : 1 + 3 * (_surface + 1)] = _colour


class GlyphPainter:
    def __init__(self) -> None:
        self._level: tuple[Layout, Palette, LightMap] | None = None

    def sampling(self, raster: Raster) -> tuple[Raster, tuple[int, int]]:
        """Return the raster to draw, and its samples. Here that is one sample for each cell."""
        return Raster.of(raster.columns, raster.rows, 1, 1), (1, 1)

    def paint(self, scene: Scene) -> Frame:
        layout = scene.layout
        if self._level is None or self._level[0] is not layout:
            self._level = layout, _palette(layout), LightMap.of_areas(layout)
        _, palette, light = self._level
        palette = palette._replace(tick=scene.world.tick)
        screen = _blank_screen(np.zeros((scene.view.width, scene.view.height), np.uint32))
        with light.lighting(scene) as lighting:
            draw_glyph_scenery(scene.view, scene.terrain, palette, lighting, scene.spans, screen)
        _light_fixtures(screen)
        _draw_marks(screen, scene, [mark for mark in scene.marks if not mark.height])
        for figure in scene.figures:
            draw_figure(screen, scene.camera, figure)
        draw_glyph_threads(scene, screen)
        draw_glyph_bars(scene.view, scene.terrain, scene.spans, screen)
        _draw_marks(screen, scene, [mark for mark in scene.marks if mark.height])
        frame = _frame_of(screen)
        if scene.world.outcome != "dead" and not scene.world.player.watching:
            _draw_gun(frame, scene.hand)
        return frame

    def portrait(self, backdrop: Pixels, camera: Camera, figure: Figure) -> Frame:
        """Draw one figure on a backdrop of samples."""
        screen = _blank_screen(backdrop)
        draw_figure(screen, camera, figure)
        return _frame_of(screen)


def _blank_screen(backdrop: Pixels) -> Screen:
    return Screen(
        glyph=np.full_like(backdrop, SPACE),
        fg=backdrop.copy(),
        bg=backdrop,
        depths=np.full(backdrop.shape, SKY_DEPTH, np.float32),
        faces=np.zeros(backdrop.shape, np.uint8),
    )


def _light_fixtures(screen: Screen) -> None:
    """Give the characters of doors, exits and switches their full colour, even in the dark.

    The background keeps its light, and so still shows how far off they are.
    """
    inks = _FIXTURE_INKS.take(screen.faces)
    np.copyto(screen.fg, inks, where=inks > 0)


def _frame_of(screen: Screen) -> Frame:
    return Frame(screen.glyph.T.copy(), screen.fg.T.copy(), screen.bg.T.copy())


def _palette(layout: Layout) -> Palette:
    fills = [character for _, character in (*WALLS, *FIXTURES.values())]
    fills += [CRACK, LIFT_SIDE, *_side_fills()]
    high, low = map(colours.from_channels, layout.sky_theme.sky)
    walls = np.array([_wall_colours(theme) for theme in layout.themes], np.uint32)
    walls[:, codes.SEALED_EXIT] = scale(colours.of_seal(layout.level.exit), 0.8)
    return Palette(
        walls=walls,
        fills=np.array([ord(character) for character in fills], np.uint32),
        floors=np.array([_floor_colours(theme) for theme in layout.themes], np.uint32),
        ripples=np.array([list(map(ord, pair)) for pair in RIPPLES.values()], np.uint32),
        sky_high=high,
        sky_low=low,
        tick=0,
    )


def _side_fills() -> list[str]:
    """Return the character for the side of each material."""
    fills = [RISER] * codes.FIRST_COVERING
    fills[codes.LIQUID] = fills[codes.WATER] = FALL
    return [*fills, *(covering.glyph for covering in MATERIALS)]


def _wall_colours(theme: Theme) -> list[int]:
    red, green, blue = theme.wall_colour
    walls = [join(int(red * r), int(green * g), int(blue * b)) for (r, g, b), _ in WALLS]
    sides = [scale(colour, RISER_GAIN) for colour in _floor_colours(theme)]
    sides[codes.LIQUID] = theme.liquid.colour
    sides[codes.WATER] = WATER.colour
    for material, covering in enumerate(MATERIALS, codes.FIRST_COVERING):
        if covering.glyph != RISER:  # Its own character already tells it from the top.
            sides[material] = covering.colour
    fixtures = [scale(colour, 0.8) for colour, _ in FIXTURES.values()]
    return [*walls, *fixtures, walls[codes.PLAIN_WALL], HAZARD, *sides]


def _floor_colours(theme: Theme) -> list[int]:
    """Return the floors' colours in the order of their materials."""
    ground = colours.from_channels(theme.floor_colour)
    special = [theme.liquid.colour, WATER.colour, colours.VIOLET, PIT_COLOUR, HAZARD]
    roof = ground
    return [ground, *special, roof, *(covering.colour for covering in MATERIALS)]


def _draw_marks(screen: Screen, scene: Scene, marks: list[Mark]) -> None:
    for mark in marks:
        shape = mark.shape(scene.world.ground)
        colour = mark.colour
        for plane, outline, fill in (
            (screen.glyph, ord("*"), ord(":")),
            (screen.fg, colour, colour),
            (screen.bg, colours.dim(colour, 0.5), colours.dim(colour, 0.3)),
        ):
            ink = Ink(outline, fill, 1.0)
            draw_mark(scene.view, scene.terrain, scene.spans, shape, ink, plane, screen.depths)


def _draw_gun(frame: Frame, hand: Hand) -> None:
    size = max(1, frame.rows // 18)
    lines = []
    for line in hand.gun.drawing:
        lines += ["".join(character * 2 * size for character in line)] * size
    width = len(lines[0])
    top = frame.rows - len(lines) + round(hand.drop * frame.rows)
    left = round((frame.columns - width) / 2 + hand.sway * 2 * frame.rows)
    for number, line in enumerate(lines):
        shade = colours.dim(GUN_COLOUR, 1 - 0.45 * number / len(lines))
        indent = len(line) - len(line.lstrip())
        frame.write(left + indent, top + number, line.strip(), shade)
    if hand.flash:
        colour = colours.XTERM[hand.gun.spark_colour]
        frame.write_centred(left + width / 2, top - 1, hand.gun.spark, colour)
