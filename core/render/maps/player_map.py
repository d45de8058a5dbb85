"""The player's own map, which shows what they have explored and whom they can see."""

from core.ballistics.sight import in_players_sight
from core.geometry import Point
from core.play.goals import exit_obstacle
from core.render.image import colours
from core.render.image.frame import Frame
from core.render.maps.symbols import MapPicture, Symbol
from core.render.maps.topdown import MapView, draw_ground, draw_things, known_cells, mark_player
from core.world import World

GOAL = Symbol("★", "goal", colours.YELLOW)
ENEMY = Symbol("●", "enemy", colours.RED)


def _state_of(world: World) -> tuple[object, ...]:
    """Return all that a map's ground and things depend on."""
    grid = world.grid
    cells = bytes(world.explored), grid.codes.tobytes(), grid.walls
    things = [(pickup.type, pickup.at) for pickup in world.pickups], [keg.at for keg in world.kegs]
    return world.ground, world.ground.revision, cells, things, exit_obstacle(world)


class BackdropKeeper:
    """Keeps the ground and the things of the last map, which seldom differ from the next one's."""

    def __init__(self) -> None:
        self._kept: tuple[object, MapPicture] | None = None

    def draw(self, world: World, view: MapView, *, reveal: bool, as_text: bool) -> MapPicture:
        """Return a map with nobody on it, whose text may be written over."""
        wanted = view, reveal, as_text, _state_of(world)
        if self._kept is None or self._kept[0] != wanted:
            known = known_cells(world, reveal=reveal)
            frame, _, ground_symbols = draw_ground(world, view, known, as_text=as_text)
            thing_symbols = draw_things(frame, world, view, known)
            self._kept = wanted, MapPicture(frame, (*ground_symbols, *thing_symbols))
        kept = self._kept[1]
        frame = kept.frame
        copy = Frame(frame.glyph.copy(), frame.fg.copy(), frame.bg.copy(), frame.pixels)
        return MapPicture(copy, kept.legend)


def player_map(
    world: World,
    view: MapView,
    goal: Point | None,
    *,
    reveal: bool,
    as_text: bool,
    keeper: BackdropKeeper | None = None,
) -> MapPicture:
    """Draw what has been explored, the enemies in sight, and the goal."""
    keeper = keeper or BackdropKeeper()
    backdrop = keeper.draw(world, view, reveal=reveal, as_text=as_text)
    frame = backdrop.frame
    goal_symbols = []
    if goal is not None:
        column, row = view.cell(goal)
        column = max(0, min(view.raster.columns - 1, column))
        row = max(0, min(view.raster.rows - 1, row))
        frame.write(column, row, GOAL.sample, GOAL.colour)
        goal_symbols.append(GOAL)
    enemy_symbols = _mark_enemies(frame, world, view, reveal=reveal)
    you = mark_player(frame, world, view)
    return MapPicture(frame, (*you, *goal_symbols, *enemy_symbols, *backdrop.legend))


def _mark_enemies(frame: Frame, world: World, view: MapView, *, reveal: bool) -> list[Symbol]:
    """Mark the enemies in sight, or all with `reveal`. Return their symbol if any is in view."""
    symbols = []
    for enemy in world.enemies:
        if enemy.alive and view.shows(enemy.at) and (reveal or in_players_sight(world, enemy)):
            glyph = "!" if enemy.warning else ENEMY.sample
            if view.mark(frame, enemy.at, glyph, ENEMY.colour):
                symbols = [ENEMY]
    return symbols
