"""Pixels are fitted to cells, each of which shows two colours in the pattern of one character."""

from core.render.compiled import Word2, helper, kernel
from core.render.image.frame import CLEAR, SEE_THROUGH, SPACE
from widgets.display.cells.blocks import Patterns
from widgets.display.cells.codes import not_negative
from widgets.display.cells.colour import (
    RGB,
    blue_of,
    brightness_of,
    difference,
    green_of,
    halfway,
    mean_of,
    red_of,
)
from widgets.display.cells.grid import FOCUSED, SCENERY, TEXT, CellGrid, Planes
from widgets.display.cells.smoothing import Detail, tolerance_for

# A font's gaps show as seams in a cell whose two colours differ by this much brightness.
STRONG_CONTRAST = 32
# No block is taller than this. The compiler unrolls a loop up to it, which saves a quarter.
MOST_DOWN = 4
UPPER_HALF = ord("▀")
LOWER_HALF = ord("▄")


@kernel
def fit_halves(pixels: Word2, prefers_lower: bool, detail: Detail, cells: CellGrid) -> None:
    """Show each pair of pixels as a half block, or as a space if the two are alike."""
    usual_half = LOWER_HALF if prefers_lower else UPPER_HALF
    other_half = UPPER_HALF if prefers_lower else LOWER_HALF
    rows, columns = cells.glyph.shape
    for row in range(rows):
        for column in range(columns):
            upper = pixels[2 * row, column]
            lower = pixels[2 * row + 1, column]
            role = FOCUSED if max(upper, lower) > RGB else SCENERY
            glyph = usual_half
            fg = (lower if prefers_lower else upper) & RGB
            bg = (upper if prefers_lower else lower) & RGB

            # Neighbours agree more often if the brighter colour is in front wherever it can be.
            contrast = brightness_of(bg) - brightness_of(fg)
            if detail.across > 0 and 0 < contrast < STRONG_CONTRAST:
                glyph = other_half
                fg, bg = bg, fg
            if difference(fg, bg) <= tolerance_for(role, detail.flatten, fg):
                glyph = SPACE
                fg = bg = halfway(fg, bg)
            _put_cell(cells, row, column, glyph, fg, bg, role)


@kernel
def fit_blocks(pixels: Word2, patterns: Patterns, detail: Detail, cells: CellGrid) -> None:
    """Show each block of pixels, two across, as the character that inks its brighter part."""
    rows, columns = cells.glyph.shape
    down = len(pixels) // rows
    for row in range(rows):
        for column in range(columns):
            mask, fg, bg, role = _split_block(pixels, row * down, column * 2, down)
            if difference(fg, bg) <= tolerance_for(role, detail.flatten, fg):
                mask = 0
                fg = bg = halfway(fg, bg)
            if patterns.unsafe[mask]:
                mask = len(patterns.glyphs) - 1 - mask
                fg, bg = bg, fg
            _put_cell(cells, row, column, patterns.glyphs[mask], fg, bg, role)


@helper
def _split_block(pixels: Word2, top: int, left: int, down: int) -> tuple[int, int, int, int]:
    """Part a cell's pixels at the middle of their brightness, and take the mean of each part.

    Return the mask of the brighter part, the bright and dark colours, and the cell's role.
    """
    darkest = 255
    lightest = 0
    highest_pixel = 0
    red = green = blue = 0
    for y in range(MOST_DOWN):
        if y == down:
            break
        for x in range(2):
            pixel = pixels[not_negative(top + y), left + x]
            darkest = min(darkest, brightness_of(pixel))
            lightest = max(lightest, brightness_of(pixel))
            highest_pixel = max(highest_pixel, pixel)
            red += red_of(pixel)
            green += green_of(pixel)
            blue += blue_of(pixel)

    middle = (darkest + lightest) // 2
    mask = 0
    bright_count = bright_red = bright_green = bright_blue = 0
    for y in range(MOST_DOWN):
        if y == down:
            break
        for x in range(2):
            pixel = pixels[not_negative(top + y), left + x]
            if brightness_of(pixel) > middle:
                mask |= 1 << (2 * y + x)
                bright_count += 1
                bright_red += red_of(pixel)
                bright_green += green_of(pixel)
                bright_blue += blue_of(pixel)

    role = FOCUSED if highest_pixel > RGB else SCENERY
    dark_count = 2 * down - bright_count
    dark = mean_of(red - bright_red, green - bright_green, blue - bright_blue, dark_count)
    if bright_count == 0:
        return mask, dark, dark, role
    return mask, mean_of(bright_red, bright_green, bright_blue, bright_count), dark, role


@helper
def _put_cell(
    cells: CellGrid, row: int, column: int, glyph: int, fg: int, bg: int, role: int
) -> None:
    cells.glyph[row, column] = glyph
    cells.fg[row, column] = fg
    cells.bg[row, column] = bg
    cells.role[row, column] = role


@kernel
def lay_text(text: Planes, pixels: Word2, cells: CellGrid) -> None:
    """Copy a frame's text into the cells. See-through text gets the colour of its pixels."""
    rows, columns = cells.glyph.shape
    for row in range(rows):
        for column in range(columns):
            glyph = text.glyph[row, column]
            if glyph == CLEAR:
                continue
            if text.bg[row, column] == SEE_THROUGH:
                bg = _mean_behind(pixels, row, column, rows, columns)
            else:
                bg = text.bg[row, column] & RGB
            fg = bg if glyph == SPACE else text.fg[row, column] & RGB
            _put_cell(cells, row, column, glyph, fg, bg, TEXT)


@helper
def _mean_behind(pixels: Word2, row: int, column: int, rows: int, columns: int) -> int:
    """Return the mean colour of the pixels that a cell covers, which are at least one."""
    height, width = pixels.shape
    top = row * height // rows
    bottom = max(top + 1, (row + 1) * height // rows)
    left = column * width // columns
    right = max(left + 1, (column + 1) * width // columns)
    red = green = blue = 0
    for y in range(top, bottom):
        for x in range(left, right):
            red += red_of(pixels[y, x])
            green += green_of(pixels[y, x])
            blue += blue_of(pixels[y, x])
    return mean_of(red, green, blue, (bottom - top) * (right - left))
