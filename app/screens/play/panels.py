"""These are the widgets of a world on screen. The style sheet decides which of them show."""

import math
from collections.abc import Sequence
from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from app.play.tour import Part
from app.play.viewer import Viewer
from app.runtime.environment import Environment
from app.screens.base import Hint
from app.screens.play.hints import WAYS_OUT, one_line
from core.ballistics.aim import in_line
from core.ballistics.sight import SIGHT_RANGE
from core.bot.guide import Objective
from core.enemy import Enemy
from core.geometry import bearing
from core.history.futures import PLAYER, Future
from core.level import Level
from core.render.image import colours
from core.render.image.frame import Frame, Raster
from core.render.maps.ai_map import ai_map
from core.render.maps.layers import NO_TRAILS, Paths, Trails
from core.render.maps.player_map import GOAL, WAYPOINT, BackdropKeeper, player_map
from core.render.maps.symbols import MapPicture, Symbol
from core.render.maps.topdown import MapView, arrow
from core.render.overlay.condition import warn_over_map
from core.render.scene.figure import Figure
from core.world import World
from widgets.ai.legend import legend_lines, player_legend_lines
from widgets.ai.panel import AiPanel
from widgets.ai.time_bar import TimeBar
from widgets.base.picture import Picture
from widgets.base.text_panel import Line, TextPanel, heading, paragraph
from widgets.catalog.sheet import card
from widgets.catalog.stats import Conditions
from widgets.hud.boons import BoonBar
from widgets.hud.rack import WeaponRack
from widgets.hud.status import HpBar, HpPanel
from widgets.hud.vitals import Face, Figures

# A map at this zoom gives each of the level's cells a whole row, so that a glyph fits in it.
# Only the player's own large map may be drawn smaller, to show the whole of a big level.
GLYPH_ZOOM = 2
CLOSE_VIEW_CELLS = 18  # A close view shows at least this many cells each way, if it has the room.
FULL_SCREEN_MAP = 2  # This is the viewer's `map_size` when the map fills the screen.
LEAST_CARD_TICKS = 40  # The inspector keeps a card this long, or a sweep of a crowd is a blur.
LEGEND_PADDING_COLUMNS = 2


