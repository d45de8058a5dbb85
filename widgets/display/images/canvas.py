"""Real pixels, however they are sent: an image with holes where text and dialogs show through."""

import math
from abc import abstractmethod
from dataclasses import replace

import numpy as np

from core.render.image.colours import INK
from core.render.image.frame import CLEAR, SEE_THROUGH, SPACE, Frame
from core.render.image.pixels import RGB, Pixels, resampled
from widgets.display.canvas import Canvas, Window
from widgets.display.display import Display

STEPS = (1, 1.4, 2, 3, 4.5)  # on a slow link, only one pixel in this many each way is sent
MOVING_PATIENCE = 1.7  # budgets to a frame: whoever chose pixels would give up some speed for them
STILL_PATIENCE = 6  # budgets that a still picture may take, to be sharp


class ImageCanvas(Canvas):
    def __init__(self, display: Display, columns: int, rows: int) -> None:
        super().__init__(display, columns, rows)
        self._frame = Frame.blank(columns, rows)
        self._up: Pixels | None = None  # the pixels that the terminal has
        self._cells: tuple[Frame, Frame] | None = None  # the last frame asked for, as cells
        self._holes = np.zeros((rows, columns), np.bool_)
        self._step = 1.0  # that it has them at
        self._whole_bytes = 0.0  # what they would take at full size

    def _text(self, frame: Frame, pixels: Pixels, window: Window) -> Frame:
        """The cells that go with the image: its text, and blanks under the rest."""
        clear, behind = frame.glyph == CLEAR, resampled(pixels, frame.rows, frame.columns) & RGB
        bg = np.where(frame.bg == SEE_THROUGH, np.where(clear, np.uint32(INK), behind), frame.bg)
        cells = Frame(
            np.where(clear, np.uint32(SPACE), frame.glyph), frame.fg, bg, None, frame.clusters
        )
        return self.display.recoloured(cells, np.zeros_like(clear))

    @abstractmethod
    def _image(self, pixels: Pixels, step: float, frame: Frame, window: Window) -> bytes: ...

    def update(self, frame: Frame, window: Window, link_budget: float) -> bytes:
        if frame.pixels is None:
            data = self.remove() + self._codes(target := self.display.fit(frame), window)
            self.shown, self._frame, self.unfinished = target, frame, False
            return data
        holes = (frame.glyph != CLEAR) | (False if window.visible is None else ~window.visible)
        moved = self._up is None or not (
            np.array_equal(holes, self._holes) and np.array_equal(self._up, frame.pixels)
        )
        self._frame, self._holes = frame, holes
        step = self._step_for(
            frame.pixels, link_budget * (MOVING_PATIENCE if moved else STILL_PATIENCE)
        )
        target, image = self._text(frame, frame.pixels, window), b""
        if moved or step < self._step:
            image = self._image(frame.pixels, step, frame, window)
            self._up, self._step, self._whole_bytes = frame.pixels, step, len(image) * step * step
        self.unfinished = moved and step > 1
        data = self._arranged(target, image, window)
        self.shown = target
        return data

    def _arranged(self, target: Frame, image: bytes, window: Window) -> bytes:
        return self._codes(target, window) + image

    def _step_for(self, pixels: Pixels, budget: float) -> float:
        needed = math.sqrt((self._whole_bytes or 2 * pixels.size) / budget)
        steady = 1.0 if needed > self._step else 1.1  # so that it does not flutter between two
        return next((step for step in STEPS if step >= needed * steady), STEPS[-1])

    def as_cells(self) -> Frame:
        if self._cells is None or self._cells[0] is not self._frame:
            self._cells = self._frame, replace(self.display, pixels=None).fit(self._frame)
        return self._cells[1]

    def remove(self) -> bytes:
        self._up, self.unfinished = None, True
        return b""


def move_to(origin: tuple[int, int]) -> bytes:
    return b"\x1b[%d;%dH" % (origin[1] + 1, origin[0] + 1)
