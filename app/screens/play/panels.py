"""The widgets of a world on screen, and which of them show in each arrangement."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from msgspec import Struct
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from app.play.debugger import Debugger
from app.play.viewer import Viewer
from app.runtime.environment import Environment
from core.ballistics.aim import in_line
from core.ballistics.sight import SIGHT_RANGE
from core.bot.guide import Objective
from core.enemy import Enemy
from core.geometry import bearing
from core.history.futures import PLAYER
from core.level import Level
from core.render.image import colours
from core.render.image.frame import Frame
from core.render.maps.ai_map import NO_TRAILS, Trails, ai_map
from core.render.maps.topdown import MapView, arrow, player_map
from core.world import World
from widgets.ai.panel import AiPanel, layer_legend
from widgets.ai.time_bar import TimeBar
from widgets.base.picture import Picture
from widgets.base.text_panel import Line, Span, TextPanel, flow, heading, key_hints, paragraph
from widgets.catalog.sheet import card
from widgets.catalog.stats import Conditions
from widgets.hud.status import HpBar, HpPanel
from widgets.hud.vitals import Face, Figures

SMALL_MAP_ZOOM = 2
_MAP_KEY = (
    "→ you", "★ goal", "● enemy", "+ door", "B R Y locked", "K key", "T switch", "X exit",
    "= grate", "_ pit", "~ burns", ", water", "Ø keg", "◊ teleporter",
)  # fmt: skip


@lru_cache(2)
def _map_key(width: int) -> Sequence[Line]:
    return flow([[Span(item, colours.GREY)] for item in _MAP_KEY], width)


class Scene(Struct, frozen=True):
    """Everything that the stage shows."""

    viewer: Viewer
    goal: Objective

    @property
    def world(self) -> World:
        return self.viewer.world

    @property
    def debugger(self) -> Debugger | None:
        """When the AI panel is open."""
        return self.viewer.debugger if self.viewer.debugging else None

    @property
    def trails(self) -> Trails:
        """The selected enemy's and the player's, in each future."""
        if (futures := self.viewer.what_if.futures) is None:
            return NO_TRAILS
        whose = [number for number in (self.viewer.selected, PLAYER) if number is not None]
        before, after = (
            [point for number in whose for point in future.trails.get(number, ())]
            for future in (futures.before, futures.after)
        )
        return before, after


class PlayPanels(Vertical):
    def __init__(self) -> None:
        super().__init__()
        self.viewport, self.map_legend = Picture(id="viewport"), TextPanel(id="map-legend")
        self.hp_panel, self.minimap, self.card = (
            HpPanel(),
            Picture(id="minimap"),
            TextPanel(id="card"),
        )
        self.face, self.figures = Face(), Figures()
        self.ai_panel, self.time_bar = AiPanel(), TimeBar()
        self.hp_bar, self.key_bar = HpBar(), TextPanel(id="key-bar")
        self.map_views: dict[Picture, MapView] = {}  # for the pictures that show the AI map
        self._carded: tuple[Level, Enemy] | None = None

    def compose(self) -> ComposeResult:
        with Horizontal(id="main"):
            yield Vertical(self.viewport, self.map_legend, id="view")
            vitals = Horizontal(self.face, self.figures, id="vitals")
            yield Vertical(vitals, self.hp_panel, self.minimap, self.card, id="side")
            yield self.ai_panel
        yield from (self.time_bar, self.hp_bar, self.key_bar)

    def picture(self, scene: Scene, environment: Environment) -> Frame:
        self.map_views.pop(self.viewport, None)
        if scene.viewer.map_size:
            return self._map(
                self.viewport, scene, environment, least_zoom=2 if scene.debugger else 1
            )
        world, states = scene.world, scene.debugger is not None
        frame = environment.renderer.view(
            world, self.viewport.raster, states=states, selected=scene.viewer.selected
        )
        if scene.goal.via and scene.goal.at and environment.settings.compass:
            turn = bearing(world.player.at, scene.goal.via) - world.player.angle
            compass = f" ★ {arrow(turn - math.pi / 2)} {scene.goal.steps:2} "
            frame.write(frame.columns - len(compass), 0, compass, colours.YELLOW)
        return frame

    def show_small_maps(self, scene: Scene, environment: Environment) -> None:
        picture = self.ai_panel.map if scene.debugger else self.minimap
        if picture.place.area:
            picture.show(self._map(picture, scene, environment, SMALL_MAP_ZOOM))

    def _map(
        self, picture: Picture, scene: Scene, environment: Environment, least_zoom: int
    ) -> Frame:
        world, selected, as_text = scene.world, scene.viewer.selected, environment.maps_as_text
        focus = world.player.at if selected is None else world.enemies[selected].at
        view = MapView.of(world, picture.raster, focus, max(least_zoom, 2 * as_text))
        if scene.debugger is None:
            return player_map(
                world, view, scene.goal.at, reveal=scene.viewer.feed.reveals_map, as_text=as_text
            )
        self.map_views[picture] = view
        layers, reveal = scene.debugger.layers, not scene.viewer.feed.is_scored
        return ai_map(
            world, view, layers, selected, reveal=reveal, trails=scene.trails, as_text=as_text
        )

    def show_panels(
        self, scene: Scene, hints: list[tuple[str, str, str]], costs: list[str]
    ) -> None:
        world, debugger = scene.world, scene.debugger
        for panel in (self.hp_panel, self.hp_bar):
            if panel.size.area:
                panel.show(world, scene.viewer.feed.title, scene.goal.text)
        if self.figures.size.area:
            self.figures.show(world.player)
        if self.card.size.area:
            self._show_card(world)
        if self.time_bar.size.area:
            viewer = scene.viewer
            self.time_bar.show(
                viewer.feed.timeline,
                viewer.debugger.status,
                viewer.selected,
                viewer.what_if.futures,
            )
        if debugger and self.ai_panel.size.area:
            self.ai_panel.show(world, scene.viewer.selected, debugger.layers, costs)
        width = self.viewport.size.width - 2
        legend = layer_legend(debugger.layers, width) if debugger else _map_key(width)
        self.map_legend.set_lines(legend)
        self.key_bar.set_lines(key_hints(hints, self.key_bar.size.width)[: 2 if debugger else 1])

    def _show_card(self, world: World) -> None:
        level, width = world.level, self.card.size.width
        if line := in_line(world, SIGHT_RANGE):  # it stays, or nobody could read it and fight
            self._carded = level, line[0]
        if self._carded and self._carded[0] is level:
            enemy = self._carded[1]
            # Its own figures, which a level or a split may have changed, and are already scaled.
            kind = replace(enemy.type, hp=enemy.max_hp, damage=enemy.damage)
            conditions = Conditions(replace(world.difficulty, hp=1.0), level.depth, level.chase)
            self.card.set_lines(
                card(kind, world.types.values(), conditions, world.player.kit.in_hand, width)
            )
        else:
            advice = paragraph("Aim at an enemy to see its card.", width, colours.GREY)
            self.card.set_lines([heading("inspector", width), *advice])
