"""Remembers what the terminal shows of one picture, and works out what to send it next."""

from abc import ABC, abstractmethod

import numpy as np
from msgspec import Struct

from core.render.image.frame import Frame
from core.render.image.pixels import Mask, resampled
from widgets.display.cells.encoder import encode
from widgets.display.cells.smoothing import DETAIL_LEVELS
from widgets.display.cells.two_tone import by_place
from widgets.display.display import Display

# The budget on any link, by a cell's pixels across: terminals too take time over each colour.
MOVING_BYTES_PER_CELL = {1: 13.0, 2: 17.0}
SMALLEST_BUDGET = 60_000  # which a small picture may always use, if the link allows
SHARP_BYTES_PER_CELL = 40  # the most that a changed cell costs
TOO_BIG = 1.5  # a frame this far over its budget is redone; one less so only coarsens the next


class Window(Struct, frozen=True):
    """Where a picture is on the terminal."""

    origin: tuple[int, int]
    visible: Mask | None = None  # None is all of it
    rows_below: int = 0


def differences(one: Frame, other: Frame) -> Mask:
    differ: Mask = (one.glyph != other.glyph) | (one.fg != other.fg) | (one.bg != other.bg)
    return differ


class Canvas(ABC):
    """One for each way of showing pixels."""

    def __init__(self, display: Display, columns: int, rows: int) -> None:
        self.display = display
        self.shown = display.fit(Frame.blank(columns, rows))  # the terminal's cells
        self.unfinished = False  # there is more to send, even of the same frame

    @abstractmethod
    def update(self, frame: Frame, window: Window, link_budget: float) -> bytes:
        """Escape codes that bring the terminal nearer to the frame."""

    def as_cells(self) -> Frame:
        """What a screenshot shows."""
        return self.shown

    def repainted(self) -> None:  # noqa: B027 (cells need nothing done)
        """Some of `shown` has been written again, by someone else."""

    def remove(self) -> bytes:
        """Takes away whatever painting over its cells would leave behind."""
        return b""

    def _codes(self, target: Frame, window: Window, also: Mask | None = None) -> bytes:
        cells = differences(target, self.shown)
        if also is not None:
            cells |= also
        wanted = cells if window.visible is None else cells & window.visible
        return encode(target, wanted, self.display.colors, window.origin)


class CellCanvas(Canvas):
    """A moving picture is smoothed just enough to fit its budget. A still one is exact."""

    def __init__(self, display: Display, columns: int, rows: int) -> None:
        super().__init__(display, columns, rows)
        self._frame = Frame.blank(columns, rows)
        self._detail = 0  # for moving pictures
        self._blurred_rows = 0  # counted from the bottom

    def update(self, frame: Frame, window: Window, link_budget: float) -> bytes:
        usual = frame.glyph.size * MOVING_BYTES_PER_CELL[self.display.blocks.across]
        budget = min(link_budget, max(SMALLEST_BUDGET, usual))
        moved, self._frame = self._moved(frame, budget / SHARP_BYTES_PER_CELL), frame
        if moved is None:
            target, data = self._smoothed(frame, window, budget)
        elif self._blurred_rows or moved.any():
            if link_budget >= frame.glyph.size * SHARP_BYTES_PER_CELL:
                self._blurred_rows = 0  # this link can take a whole sharp picture at once
            data = self._codes(target := self._sharpened(frame, moved), window)
        else:
            return b""
        self.shown, self.unfinished = target, self._blurred_rows > 0
        return data

    def _moved(self, frame: Frame, most: float) -> Mask | None:
        """The cells that differ from the last frame's, or None if that is more than `most`."""
        old, new, changed = self._frame.pixels, frame.pixels, None
        if new is not None and old is not None and new is not old:
            changed = new != resampled(old, *new.shape)
            if np.count_nonzero(changed) > most * new.size / frame.glyph.size:
                return None
        moved = differences(frame, self._frame)
        if changed is not None:
            moved |= by_place(changed, frame.rows, frame.columns, self.display.blocks).any(axis=0)
        return None if np.count_nonzero(moved) > most else moved

    def _smoothed(self, frame: Frame, window: Window, budget: float) -> tuple[Frame, bytes]:
        coarsest = len(DETAIL_LEVELS) - 1
        data = self._codes(target := self.display.fit(frame, self._detail, self.shown), window)
        while len(data) > budget * TOO_BIG and self._detail < coarsest:
            self._detail = min(coarsest, self._detail + min(4, int(len(data) / budget)))
            data = self._codes(target := self.display.fit(frame, self._detail, self.shown), window)
        self._blurred_rows = frame.rows if self._detail else 0
        if len(data) > budget:
            self._detail = min(coarsest, self._detail + 1)
        elif len(data) < budget * 0.85:
            self._detail = max(0, self._detail - 1)
        return target, data

    def _sharpened(self, frame: Frame, moved: Mask) -> Frame:
        """One more row each time, so that a key press never waits behind a whole picture."""
        sharp, shown = self.display.fit(frame), self.shown
        self._blurred_rows = max(0, self._blurred_rows - 1)
        moved[: frame.rows - self._blurred_rows] = True
        planes = ((sharp.glyph, shown.glyph), (sharp.fg, shown.fg), (sharp.bg, shown.bg))
        glyph, fg, bg = (np.where(moved, new, old) for new, old in planes)
        return Frame(glyph, fg, bg, None, sharp.clusters)
