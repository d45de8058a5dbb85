"""Looks for somewhere out of a threat's sight, or at least further from it."""

import math
from itertools import islice

from core.enemy import Enemy
from core.geometry import Cell, Point, cell_of, centre_of
from core.navigation.planner import NODES_PER_TICK
from core.space.grid import flood
from core.world import World

MOST_CELLS = 160  # that are looked at, nearest first
WORTH_RUNNING = 1.5  # how much further off a place in the open must be
BERTH = 2.0  # it will not pass nearer to the threat than this


def may_search(world: World) -> bool:
    """It borrows from the router's budget, so that a crowd costs no more than a few."""
    return world.search_credit > -NODES_PER_TICK


def is_hidden(world: World, at: Point, radius: float, threat: Point) -> bool:
    """Its shoulders too."""
    across = math.atan2(at[0] - threat[0], threat[1] - at[1])
    dx, dy, walls = radius * math.cos(across), radius * math.sin(across), world.grid.walls
    return not any(walls.clear_line((at[0] + n * dx, at[1] + n * dy), threat) for n in (0, 1, -1))


def find_refuge(
    world: World, enemy: Enemy, threat: Point, steps: int, *, cover_only: bool
) -> Point | None:
    walls, radius, distance = world.ground_of(enemy), enemy.radius, math.dist(enemy.at, threat)
    berth = min(BERTH, distance - 0.3)

    def passable(cell: Cell) -> bool:
        at = centre_of(cell)
        return walls.fits(at, radius) and math.dist(at, threat) >= berth

    cells = list(islice(flood(cell_of(enemy.at), passable, steps), MOST_CELLS))
    world.search_credit -= len(cells)
    spots = [
        at
        for at in map(centre_of, filter(passable, cells))
        if world.crowd.is_free(at, radius, but=enemy)
    ]
    for at in spots:
        if (cover_only or math.dist(at, threat) >= distance) and is_hidden(
            world, at, radius, threat
        ):
            return at
    furthest = max(spots, key=lambda at: math.dist(at, threat), default=None)
    if cover_only or furthest is None or math.dist(furthest, threat) < distance + WORTH_RUNNING:
        return None
    return furthest
