"""Draws the AI map's layers in smooth lines, where a terminal's pen has only coarse pixels."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

import numpy as np
from PIL import Image, ImageDraw

from app.films.picture import inks
from app.films.picture.sheet import Sheet
from app.trials.picture.style import font
from core.geometry import Point, ahead, bearing
from core.render.image.colours import channels
from core.render.image.pixels import Mask
from core.render.maps import sight_field
from core.render.maps.pen import Ink, Points, Segment
from core.render.maps.sight_field import SightField

# These lengths are for a film of the usual size.
LINE_WIDTH = 2.5
RING_WIDTH = 1.5
DASH = 4  # This is the length of 1 in an ink's pattern.
DOT_RADIUS = 4.5
LETTER_HEIGHT = 22
SHADE_GRAIN = 6  # Shading is worked out for one pixel in this many, and blurred between them.
ARC = 0.25  # A ring is made of straight pieces of about this many cells.


class SmoothPen:
    """Is a `MapPen`. A film's legend never changes, so no method need say what came into view."""

    def __init__(self, sheet: Sheet, is_open: Mask) -> None:
        """`is_open` says which of the level's cells are no wall."""
        self._sheet = sheet
        self._is_open = is_open

    def lines(self, ink: Ink, paths: Iterable[Sequence[Point]]) -> bool:
        return self.segments(ink, [segment for path in paths for segment in pairwise(path)])

    def segments(self, ink: Ink, segments: Sequence[Segment] | Points) -> bool:
        sheet = self._sheet
        for start, end in segments:
            draw_line(sheet.pen, ink, sheet.pixel(start), sheet.pixel(end), sheet.length)
        return True

    def rings(
        self, ink: Ink, centre: Point, radii: Iterable[float], within: Mask | None = None
    ) -> bool:
        sheet = self._sheet
        allowed = self._is_open if within is None else self._is_open & within
        is_dashed = ink.pattern[1] > 0
        for radius in radii:
            count = 2 * max(12, math.ceil(math.pi * radius / ARC))
            angles = np.arange(count + 1) * (math.tau / count)
            xs = centre[0] + radius * np.cos(angles)
            ys = centre[1] + radius * np.sin(angles)
            is_clear = _under(allowed, xs, ys)
            for first in np.flatnonzero(is_clear[:-1] & is_clear[1:]).tolist():
                if not (is_dashed and first % 2):
                    ends = [sheet.pixel((xs[end], ys[end])) for end in (first, first + 1)]
                    sheet.pen.line(ends, channels(ink.colour), sheet.length(RING_WIDTH))
        return True

    def dots(self, ink: Ink, points: Sequence[Point], size: float) -> bool:
        sheet = self._sheet
        for at in points:
            sheet.pen.circle(sheet.pixel(at), sheet.length(DOT_RADIUS * size), channels(ink.colour))
        return True

    def marks(self, ink: Ink, points: Iterable[Point]) -> bool:
        for at in points:
            self.label(ink, at, ink.glyphs)
        return True

    def label(self, ink: Ink, at: Point, text: str) -> bool:
        sheet = self._sheet
        sheet.pen.text(
            sheet.pixel(at),
            text,
            channels(ink.colour),
            font(sheet.length(LETTER_HEIGHT), bold=True),
            "mm",
            stroke_width=sheet.length(2),
            stroke_fill=inks.DARK,
        )
        return True

    def shade(self, ink: Ink, fields: Iterable[SightField]) -> bool:
        sheet = self._sheet
        width, height = sheet.image.size
        across = (np.arange(math.ceil(width / SHADE_GRAIN)) + 0.5) * SHADE_GRAIN
        down = (np.arange(math.ceil(height / SHADE_GRAIN)) + 0.5) * SHADE_GRAIN
        left, top = sheet.point((0, 0))
        xs, ys = np.meshgrid(left + across / sheet.cell, top + down / sheet.cell)
        is_seen = np.zeros(xs.shape, np.bool_)
        for field in fields:
            is_seen |= _seen_by(field, xs, ys)
        is_seen &= _under(self._is_open, xs, ys)
        coarse = Image.fromarray(is_seen * np.uint8(255 * inks.SHADE))
        size = coarse.width * SHADE_GRAIN, coarse.height * SHADE_GRAIN
        sheet.image.paste(
            channels(ink.colour), (0, 0), coarse.resize(size, Image.Resampling.BILINEAR)
        )
        return True


def draw_line(
    pen: ImageDraw.ImageDraw, ink: Ink, start: Point, end: Point, scaled: Callable[[float], int]
) -> None:
    """Draw a line between two pixels, in an ink's pattern. `scaled` sizes a designed length."""
    colour = channels(ink.colour)
    width = scaled(LINE_WIDTH)
    dash, gap = ink.pattern
    if not gap:
        pen.line([start, end], colour, width)
        pen.circle(end, width / 2, colour)  # This rounds the joint with the next line.
        return
    length = math.dist(start, end)
    angle = bearing(start, end)
    dash_length = scaled(max(DASH * dash, LINE_WIDTH))
    for along in range(0, round(length), dash_length + scaled(DASH * gap)):
        ends = (along, min(length, along + dash_length))
        pen.line([ahead(start, angle, distance) for distance in ends], colour, width)


def _under(cells: Mask, xs: Points, ys: Points) -> Mask:
    """Return what a mask of the level's cells has under each point. Off the level it is false."""
    height, width = cells.shape
    is_inside = (xs >= 0) & (xs < width) & (ys >= 0) & (ys < height)
    found: Mask = cells.take(ys.astype(np.intp) * width + xs.astype(np.intp), mode="clip")
    found &= is_inside
    return found


def _seen_by(field: SightField, xs: Points, ys: Points) -> Mask:
    east = xs - field.origin[0]
    south = ys - field.origin[1]
    turns = np.arctan2(south, east) / math.tau
    rays = np.rint(turns * sight_field.RAYS).astype(np.intp) % sight_field.RAYS
    steps = (np.hypot(east, south) * sight_field.STEPS_PER_CELL).astype(np.intp)
    is_seen: Mask = field.is_seen[rays, steps.clip(max=sight_field.STEPS - 1)]
    return is_seen
