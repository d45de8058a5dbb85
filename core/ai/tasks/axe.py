"""An axe swing. It keeps its own clock, so one begun in a charge outlasts the dash."""

import math
from dataclasses import dataclass

from core.ai.senses import within
from core.ai.state import set_state, stand_down
from core.ai.task import Task, cooling_down, no_target, out_of_range
from core.base.clock import TICK, ticks
from core.enemy import Enemy, State, Swing
from core.geometry import bearing, turn_between
from core.world import World

AXE_REACH = 1.3
AXE_HALF_ARC = math.radians(60)
SWING_INTERVAL = 1.0


@dataclass(frozen=True)
class SwingTiming:
    """In ticks from the start. It can hit from `opens` up to, but not at, `closes`."""

    opens: int
    closes: int
    lasts: int


STANDING = SwingTiming(ticks(0.4), ticks(0.6), ticks(0.7))
CHARGING = SwingTiming(ticks(0.3), ticks(0.5), ticks(0.9))


def sweep(swing: Swing, tick: int) -> float:
    """Below 0 as it winds up, from 0 to just under 1 while it can hit, and 1 or more after."""
    timing = CHARGING if swing.charging else STANDING
    return (tick - swing.began - timing.opens) / (timing.closes - timing.opens)


class Axe(Task):
    name = "axe"
    summary = f"swings an axe through {2 * math.degrees(AXE_HALF_ARC):.0f}° in front of it"

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        if reason := no_target(world, enemy):
            return reason
        if enemy.swing:
            return None
        return (
            cooling_down(enemy, "axe")
            or out_of_range(world, enemy, AXE_REACH)
            or (None if enemy.sees else "no sight")
        )

    def run(self, world: World, enemy: Enemy) -> None:
        if enemy.swing is None:
            self._begin(world, enemy, charging=False)

    def follow_through(self, world: World, enemy: Enemy) -> None:
        swing = enemy.swing
        if swing is None:
            dashed_now = enemy.struck_at == world.tick
            if dashed_now and not self.blocked(world, enemy):
                self._begin(world, enemy, charging=True)
        elif "swing" not in enemy.timers or not enemy.has_target:
            enemy.swing = None
            enemy.cancel("swing")
            stand_down(world, enemy, "swing over")
        else:
            enemy.facing = swing.facing
            if not swing.landed and 0 <= sweep(swing, world.tick) < 1 and _in_arc(world, enemy):
                swing.landed = True
                world.strike(enemy, "axe")

    def _begin(self, world: World, enemy: Enemy, *, charging: bool) -> None:
        enemy.facing = bearing(enemy.at, world.player.at)
        enemy.swing = Swing(world.tick, enemy.facing, charging)
        enemy.start("swing", (CHARGING if charging else STANDING).lasts * TICK)
        enemy.start("axe", SWING_INTERVAL)
        set_state(world, enemy, State.ATTACKING, "axe swing")
        world.emit("swing", enemy, charging=charging)


def _in_arc(world: World, enemy: Enemy) -> bool:
    off_centre = turn_between(enemy.facing, bearing(enemy.at, world.player.at))
    return abs(off_centre) <= AXE_HALF_ARC and within(world, enemy.at, AXE_REACH)
