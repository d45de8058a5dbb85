"""Draws the four medals: small or large in half blocks, or else in characters."""

from functools import cache
from typing import NamedTuple

import numpy as np

from core.render.image import colours
from core.render.image.pixels import Pixels
from core.render.posters.poster import BLANK, Area, Poster, drawing

GOLD = 0xFFC830
SMALL_ROWS = 5
LARGE_ROWS = 11
SMALL_DISC = 9  # These are the widths of the discs, in dots.
LARGE_DISC = 17
# These are the rim's lit side, its shaded side, the face and the emblem of a medal not yet won.
UNWON = (0x4A4656, 0x34303E, 0x1A1722, 0x4A4656)
RIBBON = "rrrwr.rwrrr .rrrwrwrrr. .rrrwrwrrr. ..rrrwrrr.. ...rrwrr..."


class Design(NamedTuple):
    name: str
    sign: str  # This stands for the medal in a line of text.
    colour: int
    small: str  # These are the dots of its emblem, at each size.
    large: str


# fmt: off
DESIGNS = {
    "time": Design(
        "Time", "◔", 0x58B8F0,
        "..#.. ..#.. ..### ..... .....",
        "......#...... ..#.......#.. ......#...... ......#...... ......#...... ......#...... "
        "#.....####..# ............. ............. ............. ............. ..#.......#.. "
        "......#......",
    ),
    "kills": Design(
        "Kills", "×", 0xFF8030,
        ".###. #.#.# ##### .###. .#.#.",
        "..#####.. .#######. ######### #..###..# #..###..# ####.#### "
        ".###.###. ..#####.. ..#.#.#..",
    ),
    "secrets": Design(
        "Secrets", "★", 0xC080FF,
        "..#.. ..#.. ##### .###. .#.#.",
        ".....#..... .....#..... ....###.... ########### .#########. ..#######.. "
        "...#####... ..#######.. ..###.###.. ..#.....#.. ...........",
    ),
    "unhurt": Design(
        "Unhurt", "♥", 0xFF5068,
        "##.## ##### ##### .###. ..#..",
        ".###...###. #####.##### ########### ########### .#########. ..#######.. "
        "...#####... ....###.... .....#.....",
    ),
}
# fmt: on


def draw_medal(page: Poster, area: Area, medal: str, *, is_won: bool, as_text: bool) -> None:
    """Draw a medal in the middle of an area, which is `SMALL_ROWS` or `LARGE_ROWS` tall."""
    if as_text:
        _write_medal(page, area, DESIGNS[medal], is_won=is_won)
        return
    dots = _medal_dots(medal, is_won=is_won, is_large=area.rows >= LARGE_ROWS)
    left = area.left + (area.columns - dots.shape[1]) // 2
    page.stamp_in_blocks(dots, left, 2 * (area.top + area.rows) - len(dots))


def _write_medal(page: Poster, area: Area, design: Design, *, is_won: bool) -> None:
    # A medal that is not won has another shape, since there may be no colour to tell it by.
    lines = ("\\   /", "╔═══╗", f"║ {design.sign} ║", "╚═══╝")
    if not is_won:
        lines = ("", "· · ·", "·   ·", "· · ·")
    for row, line in enumerate(lines, area.rows - len(lines)):
        page.caption(area, row, line, GOLD if is_won else colours.GREY)
    if is_won:
        page.caption(area, area.rows - len(lines), lines[0], design.colour)
        page.caption(area, area.rows - 2, design.sign, design.colour)


@cache
def _medal_dots(medal: str, *, is_won: bool, is_large: bool) -> Pixels:
    """Return a disc with a rim that is lit from the top left, and an emblem on its face."""
    design = DESIGNS[medal]
    won = (0xFFE070, 0xC88818, colours.dim(design.colour, 0.55), colours.WHITE)
    lit, shaded, face, emblem_colour = won if is_won else UNWON
    width = LARGE_DISC if is_large else SMALL_DISC
    ys, xs = np.indices((width, width)) - width // 2
    from_edge = width / 2 - np.hypot(xs, ys)
    disc = np.where(xs + ys <= 0, lit, shaded).astype(np.uint32)
    disc[from_edge > (1.6 if is_large else 1.0)] = face
    disc[from_edge < 0] = BLANK
    _lay_in_middle(disc, drawing(design.large if is_large else design.small, {"#": emblem_colour}))
    if not is_large:
        return disc
    ribbon = drawing(RIBBON, {"r": design.colour, "w": colours.WHITE} if is_won else {})
    above = np.full((len(ribbon), width), BLANK, np.uint32)
    _lay_in_middle(above, ribbon)
    return np.vstack([above, disc])


def _lay_in_middle(dots: Pixels, smaller: Pixels) -> None:
    rows, columns = smaller.shape
    top = (dots.shape[0] - rows) // 2
    left = (dots.shape[1] - columns) // 2
    np.copyto(dots[top : top + rows, left : left + columns], smaller, where=smaller != BLANK)


def medal_signs(medals: tuple[str, ...]) -> str:
    """Return a sign for each of the four medals, or a dot for one that is not among these."""
    return " ".join(design.sign if medal in medals else "·" for medal, design in DESIGNS.items())
