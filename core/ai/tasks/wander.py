"""The wander task strolls at random."""

import math
from dataclasses import dataclass

from core.ai.task import Task
from core.enemy import WANDER, Enemy
from core.geometry import EPSILON, Point, ahead
from core.level import Place
from core.navigation.motion import halt, stopping_distance
from core.navigation.steer import sidestep_toward
from core.world import World

HEADING_SECONDS = 2.0  # It picks a new way this often.
STROLL_DISTANCE = 2.0  # It heads for a point this many cells off.


@dataclass(slots=True)
class Stroll:
    """This is what `Wander` remembers of one enemy: the point that it heads for."""

    to: Place | None = None


class Wander(Task):
    name = "wander"
    only_when = "wander"
    remembers = Stroll
    summary = f"strolls a new way every {HEADING_SECONDS:g} s"

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        return None if enemy.state is WANDER else f"it is {enemy.state}"

    def run(self, world: World, enemy: Enemy) -> None:
        stroll = enemy.recall(Stroll)
        if "heading" not in enemy.timers:
            halt(enemy)
            enemy.start("heading", HEADING_SECONDS)
            stroll.to = ahead(enemy.at, world.rng.uniform(0, math.tau), STROLL_DISTANCE)
        if stroll.to is None:
            return
        margin = stopping_distance(enemy)
        gap = math.dist(enemy.at, stroll.to)
        # A random point is often inside a wall, so a stuck stroll is dropped rather than routed.
        if gap <= margin + EPSILON or not sidestep_toward(world, enemy, stroll.to, margin, gap):
            stroll.to = None

    def destination(self, world: World, enemy: Enemy) -> Point | None:
        return enemy.recall(Stroll).to

    def stop(self, world: World, enemy: Enemy) -> None:
        enemy.cancel("heading")
        enemy.recall(Stroll).to = None
