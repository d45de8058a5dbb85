"""Turns what an app is showing into an image."""

from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from rich.color import Color
from textual.screen import Screen
from textual.widget import Widget

from core.render.image.colours import channels
from widgets.base.picture import Picture
from widgets.display.cells.blocks import BLOCKS

CELL_WIDTH = 8
CELL_HEIGHT = 16
# Few fonts have the finer blocks, so they are drawn here, as the terminals that know them do.
_PATTERNS = {
    character: (BLOCKS[kind], mask)
    for kind in ("half", "quadrant", "octant")
    for mask, character in enumerate(BLOCKS[kind].characters)
}
FONTS = ("DejaVuSansMono.ttf", "Menlo.ttc", "consola.ttf")


@cache
def _font() -> ImageFont.FreeTypeFont:
    for name in FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, 13.2)
    raise SystemExit(f"install one of these fonts: {', '.join(FONTS)}")


def _rgb(colour: Color | None) -> tuple[int, int, int]:
    return colour.get_truecolor() if colour else (0, 0, 0)


def screen_image(screen: Screen[Any]) -> Image.Image:
    """Return the screen as a terminal would show it."""
    image = Image.new("RGB", (screen.size.width * CELL_WIDTH, screen.size.height * CELL_HEIGHT))
    draw = ImageDraw.Draw(image)
    for widget in screen.walk_children(Widget, with_self=True):
        region = widget.region
        if isinstance(widget, Picture) and widget.fits() and widget.raster.width > 2 * region.width:
            _draw_pixels(image, widget)  # It has more pixels than any block characters can show.
        elif region.area:
            _draw_text(draw, screen, widget)
    return image


def _draw_text(draw: ImageDraw.ImageDraw, screen: Screen[Any], widget: Widget) -> None:
    """Draw those of the widget's cells that are on the screen and that nothing covers."""
    region = widget.region
    for row, strip in enumerate(widget.render_lines(region.reset_offset), region.y):
        cells = ((character, segment.style) for segment in strip for character in segment.text)
        for column, (character, style) in enumerate(cells, region.x):
            on_screen = screen.size.contains(column, row)
            if style and on_screen and screen.get_widget_at(column, row)[0] is widget:
                _draw_cell(draw, column, row, character, _rgb(style.color), _rgb(style.bgcolor))


def _draw_pixels(image: Image.Image, picture: Picture) -> None:
    """Draw a picture as kitty graphics do: scaled to its cells, and under its text."""
    frame = picture.frame
    left, top, columns, rows = picture.region
    assert frame is not None and frame.pixels is not None
    view = Image.frombytes("RGB", frame.pixels.shape[::-1], frame.pixels.tobytes(), "raw", "BGRX")
    view = view.resize((columns * CELL_WIDTH, rows * CELL_HEIGHT), Image.Resampling.BILINEAR)
    draw = ImageDraw.Draw(view)
    for row, column in np.argwhere(frame.glyph).tolist():
        fg = channels(int(frame.fg[row, column]))
        bg = channels(frame.colour_at(column, row))
        _draw_cell(draw, column, row, frame.text_of(int(frame.glyph[row, column])), fg, bg)
    image.paste(view, (left * CELL_WIDTH, top * CELL_HEIGHT))


def _draw_cell(
    draw: ImageDraw.ImageDraw,
    column: int,
    row: int,
    character: str,
    fg: tuple[int, int, int],
    bg: tuple[int, int, int],
) -> None:
    left, top = column * CELL_WIDTH, row * CELL_HEIGHT
    right = left + CELL_WIDTH - 1
    draw.rectangle((left, top, right, top + CELL_HEIGHT - 1), bg)
    if character not in _PATTERNS:
        draw.text((left, top), character, fg, _font())
        return
    blocks, mask = _PATTERNS[character]
    width, height = CELL_WIDTH // blocks.across, CELL_HEIGHT // blocks.down
    for bit in range(blocks.across * blocks.down):
        if (mask >> bit) & 1:
            down, across = divmod(bit, blocks.across)
            x, y = left + across * width, top + down * height
            draw.rectangle((x, y, x + width - 1, y + height - 1), fg)
