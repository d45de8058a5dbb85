"""The lunge task warns while it aims, and then dashes in a straight line."""

import math
from dataclasses import dataclass

from core.ai.state import set_state, stand_down
from core.ai.task import (
    Task,
    closing_distance,
    cooling_down,
    face_foe,
    no_target,
    occupied,
    out_of_range,
    out_of_reach,
    start_cooldown,
)
from core.base.clock import TICK
from core.behaviour import Posture
from core.enemy import Enemy, State
from core.geometry import Point, short_of, toward
from core.level import Place
from core.navigation.footing import barrier_to, is_level_with
from core.navigation.motion import try_step
from core.world import World

DASH_SPEED = 6.0  # A dash covers this many cells a second.
DASH_SECONDS = 0.4  # It lasts for at most this long.
DASH_MARGIN = 0.6  # It ends at least this many cells short of the foe.
WARY_DISTANCE = 2.2  # From nearer than this many cells, a dash is hard to sidestep.


def dash_end(world: World, enemy: Enemy) -> Point:
    """Return where a dash would end if it began now."""
    margin = max(DASH_MARGIN, closing_distance(world, enemy))
    end = short_of(enemy.at, world.foe_of(enemy).at, margin)
    return toward(enemy.at, end, DASH_SPEED * DASH_SECONDS)


@dataclass(slots=True)
class Dash:
    """This is what `Lunge` remembers of one enemy: where the dash that is under way will end."""

    end: Place | None = None


class Lunge(Task):
    name = "lunge"
    attacks = True
    needs_target = True
    only_when = "targeting"
    remembers = Dash
    summary = f"warns, then dashes at {DASH_SPEED:g} cells a second"

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        if reason := no_target(world, enemy):
            return reason
        if enemy.phase == "dash":
            return None
        if enemy.phase == "warn":
            return _line_blocked(world, enemy)
        return (
            cooling_down(enemy)
            or occupied(enemy)
            or out_of_range(world, enemy, enemy.type.range)
            or _line_blocked(world, enemy)
        )

    def run(self, world: World, enemy: Enemy) -> None:
        if enemy.phase == "dash":
            self._dash(world, enemy)
            return
        face_foe(world, enemy)
        if enemy.phase != "warn":
            enemy.phase = "warn"
            enemy.start("windup", enemy.type.windup)
            set_state(world, enemy, State.ATTACKING, "lunge warning")
        elif "windup" not in enemy.timers:
            enemy.phase = "dash"
            enemy.recall(Dash).end = dash_end(world, enemy)
            enemy.start("dash", DASH_SECONDS)
            world.emit({"kind": "lunge", "enemy": enemy.id})

    def stop(self, world: World, enemy: Enemy) -> None:
        if enemy.phase == "dash":
            self._finish(world, enemy)
        elif enemy.phase == "warn":
            enemy.cancel("windup")
            reason = self.blocked(world, enemy) or "busy"
            stand_down(world, enemy, f"lunge called off: {reason}")

    def reach(self, enemy: Enemy) -> float:
        return WARY_DISTANCE

    def pose(self, world: World, enemy: Enemy, posture: Posture) -> None:
        if enemy.phase == "dash":
            posture.dashing = True

    def _dash(self, world: World, enemy: Enemy) -> None:
        end = enemy.recall(Dash).end or enemy.at
        enemy.struck_at = world.tick
        moved = try_step(world, enemy, toward(enemy.at, end, DASH_SPEED * TICK))
        if not moved or math.dist(enemy.at, end) < 1e-9 or "dash" not in enemy.timers:
            self._finish(world, enemy)

    def _finish(self, world: World, enemy: Enemy) -> None:
        enemy.phase = ""
        enemy.recall(Dash).end = None
        enemy.cancel("dash")
        start_cooldown(world, enemy)
        if not occupied(enemy):
            stand_down(world, enemy, "dash over")


def _ground_in_way(world: World, enemy: Enemy, end: Point) -> str | None:
    """Say why heights would stop a dash, or keep it from the foe at its end, or return None."""
    foe = world.foe_of(enemy).at
    if barrier := barrier_to(world, enemy, enemy.at, end):
        return f"line blocked: {barrier}"
    beside_foe = short_of(enemy.at, foe, closing_distance(world, enemy))
    if is_level_with(world, enemy, beside_foe, foe):
        return None
    if barrier := barrier_to(world, enemy, enemy.at, foe):
        return f"line blocked: {barrier}"
    return out_of_reach(world, enemy)


def _line_blocked(world: World, enemy: Enemy) -> str | None:
    """Say what is in the way of a dash, or return None."""
    end = dash_end(world, enemy)
    walls = world.grid.walls
    if not (
        walls.can_slide(enemy.at, end, enemy.radius)
        and walls.clear_line(end, world.foe_of(enemy).at)
    ):
        return "line blocked by a wall"
    if not world.ground_of(enemy).can_slide(enemy.at, end, enemy.radius):
        return "no clear floor on its line"
    if not world.ground.is_flat and (reason := _ground_in_way(world, enemy, end)):
        return reason
    body = world.crowd.blocker(enemy, enemy.at, end)
    return f"line blocked by #{body.id}" if body else None
