"""Warn, aim, dash."""

import math

from core.ai.state import set_state, stand_down
from core.ai.task import Task, cooling_down, no_target, out_of_range
from core.base.clock import TICK
from core.catalog.figures import cooldown_seconds
from core.enemy import Enemy, State
from core.geometry import Point, bearing, short_of, toward
from core.navigation.motion import stopping_distance, try_step
from core.world import World

DASH_SPEED = 6.0
DASH_SECONDS = 0.4
DASH_MARGIN = 0.6


def dash_end(world: World, enemy: Enemy) -> Point:
    end = short_of(enemy.at, world.player.at, max(DASH_MARGIN, stopping_distance(enemy)))
    return toward(enemy.at, end, DASH_SPEED * DASH_SECONDS)


class Lunge(Task):
    name = "lunge"
    summary = f"warns, then dashes at {DASH_SPEED:g} units a second"

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        if (reason := no_target(world, enemy)) or enemy.phase == "dash":
            return reason
        if enemy.phase == "warn":
            return _line_blocked(world, enemy)
        return (
            cooling_down(enemy)
            or ("mid-swing" if enemy.swing else None)
            or out_of_range(world, enemy, enemy.type.range)
            or _line_blocked(world, enemy)
        )

    def run(self, world: World, enemy: Enemy) -> None:
        if enemy.phase == "dash":
            self._dash(world, enemy)
            return
        enemy.facing = bearing(enemy.at, world.player.at)
        if enemy.phase != "warn":
            enemy.phase = "warn"
            enemy.start("windup", enemy.type.windup)
            set_state(world, enemy, State.ATTACKING, "lunge warning")
        elif "windup" not in enemy.timers:
            enemy.phase, enemy.spot = "dash", dash_end(world, enemy)
            enemy.start("dash", DASH_SECONDS)
            world.emit("lunge", enemy)

    def stop(self, world: World, enemy: Enemy) -> None:
        if enemy.phase == "dash":
            self._finish(world, enemy)
        elif enemy.phase == "warn":
            enemy.cancel("windup")
            stand_down(world, enemy, f"lunge called off: {self.blocked(world, enemy) or 'busy'}")

    def _dash(self, world: World, enemy: Enemy) -> None:
        end = enemy.spot or enemy.at
        enemy.struck_at = world.tick
        moved = try_step(world, enemy, toward(enemy.at, end, DASH_SPEED * TICK))
        if not moved or math.dist(enemy.at, end) < 1e-9 or "dash" not in enemy.timers:
            self._finish(world, enemy)

    def _finish(self, world: World, enemy: Enemy) -> None:
        enemy.phase = ""
        enemy.cancel("dash")
        enemy.start("cooldown", cooldown_seconds(enemy.type, world.level.depth))
        if enemy.swing is None:
            stand_down(world, enemy, "dash over")


def _line_blocked(world: World, enemy: Enemy) -> str | None:
    end, walls = dash_end(world, enemy), world.grid.walls
    if not (
        walls.can_slide(enemy.at, end, enemy.radius) and walls.clear_line(end, world.player.at)
    ):
        return "line blocked by a wall"
    body = world.crowd.blocker(enemy, enemy.at, end)
    return f"line blocked by #{body.id}" if body else None
