"""These tasks loop round a shape that is centred on the spawn point, or round waypoints."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from core.ai.state import set_state
from core.ai.task import Task
from core.base.bounds import Count
from core.behaviour import Manner
from core.catalog.enemy_type import EnemyType
from core.enemy import Enemy, Journey, State
from core.geometry import Point
from core.level import Place
from core.navigation.follow import Progress
from core.navigation.footing import barrier_to
from core.navigation.motion import halt
from core.navigation.steer import travel
from core.world import World

# These are the corners of the shapes, in cells from the spawn point.
TRIANGLE = ((-2.0, 0.0), (0.0, 1.5), (2.0, 0.0))
RECTANGLE = ((-5.0, -5.0), (5.0, -5.0), (5.0, 5.0), (-5.0, 5.0))
WALL_GAP = 0.05  # A corner that is pulled in from a wall leaves this many cells of room.
_PULL_STEPS = 50  # The way to such a corner is felt out in this many steps.


@dataclass(slots=True)
class Round:
    """This is what `Patrol` remembers of one enemy: its corners, and which of them comes next."""

    corners: list[Place] = field(default_factory=list)
    next: Count = 0


@dataclass(frozen=True)
class Patrol(Task):
    name = "patrol"
    summary = "loops round the place where it began"
    remembers = Round
    sleeps = False

    offsets: tuple[Point, ...]
    is_track: bool = False  # It needs a wide floor.

    def prepare(self, world: World, enemy: Enemy) -> None:
        enemy.recall(Round).corners = [_pull_in(world, enemy, offset) for offset in self.offsets]

    def run(self, world: World, enemy: Enemy) -> None:
        loop = enemy.recall(Round)
        _walk_round(world, enemy, loop.corners, loop)

    def circuit(self, enemy: Enemy) -> Sequence[Point]:
        return enemy.recall(Round).corners

    def manner(self, kind: EnemyType) -> Manner | None:
        return "runs a track" if self.is_track else None


@dataclass(slots=True)
class Beat:
    """This is what `OwnPatrol` remembers of one enemy: which waypoint comes next."""

    next: Count = 0


class OwnPatrol(Task):
    name = "patrol"
    summary = "walks the waypoints that its level gives it"
    remembers = Beat
    sleeps = False

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        return None if enemy.waypoints else "it has no waypoints"

    def run(self, world: World, enemy: Enemy) -> None:
        if enemy.state is State.DORMANT:
            set_state(world, enemy, State.WANDER, "back on patrol")
        _walk_round(world, enemy, enemy.waypoints, enemy.recall(Beat))

    def circuit(self, enemy: Enemy) -> Sequence[Point]:
        return enemy.waypoints


def _walk_round(world: World, enemy: Enemy, corners: Sequence[Point], loop: Round | Beat) -> None:
    """Walk toward the next corner, and move on once it is reached or cannot be."""
    if not corners:
        return
    corner = corners[loop.next % len(corners)]
    if travel(world, enemy, corner, 0.0) is not Progress.UNDER_WAY or enemy.at == corner:
        loop.next = (loop.next + 1) % len(corners)
        if enemy.at == corner:
            halt(enemy)
        else:  # The replan timer runs on, or a penned patroller would search on every tick.
            enemy.journey = Journey()


def _pull_in(world: World, enemy: Enemy, offset: Point) -> Point:
    """Return a corner or, if walls or ledges cut it off, as near as sliding from home gets."""
    walls = world.ground_of(enemy)

    def is_two_way(start: Point, end: Point) -> bool:
        return not (barrier_to(world, enemy, start, end) or barrier_to(world, enemy, end, start))

    def can_go(start: Point, end: Point) -> bool:
        return walls.fits(end, enemy.radius) and is_two_way(start, end)

    x, y = enemy.home
    corner = x + offset[0], y + offset[1]
    if walls.can_slide(enemy.home, corner, enemy.radius) and is_two_way(enemy.home, corner):
        return corner
    dx, dy = offset[0] / _PULL_STEPS, offset[1] / _PULL_STEPS
    for _ in range(_PULL_STEPS):
        if dx and can_go((x, y), (x + dx + math.copysign(WALL_GAP, dx), y)):
            x += dx
        if dy and can_go((x, y), (x, y + dy + math.copysign(WALL_GAP, dy))):
            y += dy
    return x, y
