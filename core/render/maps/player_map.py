"""The player's own map, which shows what they have explored and whom they can see."""

from typing import NamedTuple

from core.ballistics.sight import in_players_sight
from core.geometry import Point
from core.play.goals import exit_obstacle
from core.render.image import colours
from core.render.image.frame import Cells, Frame
from core.render.maps.numbers import HeightLabel, heights_in_view, write_heights
from core.render.maps.symbols import MapPicture, Symbol
from core.render.maps.topdown import (
    MapView,
    Things,
    draw_ground,
    draw_things,
    known_cells,
    mark_player,
    still_showing,
)
from core.world import World

GOAL = Symbol("★", "goal", colours.YELLOW)
WAYPOINT = Symbol("⚑", "waypoint", colours.CYAN)
ENEMY = Symbol("●", "enemy", colours.RED)


def _state_of(world: World) -> tuple[object, ...]:
    """Return all that a map's ground and things depend on."""
    grid = world.grid
    cells = bytes(world.explored), grid.codes.tobytes(), grid.walls
    things = [(pickup.type, pickup.at) for pickup in world.pickups], [keg.at for keg in world.kegs]
    return world.ground, world.ground.revision, cells, things, exit_obstacle(world)


class Backdrop(NamedTuple):
    """A map with nobody on it, and no heights written yet."""

    frame: Frame
    bare_ground: Cells  # These were its characters before the things were drawn.
    ground_symbols: list[Symbol]
    things: Things
    heights: list[HeightLabel]


class BackdropKeeper:
    """Keeps the ground and the things of the last map, which seldom differ from the next one's."""

    def __init__(self) -> None:
        self._kept: tuple[object, Backdrop] | None = None

    def draw(self, world: World, view: MapView, *, reveal: bool, as_text: bool) -> Backdrop:
        """Return a backdrop whose text may be written over."""
        wanted = view, reveal, as_text, _state_of(world)
        if self._kept is None or self._kept[0] != wanted:
            known = known_cells(world, reveal=reveal)
            frame, _, ground_symbols = draw_ground(world, view, known, as_text=as_text)
            bare_ground = frame.glyph.copy()
            things = draw_things(frame, world, view, known)
            heights = heights_in_view(world, view, known)
            self._kept = wanted, Backdrop(frame, bare_ground, ground_symbols, things, heights)
        kept = self._kept[1]
        frame = kept.frame
        copy = Frame(frame.glyph.copy(), frame.fg.copy(), frame.bg.copy(), frame.pixels)
        return kept._replace(frame=copy)


def player_map(
    world: World,
    view: MapView,
    goal: Point | None,
    *,
    reveal: bool,
    as_text: bool,
    waypoint: Point | None = None,
    keeper: BackdropKeeper | None = None,
) -> MapPicture:
    """Draw what has been explored, the enemies in sight, the goal and a waypoint toward it."""
    keeper = keeper or BackdropKeeper()
    backdrop = keeper.draw(world, view, reveal=reveal, as_text=as_text)
    frame = backdrop.frame
    goal_symbols = []
    if goal is not None:
        goal_symbols.append(_mark_goal(backdrop, view, goal, GOAL))
    if waypoint is not None:
        goal_symbols.append(_mark_goal(backdrop, view, waypoint, WAYPOINT))
    enemy_symbols = _mark_enemies(frame, world, view, reveal=reveal)
    you = mark_player(frame, world, view)
    heights = write_heights(frame, backdrop.heights, frame.glyph != backdrop.bare_ground)
    scenery = *backdrop.ground_symbols, *heights, *still_showing(frame, backdrop.things)
    return MapPicture(frame, (*you, *goal_symbols, *enemy_symbols, *scenery))


def _mark_goal(backdrop: Backdrop, view: MapView, at: Point, symbol: Symbol) -> Symbol:
    """Mark a place, at the edge if it is out of view. Return a symbol that names what it covers."""
    column, row = view.cell(at)
    covered = backdrop.things.get((column, row))
    column = max(0, min(view.raster.columns - 1, column))
    row = max(0, min(view.raster.rows - 1, row))
    backdrop.frame.write(column, row, symbol.sample, symbol.colour)
    label = f"{symbol.label}: {covered.label}" if covered else symbol.label
    return Symbol(symbol.sample, label, symbol.colour)


def _mark_enemies(frame: Frame, world: World, view: MapView, *, reveal: bool) -> list[Symbol]:
    """Mark the enemies in sight, or all with `reveal`. Return their symbol if any is in view."""
    symbols = []
    for enemy in world.enemies:
        if enemy.alive and view.shows(enemy.at) and (reveal or in_players_sight(world, enemy)):
            glyph = "!" if enemy.warning else ENEMY.sample
            if view.mark(frame, enemy.at, glyph, ENEMY.colour):
                symbols = [ENEMY]
    return symbols
