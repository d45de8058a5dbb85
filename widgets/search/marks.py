"""Gives each state of a cell a character as well as a colour, for the maps and their legend."""

from typing import NamedTuple

from core.render.image import colours

FLOOR_PAPER = 0x1A1722
HIGH_FLOOR_PAPER = 0x40384A  # The highest floor has this colour.
WALL_INK = 0x686278
# A closed cell fades from the last of these to the first, as later ones are closed.
CLOSED_PAPERS = tuple(colours.mix(0x1E2050, 0x1C5C84, age / 7) for age in range(8))


class Mark(NamedTuple):
    glyph: str
    ink: int
    paper: int | None = None  # None keeps the background that is there.


WALL = Mark("█", WALL_INK)
CLOSED = Mark("·", 0x8CB8E8, CLOSED_PAPERS[4])
OPEN = Mark("○", 0x90F8A0, 0x185C30)
NEXT = Mark("◆", colours.INK, colours.YELLOW)
ROUTE = Mark("●", 0xFFE8A0, 0x9A6200)
WAY_BACK = Mark("·", colours.WHITE, 0x6A48A8)
SMOOTHED = Mark("•", colours.INK, colours.WHITE)
CORNER = Mark("+", colours.INK, colours.WHITE)
START = Mark("S", colours.INK, colours.CYAN)
GOAL = Mark("G", colours.INK, 0xFF7868)
BODY = Mark("&", colours.RED)
LEDGE = Mark("▐", 0xF0A0C8)
LEDGE_BELOW = "▂"
CURSOR_INK = colours.WHITE

# These point from a cell to its parent, by the step that leads there.
PARENT_ARROWS = {
    (1, 0): "→",
    (1, 1): "↘",
    (0, 1): "↓",
    (-1, 1): "↙",
    (-1, 0): "←",
    (-1, -1): "↖",
    (0, -1): "↑",
    (1, -1): "↗",
}
