"""This menu turns the AI map's layers on and off, over the map itself."""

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
        self._world = behind
        self._debugger = debugger

    def choices(self) -> list[Choice]:
        choices = []
        for name, layer in LAYERS.items():
            box = "[x]" if name in self._debugger.layers else "[ ]"
            toggle = partial(self._toggle, name)
            choices.append(Choice(f"{box} {layer.label}", toggle, layer.glyph, stays=True))
        return choices

    def _toggle(self, name: str) -> None:
        self._debugger.layers ^= {name}

    def picture_behind(self, raster: Raster) -> Frame:
        view = MapView.of(self._world, raster, self._world.player.at, least_zoom=2)
        return ai_map(
            self._world,
            view,
            self._debugger.layers,
            self._debugger.selected,
            as_text=self.environment.maps_as_text,
        )
