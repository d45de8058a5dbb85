"""Turns what an app is showing into an image."""

from contextlib import suppress
from functools import cache
from typing import Any

from PIL import Image, ImageDraw, ImageFont
from rich.color import Color
from textual.screen import Screen
from textual.widget import Widget

CELL_WIDTH, CELL_HEIGHT = 7, 14
FONTS = ("DejaVuSansMono.ttf", "Menlo.ttc", "consola.ttf")


@cache
def _font() -> ImageFont.FreeTypeFont:
    for name in FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, 11.6)
    raise SystemExit(f"install one of these fonts: {', '.join(FONTS)}")


def _rgb(colour: Color | None) -> tuple[int, int, int]:
    return colour.get_truecolor() if colour else (0, 0, 0)


def screen_image(screen: Screen[Any]) -> Image.Image:
    image = Image.new("RGB", (screen.size.width * CELL_WIDTH, screen.size.height * CELL_HEIGHT))
    draw = ImageDraw.Draw(image)
    for widget in screen.walk_children(Widget, with_self=True):
        region = widget.region
        strips = widget.render_lines(region.reset_offset) if region.area else []
        for row, strip in enumerate(strips, region.y):
            cells = ((character, segment.style) for segment in strip for character in segment.text)
            for column, (character, style) in enumerate(cells, region.x):
                on_screen = screen.size.contains(column, row)
                if style and on_screen and screen.get_widget_at(column, row)[0] is widget:
                    _draw_cell(draw, column, row, character, _rgb(style.color), _rgb(style.bgcolor))
    return image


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
    draw.rectangle((left, top, right, top + CELL_HEIGHT - 1), fg if character == "█" else bg)
    if character == "▀":
        draw.rectangle((left, top, right, top + CELL_HEIGHT // 2 - 1), fg)
    elif character not in " █":
        draw.text((left, top), character, fg, _font())
