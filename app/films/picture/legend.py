"""Draws the key to a film's map. It stays the same throughout, so that it need be read once."""

from collections.abc import Callable
from functools import lru_cache, partial

from PIL import Image, ImageDraw

from app.films.picture import badges, ground, inks
from app.films.picture.sheet import OVERSAMPLING
from app.films.picture.smooth_pen import DOT_RADIUS, draw_line
from app.trials.picture.floor_plan import LIQUID
from app.trials.picture.style import Colour, font
from core.geometry import Point
from core.render.image.colours import channels
from core.render.maps.layers import LAYERS
from core.space import tiles

# These lengths are for a film of the usual size.
TEXT_HEIGHT = 18
MARGIN = 18
SAMPLE_WIDTH = 22
SAMPLE_GAP = 7
ENTRY_GAP = 19

Entry = tuple[Callable[[Point], None], str]  # This draws a sample round a point, and names it.


@lru_cache(2)
def draw_legend(size: tuple[int, int], scale: float, *, is_match: bool) -> Image.Image:
    image = Image.new("RGB", (size[0] * OVERSAMPLING, size[1] * OVERSAMPLING), inks.PAPER)
    legend = _Legend(ImageDraw.Draw(image), scale * OVERSAMPLING)
    legend.draw_row(legend.layers(is_match=is_match), image.height * 0.24)
    legend.draw_row(legend.things(is_match=is_match), image.height * 0.66)
    return image.reduce(OVERSAMPLING)


class _Legend:
    def __init__(self, pen: ImageDraw.ImageDraw, scale: float) -> None:
        self._pen = pen
        self._scale = scale

    def draw_row(self, entries: list[Entry], middle: float) -> None:
        lettering = font(self._scaled(TEXT_HEIGHT))
        left: float = self._scaled(MARGIN)
        for draw_sample, label in entries:
            draw_sample((left + self._scaled(SAMPLE_WIDTH / 2), middle))
            left += self._scaled(SAMPLE_WIDTH + SAMPLE_GAP)
            self._pen.text((left, middle), label, inks.WALL_EDGE, lettering, "lm")
            left += lettering.getlength(label) + self._scaled(ENTRY_GAP)

    def layers(self, *, is_match: bool) -> list[Entry]:
        """Return what the map shows of the enemies' minds."""
        common = [
            self._shade("sight"),
            self._line("routes"),
            self._dot("searched", 0.5),
            self._ring("reach"),
        ]
        if is_match:
            return [*common, self._line("fights"), (self._query, "thinks its foe is here")]
        return [
            *common,
            self._line("sees"),
            (self._query, LAYERS["lkp"].label),
            self._shade("views"),
            self._ring("noise"),
            self._line("patrols"),
        ]

    def things(self, *, is_match: bool) -> list[Entry]:
        """Return what the map shows of the bodies and the level."""
        bolt = self._dot("bolts", 1)
        if is_match:
            sides = inks.SIDES.items()
            return [*((partial(self._body, ink), f"{side} side") for side, ink in sides), bolt]
        return [
            (self._player, "you"),
            *((partial(self._body, ink), state) for state, ink in inks.STATES.items()),
            bolt,
            (self._pickup, "pickup"),
            (partial(self._block, LIQUID), "burns"),
            (partial(self._block, ground.FIXTURES[tiles.DOOR]), "door"),
            (partial(self._block, ground.FIXTURES[tiles.EXIT]), "exit"),
        ]

    def _scaled(self, length: float) -> int:
        return max(1, round(length * self._scale))

    def _shade(self, name: str) -> Entry:
        return partial(self._block, inks.shaded(name)), LAYERS[name].label

    def _line(self, name: str) -> Entry:
        def draw(at: Point) -> None:
            x, y = at
            half = self._scaled(SAMPLE_WIDTH / 2)
            draw_line(self._pen, LAYERS[name].ink, (x - half, y), (x + half, y), self._scaled)

        return draw, LAYERS[name].label

    def _ring(self, name: str) -> Entry:
        colour = channels(LAYERS[name].ink.colour)

        def draw(at: Point) -> None:
            self._pen.circle(at, self._scaled(9), None, colour, self._scaled(1.5))

        return draw, LAYERS[name].label

    def _dot(self, name: str, size: float) -> Entry:
        colour = channels(LAYERS[name].ink.colour)

        def draw(at: Point) -> None:
            self._pen.circle(at, self._scaled(DOT_RADIUS * size), colour)

        return draw, LAYERS[name].label

    def _query(self, at: Point) -> None:
        ink = LAYERS["lkp"].ink
        self._pen.text(
            at, ink.glyphs, channels(ink.colour), font(self._scaled(20), bold=True), "mm"
        )

    def _player(self, at: Point) -> None:
        badges.draw_player(self._pen, at, self._scaled(8), 0)

    def _body(self, colour: Colour, at: Point) -> None:
        badges.draw_badge(self._pen, at, self._scaled(8), colour, "")

    def _pickup(self, at: Point) -> None:
        self._pen.regular_polygon((*at, self._scaled(5)), 4, 45, fill=inks.PICKUP)

    def _block(self, colour: Colour, at: Point) -> None:
        x, y = at
        half = self._scaled(8)
        self._pen.rectangle((x - half, y - half, x + half, y + half), colour)
