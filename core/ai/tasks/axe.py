"""The axe task keeps its own clock, so a swing that begins in a charge outlasts the dash."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from core.ai.state import set_state, stand_down
from core.ai.task import (
    Task,
    cooling_down,
    face_foe,
    no_sight,
    no_target,
    out_of_range,
    out_of_reach,
)
from core.ballistics.sight import caught_by
from core.base.bounds import Moment, Real
from core.base.clock import TICK, ticks
from core.behaviour import Posture
from core.enemy import Enemy, State
from core.geometry import bearing, turn_between
from core.space.threats import Threat, Zone
from core.world import World

AXE_REACH = 1.3  # The axe hits a body within this many cells.
AXE_HALF_ARC = math.radians(60)  # It sweeps this far to either side of where the swing faces.
SWING_INTERVAL = 1.0  # One swing begins at least this many seconds after the one before.


@dataclass(frozen=True)
class SwingTiming:
    """These are ticks from a swing's start. It can hit from `opens` until just before `closes`."""

    opens: int
    closes: int
    lasts: int


STANDING = SwingTiming(ticks(0.4), ticks(0.6), ticks(0.7))
CHARGING = SwingTiming(ticks(0.3), ticks(0.5), ticks(0.9))


@dataclass(slots=True)
class Swing:
    """A swing that is under way. It hits only once."""

    began: Moment
    facing: Real
    charging: bool
    landed: bool = False

    def swept(self, tick: int) -> float:
        """Return how far the swing has got.

        This is below 0 as it winds up, from 0 to just under 1 while it can hit, and 1 or more
        afterwards.
        """
        timing = CHARGING if self.charging else STANDING
        return (tick - self.began - timing.opens) / (timing.closes - timing.opens)


@dataclass(slots=True)
class Arm:
    """This is what `Axe` remembers of one enemy."""

    swing: Swing | None = None


class Axe(Task):
    name = "axe"
    attacks = True
    needs_target = True
    summary = f"swings an axe through {2 * math.degrees(AXE_HALF_ARC):.0f}° in front of it"
    remembers = Arm

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        if reason := no_target(world, enemy):
            return reason
        if enemy.recall(Arm).swing:
            return None
        return (
            cooling_down(enemy, "axe")
            or out_of_range(world, enemy, AXE_REACH)
            or out_of_reach(world, enemy)
            or no_sight(enemy)
        )

    def run(self, world: World, enemy: Enemy) -> None:
        if enemy.recall(Arm).swing is None:
            self._begin(world, enemy, charging=False)

    def follow_through(self, world: World, enemy: Enemy) -> None:
        swing = enemy.recall(Arm).swing
        if swing is None:
            dashed_now = enemy.struck_at == world.tick
            if dashed_now and not self.blocked(world, enemy):
                self._begin(world, enemy, charging=True)
        elif "swing" not in enemy.timers or not enemy.has_target:
            self.interrupt(enemy)
            stand_down(world, enemy, "swing over")
        else:
            enemy.facing = swing.facing
            if not swing.landed and 0 <= swing.swept(world.tick) < 1:
                self._hit_all_in_arc(world, enemy, swing)

    def occupies(self, enemy: Enemy) -> str | None:
        return "mid-swing" if enemy.recall(Arm).swing else None

    def interrupt(self, enemy: Enemy) -> None:
        enemy.recall(Arm).swing = None
        enemy.cancel("swing")

    cease = interrupt

    def reach(self, enemy: Enemy) -> float:
        return AXE_REACH

    def threats(self, world: World, enemy: Enemy) -> Iterator[Threat]:
        swing = enemy.recall(Arm).swing
        if swing is None:
            return
        swept = swing.swept(world.tick)
        if swept < 1:
            due = min(1.0, 1 + swept / 2)
            yield Zone(enemy.at, AXE_REACH, due, swept >= 0, swing.facing, AXE_HALF_ARC)

    def pose(self, world: World, enemy: Enemy, posture: Posture) -> None:
        if swing := enemy.recall(Arm).swing:
            swept = swing.swept(world.tick)
            posture.windup = 1 + swept / 2
            posture.striking = swept >= 0

    def _hit_all_in_arc(self, world: World, enemy: Enemy, swing: Swing) -> None:
        for victim in caught_by(world, enemy, AXE_REACH):
            off_centre = turn_between(swing.facing, bearing(enemy.at, victim.at))
            if abs(off_centre) <= AXE_HALF_ARC:
                swing.landed = True
                world.strike(enemy, "axe", victim)

    def _begin(self, world: World, enemy: Enemy, *, charging: bool) -> None:
        face_foe(world, enemy)
        enemy.recall(Arm).swing = Swing(world.tick, enemy.facing, charging)
        timing = CHARGING if charging else STANDING
        enemy.start("swing", timing.lasts * TICK)
        enemy.start("axe", SWING_INTERVAL)
        set_state(world, enemy, State.ATTACKING, "axe swing")
        world.emit({"kind": "swing", "enemy": enemy.id, "charging": charging})
