"""Names what is in a body's way."""

import math

from core.base.figures import figure_beside, limit_text
from core.enemy import Enemy
from core.geometry import EPSILON, Cell, Point, ahead, bearing, cell_of, centre_of, short_of, toward
from core.navigation.footing import barrier_to, height_of_goal, is_level_with
from core.space import tiles
from core.space.ground import EYE, VERTICAL_REACH, Barrier
from core.space.relief import SILL_HEIGHT
from core.world import Body, World

PROBE = 0.2  # Anything this many cells ahead counts as in the way.
FURTHEST = 30.0  # Where there is no route at all, it looks this many cells ahead for the cause.
INTO_SURFACE = 1e-4  # A line is followed this far into what stops it, to find that cell.

WIDEST_GAP = 7  # A gap is measured up to this many cells, which is wider than any body.


def name_of_cell(world: World, cell: Cell) -> str:
    """Return the name of a solid cell, such as "shut door at 4,2"."""
    tile = world.grid.tile(cell)
    if cell in world.grid.cluttered:
        name = "prop"
    elif tile in tiles.DOORS:
        name = "shut door"
    else:
        name = tiles.NAMES.get(tile, "wall")
    return f"{name} at {cell[0]},{cell[1]}"


def blockage(world: World, enemy: Enemy, goal: Point, margin: float) -> str | None:
    """Say what keeps the enemy from walking on toward its goal, or return None."""
    journey = enemy.journey
    if journey.retreat:
        return "giving way"
    end = journey.route[0] if journey.route else short_of(enemy.at, goal, margin)
    lost = not journey.route and journey.outcome in ("unreachable", "over budget", "approach")
    if height := _height_in_way(world, enemy, end, goal, is_lost=lost):
        if lost and journey.outcome != "approach":
            return f"no route: {height}"
        return height if enemy.type.routes else f"{height}; routes is false"
    obstacle = _first_obstacle(world, enemy, end, FURTHEST if lost else PROBE)
    if lost and journey.outcome != "approach":
        return f"no route past {obstacle}" if obstacle else "no route"
    if obstacle is None:
        return None
    if not enemy.type.routes:
        return f"blocked by {obstacle}; routes is false"
    return f"blocked by {obstacle}"


def barrier_on_line(world: World, enemy: Enemy, end: Point) -> Barrier | None:
    """Return the ledge, drop or opening that the enemy would meet before any wall, or None."""
    if not world.ground.has_heights:
        return None
    walls = world.ground_of(enemy)
    at = enemy.at
    for step in range(1, math.ceil(min(math.dist(at, end), FURTHEST) / PROBE) + 1):
        to = toward(enemy.at, end, step * PROBE)
        if not walls.clear_line(at, to):
            return None
        if barrier := barrier_to(world, enemy, at, to):
            return barrier
        at = to
    return None


def _height_in_way(
    world: World, enemy: Enemy, end: Point, goal: Point, *, is_lost: bool
) -> str | None:
    """Say, with the figures, how heights keep the enemy from its goal, or return None."""
    if not world.ground.has_heights:
        return None
    is_at_end = not enemy.journey.route and math.dist(enemy.at, end) < PROBE
    if not (is_lost or is_at_end):
        barrier = barrier_on_line(world, enemy, toward(enemy.at, end, PROBE))
        return str(barrier) if barrier else None
    if barrier := barrier_on_line(world, enemy, goal):
        return str(barrier)
    if not is_lost or is_level_with(world, enemy, enemy.at, goal):
        return None
    # The slope could be walked, or a wall hides the ledge, but no route ends at the goal's level.
    rise = height_of_goal(world, enemy, goal) - enemy.z
    figure = figure_beside(abs(rise), VERTICAL_REACH, places=1)
    return f"its goal is {figure} {'above' if rise > 0 else 'below'} it, with no way there"


def surface_between(world: World, viewer: Body, other: Body) -> str:
    """Name the floor, ceiling, window or slant that hides one body from another."""
    ground = world.ground
    angle = bearing(viewer.at, other.at)
    distance = max(EPSILON, math.dist(viewer.at, other.at))
    slope = (other.z - viewer.z) / distance
    length, _ = ground.ray(viewer.at, viewer.z + EYE, angle, slope, distance)
    length = min(distance, length + INTO_SURFACE)
    x, y = cell = cell_of(ahead(viewer.at, angle, length))
    height = viewer.z + EYE + slope * length
    floor = ground.floor_at(cell)
    if height <= floor:
        return f"floor at {x},{y}, {round(floor, 2):g} high"
    if height >= ground.ceilings[y][x]:
        return f"ceiling at {x},{y}, {round(ground.ceilings[y][x], 2):g} high"
    if world.grid.tile(cell) == tiles.WINDOW:
        is_low = height < floor + 2 * SILL_HEIGHT
        return f"{'sill' if is_low else 'lintel'} at {x},{y}"
    return name_of_cell(world, cell) if cell in ground.relief.slants else "the corner of a wall"


def _first_obstacle(world: World, enemy: Enemy, end: Point, reach: float) -> str | None:
    """Name the first thing within `reach` on the straight line to `end`, or return None."""
    distance = min(math.dist(enemy.at, end), reach)
    at = enemy.at
    for step in range(1, math.ceil(distance / PROBE) + 1):
        to = toward(enemy.at, end, step * PROBE)
        if obstacle := _in_the_way(world, enemy, at, to):
            return obstacle
        at = to
    return None


def _in_the_way(world: World, enemy: Enemy, at: Point, to: Point) -> str | None:
    """Name the body, the gap or the cell that bars one short move, or return None."""
    if body := world.crowd.blocker(enemy, at, to):
        return f"#{body.id} {body.type.name}"
    walls = world.ground_of(enemy)
    if walls.can_slide(at, to, enemy.radius):
        return None
    columns = _cells_swept(at[0], to[0], enemy.radius)
    rows = _cells_swept(at[1], to[1], enemy.radius)
    solid = [(x, y) for x in columns for y in rows if walls.solid(x, y)]
    nearest = min(solid, key=lambda cell: math.dist(centre_of(cell), to))
    if gap := _narrow_gap(world, enemy, at, bearing(at, to), nearest):
        return gap
    return f"the {name_of_cell(world, nearest)}"


def _cells_swept(start: float, end: float, radius: float) -> range:
    """Return the cells that a footprint passes over on one axis."""
    reach = radius - EPSILON
    return range(math.floor(min(start, end) - reach), math.floor(max(start, end) + reach) + 1)


def _narrow_gap(world: World, enemy: Enemy, at: Point, heading: float, wall: Cell) -> str | None:
    """Describe the opening beside a wall, if the body's middle would pass and its sides not."""
    walls = world.ground_of(enemy)
    _, cell_ahead = walls.ray(at, heading, enemy.radius + 1)
    if cell_ahead is not None:
        return None

    # The opening runs across the heading, from the wall toward the body's line.
    line_x, line_y = ahead(at, heading, enemy.radius + 0.5)
    wall_x, wall_y = centre_of(wall)
    if abs(math.cos(heading)) > abs(math.sin(heading)):
        dx, dy = 0, (1 if line_y > wall_y else -1)
    else:
        dx, dy = (1 if line_x > wall_x else -1), 0
    x, y = wall[0] + dx, wall[1] + dy
    width = 0
    while width < WIDEST_GAP and not walls.solid(x + width * dx, y + width * dy):
        width += 1

    if not 0 < width < 2 * enemy.radius:
        return None
    body_width = float(figure_beside(2 * enemy.radius, width, places=2))
    return f"a gap of {width} at {x},{y}, narrower than its {limit_text(body_width)}"
