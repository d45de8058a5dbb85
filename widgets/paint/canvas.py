"""Remembers what the terminal shows of one picture, and works out what to send it next.

A moving picture is smoothed just enough to fit its budget. A still one is sent at full detail.
"""

import numpy as np
from numpy.typing import NDArray

from core.render.image.frame import Frame
from widgets.paint.display import DETAIL_LEVELS, Display
from widgets.paint.encoder import encode

Mask = NDArray[np.bool_]

MOVING_BYTES_PER_CELL = 12.5  # the budget on any link: terminals too take time over each colour
SMALLEST_BUDGET = 60_000  # which a small picture may always use, if the link allows
SHARP_BYTES_PER_CELL = 40  # the most that a changed cell costs
TOO_BIG = 1.5  # a frame this far over its budget is redone; one less so only coarsens the next


def _differences(one: Frame, other: Frame) -> Mask:
    differ: Mask = (one.glyph != other.glyph) | (one.fg != other.fg) | (one.bg != other.bg)
    return differ


class Canvas:
    def __init__(self, display: Display, columns: int, rows: int) -> None:
        self.display = display
        self._frame = Frame.blank(columns, rows)
        self.shown = display.fit(self._frame)
        self._detail = 0  # for moving pictures
        self._blurred_rows = 0  # counted from the bottom

    @property
    def blurred(self) -> bool:
        return self._blurred_rows > 0

    def update(
        self, frame: Frame, origin: tuple[int, int], link_budget: float, visible: Mask | None
    ) -> bytes:
        """Escape codes that bring the terminal nearer to the frame."""

        def codes(target: Frame) -> bytes:
            cells = _differences(target, self.shown)
            wanted = cells if visible is None else cells & visible
            return encode(target, wanted, self.display.colors, origin)

        budget = min(link_budget, max(SMALLEST_BUDGET, frame.glyph.size * MOVING_BYTES_PER_CELL))
        moved, self._frame = _differences(frame, self._frame), frame
        if not (self.blurred or moved.any()):
            return b""
        if link_budget >= frame.glyph.size * SHARP_BYTES_PER_CELL:
            self._blurred_rows = 0  # this link can take a whole sharp picture at once
        if np.count_nonzero(moved) * SHARP_BYTES_PER_CELL <= budget:
            target = self._sharpened(frame, moved)
            data = codes(target)
        else:
            coarsest = len(DETAIL_LEVELS) - 1
            data = codes(target := self.display.fit(frame, self._detail, self.shown))
            while len(data) > budget * TOO_BIG and self._detail < coarsest:
                self._detail += 1
                data = codes(target := self.display.fit(frame, self._detail, self.shown))
            self._blurred_rows = frame.rows if self._detail else 0
            if len(data) > budget:
                self._detail = min(coarsest, self._detail + 1)
            elif len(data) < budget * 0.85:
                self._detail = max(0, self._detail - 1)
        self.shown = target
        return data

    def _sharpened(self, frame: Frame, moved: Mask) -> Frame:
        """One more row each time, so that a key press never waits behind a whole picture."""
        sharp, shown = self.display.fit(frame), self.shown
        self._blurred_rows = max(0, self._blurred_rows - 1)
        moved[: frame.rows - self._blurred_rows] = True
        planes = ((sharp.glyph, shown.glyph), (sharp.fg, shown.fg), (sharp.bg, shown.bg))
        return Frame(*(np.where(moved, new, old) for new, old in planes))
