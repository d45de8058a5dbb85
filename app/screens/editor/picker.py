"""Choosing an enemy by its portrait."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.widgets import OptionList

from app.screens.menus.menu import Choice, Menu
from core.catalog.enemy_type import EnemyType
from core.render.image import colours
from core.render.image.frame import Frame, Raster
from core.render.scene.figure import Monster
from widgets.base.text_panel import Line, paragraph
from widgets.catalog.inspector import SHOWN_FROM

ADVICE_ROWS = 4


class EnemyPicker(Menu):
    NARROWEST = 36

    def __init__(
        self, heading: str, kinds: Iterable[EnemyType], act: Callable[[str], object], first: str
    ) -> None:
        self._kinds = sorted(kinds, key=lambda kind: kind.debut > 0)  # the level's own come first
        choices = [
            Choice(f"{k.faces[0]} {k.name}", partial(act, k.id), f"{k.hp} HP") for k in self._kinds
        ]
        place = next((n for n, kind in enumerate(self._kinds) if kind.id == first), 0)
        super().__init__(heading, choices, first=place)
        self._pictured = place

    def body(self, width: int) -> Sequence[Line]:
        advice = paragraph(self._kinds[self._pictured].advice, width, colours.GREY)
        return [*advice, *[[]] * ADVICE_ROWS][:ADVICE_ROWS]

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        self._pictured = message.option_index
        self.text.set_lines([*self.body(self.text.size.width or self.NARROWEST - 4), []])
        self.redraw()

    def picture_behind(self, raster: Raster) -> Frame:
        return self.environment.renderer.portrait(
            Monster(self._kinds[self._pictured], "stand", 0, SHOWN_FROM), raster
        )
