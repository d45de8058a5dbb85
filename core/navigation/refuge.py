"""Looks for somewhere out of a threat's sight, or at least further from it."""

import math
from itertools import islice

from core.enemy import Enemy
from core.geometry import Cell, Point, cell_of, centre_of
from core.navigation.footing import barrier_to
from core.navigation.planner import NODES_PER_TICK
from core.player import PLAYER_RADIUS
from core.space.grid import flood
from core.world import World

MOST_CELLS = 160  # A search looks at this many cells, the nearest first.
# A place in the open must be this many cells further from the threat to be worth running to.
WORTH_RUNNING = 1.5
BERTH = 2.0  # The way to a refuge keeps this many cells from the threat.

BERTH_SLACK = 0.3  # An enemy that is already inside its berth may come this many cells nearer.


def may_search(world: World) -> bool:
    """Return whether a task may search on this tick.

    Tasks borrow from the router's budget, so that a crowd costs no more than a few enemies do.
    """
    return world.search_credit > -NODES_PER_TICK


def is_hidden(
    world: World, at: Point, radius: float, threat: Point, z: float | None = None
) -> bool:
    """Return whether walls or a rise hide a body's middle and its shoulders from the threat.

    The body stands at the height `z`, or else on the floor there.
    """
    x, y = at
    across = math.atan2(x - threat[0], threat[1] - y)
    dx, dy = radius * math.cos(across), radius * math.sin(across)
    points = (at, (x + dx, y + dy), (x - dx, y - dy))
    ground = world.ground
    if ground.is_flat:
        return not any(world.grid.walls.clear_line(point, threat) for point in points)
    if z is None:
        z = ground.floor_under(at, radius)
    threat_z = ground.floor_under(threat, PLAYER_RADIUS)
    return not any(ground.sees(point, z, threat, threat_z) for point in points)


def find_refuge(
    world: World, enemy: Enemy, threat: Point, steps: int, *, cover_only: bool
) -> Point | None:
    """Return the nearest free place within `steps` that is hidden from the threat, or None.

    Unless `cover_only` is set, that place must be no nearer to the threat than the enemy is, and
    if there is none, the furthest place in the open will do.
    """
    walls = world.ground_of(enemy)
    radius = enemy.radius
    distance = math.dist(enemy.at, threat)
    berth = min(BERTH, distance - BERTH_SLACK)

    def passable(cell: Cell) -> bool:
        at = centre_of(cell)
        return walls.fits(at, radius) and math.dist(at, threat) >= berth

    def can_step(start: Cell, end: Cell) -> bool:
        origin = enemy.at if start == own_cell else centre_of(start)
        return barrier_to(world, enemy, origin, centre_of(end)) is None

    own_cell = cell_of(enemy.at)
    reached = flood(own_cell, passable, steps, can_step if world.ground.has_heights else None)
    cells = list(islice(reached, MOST_CELLS))
    world.search_credit -= len(cells)
    centres = [centre_of(cell) for cell in cells if passable(cell)]
    spots = [at for at in centres if world.crowd.is_free(at, radius, but=enemy)]
    for at in spots:
        far_enough = cover_only or math.dist(at, threat) >= distance
        if far_enough and is_hidden(world, at, radius, threat):
            return at

    if cover_only or not spots:
        return None
    furthest = max(spots, key=lambda at: math.dist(at, threat))
    return furthest if math.dist(furthest, threat) >= distance + WORTH_RUNNING else None
