"""These tasks move an enemy about its target while it keeps facing it."""

import math
from dataclasses import dataclass

from core.ai.conditions import unmet
from core.ai.task import Task, face_foe, no_sight, no_target, out_of_range, out_of_reach
from core.ai.tasks.chase import STAND_OFF
from core.base.figures import figure_beside, limit_text
from core.enemy import Enemy
from core.geometry import Point, ahead, bearing
from core.navigation.footing import barrier_to
from core.navigation.motion import stride, try_step, way_is_clear
from core.world import World

BACK_TURNS = tuple(math.radians(degrees) for degrees in (0, 45, -45, 75, -75))
ROOM_BEHIND = 0.25  # It backs off only where this many cells are clear.
NEAREST_KEPT = 3.0  # It keeps at least this many cells off, however short its range is.
STAND_OFF_SECONDS = 1.0  # After backing off, it does not close in again for this long.
# While its attack cools down, it circles up to this many cells beyond its range.
STRAFE_MARGIN = 3.0


class KeepDistance(Task):
    name = "keep_distance"
    summary = "backs off to half its reach, or as far as its condition says"
    needs_target = True

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        if reason := no_target(world, enemy):
            return reason
        when = enemy.makeup.conditions.get(self.name)
        if when is None or when.closer_than is None:
            distance = math.dist(enemy.at, world.foe_of(enemy).at)
            kept = max(NEAREST_KEPT, enemy.type.range / 2)
            if distance >= kept:
                figure = figure_beside(distance, kept, places=1)
                return f"far enough ({figure} of {limit_text(kept)})"
        if not enemy.speed or _way_back(world, enemy) is None:
            return _no_room_behind(world, enemy)
        return None

    def run(self, world: World, enemy: Enemy) -> None:
        angle = _way_back(world, enemy)
        if angle is not None:
            try_step(world, enemy, ahead(enemy.at, angle, stride(enemy)))
        enemy.start(STAND_OFF, STAND_OFF_SECONDS)
        face_foe(world, enemy)


def _no_room_behind(world: World, enemy: Enemy) -> str:
    """Say that the enemy cannot back off, and name the ledge or the drop if there is one."""
    away = bearing(world.foe_of(enemy).at, enemy.at)
    barrier = barrier_to(world, enemy, enemy.at, ahead(enemy.at, away, ROOM_BEHIND))
    return f"no room behind: {barrier}" if barrier else "no room behind"


def _way_back(world: World, enemy: Enemy) -> float | None:
    """Return the clear direction that leads most straight away from the foe, or None."""
    away = bearing(world.foe_of(enemy).at, enemy.at)
    room = max(ROOM_BEHIND, stride(enemy))
    for turn in BACK_TURNS:
        angle = away + turn
        if way_is_clear(world, enemy, enemy.at, ahead(enemy.at, angle, room)):
            return angle
    return None


@dataclass(slots=True)
class Orbit:
    """This is what `Strafe` remembers of one enemy."""

    clockwise: bool = True


class Strafe(Task):
    name = "strafe"
    summary = "circles you between attacks"
    remembers = Orbit
    needs_target = True

    def prepare(self, world: World, enemy: Enemy) -> None:
        enemy.recall(Orbit).clockwise = enemy.id % 2 == 0

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        cooling = "cooldown" in enemy.timers
        reach = enemy.type.range + STRAFE_MARGIN if cooling else enemy.type.range
        reason = no_target(world, enemy) or no_sight(enemy) or out_of_range(world, enemy, reach)
        if reason is None and not enemy.makeup.shoots:
            reason = out_of_reach(world, enemy)  # Circling would keep it from the stairs.
        if reason:
            return reason
        for key, task in enemy.makeup.tasks.items():
            # `ranged` holds its turn through the cooldown, which is the time to circle.
            due = task.attacks and (not cooling or enemy.warning)
            if due and not (unmet(world, enemy, key) or task.blocked(world, enemy)):
                return f"{key} is ready"
        return None

    def run(self, world: World, enemy: Enemy) -> None:
        orbit = enemy.recall(Orbit)
        to = self._along_circle(world, enemy, stride(enemy))
        # It turns back rather than lose sight of its target.
        foe = world.foe_of(enemy)
        z = world.ground.floor_under(to, enemy.radius) if world.ground.has_heights else 0.0
        keeps_sight = world.ground.sees(to, z, foe.at, foe.z)
        if not (keeps_sight and try_step(world, enemy, to)):
            orbit.clockwise = not orbit.clockwise
        face_foe(world, enemy)

    def _along_circle(self, world: World, enemy: Enemy, length: float) -> Point:
        """Return the point that lies this far on round the enemy's circle about its foe."""
        centre = world.foe_of(enemy).at
        radius = max(0.1, math.dist(centre, enemy.at))
        turn = length / radius
        if not enemy.recall(Orbit).clockwise:
            turn = -turn
        return ahead(centre, bearing(centre, enemy.at) + turn, radius + 1e-9)
