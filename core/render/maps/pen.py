"""Draws lines, rings and shading on a map: in its pixels if it has any, and else in characters."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Protocol

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from core.geometry import EPSILON, Point
from core.render.image import colours
from core.render.image.frame import CLEAR, SPACE, Frame
from core.render.image.pixels import FOCUS, Mask, resampled
from core.render.maps.sight_field import SightField, polar_places
from core.render.maps.topdown import MapView

Points = NDArray[np.float64]  # Each row is an x and a y.
Lengths = NDArray[np.float64]
Segment = tuple[Point, Point]

SOLID = (1.0, 0.0)  # A pattern is the length of a dash, and of the gap after it, in columns.
DASHED = (2.0, 1.5)
DOTTED = (0.5, 1.5)
PIXELS_TO_A_STROKE = 3.5  # A line is one pixel thicker for each this many across a column.
SHADE = 0.24  # Shading adds this share of its colour, which must not overflow any floor's.
RING_INSET = 0.01  # A ring is this many cells smaller, or one on a pixel's edge would have a bump.


class Ink(Struct, frozen=True):
    """How something is drawn."""

    colour: int
    # Without pixels it is drawn in these characters. Of several, the way that the line runs picks
    # one: the first is for running right, and the rest go round clockwise.
    glyphs: str
    pattern: tuple[float, float] = SOLID


class MapPen(Protocol):
    """What the layers draw with. `Pen` draws for a terminal, and a film has a pen of its own."""

    def lines(self, ink: Ink, paths: Iterable[Sequence[Point]]) -> bool: ...

    def segments(self, ink: Ink, segments: Sequence[Segment] | Points) -> bool: ...

    def rings(
        self, ink: Ink, centre: Point, radii: Iterable[float], within: Mask | None = None
    ) -> bool: ...

    def dots(self, ink: Ink, points: Sequence[Point], size: float) -> bool: ...

    def marks(self, ink: Ink, points: Iterable[Point]) -> bool: ...

    def label(self, ink: Ink, at: Point, text: str) -> bool: ...

    def shade(self, ink: Ink, fields: Iterable[SightField]) -> bool: ...


class Pen:
    """Takes places in the level's cells. Each method returns whether anything came into view."""

    def __init__(self, frame: Frame, view: MapView, is_open: Mask) -> None:
        """`is_open` says, for each of the view's dots, whether it is known and is no wall."""
        self._frame = frame
        self._view = view
        # A grain is a pixel or, where there are none, a character.
        grains = frame.glyph if frame.pixels is None else frame.pixels
        self._height, self._width = grains.shape
        self._per_dot = np.array([self._width / frame.columns, self._height / (2 * frame.rows)])
        self._scale = self._per_dot * view.zoom  # This many grains make a cell, across and down.
        self._corner = self._per_dot * (view.left, view.top)
        self._thickness = max(1, round(self._per_dot[0] / PIXELS_TO_A_STROKE))
        self._is_open = resampled(is_open, self._height, self._width)
        self._is_shaded = np.zeros(grains.shape, np.bool_)

    def lines(self, ink: Ink, paths: Iterable[Sequence[Point]]) -> bool:
        """Draw a line through the points of each path."""
        return self.segments(ink, [segment for path in paths for segment in pairwise(path)])

    def segments(self, ink: Ink, segments: Sequence[Segment] | Points) -> bool:
        if not len(segments):
            return False
        ends = np.asarray(segments, np.float64)
        starts = ends[:, 0]
        moves = ends[:, 1] - starts
        enters, leaves = self._parts_in_view(starts, moves)
        # The part in view is cut into steps of at most one grain, and all are drawn at once.
        parts = leaves - enters
        counts = np.ceil(np.abs(moves * self._scale).max(axis=1) * parts).astype(np.intp)
        owners = np.arange(len(counts)).repeat(counts)
        steps = np.arange(len(owners)) - (counts.cumsum() - counts)[owners]
        shares = enters[owners] + parts[owners] * steps / counts[owners]
        points = starts[owners] + moves[owners] * shares[:, np.newaxis]
        lengths = np.hypot(moves[:, 0], moves[:, 1])
        along = (lengths.cumsum() - lengths)[owners] + lengths[owners] * shares
        headings = np.arctan2(moves[:, 1], moves[:, 0])[owners]
        is_inked = self._is_on_a_dash(ink, along)
        return self._plot(ink, points[is_inked], headings[is_inked], self._thickness)

    def _parts_in_view(self, starts: Points, moves: Points) -> tuple[Lengths, Lengths]:
        """Return the share of each segment at which it comes into view, and at which it leaves."""
        near = self._corner / self._scale - starts
        far = near + (self._width, self._height) / self._scale
        moves = np.where(moves == 0, EPSILON, moves)
        near /= moves
        far /= moves
        enters = np.minimum(near, far).max(axis=1, initial=0)
        leaves = np.maximum(near, far).min(axis=1, initial=1)
        return enters, np.maximum(enters, leaves)

    def rings(
        self, ink: Ink, centre: Point, radii: Iterable[float], within: Mask | None = None
    ) -> bool:
        """Draw circles round a point, on open ground. `within` keeps them to some of its cells."""
        all_points = []
        all_angles = []
        for radius in radii:
            count = math.ceil(math.tau * radius * self._scale.max()) + 1
            angles = np.arange(count) * (math.tau / count)
            angles = angles[self._is_on_a_dash(ink, angles * radius)]
            directions = np.array([np.cos(angles), np.sin(angles)]).T
            all_points.append(centre + (radius - RING_INSET) * directions)
            all_angles.append(angles)
        if not all_points:
            return False
        points = np.concatenate(all_points)
        outward = np.concatenate(all_angles)
        xs, ys = self._grains_at(points).T
        is_inked = self._is_open.take(ys * self._width + xs, mode="clip")
        if within is not None:
            xs, ys = points.astype(np.intp).T
            is_inked &= within.take(ys * within.shape[1] + xs, mode="clip")
        return self._plot(ink, points[is_inked], outward[is_inked], self._thickness)

    def dots(self, ink: Ink, points: Sequence[Point], size: float) -> bool:
        """Draw a dot, `size` columns wide, at each point."""
        if not points:
            return False
        thickness = max(1, round(size * self._per_dot[0]))
        return self._plot(ink, np.array(points), np.zeros(len(points)), thickness)

    def marks(self, ink: Ink, points: Iterable[Point]) -> bool:
        """Write the ink's character at each point, even over pixels."""
        is_in_view = False
        for at in points:
            is_in_view |= self.label(ink, at, ink.glyphs)
        return is_in_view

    def label(self, ink: Ink, at: Point, text: str) -> bool:
        return self._view.mark(self._frame, at, text, ink.colour)

    def shade(self, ink: Ink, fields: Iterable[SightField]) -> bool:
        """Lighten the open ground that any of these fields covers, unless it is shaded already."""
        is_shaded = np.zeros((self._height, self._width), np.bool_)
        for field in fields:
            self._cover(is_shaded, field)
        rows = np.flatnonzero(is_shaded.any(axis=1))
        if not rows.size:
            return False
        band = slice(rows[0], rows[-1] + 1)
        is_shaded = is_shaded[band] & self._is_open[band] & ~self._is_shaded[band]
        self._is_shaded[band] |= is_shaded
        frame = self._frame
        if frame.pixels is None:
            is_shaded &= frame.glyph[band] == SPACE
            frame.glyph[band][is_shaded] = ord(ink.glyphs)
            frame.fg[band][is_shaded] = ink.colour
        else:
            pixels = frame.pixels[band]
            np.add(pixels, colours.dim(ink.colour, SHADE), out=pixels, where=is_shaded)
        return bool(is_shaded.any())

    def _cover(self, mask: Mask, field: SightField) -> None:
        """Set the grains of a mask that a field sees."""
        width = self._width
        height = self._height
        places = np.array([field.origin, field.top_left, field.bottom_right])
        (x, y), (left, top), (right, bottom) = self._grains_at(places).tolist()
        left = max(0, left - 1, x - width)
        right = min(width, right + 2, x + width)
        top = max(0, top - 1, y - height)
        bottom = min(height, bottom + 2, y + height)
        if left < right and top < bottom:
            rows = slice(top - y + height, bottom - y + height)
            columns = slice(left - x + width, right - x + width)
            polar = polar_places(width, height, tuple(self._scale.tolist()))
            mask[top:bottom, left:right] |= field.is_seen.take(polar[rows, columns])

    def _grains_at(self, points: Points) -> NDArray[np.intp]:
        grains: NDArray[np.intp] = np.floor(points * self._scale - self._corner).astype(np.intp)
        return grains

    def _is_on_a_dash(self, ink: Ink, along: Lengths) -> Mask:
        """Return which of these distances along a line, in cells, the ink's pattern covers."""
        dash, gap = ink.pattern
        if not gap:
            return np.ones(len(along), np.bool_)
        # A dash is at least one grain long, or some dashes would be missed.
        least = 1 / self._per_dot.max()
        return along * self._view.zoom % (dash + gap) < max(dash, least)

    def _plot(
        self, ink: Ink, points: Points, headings: NDArray[np.float64], thickness: int
    ) -> bool:
        xs, ys = self._grains_at(points).T
        is_in_view = (xs >= 0) & (xs < self._width) & (ys >= 0) & (ys < self._height)
        xs = xs[is_in_view]
        ys = ys[is_in_view]
        if not xs.size:
            return False
        frame = self._frame
        if frame.pixels is None:
            return self._write(ink, xs, ys, headings[is_in_view])
        if thickness == 1:
            frame.pixels[ys, xs] = ink.colour | FOCUS
        else:
            brush = np.arange(thickness) - thickness // 2
            rows = (ys[:, np.newaxis] + brush).clip(0, self._height - 1)
            columns = (xs[:, np.newaxis] + brush).clip(0, self._width - 1)
            frame.pixels[rows[:, :, np.newaxis], columns[:, np.newaxis]] = ink.colour | FOCUS
        # The ground's own characters, such as a pool's, would hide the pixels.
        frame.glyph[ys * frame.rows // self._height, xs * frame.columns // self._width] = CLEAR
        return True

    def _write(
        self, ink: Ink, xs: NDArray[np.intp], ys: NDArray[np.intp], headings: NDArray[np.float64]
    ) -> bool:
        """Write the ink's characters. Walls are left whole, so that the rooms can still be read."""
        is_free = self._frame.glyph[ys, xs] != ord("#")
        codes = np.array([*map(ord, ink.glyphs)], np.uint32)
        turns = np.rint(headings[is_free] / math.tau * len(codes)).astype(np.intp)
        places = ys[is_free], xs[is_free]
        self._frame.glyph[places] = codes.take(turns, mode="wrap")
        self._frame.fg[places] = ink.colour
        return bool(turns.size)
