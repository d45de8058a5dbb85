"""Names what is in a body's way."""

import math

from core.base.figures import figure_beside, limit_text
from core.enemy import Enemy
from core.geometry import EPSILON, Cell, Point, ahead, bearing, centre_of, short_of, toward
from core.space import tiles
from core.world import World

PROBE = 0.2  # how far ahead counts as in the way
FURTHEST = 30.0  # that it looks, where there is no route at all


def name_of_cell(world: World, cell: Cell) -> str:
    tile = world.grid.tile(cell)
    name = "shut door" if tile in tiles.DOORS else tiles.NAMES.get(tile, "wall")
    return f"{'prop' if cell in world.grid.cluttered else name} at {cell[0]},{cell[1]}"


def blockage(world: World, enemy: Enemy, goal: Point, margin: float) -> str | None:
    journey = enemy.journey
    if journey.retreat:
        return "giving way"
    end = journey.route[0] if journey.route else short_of(enemy.at, goal, margin)
    lost = not journey.route and journey.outcome in ("unreachable", "over budget", "approach")
    reach = min(math.dist(enemy.at, end), FURTHEST if lost else PROBE)
    at, found = enemy.at, None
    for step in range(1, math.ceil(reach / PROBE) + 1):
        to = toward(enemy.at, end, step * PROBE)
        if found := _in_the_way(world, enemy, at, to):
            break
        at = to
    if lost and journey.outcome != "approach":
        return "no route" + (f" past {found}" if found else "")
    unrouted = "" if enemy.type.routes else "; routes is false"
    return found and f"blocked by {found}{unrouted}"


def _in_the_way(world: World, enemy: Enemy, at: Point, to: Point) -> str | None:
    if body := world.crowd.blocker(enemy, at, to):
        return f"#{body.id} {body.type.name}"
    walls, reach = world.ground_of(enemy), enemy.radius - EPSILON
    if walls.can_slide(at, to, enemy.radius):
        return None
    xs, ys = (
        range(math.floor(min(a, b) - reach), math.floor(max(a, b) + reach) + 1)
        for a, b in zip(at, to, strict=True)
    )
    solid = [(x, y) for x in xs for y in ys if walls.solid(x, y)]
    nearest = min(solid, key=lambda cell: math.dist(centre_of(cell), to))
    return _gap(world, enemy, at, bearing(at, to), nearest) or f"the {name_of_cell(world, nearest)}"


def _gap(world: World, enemy: Enemy, at: Point, heading: float, post: Cell) -> str | None:
    """The opening beside a wall, if the body's middle would pass through it and its sides not."""
    walls, across = world.ground_of(enemy), int(abs(math.cos(heading)) > abs(math.sin(heading)))
    if walls.ray(at, heading, enemy.radius + 1)[1] is not None:
        return None
    side = 1 if ahead(at, heading, enemy.radius + 0.5)[across] > post[across] + 0.5 else -1
    cells = [(post[0] + n * side * (1 - across), post[1] + n * side * across) for n in range(1, 8)]
    width = next((n for n, cell in enumerate(cells) if walls.solid(*cell)), len(cells))
    if not 0 < width < 2 * enemy.radius:
        return None
    body_width = float(figure_beside(2 * enemy.radius, width, places=2))
    x, y = cells[0]
    return f"a gap of {width} at {x},{y}, narrower than its {limit_text(body_width)}"
