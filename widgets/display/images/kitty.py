"""Real pixels are sent by the kitty graphics protocol.

The protocol can put an image under the text, but kitty 0.26 then draws every background wrongly.
So the image lies on top, with transparent holes.
"""

import base64
import math
import zlib

import numpy as np

from core.render.compiled import Word2, kernel
from core.render.image.frame import Frame
from core.render.image.pixels import Pixels, resampled
from widgets.display.canvas import Window
from widgets.display.cells.colour import blue_of, green_of, red_of
from widgets.display.cells.encoder import move_to
from widgets.display.cells.grid import for_kernel
from widgets.display.display import Display
from widgets.display.images.canvas import ImageCanvas, marked_runs
from widgets.display.images.shared_memory import Outbox

# Each picture on a screen keeps one id, because a new id for each frame would leak memory.
FIRST_ID = 0x48430
MOST_IDS = 8
CHUNK = 4096  # The protocol allows this many bytes of payload in one command.
TRANSIENT = "N=1"  # This keeps an image out of kitty's disk cache. Older versions refuse it.

# These say which bits of each channel are sent. Fewer bits compress better.
EXACT = 0xFF
FINE = 0xFC
COARSE = 0xF8
OPAQUE = 0xFF


def command(keys: str, payload: bytes = b"") -> bytes:
    """Return one graphics command, cut into as many escape codes as its payload needs."""
    text = base64.b64encode(payload)
    if len(text) <= CHUNK:
        return b"\x1b_G%s;%s\x1b\\" % (keys.encode(), text)
    parts = []
    for start in range(0, len(text), CHUNK):
        chunk_keys = keys if start == 0 else "q=2"
        more = 1 if start + CHUNK < len(text) else 0
        chunk = text[start : start + CHUNK]
        parts.append(b"\x1b_G%s,m=%d;%s\x1b\\" % (chunk_keys.encode(), more, chunk))
    return b"".join(parts)


def delete(slot: int) -> bytes:
    """Return the command that takes down a picture's image and frees its memory."""
    return command(f"a=d,d=I,i={FIRST_ID + slot},q=2")


@kernel
def pack_rgba(pixels: Word2, kept_bits: int, rgba: Word2) -> None:
    """Reorder each pixel so that its bytes in memory are red, green, blue and alpha."""
    height, width = pixels.shape
    for y in range(height):
        for x in range(width):
            pixel = pixels[y, x]
            red = red_of(pixel) & kept_bits
            green = green_of(pixel) & kept_bits
            blue = blue_of(pixel) & kept_bits
            rgba[y, x] = red | (green << 8) | (blue << 16) | (OPAQUE << 24)


class KittyCanvas(ImageCanvas):
    def __init__(self, display: Display, columns: int, rows: int, slot: int, outbox: Outbox):
        super().__init__(display, columns, rows)
        self._slot = slot
        self._outbox = outbox
        self._rgba: Pixels = np.empty((0, 0), np.uint32)  # Reusing it is quicker than a new one.

    def remove(self) -> bytes:
        data = b"" if self._sent_pixels is None else delete(self._slot)
        return data + super().remove()

    def _step_for(self, pixels: Pixels, budget: float) -> float:
        if self.display.pixels == "kitty-shared":  # The pixels do not go over the link at all.
            return 1
        return super()._step_for(pixels, budget)

    def _image(self, pixels: Pixels, step: float, frame: Frame, window: Window) -> bytes:
        height = math.ceil(pixels.shape[0] / step)
        width = math.ceil(pixels.shape[1] / step)
        pixels = resampled(pixels, height, width)
        move = move_to(*window.origin)
        keys = self._keys(frame, width, height)
        if self.display.pixels == "kitty-shared":
            rgba = self._packed(pixels, EXACT)
            if name := self._outbox.post(rgba.data):
                return move + command(f"{keys},t=s,S={rgba.nbytes}", name)
        rgba = self._packed(pixels, FINE if step == 1 else COARSE)
        return move + command(f"{keys},o=z", zlib.compress(rgba.data, 1))

    def _keys(self, frame: Frame, width: int, height: int) -> str:
        """Return the keys that show an image over the frame's cells, in place of the last one."""
        keys = [
            "a=T",  # Transmit it and display it.
            f"i={FIRST_ID + self._slot}",
            # iTerm2 replaces a placement by its number alone, so no two pictures may share one.
            f"p={self._slot + 1}",
            "q=2",  # Send no reply.
            "C=1",  # Leave the cursor where it is.
            f"c={frame.columns},r={frame.rows}",
            f"s={width},v={height},f=32",
        ]
        if self.display.transient_images:
            keys.append(TRANSIENT)
        return ",".join(keys)

    def _packed(self, pixels: Pixels, kept_bits: int) -> Pixels:
        """Return the pixels as kitty takes them, with the holes transparent."""
        if self._rgba.shape != pixels.shape:
            self._rgba = np.empty(pixels.shape, np.uint32)
        pack_rgba(for_kernel(pixels), kept_bits, self._rgba)
        cell_height = pixels.shape[0] / self._holes.shape[0]
        cell_width = pixels.shape[1] / self._holes.shape[1]
        for row, start, end in marked_runs(self._holes):
            ys = slice(round(row * cell_height), round((row + 1) * cell_height))
            xs = slice(round(start * cell_width), round(end * cell_width))
            self._rgba[ys, xs] = 0
        return self._rgba