class PlayPanels(Vertical):
    """The view and all that stands round it. A widget that is hidden costs nothing to update."""

    def __init__(self) -> None:
        super().__init__()
        self.viewport = Picture(id="viewport")
        self.map_legend = TextPanel(id="map-legend")
        self.face = Face()
        self.figures = Figures()
        self.hp_panel = HpPanel()
        self.minimap = Picture(id="minimap")
        self.card = TextPanel(id="card")
        self.ai_panel = AiPanel()
        self.time_bar = TimeBar()
        self.hp_bar = HpBar()
        self.rack = WeaponRack()
        self.boon_bar = BoonBar()
        self.key_bar = TextPanel(id="key-bar")
        # The tour and the lessons point at these.
        self.parts: dict[Part, Widget] = {
            "summary": self.ai_panel.summary,
            "diagram": self.ai_panel.diagram,
            "details": self.ai_panel.details,
            "timeline": self.time_bar,
        }
        # Each picture that shows the AI map has its view here, to find the enemy under a click.
        self.map_views: dict[Picture, MapView] = {}
        self._legends: dict[Picture, Sequence[Symbol]] = {}  # These list what each last showed.
        self._backdrops = BackdropKeeper()
        self._last_aimed_at: tuple[Level, Enemy] | None = None
        self._card_shown_at = -LEAST_CARD_TICKS
        self._card_drawn: object = None

    def compose(self) -> ComposeResult:
        with Horizontal(id="main"):
            yield Vertical(self.viewport, self.map_legend, id="view")
            vitals = Horizontal(self.face, self.figures, id="vitals")
            yield Vertical(vitals, self.hp_panel, self.minimap, self.card, id="side")
            yield self.ai_panel
        yield self.time_bar
        yield self.hp_bar
        yield self.rack
        yield self.boon_bar
        yield self.key_bar

    def light(self, lit: Part | None) -> None:
        """Make one part stand out from the others, or none."""
        for part, widget in self.parts.items():
            widget.set_class(part == lit, "-lit")

    def main_picture(
        self, viewer: Viewer, goal: Objective, environment: Environment, extras: Sequence[Figure]
    ) -> Frame:
        """Return a frame for the viewport: the player's view, or the large map."""
        self.map_views.pop(self.viewport, None)
        if viewer.map_size:
            frame = self._map(self.viewport, viewer, goal, environment)
            is_last_size = not viewer.debugging or viewer.map_size == FULL_SCREEN_MAP
            way_back = f"{environment.keymap.caption('map' if is_last_size else 'ai-panel')}: close"
            warn_over_map(frame, viewer.world, way_back, steady=environment.renderer.lens.steady)
            return frame
        frame = environment.renderer.view(
            viewer.world,
            self.viewport.raster,
            states=viewer.debugging,
            selected=viewer.selected,
            last_look=viewer.last_look,
            extras=extras,
        )
        if environment.settings.compass and viewer.world.outcome != "dead":
            _draw_compass(frame, viewer.world, goal)
        return frame

    def show_small_pictures(
        self, viewer: Viewer, goal: Objective, environment: Environment
    ) -> None:
        """Bring the small map and the face up to date."""
        picture = self.ai_panel.map if viewer.debugging else self.minimap
        if picture.place.area:
            picture.show(self._map(picture, viewer, goal, environment))
        self.face.update(viewer.world, environment.library if environment.sprites else None)

    def _map(
        self, picture: Picture, viewer: Viewer, goal: Objective, environment: Environment
    ) -> Frame:
        """Return the AI map while the AI panel is open, and otherwise the player's map."""
        world = viewer.world
        as_text = environment.maps_as_text
        if viewer.debugging:
            self.map_views[picture] = _ai_map_view(viewer, picture.raster)
            drawn = draw_ai_map(viewer, picture.raster, as_text=as_text)
            self._legends[picture] = drawn.legend
            return drawn.frame
        may_shrink = picture is self.viewport and not as_text
        view = MapView.of(world, picture.raster, world.player.at, 1 if may_shrink else GLYPH_ZOOM)
        drawn = player_map(
            world,
            view,
            goal.beyond if goal.is_waypoint else goal.at,
            waypoint=goal.at if goal.is_waypoint else None,
            reveal=viewer.feed.reveals_map,
            as_text=as_text,
            keeper=self._backdrops,
        )
        self._legends[picture] = drawn.legend
        return drawn.frame

    def show_text(
        self, viewer: Viewer, goal: Objective, hints: list[Hint], costs: Sequence[tuple[str, str]]
    ) -> None:
        """Bring every panel of text up to date."""
        world = viewer.world
        debugger = viewer.debugger
        self._show_status(world, viewer.feed.title, goal.text, viewer.feed.stand_in)
        if self.card.size.area:
            self._show_card(world)
        if self.time_bar.size.area:
            self.time_bar.show(
                viewer.feed.timeline,
                debugger.status,
                viewer.selected,
                viewer.what_if.futures,
                is_frozen=debugger.frozen,
            )
        if viewer.debugging and self.ai_panel.size.area:
            legend = self._legends.get(self.ai_panel.map, ())
            self.ai_panel.show(world, viewer.selected, legend, costs)

        legend_width = self.viewport.size.width - LEGEND_PADDING_COLUMNS
        legend = self._legends.get(self.viewport, ())
        if viewer.debugging:
            self.map_legend.set_lines(legend_lines(legend, legend_width))
        else:
            self.map_legend.set_lines(player_legend_lines(legend, legend_width))
        always = WAYS_OUT if viewer.debugging else ()
        self.key_bar.set_lines(one_line(tuple(hints), self.key_bar.size.width, always))

    def _show_status(self, world: World, title: str, goal: str, stand_in: str) -> None:
        self.boon_bar.show(world)
        has_large_figures = self.figures.size.area > 0
        if has_large_figures:
            self.figures.show(world.player)
        if self.hp_panel.size.area:
            self.hp_panel.show(world, title, goal, stand_in, with_figures=not has_large_figures)
        if self.hp_bar.size.area:
            self.hp_bar.show(world, title, goal, stand_in)
            self.rack.show(world.player)

    def _show_card(self, world: World) -> None:
        """Describe the enemy last aimed at. Nobody could read it if it went when they turned."""
        is_being_read = 0 <= world.tick - self._card_shown_at < LEAST_CARD_TICKS
        enemies = [] if is_being_read else in_line(world, SIGHT_RANGE)
        if enemies:
            self._last_aimed_at = (world.level, enemies[0])
            self._card_shown_at = world.tick
        if self._last_aimed_at is not None:
            level, enemy = self._last_aimed_at
            if level is world.level:
                self._show_card_of(world, enemy)
                return
        self._card_drawn = None
        width = self.card.size.width
        advice = paragraph("Aim at an enemy to see its card.", width, colours.GREY)
        self.card.set_lines([heading("inspector", width), *advice])

    def _show_card_of(self, world: World, enemy: Enemy) -> None:
        """Write an enemy's card, unless it would say what it says already."""
        size = self.card.size
        subject = world.types, enemy.type, enemy.max_hp, enemy.damage, world.player.kit.in_hand
        wanted = subject, world.level, world.difficulty_name, size
        if wanted != self._card_drawn:
            self._card_drawn = wanted
            self.card.set_lines(_enemy_card(world, enemy, size.width, size.height))


