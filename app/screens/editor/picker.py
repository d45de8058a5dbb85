"""Choosing an enemy by its portrait."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from app.screens.menus.menu import FRAME_COLUMNS, Choice
from app.screens.menus.search_menu import SearchMenu
from core.catalog.enemy_type import EnemyType
from core.render.image import colours
from core.render.image.frame import Frame, Raster
from core.render.scene.figure import Monster
from levels.problems import printable
from levels.toml.document import plain_name
from widgets.base.text_panel import Line, paragraph
from widgets.catalog.inspector import SHOWN_FROM

ADVICE_ROWS = 4  # The advice always takes this many rows, so that the list below it stays still.


class EnemyPicker(SearchMenu):
    NARROWEST = 36

    def __init__(
        self, heading: str, kinds: Iterable[EnemyType], act: Callable[[str], object], first: str
    ) -> None:
        """`act` is given the id of the chosen type, and `first` is the id to start on."""
        # A level's own types have no debut, and come first.
        self._kinds = sorted(kinds, key=lambda kind: kind.debut > 0)
        choices = [
            Choice(_label(kind), partial(act, kind.id), f"{kind.hp} HP") for kind in self._kinds
        ]
        ids = [kind.id for kind in self._kinds]
        place = ids.index(first) if first in ids else 0
        super().__init__(heading, choices, first=place)
        self._pictured = self._kinds[place]

    def body(self, width: int) -> Sequence[Line]:
        advice = paragraph(self._pictured.advice, width, colours.GREY)
        blank_rows: list[Line] = [[]] * ADVICE_ROWS
        return [*(advice + blank_rows)[:ADVICE_ROWS], *super().body(width)]

    def on_option_list_option_highlighted(self) -> None:
        if not self.matches:
            return
        self._pictured = self._kinds[self.matches[self.highlighted_row]]
        width = self.text.size.width or self.NARROWEST - FRAME_COLUMNS
        self.text.set_lines([*self.body(width), []])
        self.redraw()

    def picture_behind(self, raster: Raster) -> Frame:
        monster = Monster(self._pictured, "stand", 0, SHOWN_FROM)
        return self.environment.renderer.portrait(monster, raster)


def _label(kind: EnemyType) -> str:
    """Return a type's face and name, and also its id if the name alone would not find that."""
    label = f"{kind.faces[0]} {kind.name}"
    if kind.id not in plain_name(kind.name):
        label += f" ({kind.id})"
    return printable(label)
