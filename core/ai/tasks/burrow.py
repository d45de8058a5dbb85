"""A burrower digs in, travels underground, marks a ring as a warning, and comes up.

Its phases are "dig", "underground", "ring" and "exposed", and each has a timer of the same name.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from core.ai.state import lose_target, set_state, stand_down, take_target
from core.ai.task import Task, face_foe, foe_hidden, forget_if_hidden
from core.ballistics.bolts import FAN, throw_bolts
from core.ballistics.sight import caught_by
from core.base.bounds import Count
from core.base.clock import TICK
from core.behaviour import Manner, Posture
from core.catalog.enemy_type import EnemyType
from core.enemy import Enemy, State
from core.geometry import EPSILON, Point
from core.level import Place
from core.navigation.footing import height_of_goal, stands_level_with
from core.navigation.motion import halt
from core.navigation.planner import REPLAN_SECONDS
from core.navigation.tunnel import is_safe_exit, nearest_exit, tunnel_to
from core.space.threats import Threat, Zone
from core.world import World

DIG_SECONDS = 0.45  # It takes this long to sink, and cannot be hurt meanwhile.
EXPOSED_SECONDS = 1.5  # It stays up for this long, which is the time to shoot it.
RING_RADIUS = 0.9  # It bites whoever is within this many cells as it comes up.
VOLLEYS = 2  # From half HP, it spits this many fans of bolts each time that it is up.
VOLLEY_SECONDS = 0.6  # It winds up for this long before each of them.
RISE_TICKS = 8  # It is drawn rising for this long.


@dataclass(slots=True)
class Tunnel:
    """This is what `Burrow` remembers of one enemy."""

    exit: Place | None = None  # It means to come up here.
    volleys: Count = 0  # It has this many left to spit.


def _is_usable(world: World, enemy: Enemy, spot: Point) -> bool:
    """Return whether a spot is safe to come up at, in range of the foe, and level with it."""
    foe = world.foe_of(enemy).at
    return (
        math.dist(spot, foe) <= enemy.type.range + EPSILON
        and is_safe_exit(world, enemy, spot)
        and stands_level_with(world, spot, enemy.radius, height_of_goal(world, enemy, foe))
    )


class Burrow(Task):
    """The type's cooldown is the least time underground, and its windup is the ring's."""

    name = "burrow"
    summary = "tunnels to you, marks a ring, and strikes as it comes up"
    remembers = Tunnel
    sleeps = False
    takes_target = True
    works_underground = True

    def prepare(self, world: World, enemy: Enemy) -> None:
        enemy.buried = True

    def sense(self, world: World, enemy: Enemy) -> None:
        forget_if_hidden(world, enemy)

    def run(self, world: World, enemy: Enemy) -> None:
        if enemy.phase == "underground":
            self._travel(world, enemy)
        elif enemy.phase == "ring":
            self._warn(world, enemy)
        elif enemy.phase == "exposed":
            self._stand(world, enemy)
        elif enemy.phase != "dig":
            self._enter(enemy, "dig", DIG_SECONDS)
        elif "dig" not in enemy.timers:
            self._enter(enemy, "underground", enemy.type.cooldown)
            # This delay keeps many burrowers from all looking for an exit on one tick.
            enemy.start("pick exit", enemy.id * TICK % REPLAN_SECONDS)

    def stop(self, world: World, enemy: Enemy) -> None:
        enemy.cancel(enemy.phase)
        tunnel = enemy.recall(Tunnel)
        tunnel.exit = None
        tunnel.volleys = 0

    def threats(self, world: World, enemy: Enemy) -> Iterator[Threat]:
        if enemy.phase == "ring":
            yield Zone(enemy.at, RING_RADIUS, enemy.progress("ring"))

    def pose(self, world: World, enemy: Enemy, posture: Posture) -> None:
        if enemy.phase == "exposed":
            posture.sunk = max(0.0, 1 - (world.tick - enemy.struck_at + 1) / RISE_TICKS)
        elif enemy.buried:
            posture.sunk = enemy.progress("dig")

    def manner(self, kind: EnemyType) -> Manner:
        return "burrows"

    def _enter(self, enemy: Enemy, phase: str, seconds: float) -> None:
        """Begin a phase that lasts this long."""
        enemy.cancel(enemy.phase)
        enemy.phase = phase
        enemy.buried = phase != "exposed"
        enemy.recall(Tunnel).exit = enemy.at if phase == "ring" else None
        enemy.start(phase, seconds)
        if enemy.buried:
            for part in enemy.makeup.parts:
                part.interrupt(enemy)
        halt(enemy)

    def _travel(self, world: World, enemy: Enemy) -> None:
        """Tunnel toward an exit, and mark the ring on reaching it once the cooldown is over."""
        tunnel = enemy.recall(Tunnel)
        ready = "underground" not in enemy.timers
        # Once ready it commits to a usable spot, or a walking player would never be caught.
        committed = ready and tunnel.exit is not None and _is_usable(world, enemy, tunnel.exit)
        if foe_hidden(world, enemy):
            tunnel.exit = None
        elif not committed and "pick exit" not in enemy.timers:
            self._pick_exit(world, enemy)
        if tunnel.exit is None:
            halt(enemy)
            return

        tunnel_to(world, enemy, tunnel.exit)
        stopped_short = enemy.journey.outcome == "approach" and not enemy.journey.route
        arrived = enemy.at == tunnel.exit or stopped_short
        if ready and arrived and _is_usable(world, enemy, enemy.at):
            self._enter(enemy, "ring", enemy.type.windup)
            set_state(world, enemy, State.ATTACKING, "warning ring")

    def _pick_exit(self, world: World, enemy: Enemy) -> None:
        """Choose where to come up. The burrower has a target only while it has an exit."""
        tunnel = enemy.recall(Tunnel)
        if enemy.speed:
            tunnel.exit = nearest_exit(world, enemy)
        else:  # It can only come up where it is.
            tunnel.exit = enemy.at if _is_usable(world, enemy, enemy.at) else None
        enemy.start("pick exit", REPLAN_SECONDS)
        if tunnel.exit is not None:
            take_target(world, enemy, "felt footsteps")
        elif enemy.has_target:
            lose_target(world, enemy, "no safe exit")

    def _warn(self, world: World, enemy: Enemy) -> None:
        """Wait under the ring and then come up biting, unless the exit has become unsafe."""
        tunnel = enemy.recall(Tunnel)
        if not enemy.has_target or not is_safe_exit(world, enemy, enemy.at):
            self._enter(enemy, "underground", REPLAN_SECONDS)
            stand_down(world, enemy, "exit unsafe")
        elif "ring" not in enemy.timers:
            self._enter(enemy, "exposed", EXPOSED_SECONDS)
            enemy.struck_at = world.tick
            tunnel.volleys = VOLLEYS if enemy.wounded_to_half else 0
            world.emit({"kind": "emerge", "enemy": enemy.id})
            for victim in caught_by(world, enemy, RING_RADIUS):
                world.strike(enemy, "bite", victim)
            if tunnel.volleys:
                enemy.start("windup", VOLLEY_SECONDS)
            else:
                stand_down(world, enemy, "came up")

    def _stand(self, world: World, enemy: Enemy) -> None:
        """Stay above ground, spit any volleys, and dig in again when the time is up."""
        tunnel = enemy.recall(Tunnel)
        if enemy.has_target:
            face_foe(world, enemy)
        if tunnel.volleys and "windup" not in enemy.timers:
            tunnel.volleys -= 1
            if enemy.sees and enemy.has_target:
                throw_bolts(world, enemy, FAN)
            if tunnel.volleys:
                enemy.start("windup", VOLLEY_SECONDS)
            else:
                stand_down(world, enemy, "volleys over")
        if "exposed" not in enemy.timers:
            self._enter(enemy, "dig", DIG_SECONDS)
