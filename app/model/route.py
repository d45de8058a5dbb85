"""A route is the way that a player went through a level. It is only shown, and no rule reads it."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from operator import attrgetter

from msgspec import Struct

from core.base.bounds import Coordinate, Count, Real
from core.geometry import Point, turn_between
from core.world import World

FOOTSTEP_TICKS = 6  # The player's place is noted this often.
MOST_FOOTSTEPS = 20_000  # A longer route loses every second footstep.
FASTEST_CELLS_PER_TICK = 0.3  # Only a teleporter moves the player faster than this.


class Footstep(Struct, frozen=True, array_like=True):
    """Where the player was on one tick. Saves and ghosts store these fields in this order."""

    tick: Count
    x: Coordinate
    y: Coordinate
    z: Real
    angle: Real
    damage: Count  # The player had lost this much HP by then.

    @property
    def at(self) -> Point:
        return self.x, self.y

    def leads_to(self, following: "Footstep") -> bool:
        """Say whether the player walked from here to there, and was not teleported."""
        reach = FASTEST_CELLS_PER_TICK * (following.tick - self.tick)
        return math.dist(self.at, following.at) <= reach


Route = Sequence[Footstep]


def extend_route(route: list[Footstep], world: World) -> None:
    """Bring a route up to the world's tick. After a rewind, what had followed is forgotten."""
    while route and route[-1].tick >= world.tick:
        route.pop()
    is_due = not route or world.tick - route[-1].tick >= FOOTSTEP_TICKS
    if not is_due and world.outcome == "playing":
        return
    if len(route) >= MOST_FOOTSTEPS:
        del route[1::2]
    player = world.player
    x, y, z, angle = (round(value, 2) for value in (*player.at, player.z, player.angle))
    route.append(Footstep(world.tick, x, y, z, angle, world.tally.damage_taken))


def is_whole(route: Route, world: World) -> bool:
    """Say whether a route runs from the start to now. One that began in an old save does not."""
    return bool(route) and route[0].tick <= 1 and route[-1].tick == world.tick


def footstep_at(route: Route, tick: int) -> Footstep | None:
    """Return where the player was on any tick, or None if that is outside the route."""
    index = bisect_right(route, tick, key=attrgetter("tick"))
    if not 0 < index < len(route):
        return None
    before = route[index - 1]
    after = route[index]
    if not before.leads_to(after):
        return before
    share = (tick - before.tick) / (after.tick - before.tick)
    return Footstep(
        tick,
        before.x + (after.x - before.x) * share,
        before.y + (after.y - before.y) * share,
        before.z + (after.z - before.z) * share,
        before.angle + turn_between(before.angle, after.angle) * share,
        before.damage,
    )
