"""A canvas remembers what the terminal shows of one picture, and works out what to send next."""

from abc import ABC, abstractmethod

import numpy as np
from msgspec import Struct

from core.render.image.frame import Frame
from core.render.image.pixels import Mask, resampled
from widgets.display.cells.changes import has_many_changes, mark_differences
from widgets.display.cells.encoder import encode
from widgets.display.cells.grid import Planes, for_kernel
from widgets.display.cells.smoothing import DETAIL_LEVELS, FAST_LINK_LEVELS
from widgets.display.display import Display

# A moving picture aims for this many bytes a cell on any link, because terminals too take time
# over each colour. The key is the number of pixels across a cell.
MOVING_BYTES_PER_CELL = {1: 12.0, 2: 17.0}
SMALLEST_BUDGET = 60_000  # A small picture may always take this many bytes, if the link allows.
SHARP_BYTES_PER_CELL = 40  # A changed cell costs at most about this many bytes.
# The next two are shares of a frame's budget.
TOO_BIG = 1.5  # A larger frame is made again. One that is less over only coarsens the next.
ROOM_TO_SPARE = 0.85  # After a smaller frame, the next one is finer.
LONGEST_LEAP = 4  # A frame that is made again is at most this many levels coarser.


class Window(Struct, frozen=True):
    """A window says where a picture is on the terminal."""

    origin: tuple[int, int]
    visible: Mask | None = None  # It is None if all of the picture shows.
    rows_below: int = 0


def differences(one: Frame, other: Frame) -> Mask:
    """Mark the cells that differ between two frames of the same size."""
    differ = np.empty(one.glyph.shape, np.bool_)
    mark_differences(Planes.of(one), Planes.of(other), differ)
    return differ


class Canvas(ABC):
    """Each way of showing pixels has a subclass of this."""

    def __init__(self, display: Display, columns: int, rows: int) -> None:
        self.display = display
        self.shown = display.fit(Frame.blank(columns, rows))  # These are the terminal's cells.
        self.unfinished = False  # It is True while there is more to send of the same frame.

    @abstractmethod
    def update(self, frame: Frame, window: Window, link_budget: float) -> bytes:
        """Return escape codes that bring the terminal nearer to the frame.

        The frame is kept to compare with the next, so it must not be changed afterwards.
        """

    def as_cells(self) -> Frame:
        """Return what a screenshot shows."""
        return self.shown

    def repainted(self) -> None:  # noqa: B027 (Cells need nothing done.)
        """Note that Textual has written some of `shown` again."""

    def remove(self) -> bytes:
        """Return codes that take away whatever painting over the cells would leave behind."""
        return b""

    def _encode(self, target: Frame, cells: Mask, window: Window) -> bytes:
        """Return the codes for the marked cells of the target, where they are not covered."""
        wanted = cells if window.visible is None else cells & window.visible
        return encode(target, wanted, self.display.colors, window.origin)

    def _encode_changes(self, target: Frame, window: Window) -> bytes:
        return self._encode(target, differences(target, self.shown), window)


class ExactCanvas(Canvas):
    """Every frame is sent as it is. Smoothing would change what a diagram's colours mean."""

    def update(self, frame: Frame, window: Window, link_budget: float) -> bytes:
        target = self.display.fit(frame)
        data = self._encode_changes(target, window)
        self.shown = target
        return data


class CellCanvas(Canvas):
    """A moving picture is smoothed just enough to fit its budget. A still one is exact."""

    def __init__(self, display: Display, columns: int, rows: int) -> None:
        super().__init__(display, columns, rows)
        self._frame = Frame.blank(columns, rows)
        self._detail = 0  # This is the index in `DETAIL_LEVELS` for the next moving picture.
        self._blurred_rows = 0  # They are counted from the bottom.

    def update(self, frame: Frame, window: Window, link_budget: float) -> bytes:
        usual = frame.glyph.size * MOVING_BYTES_PER_CELL[self.display.blocks.across]
        budget = min(link_budget, max(SMALLEST_BUDGET, usual))
        moved = self._few_moved_cells(frame, budget / SHARP_BYTES_PER_CELL)
        self._frame = frame
        if moved is None:
            target, data = self._smoothed(frame, window, budget, link_budget)
        elif self._blurred_rows or moved.any():
            if link_budget >= frame.glyph.size * SHARP_BYTES_PER_CELL:
                self._blurred_rows = 0  # This link can take a whole sharp picture at once.
            target = self._sharpened(frame, moved)
            data = self._encode_changes(target, window)
        else:
            return b""
        self.shown = target
        self.unfinished = self._blurred_rows > 0
        return data

    def _few_moved_cells(self, frame: Frame, most: float) -> Mask | None:
        """Mark the cells that differ from the last frame's, or return None if more than `most`."""
        old = self._frame.pixels
        new = frame.pixels
        if new is None or old is None or new is old:
            moved = differences(frame, self._frame)
        else:
            # A small picture is enlarged first, since each of its pixels covers several cells.
            height = max(new.shape[0], 2 * frame.rows)
            width = max(new.shape[1], frame.columns)
            new = resampled(new, height, width)
            old = resampled(old, height, width)
            if has_many_changes(
                for_kernel(new), for_kernel(old), most * new.size / frame.glyph.size
            ):
                return None
            moved = differences(frame, self._frame)
            ys, xs = np.divmod(np.flatnonzero(new != old), width)
            moved[ys * frame.rows // height, xs * frame.columns // width] = True
        return None if np.count_nonzero(moved) > most else moved

    def _smoothed(
        self, frame: Frame, window: Window, budget: float, link_budget: float
    ) -> tuple[Frame, bytes]:
        """Return a moving picture's cells and their codes, and choose the next one's detail."""
        while True:
            target = self.display.fit(frame, self._detail, self.shown)
            data = self._encode_changes(target, window)
            # Only a link that falls behind is worth the levels that turn enemies into blocks.
            levels = DETAIL_LEVELS if len(data) > link_budget else FAST_LINK_LEVELS
            coarsest = len(levels) - 1
            if len(data) <= budget * TOO_BIG or self._detail >= coarsest:
                break
            leap = min(LONGEST_LEAP, int(len(data) / budget))
            self._detail = min(coarsest, self._detail + leap)

        self._blurred_rows = frame.rows if self._detail else 0
        goal = budget if self._detail < len(FAST_LINK_LEVELS) else link_budget
        if len(data) > budget and self._detail < coarsest:
            self._detail += 1
        elif len(data) < goal * ROOM_TO_SPARE and self._detail > 0:
            self._detail -= 1
        return target, data

    def _sharpened(self, frame: Frame, moved: Mask) -> Frame:
        """Return the shown cells, with the moved ones and one more row made exact.

        It goes a row at a time so that a key press never waits behind a whole picture.
        """
        sharp = self.display.fit(frame)
        self._blurred_rows = max(0, self._blurred_rows - 1)
        if self._blurred_rows == 0:
            return sharp
        moved[: frame.rows - self._blurred_rows] = True
        glyph = np.where(moved, sharp.glyph, self.shown.glyph)
        fg = np.where(moved, sharp.fg, self.shown.fg)
        bg = np.where(moved, sharp.bg, self.shown.bg)
        return Frame(glyph, fg, bg, None, sharp.clusters)
