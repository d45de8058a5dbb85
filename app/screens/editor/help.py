"""The pages that list the editor's keys and the map's characters."""

from collections.abc import Iterable

from app.screens.menus.menu import FRAME_COLUMNS, Choice, Menu, do_nothing
from core.render.image import colours
from core.space import tiles
from widgets.base.text_panel import Line, Span, flow, paragraph

PAGE_WIDTH = 74  # Two columns of keys fit in this, on a screen of 80.
ADVICE = (
    "Arrows move; Home, End, PgUp and PgDn go ten. A map character paints the cell or "
    "the selection, even past the edge. The mouse uses the tool."
)
BRUSHES = ".#12345DBRYSTX@=_~,%/"
TILE_NAMES = {
    tiles.FLOOR: "floor",
    tiles.START: "the start",
    tiles.DOOR: "door",
    tiles.SECRET: "secret wall",
    tiles.SWITCH: "switch",
    tiles.EXIT: "exit",
    tiles.WATER: "water",
    "3": "wall with a lamp",
    **tiles.NAMES,
    **{tile: f"{key} door" for tile, key in tiles.LOCKS.items()},
}
TILE_ADVICE = (
    "A slanted wall goes in a corner, with wall on just two adjoining sides. A window stops "
    "bodies, but not sight or shots. Heights are not on the map: F2 leads to them."
)


def name_of_tile(tile: str) -> str:
    return TILE_NAMES.get(tile, "wall")


def _two_columns(pairs: Iterable[tuple[str, str]], advice: str) -> list[Line]:
    """Return a page of keys, each with what it does, and then a paragraph of advice."""
    items = [[Span(f"{key:>7} ", colours.AMBER), Span(f"{does:<27}")] for key, does in pairs]
    return [*flow(items, PAGE_WIDTH), *paragraph(advice, PAGE_WIDTH, colours.GREY)]


class TileHelp(Menu):
    NARROWEST = PAGE_WIDTH + FRAME_COLUMNS

    def __init__(self) -> None:
        page = _two_columns(((tile, name_of_tile(tile)) for tile in BRUSHES), TILE_ADVICE)
        super().__init__("The map's characters", [Choice("Back", do_nothing)], body=page)


class EditorHelp(Menu):
    NARROWEST = PAGE_WIDTH + FRAME_COLUMNS

    def __init__(self, keys: Iterable[tuple[str, str]]) -> None:
        """Each of the `keys` is a key's caption and what it does."""
        choices = [
            Choice("Back", do_nothing),
            Choice("What each map character is", self._show_tiles, stays=True),
        ]
        super().__init__("The editor", choices, body=_two_columns(keys, ADVICE))

    def _show_tiles(self) -> None:
        self.app.push_screen(TileHelp())
