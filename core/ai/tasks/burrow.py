"""A burrower's whole life: dig in, travel underground, warn, come up."""

import math

from core.ai.senses import within
from core.ai.state import lose_target, set_state, stand_down, take_target
from core.ai.task import Task
from core.ballistics.bolts import FAN, throw_bolts
from core.base.clock import TICK
from core.enemy import Enemy, State
from core.geometry import EPSILON, Point, bearing
from core.navigation.motion import halt
from core.navigation.planner import REPLAN_SECONDS
from core.navigation.tunnel import is_safe_exit, nearest_exit, tunnel_to
from core.world import World

DIG_SECONDS = 0.45
EXPOSED_SECONDS = 1.5
RING_RADIUS = 0.9
VOLLEYS = 2  # each time it is up, from half HP
VOLLEY_SECONDS = 0.6


def shows_health_bar(enemy: Enemy) -> bool:
    """The bar stays while it sinks, although it is already immune."""
    return not enemy.buried or enemy.phase == "dig"


def _is_usable(world: World, enemy: Enemy, spot: Point) -> bool:
    near = math.dist(spot, world.player.at) <= enemy.type.range + EPSILON
    return near and is_safe_exit(world, enemy, spot)


class Burrow(Task):
    """The type's cooldown is the least time underground, and its windup is the ring's."""

    name = "burrow"
    summary = "tunnels to you, marks a ring, and strikes as it comes up"
    sleeps = False

    def prepare(self, world: World, enemy: Enemy) -> None:
        enemy.buried = True

    def sense(self, world: World, enemy: Enemy) -> None:
        if world.player.concealed and enemy.has_target:
            lose_target(world, enemy, "player hidden")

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
            # So that many burrowers do not all look for an exit on one tick.
            enemy.start("pick exit", enemy.id * TICK % REPLAN_SECONDS)

    def stop(self, world: World, enemy: Enemy) -> None:
        enemy.cancel(enemy.phase)

    def _enter(self, enemy: Enemy, phase: str, seconds: float) -> None:
        enemy.cancel(enemy.phase)
        enemy.phase, enemy.buried = phase, phase != "exposed"
        enemy.spot = enemy.at if phase == "ring" else None
        enemy.start(phase, seconds)
        halt(enemy)

    def _travel(self, world: World, enemy: Enemy) -> None:
        ready = "underground" not in enemy.timers
        usable = enemy.spot is not None and _is_usable(world, enemy, enemy.spot)
        # Once ready it commits to a usable spot, or a walking player would never be caught.
        if world.player.concealed:
            enemy.spot = None
        elif not (ready and usable) and "pick exit" not in enemy.timers:
            enemy.spot = nearest_exit(world, enemy)
            enemy.start("pick exit", REPLAN_SECONDS)
            if enemy.spot is not None:
                take_target(world, enemy, "felt footsteps")
            elif enemy.has_target:
                lose_target(world, enemy, "no safe exit")
        if enemy.spot is None:
            halt(enemy)
            return
        tunnel_to(world, enemy, enemy.spot)
        stopped_short = enemy.journey.outcome == "approach" and not enemy.journey.route
        if (
            ready
            and (enemy.at == enemy.spot or stopped_short)
            and _is_usable(world, enemy, enemy.at)
        ):
            self._enter(enemy, "ring", enemy.type.windup)
            set_state(world, enemy, State.ATTACKING, "warning ring")

    def _warn(self, world: World, enemy: Enemy) -> None:
        if not enemy.has_target or not is_safe_exit(world, enemy, enemy.at):
            self._enter(enemy, "underground", REPLAN_SECONDS)
            stand_down(world, enemy, "exit unsafe")
        elif "ring" not in enemy.timers:
            self._enter(enemy, "exposed", EXPOSED_SECONDS)
            enemy.struck_at, enemy.repeats = world.tick, VOLLEYS if enemy.wounded_to_half else 0
            world.emit("emerge", enemy)
            if within(world, enemy.at, RING_RADIUS):
                world.strike(enemy, "bite")
            if enemy.repeats:
                enemy.start("windup", VOLLEY_SECONDS)
            else:
                stand_down(world, enemy, "came up")

    def _stand(self, world: World, enemy: Enemy) -> None:
        if enemy.has_target:
            enemy.facing = bearing(enemy.at, world.player.at)
        if enemy.repeats and "windup" not in enemy.timers:
            enemy.repeats -= 1
            if enemy.sees and enemy.has_target:
                throw_bolts(world, enemy, FAN)
            if enemy.repeats:
                enemy.start("windup", VOLLEY_SECONDS)
            else:
                stand_down(world, enemy, "volleys over")
        if "exposed" not in enemy.timers:
            self._enter(enemy, "dig", DIG_SECONDS)
