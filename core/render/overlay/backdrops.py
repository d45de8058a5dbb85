"""Pictures for menus to stand on."""

import numpy as np

from core.render.image import colours
from core.render.image.frame import Cells, Frame
from core.render.image.lettering import lettering

TITLE = "HELLCAST"
_FLAME = (0xFFF0A0, 0xFFB000, 0xF05010, 0xA01010)


def _darker(cells: Cells) -> Cells:
    return (cells >> 1 & 0x7F7F7F) - (cells >> 3 & 0x1F1F1F)


def dimmed(frame: Frame) -> Frame:
    return Frame(frame.glyph, _darker(frame.fg), _darker(frame.bg))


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
    if as_text:
        frame.glyph[place] = np.where(letters[1::2], ord("█"), ord(" "))
        frame.fg[place], frame.bg[place] = pixels[1::2], colours.INK
        return
    for plane, half in ((frame.fg, 0), (frame.bg, 1)):
        np.copyto(plane[place], pixels[half::2], where=shadow[half::2])
