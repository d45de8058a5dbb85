"""Choosing the AI map's layers, over the map itself."""

from functools import partial

from app.play.debugger import Debugger
from app.screens.menus.menu import Choice, Menu
from core.render.image.frame import Frame, Raster
from core.render.maps.ai_map import LAYERS, ai_map
from core.render.maps.topdown import MapView
from core.world import World


class LayersMenu(Menu):
    NARROWEST = 38

    def __init__(self, debugger: Debugger, behind: World) -> None:
        super().__init__("Map layers", behind=behind)
        self._world, self._shown, self._selected = behind, debugger.layers, debugger.selected

    def choices(self) -> list[Choice]:
        return [
            Choice(
                f"[{'x' if name in self._shown else ' '}] {layer.label}",
                partial(self._shown.symmetric_difference_update, {name}),
                layer.glyph,
                stays=True,
            )
            for name, layer in LAYERS.items()
        ]

    def picture_behind(self, raster: Raster) -> Frame:
        view = MapView.of(self._world, raster, self._world.player.at, least_zoom=2)
        return ai_map(
            self._world, view, self._shown, self._selected, as_text=self.environment.maps_as_text
        )
