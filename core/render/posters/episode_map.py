"""Draws an episode as a stretch of country, with a road from each level's landmark to the next."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.render.image import colours
from core.render.image.art import enlarged
from core.render.image.frame import Frame, Raster
from core.render.image.pixels import Image, pack, paint_of, resampled
from core.render.posters import landmarks
from core.render.posters.poster import Field, Places, Poster, dots_under, drawing

STOP_COLUMNS = landmarks.SIDE + 1  # Each level needs at least this much of the map's width.
DOTS_PER_SCALE = 15  # The landmarks grow by one step for each this many dots of the map's height.
# The road's stops lie this far down the room that it has, in turn.
BENDS = (0.9, 0.15, 1.0, 0.4, 0.0, 0.8, 0.1, 0.95, 0.5, 0.0)
SAMPLES_PER_LEG = 120
SEA = 0x101C34
SHALLOWS = 0x24486C
SHORE = 0xA89468
ROAD_AHEAD = 0x8C8478
UNSEEN = 0.5  # What the player has yet to come to is this bright.
WALKER_PAINTS = {"h": 0xE8F8FF, "g": 0x50E060, "l": 0x208030}
WALKER_STRIDES = (".h. ggg .g. l.l", ".h. ggg .g. .l.")
STRIDES_PER_LEG = 8


class Stop(NamedTuple):
    number: int
    theme: str


class Journey(NamedTuple):
    """An episode's levels, and how far the player has come. Each place is an index of `stops`."""

    stops: Sequence[Stop]
    began: int
    finished: int

    @property
    def destination(self) -> int:
        """Return where the player goes next. After the last level, they stay where they are."""
        return min(self.finished + 1, len(self.stops) - 1)


