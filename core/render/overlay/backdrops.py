"""Pictures for menus to stand on."""

import numpy as np
from msgspec.structs import replace

from core.render.image import colours
from core.render.image.frame import Frame
from core.render.image.lettering import lettering
from core.render.image.pixels import FOCUS, darkened, resampled

DIMMED = 48  # of 128
TITLE = "HELLCAST"
_FLAME = (0xFFF0A0, 0xFFB000, 0xF05010, 0xA01010)


def dimmed(frame: Frame) -> Frame:
    if frame.pixels is not None:
        return replace(frame, pixels=darkened(frame.pixels, DIMMED))
    return replace(frame, fg=darkened(frame.fg, DIMMED), bg=darkened(frame.bg, DIMMED))


def stamp_title(frame: Frame, *, as_text: bool) -> None:
    width = lettering(TITLE).shape[1]
    scale = min((frame.columns - 2) // width, frame.rows // 12, 4)
    if scale < 1:
        frame.write_centred(frame.columns / 2, 0, f" {TITLE} ", colours.AMBER)
        return
    letters = np.pad(lettering(TITLE, scale), ((1, 1 + scale % 2), (1, 1)))
    shadow = letters.copy()
    for axis in (0, 1):
        shadow |= np.roll(shadow, 1, axis) | np.roll(shadow, -1, axis)
    heat = np.linspace(0, len(_FLAME) - 1.001, len(letters)).tolist()
    flame = [colours.mix(_FLAME[int(h)], _FLAME[int(h) + 1], h % 1) for h in heat]
    pixels = np.where(letters, np.array(flame, np.uint32)[:, None], np.uint32(colours.INK))
    top, left = frame.rows // 10, (frame.columns - letters.shape[1]) // 2
    place = slice(top, top + len(letters) // 2), slice(left, left + letters.shape[1])
    if as_text or frame.pixels is None:
        frame.glyph[place] = np.where(letters[1::2], ord("█"), ord(" "))
        frame.fg[place], frame.bg[place] = pixels[1::2], colours.INK
        return
    scales = np.divide(frame.pixels.shape, frame.glyph.shape)
    rows, columns = (
        slice(round(s.start * n), round(s.stop * n)) for s, n in zip(place, scales, strict=True)
    )
    part = frame.pixels[rows, columns]
    np.copyto(part, resampled(pixels | FOCUS, *part.shape), where=resampled(shadow, *part.shape))
