"""The hunt task goes to where the target was last seen or heard."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from core.ai.state import UNALERT, set_state
from core.ai.task import Task
from core.enemy import HUNTING, STOP_GAP, Enemy, State
from core.geometry import Point
from core.navigation.blockage import barrier_on_line
from core.navigation.follow import UNDER_WAY, Progress
from core.navigation.footing import is_level_with
from core.navigation.motion import halt
from core.world import World

GIVE_UP_DISTANCE = 0.9  # Within this many cells of that place, it has found that nobody is there.


def _has_got_to(world: World, enemy: Enemy, place: Point) -> bool:
    is_near = math.dist(enemy.at, place) <= GIVE_UP_DISTANCE
    return is_near and is_level_with(world, enemy, enemy.at, place)


def _why_it_ends(world: World, enemy: Enemy, progress: Progress) -> str:
    """Return the cause of a hunt's end, with the ledge or the drop that stopped it, if any."""
    place = enemy.lkp
    is_short = place is not None and not _has_got_to(world, enemy, place)
    barrier = barrier_on_line(world, enemy, place) if place and is_short else None
    if barrier:
        return f"no route: {barrier}"
    return "nobody there" if progress is Progress.ARRIVED else "no route"


@dataclass(frozen=True)
class Hunt(Task):
    """Demons and myths hunt alike, but for how they travel and the state that they end in."""

    name = "hunt"
    works_underground = True
    only_when = "hunting"
    summary = "walks to where you were last seen or heard"

    travel: Callable[[World, Enemy, Point, float], Progress]
    ends_in: State

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        return None if enemy.state is HUNTING else f"it is {enemy.state}"

    def run(self, world: World, enemy: Enemy) -> None:
        if enemy.lkp is not None and not _has_got_to(world, enemy, enemy.lkp):
            progress = self.travel(world, enemy, enemy.lkp, enemy.radius + STOP_GAP)
        else:
            progress = Progress.ARRIVED
        if progress is not UNDER_WAY:
            set_state(world, enemy, self.ends_in, _why_it_ends(world, enemy, progress))

    def destination(self, world: World, enemy: Enemy) -> Point | None:
        return enemy.lkp

    def hear(self, world: World, enemy: Enemy, origin: Point, cause: str) -> None:
        if enemy.state in UNALERT:
            self._begin(world, enemy, origin, cause)

    def provoke(self, world: World, enemy: Enemy, cause: str) -> bool:
        if enemy.state is State.PAIN:
            enemy.lkp = world.foe_of(enemy).at
        elif enemy.state in UNALERT:
            self._begin(world, enemy, world.foe_of(enemy).at, cause)
        return True

    def _begin(self, world: World, enemy: Enemy, origin: Point, cause: str) -> None:
        """Start hunting a place. The route is kept if it leads to about the same place."""
        if enemy.lkp is None or math.dist(enemy.lkp, origin) > GIVE_UP_DISTANCE:
            halt(enemy)
        enemy.lkp = origin
        set_state(world, enemy, State.HUNTING, cause)
