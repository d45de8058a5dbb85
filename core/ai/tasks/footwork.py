"""Moving about a target while facing it."""

import math
from dataclasses import dataclass

from core.ai.conditions import unmet
from core.ai.task import Task, face_foe, no_sight, no_target, out_of_range
from core.ai.tasks.chase import STAND_OFF
from core.base.figures import figure_beside, limit_text
from core.enemy import Enemy
from core.geometry import Point, ahead, bearing
from core.navigation.motion import stride, try_step, way_is_clear
from core.world import World

BACK_TURNS = tuple(math.radians(degrees) for degrees in (0, 45, -45, 75, -75))
ROOM_BEHIND = 0.25
NEAREST_KEPT = 3.0
STAND_OFF_SECONDS = 1.0
STRAFE_MARGIN = 3.0  # beyond its range that it circles, while its attack cools down


class KeepDistance(Task):
    name = "keep_distance"
    summary = "backs off, facing you, to half its range or to its own closer_than"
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
        return None if enemy.speed and _way_back(world, enemy) is not None else "no room behind"

    def run(self, world: World, enemy: Enemy) -> None:
        if (angle := _way_back(world, enemy)) is not None:
            try_step(world, enemy, ahead(enemy.at, angle, stride(enemy)))
        enemy.start(STAND_OFF, STAND_OFF_SECONDS)
        face_foe(world, enemy)


def _way_back(world: World, enemy: Enemy) -> float | None:
    away, room = bearing(world.foe_of(enemy).at, enemy.at), max(ROOM_BEHIND, stride(enemy))
    for angle in (away + turn for turn in BACK_TURNS):
        if way_is_clear(world, enemy, enemy.at, ahead(enemy.at, angle, room)):
            return angle
    return None


@dataclass(slots=True)
class Orbit:
    clockwise: bool = True


class Strafe(Task):
    name = "strafe"
    summary = "circles you between attacks"
    remembers = Orbit
    needs_target = True

    def prepare(self, world: World, enemy: Enemy) -> None:
        enemy.recall(Orbit).clockwise = enemy.id % 2 == 0

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        reach = enemy.type.range + STRAFE_MARGIN * ("cooldown" in enemy.timers)
        if (
            reason := no_target(world, enemy)
            or no_sight(enemy)
            or out_of_range(world, enemy, reach)
        ):
            return reason
        for key, task in enemy.makeup.tasks.items():
            # `ranged` holds its turn through the cooldown, which is the time to circle.
            due = task.attacks and ("cooldown" not in enemy.timers or enemy.warning)
            if due and not (unmet(world, enemy, key) or task.blocked(world, enemy)):
                return f"{key} is ready"
        return None

    def run(self, world: World, enemy: Enemy) -> None:
        orbit = enemy.recall(Orbit)
        to = self._round(world, enemy, stride(enemy))
        # It turns back rather than lose sight of its target.
        if not (
            world.grid.walls.clear_line(to, world.foe_of(enemy).at) and try_step(world, enemy, to)
        ):
            orbit.clockwise = not orbit.clockwise
        face_foe(world, enemy)

    def _round(self, world: World, enemy: Enemy, length: float) -> Point:
        centre = world.foe_of(enemy).at
        radius = max(0.1, math.dist(centre, enemy.at))
        turn = length / radius * (1 if enemy.recall(Orbit).clockwise else -1)
        return ahead(centre, bearing(centre, enemy.at) + turn, radius + 1e-9)
