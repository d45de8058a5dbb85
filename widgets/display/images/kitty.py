"""Real pixels by the kitty graphics protocol.

The protocol can put an image under the text, but kitty 0.26 then draws every background wrongly.
"""

import base64
import math
import zlib

import numpy as np

from core.render.image.frame import Frame
from core.render.image.pixels import Mask, Pixels, resampled
from widgets.display.canvas import Window
from widgets.display.display import Display
from widgets.display.images.canvas import ImageCanvas, move_to
from widgets.display.images.shared_memory import Outbox

FIRST_ID, MOST_IDS = 0x48430, 8  # one for each picture on a screen: a new id a frame would leak
CHUNK = 4096


def command(keys: str, payload: bytes = b"") -> bytes:
    text = base64.b64encode(payload)
    if len(text) <= CHUNK:
        return b"\x1b_G%s;%s\x1b\\" % (keys.encode(), text)
    parts = []
    for start in range(0, len(text), CHUNK):
        lead, more = b"q=2" if start else keys.encode(), start + CHUNK < len(text)
        parts.append(b"\x1b_G%s,m=%d;%s\x1b\\" % (lead, more, text[start : start + CHUNK]))
    return b"".join(parts)


def delete(slot: int) -> bytes:
    return command(f"a=d,d=I,i={FIRST_ID + slot},q=2")


class KittyCanvas(ImageCanvas):
    def __init__(self, display: Display, columns: int, rows: int, slot: int, outbox: Outbox):
        super().__init__(display, columns, rows)
        self._slot, self._outbox = slot, outbox

    def _image(self, pixels: Pixels, step: float, frame: Frame, window: Window) -> bytes:
        keys = f"a=T,i={FIRST_ID + self._slot},p=1,q=2,C=1,c={frame.columns},r={frame.rows}"
        rgba = resampled(pixels, *(math.ceil(side / step) for side in pixels.shape)).byteswap()
        rgba >>= np.uint32(8)
        rgba |= np.uint32(0xFF000000)
        _punch(rgba, self._holes)
        keys += f",s={rgba.shape[1]},v={rgba.shape[0]}"
        if self.display.pixels == "kitty-shared" and (name := self._outbox.post(rgba.data)):
            return move_to(window.origin) + command(f"{keys},f=32,t=s,S={rgba.nbytes}", name)
        rgba &= np.uint32(0xFFFCFCFC if step == 1 else 0xFFF8F8F8)  # so that it packs smaller
        return move_to(window.origin) + command(f"{keys},f=32,o=z", zlib.compress(rgba.data, 1))

    def _step_for(self, pixels: Pixels, budget: float) -> float:
        return 1 if self.display.pixels == "kitty-shared" else super()._step_for(pixels, budget)

    def remove(self) -> bytes:
        return delete(self._slot) * (self._up is not None) + super().remove()


def _punch(rgba: Pixels, holes: Mask) -> None:
    down, across = np.divide(rgba.shape, holes.shape).tolist()
    edges = np.argwhere(np.diff(holes, axis=1, prepend=False, append=False)).reshape(-1, 4)
    for row, start, _, end in edges.tolist():
        rows = slice(round(row * down), round((row + 1) * down))
        rgba[rows, round(start * across) : round(end * across)] = 0
