"""These tasks get out of sight: for good, or only until the next attack is ready."""

from dataclasses import dataclass
from typing import ClassVar

from core.ai.conditions import threat_at, unmet
from core.ai.task import Task
from core.enemy import Enemy
from core.geometry import Point, bearing
from core.level import Place
from core.navigation.follow import Progress
from core.navigation.motion import halt
from core.navigation.refuge import find_refuge, is_hidden, may_search
from core.navigation.steer import travel
from core.world import World

LOOK_SECONDS = 1.0  # It searches for a refuge this often.


@dataclass(slots=True)
class Refuge:
    """This is what `Flee` remembers of one enemy: the place that it runs to."""

    at: Place | None = None


@dataclass(slots=True)
class Cover(Refuge):
    """`TakeCover` remembers the same under its own name, so that one type can have both tasks."""


class Flee(Task):
    """It looks for a refuge whether or not it is running, so being cornered costs it no turn."""

    name = "flee"
    summary = "runs from you, out of sight if it can, and fights on when cornered"
    remembers: ClassVar[type[Refuge]] = Refuge
    needs_target = True
    steps = 14  # A refuge is at most this many steps away.
    cover_only = False  # With nowhere to hide, a place that is further off will do.
    no_refuge_reason = "cornered"

    def _why_not_wanted(self, world: World, enemy: Enemy) -> str | None:
        """Say why the enemy should not even look for a refuge, or return None."""
        return None if threat_at(world, enemy) else "no target"

    def sense(self, world: World, enemy: Enemy) -> None:
        refuge = enemy.recall(self.remembers)
        threat = threat_at(world, enemy)
        if not threat or self._why_not_wanted(world, enemy) or unmet(world, enemy, self.name):
            refuge.at = None
            enemy.cancel(self.name)
        elif self.name not in enemy.timers and may_search(world):
            enemy.start(self.name, LOOK_SECONDS)
            if not (refuge.at and is_hidden(world, refuge.at, enemy.radius, threat)):
                refuge.at = find_refuge(
                    world, enemy, threat, self.steps, cover_only=self.cover_only
                )

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        if reason := self._why_not_wanted(world, enemy):
            return reason
        return None if enemy.recall(self.remembers).at else self.no_refuge_reason

    def run(self, world: World, enemy: Enemy) -> None:
        refuge = enemy.recall(self.remembers)
        threat = threat_at(world, enemy)
        if refuge.at is None or threat is None:
            return
        if enemy.journey.goal not in (None, refuge.at):
            halt(enemy)
        progress = travel(world, enemy, refuge.at, 0.0) if enemy.speed else Progress.NO_ROUTE
        enemy.phase = ""
        if progress is not Progress.UNDER_WAY:
            enemy.facing = bearing(enemy.at, threat)
            if is_hidden(world, enemy.at, 0.0, threat, enemy.z):
                enemy.phase = "hiding"
            else:
                refuge.at = None

    def destination(self, world: World, enemy: Enemy) -> Point | None:
        return enemy.recall(self.remembers).at


class TakeCover(Flee):
    name = "take_cover"
    summary = "gets out of your sight while its attack cools down"
    remembers = Cover
    steps = 7
    cover_only = True
    no_refuge_reason = "no cover near"

    def _why_not_wanted(self, world: World, enemy: Enemy) -> str | None:
        if reason := super()._why_not_wanted(world, enemy):
            return reason
        return None if "cooldown" in enemy.timers else "its attack is ready"
