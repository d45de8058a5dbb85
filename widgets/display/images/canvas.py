"""However real pixels are sent, they form an image with holes where text and dialogs show."""

import math
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from core.render.image.frame import CLEAR, Frame
from core.render.image.pixels import Mask, Pixels
from widgets.display.canvas import Canvas, Window
from widgets.display.display import Display

STEPS = (1, 1.4, 2, 3, 4.5)  # On a slow link, only one pixel in this many is sent, each way.
STEADINESS = 1.1  # A finer step needs this much room to spare, so that two do not alternate.
GUESSED_BYTES_PER_PIXEL = 2  # This is assumed until an image has been sent.
# An image may take this many of the link's budgets for a frame. Whoever chose real pixels would
# give up some speed for them, and a still picture is worth waiting for.
MOVING_PATIENCE = 1.7
STILL_PATIENCE = 6


class ImageCanvas(Canvas):
    """This sends the text as cells, and leaves the image itself to its subclass."""

    def __init__(self, display: Display, columns: int, rows: int) -> None:
        super().__init__(display, columns, rows)
        self._frame = Frame.blank(columns, rows)
        self._screenshot: Frame | None = None  # This is `_frame` as cells, once it is asked for.
        self._holes = np.zeros((rows, columns), np.bool_)
        self._sent_pixels: Pixels | None = None  # It is None while the terminal has no image.
        self._sent_step = 1.0
        self._full_size_bytes = 0.0  # The last image would have taken this many at a step of 1.

    @abstractmethod
    def _image(self, pixels: Pixels, step: float, frame: Frame, window: Window) -> bytes:
        """Return the codes that show the pixels, but for the cells marked in `_holes`."""

    def update(self, frame: Frame, window: Window, link_budget: float) -> bytes:
        if frame is not self._frame:
            self._frame = frame
            self._screenshot = None
        if frame.pixels is None:
            target = self.display.fit(frame)
            data = self.remove() + self._encode_changes(target, window)
            self.unfinished = False
        else:
            image = self._image_if_needed(frame.pixels, frame, window, link_budget)
            target = self._text_cells(frame.pixels, frame, window)
            data = self._text_with_image(target, image, window)
        self.shown = target
        return data

    def as_cells(self) -> Frame:
        if self._screenshot is None:
            self._screenshot = replace(self.display, pixels=None).fit(self._frame)
        return self._screenshot

    def remove(self) -> bytes:
        self._sent_pixels = None
        self.unfinished = True
        return b""

    def _image_if_needed(
        self, pixels: Pixels, frame: Frame, window: Window, link_budget: float
    ) -> bytes:
        """Return an image if the picture has moved, or can now be sharper, or else no bytes."""
        holes = frame.glyph != CLEAR
        if window.visible is not None:
            holes |= ~window.visible
        moved = not (np.array_equal(holes, self._holes) and self._is_sent(pixels))
        self._holes = holes
        patience = MOVING_PATIENCE if moved else STILL_PATIENCE
        step = self._step_for(pixels, link_budget * patience)
        self.unfinished = moved and step > 1
        if not moved and step >= self._sent_step:
            return b""
        image = self._image(pixels, step, frame, window)
        self._sent_pixels = pixels
        self._sent_step = step
        self._full_size_bytes = len(image) * step * step
        return image

    def _is_sent(self, pixels: Pixels) -> bool:
        sent = self._sent_pixels
        if sent is None or sent.shape != pixels.shape:
            return False
        middle = len(pixels) // 2  # One row is enough to notice most movement.
        return np.array_equal(sent[middle], pixels[middle]) and np.array_equal(sent, pixels)

    def _step_for(self, pixels: Pixels, budget: float) -> float:
        """Return the finest step at which the image should fit the budget."""
        full_size_bytes = self._full_size_bytes or GUESSED_BYTES_PER_PIXEL * pixels.size
        needed = math.sqrt(full_size_bytes / budget)
        if needed <= self._sent_step:
            needed *= STEADINESS
        return next((step for step in STEPS if step >= needed), STEPS[-1])

    def _text_cells(self, pixels: Pixels, frame: Frame, window: Window) -> Frame:
        return self.display.fit_text(frame)

    def _text_with_image(self, target: Frame, image: bytes, window: Window) -> bytes:
        return self._encode_changes(target, window) + image


def marked_runs(cells: Mask) -> Iterator[tuple[int, int, int]]:
    """Yield the row, the first column and the column after the last, of each run of marks."""
    rows, columns = cells.shape
    padded = np.zeros((rows, columns + 2), np.bool_)
    padded[:, 1:-1] = cells
    edges = np.flatnonzero(padded[:, 1:] != padded[:, :-1]).tolist()
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        row, first = divmod(start, columns + 1)
        yield row, first, first + end - start
