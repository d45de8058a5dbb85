"""Cells are fitted to a terminal with 256 colours.

The 256 have many greys and few dark hues, so a plain nearest match turns a level grey, and its
browns olive. So a picture is lifted a little toward the hues, red against green counts most,
and a cell with little contrast of its own may mix a hue and a grey with a shade character. A
shade's dots are fixed to its cell, so unlike a dither across cells they do not crawl.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from core.render.compiled import Float2, Int2, Word2, helper, kernel
from core.render.image.colours import XTERM
from core.render.image.frame import SPACE
from widgets.display.cells.colour import RGB, blue_of, brightness_of, green_of, halfway, red_of
from widgets.display.cells.grid import TEXT, CellGrid

FIRST_FIXED = 16  # Terminal themes redefine the colours below this number.
FIXED_COUNT = 256 - FIRST_FIXED

GAMMA = 0.88  # Below 1, it brightens a picture's dark colours.
SATURATION = 1.1  # Above 1, it strengthens a picture's hues.
RED_GREEN_WEIGHT = 0.65  # An error of hue counts this much beside an error of brightness.
YELLOW_BLUE_WEIGHT = 0.3

INK_SHARES = {"░": 0.25, "▒": 0.5}
MIXED_CONTRAST = 34  # A cell with more contrast than this keeps its own pattern.
WIDEST_MIXTURE = 45  # A hue and a grey that differ by this much brightness are never mixed.
GRAIN_COST = 0.02  # This share of the squared error between the two counts against a mixture.
WORTH_MIXING = 60.0  # A mixture must save this much squared error to be used.

# The three searches, whose answers are remembered.
FOR_TEXT = 0
FOR_PICTURE = 1
FOR_MIXTURE = 2
UNKNOWN = -1
KEY_COUNT = 1 << 15  # Colours that agree in five bits of each channel share their answers.

# This is a colour as the eye takes it: brightness, red against green, and yellow against blue.
Appearance = tuple[float, float, float]


class Choices(NamedTuple):
    """These are all the ways to fill a cell: first the fixed colours, and then the mixtures."""

    recipes: Word2  # Each has a character, the number of its ink, and the number of its paper.
    appearances: Float2  # Each has the three parts of an appearance, and the cost of its grain.
    answers: Int2  # They are indexed by search and by key, and filled in as colours are met.


@cache
def choices_in_256() -> Choices:
    fixed = {}
    greys = []
    hues = []
    for number in range(FIRST_FIXED, 256):
        red = red_of(XTERM[number])
        green = green_of(XTERM[number])
        blue = blue_of(XTERM[number])
        fixed[number] = _appearance(red, green, blue, 1.0)
        if red == green == blue:
            greys.append(number)
        else:
            hues.append(number)

    recipes = [(SPACE, number, number) for number in fixed]
    appearances = [(*appearance, 0.0) for appearance in fixed.values()]
    for hue in hues:
        for grey in greys:
            if abs(fixed[hue][0] - fixed[grey][0]) >= WIDEST_MIXTURE:
                continue
            parts = list(zip(fixed[hue], fixed[grey], strict=True))
            grain = GRAIN_COST * sum((ink - paper) ** 2 for ink, paper in parts)
            for shade, share in INK_SHARES.items():
                light, red_green, yellow_blue = (
                    ink * share + paper * (1 - share) for ink, paper in parts
                )
                recipes.append((ord(shade), hue, grey))
                appearances.append((light, red_green, yellow_blue, grain))

    answers = np.full((3, KEY_COUNT), UNKNOWN, np.int32)
    return Choices(np.array(recipes, np.uint32), np.array(appearances, np.float32), answers)


def number_in_256(colour: int) -> int:
    """Return the number of the colour that is nearest to this one, for text."""
    cell = CellGrid.blank(1, 1)
    cell.bg[0, 0] = colour
    cell.role[0, 0] = TEXT
    recolour_in_256(cell, choices_in_256(), False)
    return int(cell.bg[0, 0])


@kernel
def recolour_in_256(cells: CellGrid, choices: Choices, may_mix: bool) -> None:
    """Replace each colour with its number among the 256."""
    rows, columns = cells.glyph.shape
    for row in range(rows):
        for column in range(columns):
            ink = cells.fg[row, column] & RGB
            paper = cells.bg[row, column] & RGB
            is_text = cells.role[row, column] == TEXT

            contrast = abs(brightness_of(ink) - brightness_of(paper))
            if may_mix and not is_text and contrast <= MIXED_CONTRAST:
                choice = _choose(choices, FOR_MIXTURE, halfway(ink, paper))
                if choice >= FIXED_COUNT:
                    cells.glyph[row, column] = choices.recipes[choice, 0]
                    cells.fg[row, column] = choices.recipes[choice, 1]
                    cells.bg[row, column] = choices.recipes[choice, 2]
                    continue

            search = FOR_TEXT if is_text else FOR_PICTURE
            fg = FIRST_FIXED + _choose(choices, search, ink)
            bg = FIRST_FIXED + _choose(choices, search, paper)
            if fg == bg and not is_text:
                cells.glyph[row, column] = SPACE
            cells.fg[row, column] = bg if cells.glyph[row, column] == SPACE else fg
            cells.bg[row, column] = bg


@helper
def _choose(choices: Choices, search: int, colour: int) -> int:
    """Return the index of the best choice for a colour, searching only the first time."""
    red = red_of(colour) // 8
    green = green_of(colour) // 8
    blue = blue_of(colour) // 8
    key = (red * 32 + green) * 32 + blue
    if choices.answers[search, key] == UNKNOWN:
        answer = _search(choices.appearances, search, 8 * red + 4, 8 * green + 4, 8 * blue + 4)
        choices.answers[search, key] = answer
    return choices.answers[search, key]


@helper
def _search(appearances: Float2, search: int, red: int, green: int, blue: int) -> int:
    lift = 1.0
    saturation = 1.0
    if search != FOR_TEXT:
        lift = (max(red, green, blue) / 255) ** (GAMMA - 1)
        saturation = SATURATION
    wanted = _appearance(red * lift, green * lift, blue * lift, saturation)

    plain, plain_error = _nearest(appearances, 0, FIXED_COUNT, wanted)
    if search == FOR_MIXTURE and plain_error > WORTH_MIXING:
        mixture, error = _nearest(appearances, FIXED_COUNT, len(appearances), wanted)
        if plain_error - error > WORTH_MIXING:
            return mixture
    return plain


@helper
def _nearest(appearances: Float2, start: int, end: int, wanted: Appearance) -> tuple[int, float]:
    """Return the best choice in a range, counting its grain, and its squared error without."""
    best = start
    best_cost = 1e9
    best_error = 1e9
    for index in range(start, end):
        light = appearances[index, 0] - wanted[0]
        red_green = appearances[index, 1] - wanted[1]
        yellow_blue = appearances[index, 2] - wanted[2]
        error = light * light + red_green * red_green + yellow_blue * yellow_blue
        cost = error + appearances[index, 3]
        if cost < best_cost:
            best = index
            best_cost = cost
            best_error = error
    return best, best_error


@helper
def _appearance(red: float, green: float, blue: float, saturation: float) -> Appearance:
    light = 0.3 * red + 0.59 * green + 0.11 * blue
    red_green = (red - green) * RED_GREEN_WEIGHT * saturation
    yellow_blue = ((red + green) / 2 - blue) * YELLOW_BLUE_WEIGHT * saturation
    return light, red_green, yellow_blue
