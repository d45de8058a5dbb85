"""The flank task comes at a target from a side that no ally is using.

A side is a bearing from the target.
"""

import math
from dataclasses import dataclass
from typing import Literal

from core.ai.conditions import unmet
from core.ai.foes import neighbours
from core.ai.task import Task, face_foe, no_target
from core.base.bounds import Real
from core.enemy import Enemy
from core.geometry import Point, ahead, bearing, turn_between
from core.navigation.follow import Progress
from core.navigation.footing import can_cross, is_level_with
from core.navigation.steer import travel
from core.world import World

RADIUS = 3.0  # It goes round at least this many cells from its target.
SPIRAL = 0.75  # From further off, it heads for a point at this share of its distance.
PACK_RANGE = 12.0  # Allies within this many cells are its pack.
MOST_OF_PACK = 5  # It keeps clear of this many of them, the nearest.
CROWDED = math.radians(50)  # A side this near to an ally's is in use.
WIDEST = math.radians(110)  # A side further than this from every ally's is no better.
TURN_COST = 0.2  # Each radian that it must go round costs a side this much of its room.
IN_PLACE = math.radians(12)  # It has arrived when it is this near to its side.
SWING = math.radians(35)  # It heads for a point at most this far round from where it is.
SIDES = tuple(math.radians(degrees) for degrees in range(0, 360, 20))
LOOK_SECONDS = 0.5  # It looks for a free side this often.
PATIENCE_SECONDS = 10.0  # It gives up on a side that it has not reached in this long.
REST_SECONDS = 3.0  # It does not look again for this long after it arrives or gives up.


@dataclass(slots=True)
class Approach:
    """This is what `Flank` remembers of one enemy."""

    side: Real | None = None  # It makes for this bearing from the target.
    why_not: Literal["alone", "free", "full"] = "alone"


_REASONS = {
    "alone": "no ally is after its target",
    "free": "no ally is on its side",
    "full": "no side is free",
}


class Flank(Task):
    name = "flank"
    summary = "goes round to a side of you that its allies are not using"
    remembers = Approach
    needs_target = True

    def sense(self, world: World, enemy: Enemy) -> None:
        approach = enemy.recall(Approach)
        if no_target(world, enemy) or unmet(world, enemy, self.name):
            approach.side = None
            enemy.cancel("flank")
        elif "flank" in enemy.timers:
            return
        elif approach.side is not None:  # It has taken too long to get there.
            self._rest(enemy)
        elif not enemy.warning:
            _choose_side(world, enemy, approach)
            enemy.start("flank", LOOK_SECONDS if approach.side is None else PATIENCE_SECONDS)

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        approach = enemy.recall(Approach)
        if reason := no_target(world, enemy):
            return reason
        return _REASONS[approach.why_not] if approach.side is None else None

    def run(self, world: World, enemy: Enemy) -> None:
        side = enemy.recall(Approach).side or 0.0
        target = world.foe_of(enemy).at
        now = bearing(target, enemy.at)
        remaining = turn_between(now, side)
        radius = max(RADIUS, SPIRAL * math.dist(target, enemy.at))
        swing = max(-SWING, min(SWING, remaining))
        to = ahead(target, now + swing, radius)
        if not can_cross(world, enemy, enemy.at, to):
            to = ahead(target, side, RADIUS)
        if abs(remaining) < IN_PLACE or travel(world, enemy, to, 0.0) is not Progress.UNDER_WAY:
            self._rest(enemy)
        if enemy.type.view < 360:
            face_foe(world, enemy)

    def _rest(self, enemy: Enemy) -> None:
        approach = enemy.recall(Approach)
        approach.side = None
        approach.why_not = "free"
        enemy.start("flank", REST_SECONDS)


def _choose_side(world: World, enemy: Enemy, approach: Approach) -> None:
    """Pick a free side if an ally is on the enemy's own, or else note why it picks none."""
    target = world.foe_of(enemy).at
    allies = neighbours(world, enemy, PACK_RANGE, allied=True)
    pack = [ally for ally in allies if ally.has_target and ally.foe == enemy.foe]
    used = [_side_of(ally, target) for ally in pack[:MOST_OF_PACK]]
    now = bearing(target, enemy.at)

    def room(side: float) -> float:
        """Return the angle from a side to the nearest one in use."""
        return min(WIDEST, *(abs(turn_between(side, other)) for other in used))

    def has_way_in(side: float) -> bool:
        outer = ahead(target, side, RADIUS)
        inner = ahead(target, side, 1)
        return can_cross(world, enemy, outer, inner) and is_level_with(world, enemy, inner, target)

    def worth(side: float) -> float:
        return room(side) - TURN_COST * abs(turn_between(now, side))

    if not used:
        approach.why_not = "alone"
    elif room(now) >= CROWDED:
        approach.why_not = "free"
    else:
        free = [side for side in SIDES if room(side) >= CROWDED and has_way_in(side)]
        approach.why_not = "full"  # This is shown only if no side is free.
        approach.side = max(free, key=worth, default=None)


def _side_of(ally: Enemy, target: Point) -> float:
    """Return the side that an ally is making for, or else the one that it is on."""
    claimed = ally.recall(Approach).side if Approach in ally.makeup.memories else None
    return bearing(target, ally.at) if claimed is None else claimed
