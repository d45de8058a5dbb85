"""Coming at a target from a side that no ally is using."""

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
from core.navigation.steer import travel
from core.world import World

RADIUS = 3.0  # at which it goes round
PACK_RANGE, MOST_OF_PACK = 12.0, 5
CROWDED = math.radians(50)  # a side this near to an ally's is in use
WIDEST = math.radians(110)  # further apart than this is no better
IN_PLACE, SWING = math.radians(12), math.radians(35)
SIDES = tuple(math.radians(degrees) for degrees in range(0, 360, 20))
LOOK_SECONDS, PATIENCE_SECONDS, REST_SECONDS = 0.5, 10.0, 3.0


@dataclass(slots=True)
class Approach:
    side: Real | None = None  # the bearing from the target that it makes for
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
        elif approach.side is not None:  # it has taken too long
            self._rest(enemy)
        elif not enemy.warning:
            _choose_side(world, enemy, approach)
            enemy.start("flank", LOOK_SECONDS if approach.side is None else PATIENCE_SECONDS)

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        approach = enemy.recall(Approach)
        return no_target(world, enemy) or (
            _REASONS[approach.why_not] if approach.side is None else None
        )

    def run(self, world: World, enemy: Enemy) -> None:
        side, target = enemy.recall(Approach).side or 0.0, world.foe_of(enemy).at
        now = bearing(target, enemy.at)
        left = turn_between(now, side)
        radius = max(RADIUS, 0.75 * math.dist(target, enemy.at))
        to = ahead(target, now + max(-SWING, min(SWING, left)), radius)
        if not world.ground_of(enemy).can_slide(enemy.at, to, enemy.radius):
            to = ahead(target, side, RADIUS)
        if abs(left) < IN_PLACE or travel(world, enemy, to, 0.0) is not Progress.UNDER_WAY:
            self._rest(enemy)
        if enemy.type.view < 360:
            face_foe(world, enemy)

    def _rest(self, enemy: Enemy) -> None:
        approach = enemy.recall(Approach)
        approach.side, approach.why_not = None, "free"
        enemy.start("flank", REST_SECONDS)


def _choose_side(world: World, enemy: Enemy, approach: Approach) -> None:
    target, walls = world.foe_of(enemy).at, world.ground_of(enemy)
    pack = neighbours(world, enemy, PACK_RANGE, allied=True)
    used = [_side_of(ally, target) for ally in pack if ally.has_target and ally.foe == enemy.foe]
    used, now = used[:MOST_OF_PACK], bearing(target, enemy.at)

    def room(side: float) -> float:
        return min(WIDEST, *(abs(turn_between(side, other)) for other in used))

    if not used or room(now) >= CROWDED:
        approach.why_not = "free" if used else "alone"
        return
    free = [
        side
        for side in SIDES
        if room(side) >= CROWDED
        and walls.can_slide(ahead(target, side, RADIUS), ahead(target, side, 1), enemy.radius)
    ]
    approach.why_not = "full"
    approach.side = max(free, key=lambda s: room(s) - 0.2 * abs(turn_between(now, s)), default=None)


def _side_of(ally: Enemy, target: Point) -> float:
    claimed = ally.recall(Approach).side if Approach in ally.makeup.memories else None
    return bearing(target, ally.at) if claimed is None else claimed
