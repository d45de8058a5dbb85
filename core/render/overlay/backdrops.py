"""Menus stand on these pictures: a darkened view, or a view with the game's logo."""

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from core.render.image import colours
from core.render.image.frame import Frame
from core.render.image.lettering import lettering
from core.render.image.pixels import FOCUS, Pixels, outlined, resampled
from core.render.kernels.finish import tint

DIMMING = 0.625  # A darkened picture loses this share of its light.
TITLE = "HELLCAST"
LARGEST_SCALE = 4  # At this scale, each dot of a letter is four columns wide and two rows tall.
ROWS_PER_SCALE = 12  # The logo grows by one step for each this many rows of the window.
TOP_MARGIN_SHARE = 0.1  # This much of the window stays above the logo, if there is room.
FLAME_COLOURS = (0xFFF0A0, 0xFFB000, 0xF05010, 0xA01010)  # These run from the top down.

Dots = NDArray[np.bool_]  # A dot is one column wide and half a row tall.


def dimmed(frame: Frame, loss: float = DIMMING) -> Frame:
    """Return a copy of the frame that has lost this share of its light."""
    if loss <= 0:
        return frame
    if frame.pixels is not None:
        return replace(frame, pixels=_darkened(frame.pixels, loss))
    return replace(frame, fg=_darkened(frame.fg, loss), bg=_darkened(frame.bg, loss))


def _darkened(pixels: Pixels, loss: float) -> Pixels:
    """Return a darker copy, none of which is in focus."""
    darker = pixels & ~FOCUS
    height, width = pixels.shape
    tint(darker, 0, 0, np.ones(width, np.float32), np.full(height, loss, np.float32), 0x000000)
    return darker


def stamp_logo(frame: Frame, *, free_rows: int, as_text: bool) -> bool:
    """Draw the largest logo that fits in the top `free_rows`, and return whether any did."""
    letters = _largest_logo(frame, free_rows)
    if letters is None:
        return False
    height = len(letters) // 2
    width = letters.shape[1]
    top = min(int(frame.rows * TOP_MARGIN_SHARE), free_rows - height)
    left = (frame.columns - width) // 2
    rows = slice(top, top + height)
    columns = slice(left, left + width)
    logo = np.where(letters, _flame(len(letters))[:, None], np.uint32(colours.INK))

    if as_text or frame.pixels is None:
        # A cell has room for only one of its two dots, so it shows the lower.
        frame.glyph[rows, columns] = np.where(letters[1::2], ord("█"), ord(" "))
        frame.fg[rows, columns] = logo[1::2]
        frame.bg[rows, columns] = colours.INK
    else:
        pixel_height, pixel_width = frame.pixels.shape
        pixel_rows = _scaled(rows, pixel_height / frame.rows)
        pixel_columns = _scaled(columns, pixel_width / frame.columns)
        target = frame.pixels[pixel_rows, pixel_columns]
        covered = resampled(outlined(letters), *target.shape)
        np.copyto(target, resampled(logo | FOCUS, *target.shape), where=covered)
    return True


def _largest_logo(frame: Frame, free_rows: int) -> Dots | None:
    """Return the letters, with a margin for their outline, or None if no size of them fits."""
    for scale in range(min(frame.rows // ROWS_PER_SCALE, LARGEST_SCALE), 0, -1):
        bottom_margin = 1 + scale % 2  # This makes the height a whole number of rows.
        letters = np.pad(lettering(TITLE, scale), ((1, bottom_margin), (1, 1)))
        if len(letters) // 2 <= free_rows and letters.shape[1] <= frame.columns:
            return letters
    return None


def _flame(height: int) -> Pixels:
    """Return a colour for each row of dots, fading from yellow to dark red."""
    last = len(FLAME_COLOURS) - 1
    fade = []
    for position in np.linspace(0, last, height).tolist():
        above = min(int(position), last - 1)
        fade.append(colours.mix(FLAME_COLOURS[above], FLAME_COLOURS[above + 1], position - above))
    return np.array(fade, np.uint32)


def _scaled(cells: slice, pixels_per_cell: float) -> slice:
    return slice(round(cells.start * pixels_per_cell), round(cells.stop * pixels_per_cell))