def _ai_map_view(viewer: Viewer, raster: Raster) -> MapView:
    world = viewer.world
    focus = world.player.at if viewer.selected is None else world.enemies[viewer.selected].at
    # Only the map that fills the screen shows as much as it can. The others look closely.
    zoom = GLYPH_ZOOM
    if viewer.map_size < FULL_SCREEN_MAP:
        zoom = max(zoom, min(raster.columns, 2 * raster.rows) // CLOSE_VIEW_CELLS)
    return MapView.of(world, raster, focus, zoom)


def draw_ai_map(viewer: Viewer, raster: Raster, *, as_text: bool) -> MapPicture:
    """Return the AI map round the selected enemy, with the layers that the user has chosen."""
    return ai_map(
        viewer.world,
        _ai_map_view(viewer, raster),
        viewer.debugger.layers,
        viewer.selected,
        reveal=not viewer.feed.is_scored,
        trails=_trails(viewer),
        as_text=as_text,
    )


def _enemy_card(world: World, enemy: Enemy, width: int, rows: int) -> list[Line]:
    # The enemy's own figures are shown, because a level or a split may have changed them.
    # Its HP has been scaled for the difficulty already, and must not be scaled again.
    kind = replace(enemy.type, hp=enemy.max_hp, damage=enemy.damage)
    difficulty = replace(world.difficulty, hp=1.0)
    conditions = Conditions(difficulty, world.level.depth, world.level.chase, world.arsenal)
    return card(kind, world.types.values(), conditions, world.player.kit.in_hand, width, rows)


def _draw_compass(frame: Frame, world: World, goal: Objective) -> None:
    """Write the way to the goal or a waypoint, and its length in steps, at the top right."""
    if not (goal.via and goal.at):
        return
    turn = bearing(world.player.at, goal.via) - world.player.angle
    # An angle of 0 points right, and straight ahead must point up.
    sign = WAYPOINT if goal.is_waypoint else GOAL
    compass = f" {sign.sample} {arrow(turn - math.pi / 2)} {goal.steps:2} "
    frame.write(frame.columns - len(compass), 0, compass, sign.colour)


def _trails(viewer: Viewer) -> Trails:
    """Return where the selected enemy and the player went, in the earlier future and the new."""
    futures = viewer.what_if.futures
    if futures is None:
        return NO_TRAILS
    selected = viewer.selected
    return _paths(futures.before, selected), _paths(futures.after, selected)


def _paths(future: Future, selected: int | None) -> Paths:
    enemy_trail = [] if selected is None else future.trails.get(selected, [])
    return [enemy_trail, future.trails.get(PLAYER, [])]
