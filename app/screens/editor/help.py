"""The page that lists the editor's keys."""

from collections.abc import Iterable

from app.screens.menus.menu import FRAME_COLUMNS, Choice, Menu, do_nothing
from core.render.image import colours
from widgets.base.text_panel import Span, flow, paragraph

PAGE_WIDTH = 74  # Two columns of keys fit in this, on a screen of 80.
ADVICE = (
    "Arrows move; Home, End, PgUp and PgDn go ten. A map character paints the cell or "
    "the selection, even past the edge. The mouse uses the tool."
)


class EditorHelp(Menu):
    NARROWEST = PAGE_WIDTH + FRAME_COLUMNS

    def __init__(self, keys: Iterable[tuple[str, str]]) -> None:
        """Each of the `keys` is a key's caption and what it does."""
        items = [[Span(f"{key:>7} ", colours.AMBER), Span(f"{does:<27}")] for key, does in keys]
        page = [*flow(items, PAGE_WIDTH), *paragraph(ADVICE, PAGE_WIDTH, colours.GREY)]
        super().__init__("The editor", [Choice("Back", do_nothing)], body=page)
