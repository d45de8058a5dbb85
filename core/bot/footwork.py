"""Follows a path over heights: it waits for lifts, takes the drops it means to, and no others."""

import math
from itertools import pairwise
from typing import NamedTuple

from core.geometry import EPSILON, Cell, Point, cell_of, cells_under, centre_of
from core.play.walkways import LiftStops, Walkways
from core.player import PLAYER_RADIUS, Player
from core.space.ground import ANY_HEIGHT, CLIMB
from core.world import World

# The bot stops this many cells short of a fall, which is more than it runs in a tick.
EDGE_MARGIN = 0.15
_LINE_WIDTH = 0.01  # The middle of a walk is tried with a footprint as small as this.
_LIFT_TEST_STRIDE = 0.25  # A walk is tested for lifts at points this many cells apart.


class Move(NamedTuple):
    """What to do about the next step of a path, which is a drop, a lift or a moving floor."""

    onto: Cell | None  # The player should step here, or else wait in the middle of their own cell.
    lift: int | None = None  # They wait for this platform, which is a lift.
    calls: bool = False  # It will only come if they press use.
    hurries: bool = False  # They have to be off the lift before it has risen.


def footing_of(world: World, at: Point) -> Cell:
    """Return the cell that bears a player at this point, which at a ledge may not be their own."""
    ground = world.ground
    own = cell_of(at)
    if not ground.has_heights:
        return own
    walls = world.grid.player_walls
    cells = [cell for cell in cells_under(at, PLAYER_RADIUS) if not walls.solid(*cell)]

    def height_and_nearness(cell: Cell) -> tuple[float, float]:
        return ground.floor_at(cell), -math.dist(at, centre_of(cell))

    return max(cells, key=height_and_nearness, default=own)


def level_stretch(walkways: Walkways, path: tuple[Cell, ...]) -> tuple[Cell, ...]:
    """Return the start of a path, up to its first step that is not a plain walk."""
    fixed_walls = walkways.ground.relief.fixed_walls
    for steps, (here, (x, y)) in enumerate(pairwise(path), 1):
        # A wall at the end of a path is a switch or the exit, which has no height of its own.
        if not fixed_walls[y, x] and not walkways.is_level_walk(here, (x, y)):
            return path[:steps]
    return path


def is_straight_walk(world: World, walkways: Walkways, start: Point, end: Point) -> bool:
    """Return whether a line keeps off ledges, and neither boards nor leaves a lift."""
    ground = world.ground
    if ground.uneven.box_is_clear(start, end, PLAYER_RADIUS):
        return True
    if not all(ground.can_walk(start, end, one, CLIMB) for one in (PLAYER_RADIUS, _LINE_WIDTH)):
        return False
    if not walkways.lift_at:
        return True
    own_lift = walkways.lift_at.get(cell_of(start))
    strides = math.ceil(math.dist(start, end) / _LIFT_TEST_STRIDE)
    for stride in range(1, strides + 1):
        x = start[0] + (end[0] - start[0]) * stride / strides
        y = start[1] + (end[1] - start[1]) * stride / strides
        if walkways.lift_at.get(cell_of((x, y))) is not own_lift:
            return False
    return True


def next_move(world: World, player: Player, walkways: Walkways, path: tuple[Cell, ...]) -> Move:
    """Return how to take the first step of a path, which starts in the player's own cell."""
    if len(path) < 2:
        return Move(None)
    here, there = path[:2]
    ground = world.ground
    is_open = ground.cell_barrier(here, there, ANY_HEIGHT) is None
    lift = walkways.lift_at.get(here)
    if lift and not _has_arrived(world, lift):
        if not walkways.can_step(here, lift.far_end, there, _height_to_meet(world, there)):
            return Move(there, hurries=True)
        # Leaving early would only make a fall of it, unless the lift is going the wrong way.
        is_falling = abs(player.z - ground.floor_at(there)) > CLIMB + EPSILON
        if not is_open or is_falling or there in walkways.lift_at:
            return Move(None, lift.number)
    if there in walkways.lift_at:
        return _boarding(world, walkways, path, is_open=is_open)
    is_moving = any(_is_moving(world, cell) for cell in (here, there))
    return Move(None) if is_moving and not lift else Move(there)


def _boarding(world: World, walkways: Walkways, path: tuple[Cell, ...], *, is_open: bool) -> Move:
    """Return how to board the lift that is next on a path, at the stop that the path needs."""
    here, there = path[:2]
    lift = walkways.lift_at[there]
    state = world.platforms[lift.number]
    height = world.ground.floor_at(here)
    if _leaves_at_far_end(world, walkways, path[1:]):
        if is_open:
            return Move(there)
        if walkways.can_step(here, height, there, lift.far_end):
            return Move(None, lift.number, calls=state.target == lift.home)
    elif state.height == lift.home == state.target or state.height <= (lift.once_crossed or 0):
        return Move(there)
    return Move(None, lift.number)


def _leaves_at_far_end(world: World, walkways: Walkways, path: tuple[Cell, ...]) -> bool:
    """Return whether a path that starts on a lift can go on once the lift has made its trip."""
    lift = walkways.lift_at[path[0]]
    for last, after in pairwise(path):
        if walkways.lift_at.get(after) is lift:
            continue
        if world.ground.relief.fixed_walls[after[1], after[0]]:
            return True
        return walkways.can_step(last, lift.far_end, after, _height_to_meet(world, after))
    return True


def _height_to_meet(world: World, cell: Cell) -> float:
    """Return where a cell's floor will come to rest, or the lower stop of a lift."""
    ground = world.ground
    number = ground.platform_at.get(cell)
    if number is None or ground.platforms[number].lift is not None:
        return min(ground.stops_of(cell))
    return world.platforms[number].target


def _has_arrived(world: World, lift: LiftStops) -> bool:
    return world.platforms[lift.number].height == lift.far_end


def _is_moving(world: World, cell: Cell) -> bool:
    number = world.ground.platform_at.get(cell)
    return number is not None and world.platforms[number].height != world.platforms[number].target


def keep_footing(
    world: World, player: Player, walkways: Walkways, motion: Point, planned: Cell | None
) -> Point:
    """Return a motion without the parts that lead to a fall or a lift other than `planned`."""
    x, y = player.at
    if world.ground.even[int(y)][int(x)]:
        return motion
    here = footing_of(world, player.at)

    def is_safe(dx: float, dy: float) -> bool:
        # A motion that has eased almost to nothing is too small to divide the margin by.
        pace = math.hypot(dx, dy) or 1.0
        there = footing_of(world, (x + dx / pace * EDGE_MARGIN, y + dy / pace * EDGE_MARGIN))
        return there in (here, planned) or _can_step_back(walkways, here, there)

    dx, dy = motion
    dx = dx if is_safe(dx, 0.0) else 0.0
    dy = dy if is_safe(0.0, dy) else 0.0
    for kept in ((dx, dy), (dx, 0.0)):
        if is_safe(*kept):
            return kept
    return 0.0, 0.0


def _can_step_back(walkways: Walkways, here: Cell, there: Cell) -> bool:
    """Return whether straying into a cell beside or across a corner from one does no harm."""
    ground = walkways.ground
    if not (0 <= there[0] < ground.uneven.width and 0 <= there[1] < ground.uneven.height):
        return True
    if ground.floor_at(there) > ground.floor_at(here) + CLIMB + EPSILON:
        return True  # It is too high to get onto at all.
    corners = ((here[0], there[1]), (there[0], here[1]))
    return any(
        walkways.is_level_walk(here, corner) and walkways.is_level_walk(corner, there)
        for corner in corners
    )
