"""Cells are fitted to a terminal with sixteen colours, or with none.

That is too few for a picture, so a cell's character shows how bright it is.
"""

from core.render.compiled import helper, kernel
from core.render.image.frame import SPACE
from widgets.display.cells.colour import RGB, blue_of, brightness_of, green_of, red_of
from widgets.display.cells.grid import TEXT, CellGrid

BLACK = 0
RED = 1
GREEN = 2
BLUE = 4
GREY = 7
DARK_GREY = 8
WHITE = 15
BRIGHT = 8  # Adding this to a hue gives its bright form.

HIGHLIGHT_BRIGHTNESS = 90  # Text keeps its background only if that is brighter than this.
# Each has a character for every sixteenth of the range of brightness.
SHADES = tuple(ord(character) for character in "  ░░░▒▒▒▓▓▓█████")
DOTS = tuple(ord(character) for character in "  ..::-=+*#%@@@@")


@kernel
def recolour_in_16(cells: CellGrid, has_colour: bool) -> None:
    """Replace each colour with its number among the sixteen, or with 0 if there is no colour."""
    rows, columns = cells.glyph.shape
    for row in range(rows):
        for column in range(columns):
            ink = cells.fg[row, column] & RGB
            paper = cells.bg[row, column] & RGB
            light = brightness_of(paper)
            is_highlighted = False
            if cells.role[row, column] == TEXT:
                is_highlighted = light > max(HIGHLIGHT_BRIGHTNESS, brightness_of(ink))
            else:
                ink = paper
                cells.glyph[row, column] = SHADES[light // 16] if has_colour else DOTS[light // 16]

            fg = BLACK
            bg = BLACK
            if has_colour and is_highlighted:
                bg = number_in_16(paper)
            elif has_colour:
                fg = number_in_16(ink)
            cells.fg[row, column] = bg if cells.glyph[row, column] == SPACE else fg
            cells.bg[row, column] = bg


@helper
def number_in_16(colour: int) -> int:
    """Choose by hue, since nothing in the sixteen is near a dark colour. Black is never chosen."""
    red = red_of(colour)
    green = green_of(colour)
    blue = blue_of(colour)
    highest = max(red, green, blue)
    lowest = min(red, green, blue)
    spread = highest - lowest

    if spread <= 0.3 * highest + 8:
        if highest > 210:
            return WHITE
        return GREY if highest > 130 else DARK_GREY

    strong = lowest + 0.42 * spread  # A channel above this counts toward the hue.
    hue = BLACK
    if red > strong:
        hue += RED
    if green > strong:
        hue += GREEN
    if blue > strong:
        hue += BLUE
    if highest > 200 or hue == BLUE:  # Plain blue cannot be read on black.
        hue += BRIGHT
    return hue