class EpisodeMap:
    """The country is drawn once, and the player's way is drawn over a copy of it."""

    def __init__(self, journey: Journey, raster: Raster, *, as_text: bool) -> None:
        self._journey = journey
        self._as_text = as_text
        count = len(journey.stops)
        largest = min(raster.columns // (count * STOP_COLUMNS), 2 * raster.rows // DOTS_PER_SCALE)
        self._scale = 1 if as_text else max(1, largest)
        self._stops = _lay_out(count, raster, self._scale)
        if as_text:
            self._country = Poster(Frame.blank(raster.columns, raster.rows))
        else:
            self._country = Poster(Frame.over(pack(self._land(raster)), raster))
        ahead = self._road(0, count - 1)
        is_dash = as_text | (ahead[:, 0] // self._scale % 2 == 0)
        self._country.plot(ahead[is_dash], ROAD_AHEAD, 0.4 * self._scale, "·")
        if not as_text:
            self._stamp_landmarks()

    def frame(self, walked: float) -> Frame:
        """Return the map with the player this share of the way to the next level."""
        journey = self._journey
        poster = self._country.copy()
        position = journey.finished + (journey.destination - journey.finished) * walked
        way = self._road(journey.began, position)
        poster.plot(way, colours.AMBER, 0.6 * self._scale, "•")
        if self._as_text:  # They come after the road, whose characters would break them up.
            self._write_landmarks(poster.frame)
        self._draw_walker(poster, way[-1], position)
        for index, stop in enumerate(journey.stops):
            x, y = self._stops[index]
            ink, paper = self._label_colours(index, position)
            label = f"{stop.number}" if self._scale == 1 else f" {stop.number} "
            if self._as_text and index == position:
                label = f"[{label}]"
            poster.frame.write_centred(x, int(y // 2), label, ink, paper)
        return poster.frame

    def _label_colours(self, index: int, position: float) -> tuple[int, int]:
        if self._journey.began <= index <= self._journey.finished:
            return colours.INK, colours.AMBER
        if index == position:
            return colours.INK, colours.GREEN
        return colours.GREY, colours.INK

    def _road(self, first: float, last: float) -> Places:
        """Return places along the road between two stops, or between fractions of stops."""
        along = np.linspace(first, last, 1 + round((last - first) * SAMPLES_PER_LEG))
        xs = np.interp(along, range(len(self._stops)), self._stops[:, 0])
        return np.column_stack([xs, self._road_ys(along)])

    def _road_ys(self, along: Places) -> Places:
        # The road is level at each stop, and so it winds smoothly.
        eased = np.floor(along) + (1 - np.cos(np.pi * (along % 1))) / 2
        ys: Places = np.interp(eased, range(len(self._stops)), self._stops[:, 1])
        return ys

    def _brightness(self, index: int) -> float:
        return 1.0 if index <= self._journey.destination else UNSEEN

    def _land(self, raster: Raster) -> Image:
        """Return a hilly island that follows the road, in the colours of each level's theme."""
        xs, ys = dots_under(raster)
        stops = self._stops
        hills = _hills(raster, self._scale, seed=self._journey.stops[0].number)
        along = np.interp(xs, stops[:, 0], range(len(stops)))
        # The island's spine runs through the landmarks, which stand above the road.
        spine = (self._road_ys(along) - 2.5 * self._scale + raster.rows) / 2
        beyond_ends = np.maximum(0, np.maximum(stops[0, 0] - xs, xs - stops[-1, 0]))
        inland = 1 - np.hypot(beyond_ends, ys - spine) / (0.8 * raster.rows) + 0.45 * hills

        lands = [landmarks.landmark_of(stop.theme).land for stop in self._journey.stops]
        paints = np.hstack([paint_of(land)[:, 0] for land in lands])
        paints *= [self._brightness(index) for index in range(len(stops))]
        borders = xs + 4 * self._scale * hills
        land = np.stack([np.interp(borders, stops[:, 0], channel) for channel in paints])
        # The light comes from the top left, so a slope that faces that way is brighter.
        step = max(1, round(self._scale * raster.width / raster.columns))
        land *= 1 + 0.7 * (hills - np.roll(hills, (step, step), (0, 1)))
        land += (paint_of(SHORE) - land) * 0.35 * (inland < 0.08)

        shallow = np.clip(1 + 3 * inland, 0, 1)
        sea = paint_of(SEA) + (paint_of(SHALLOWS) - paint_of(SEA)) * shallow**2
        image: Image = np.where(inland > 0, land, sea).clip(0, 255).astype(np.float32)
        return image

    def _stamp_landmarks(self) -> None:
        for index, stop in enumerate(self._journey.stops):
            x, y = self._stops[index]
            dots = landmarks.landmark_dots(stop.theme, self._scale, self._brightness(index))
            side = len(dots)
            self._country.stamp(dots, round(x - side / 2), 2 * int(y // 2) - side)

    def _write_landmarks(self, frame: Frame) -> None:
        for index, stop in enumerate(self._journey.stops):
            x, y = self._stops[index]
            colour = colours.dim(landmarks.wall_colour(stop.theme), self._brightness(index))
            lines = landmarks.landmark_of(stop.theme).shape.text
            for row, line in enumerate(lines, int(y // 2) - len(lines)):
                frame.write_centred(x, row, line, colour)

    def _draw_walker(self, poster: Poster, place: Places, position: float) -> None:
        x, y = place
        if self._as_text:
            poster.frame.write(int(x), int(y // 2), "@", colours.GREEN)
            return
        stride = WALKER_STRIDES[int(position * STRIDES_PER_LEG) % len(WALKER_STRIDES)]
        dots = drawing(stride, WALKER_PAINTS, self._scale)
        # It keeps to the left of the road's middle, so that a level's number does not hide it.
        poster.stamp(dots, round(x) - dots.shape[1] - self._scale, round(y) - len(dots) + 1)


def _lay_out(count: int, raster: Raster, scale: int) -> Places:
    """Return where the road passes each level. Its landmark stands just above."""
    highest_row = min(raster.rows - 1, (landmarks.SIDE * scale + 3) // 2)
    lowest_row = max(highest_row, raster.rows - scale)
    bends = np.resize(BENDS, count)
    rows = np.rint(highest_row + (lowest_row - highest_row) * bends)
    columns = np.floor((np.arange(count) + 0.5) * raster.columns / count)
    return np.column_stack([columns + 0.5, 2 * rows + 1])


def _hills(raster: Raster, scale: int, seed: int) -> Field:
    """Return smooth bumps, from about -1 to 1, for each pixel. The same seed gives the same."""
    dice = np.random.default_rng(seed)
    hills = np.zeros((raster.height, raster.width), np.float32)
    for dots_across, strength in ((7, 0.6), (3, 0.3), (1.2, 0.14)):
        spacing = dots_across * scale
        shape = 1, int(2 * raster.rows / spacing) + 2, int(raster.columns / spacing) + 2
        knots = dice.uniform(-strength, strength, shape).astype(np.float32)
        smooth = enlarged(knots, max(1, raster.width // shape[2]))[0]
        hills += resampled(smooth, *hills.shape)
    return hills
