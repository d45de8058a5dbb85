"""A glide is a slow, straight move of the camera. This also finds views that are worth one."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from core.geometry import Point, ahead, cell_of, turn_between
from core.player import PLAYER_RADIUS
from core.space.ground import EYE
from core.world import World

# A view's depth is measured along lines that fan out by these many degrees from its middle.
FAN_DEGREES = range(-30, 31, 10)
FURTHEST = 16  # A line is followed for at most this many cells.
LEAST_DEPTH = 5  # A shallower view is mostly a wall from close up.
# The search for a deep view tries these headings, from at most this many places.
HEADINGS = range(0, 360, 45)
MOST_PLACES = 8
FOUND_GLIDE_CELLS = 2.0  # A glide that nobody chose is at most this long.
STRIDE_CELLS = 0.25  # The way is checked this often.


class Viewpoint(NamedTuple):
    x: float
    y: float
    degrees: float
    rise: float = 0.0  # The camera is this far above the eye of someone who stands there.
    pitch: float = 0.0  # It looks up by this much for each cell of distance.

    @property
    def at(self) -> Point:
        return self.x, self.y

    def forward(self, cells: float) -> "Viewpoint":
        x, y = ahead(self.at, math.radians(self.degrees), cells)
        return self._replace(x=x, y=y)


class Glide(NamedTuple):
    start: Viewpoint
    end: Viewpoint

    @classmethod
    def parse(cls, text: str) -> "Glide":
        """Read a glide that is written as `x,y,degrees -> x,y,degrees`."""
        start, end = (Viewpoint(*map(float, half.split(","))) for half in text.split("->"))
        return cls(start, end)

    def viewpoint(self, share: float) -> Viewpoint:
        """Return where the camera is, this share of the way along. It turns the shorter way."""
        turn = turn_between(math.radians(self.start.degrees), math.radians(self.end.degrees))
        end = self.end._replace(degrees=self.start.degrees + math.degrees(turn))
        pairs = zip(self.start, end, strict=True)
        return Viewpoint(*(first + (last - first) * share for first, last in pairs))

    def place_camera(self, world: World, share: float, aside: float = 0.0) -> None:
        """Make the world's player a spectator on the glide, turned by `aside` more radians."""
        viewpoint = self.viewpoint(share)
        # The camera climbs evenly from one end's floor to the other's, and ignores any steps.
        first_floor = world.ground.floor_at(self.start.at)
        last_floor = world.ground.floor_at(self.end.at)
        player = world.player
        player.watching = True
        player.at = viewpoint.at
        player.angle = (math.radians(viewpoint.degrees) + aside) % math.tau
        player.pitch = viewpoint.pitch
        player.z = first_floor + (last_floor - first_floor) * share + viewpoint.rise
        player.view_lag = 0.0


def depth_of(world: World, viewpoint: Viewpoint) -> int:
    """Return how many cells deep a view is. More than half of it reaches at least that far."""
    reaches = sorted(_reach(world, viewpoint.at, viewpoint.degrees + off) for off in FAN_DEGREES)
    return reaches[len(reaches) // 2]


def _reach(world: World, at: Point, degrees: float) -> int:
    """Return how many whole cells a level line from the eye runs before it meets anything."""
    eye = world.ground.floor_at(at) + EYE
    for cells in range(FURTHEST):
        start = ahead(at, math.radians(degrees), cells)
        end = ahead(at, math.radians(degrees), cells + 1)
        if not world.ground.clear_line(start, eye, end, eye):
            return cells
    return FURTHEST


def is_deep(world: World, glide: Glide) -> bool:
    """Say whether a glide stays out of the walls, and has a deep view from end to end."""
    viewpoints = [glide.viewpoint(share) for share in (0, 0.25, 0.5, 0.75, 1)]
    return all(
        _is_in_the_open(world, viewpoint.at) and depth_of(world, viewpoint) >= LEAST_DEPTH
        for viewpoint in viewpoints
    )


def _is_in_the_open(world: World, at: Point) -> bool:
    return world.level.is_on_map(cell_of(at)) and world.grid.walls.fits(at, PLAYER_RADIUS)


def opening_glide(world: World) -> Glide:
    """Return a glide from a level's start or, if the view from there is shallow, a better one."""
    level = world.level
    start = Viewpoint(*level.start, level.facing)
    if depth_of(world, start) >= LEAST_DEPTH:
        return _glide_from(world, start)
    # Pickups mark places where a player can stand.
    return deepest_glide(world, [level.start, *(pickup.at for pickup in world.pickups)])


def deepest_glide(world: World, places: Sequence[Point]) -> Glide:
    """Return a glide into the deepest view that can be found from a few of these places."""
    tried = places[:: math.ceil(len(places) / MOST_PLACES)]
    viewpoints = (Viewpoint(x, y, degrees) for x, y in tried for degrees in HEADINGS)
    return _glide_from(world, max(viewpoints, key=lambda viewpoint: depth_of(world, viewpoint)))


def _glide_from(world: World, start: Viewpoint) -> Glide:
    """Return a glide straight ahead, for as long as the floor stays level and the view deep."""
    floor = world.ground.floor_at(start.at)
    end = start
    for _ in range(round(FOUND_GLIDE_CELLS / STRIDE_CELLS)):
        onward = end.forward(STRIDE_CELLS)
        is_level = _is_in_the_open(world, onward.at) and world.ground.floor_at(onward.at) == floor
        if not is_level or depth_of(world, onward) < LEAST_DEPTH:
            break
        end = onward
    return Glide(start, end)
