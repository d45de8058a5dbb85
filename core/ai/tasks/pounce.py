"""The pounce task waits on a ledge, marks where its foe stands, and leaps onto that place."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from core.ai.state import set_state, stand_down
from core.ai.task import (
    Task,
    face_foe,
    no_shot,
    no_target,
    out_of_range,
    out_of_reach,
    start_cooldown,
)
from core.ballistics.sight import caught_by
from core.base.clock import TICK
from core.behaviour import Manner, Posture
from core.catalog.enemy_type import EnemyType
from core.enemy import Enemy, State
from core.geometry import EPSILON, Point, short_of, toward
from core.level import Place
from core.navigation.footing import barrier_to
from core.navigation.motion import stopping_distance, try_step
from core.space.ground import VERTICAL_REACH
from core.space.threats import Threat, Zone
from core.world import World

LEAP_SPEED = 7.0  # A leap covers this many cells a second.
LONGEST_LEAP = 8.0  # It lasts for at most this many seconds.
LANDING_RADIUS = 0.9  # It hurts whoever is within this many cells of where it lands.
WINDED_SECONDS = 1.0  # It lies still for this long afterwards, which is the time to shoot it.
ARC = 0.35  # At the top of a leap it is drawn higher by this share of its height.
UNDER_WAY = ("crouching", "leaping", "winded")


@dataclass(slots=True)
class Leap:
    """This is what `Pounce` remembers of one enemy: the two ends of its leap."""

    start: Place | None = None
    mark: Place | None = None


class Pounce(Task):
    name = "pounce"
    summary = "waits on a ledge, marks where you stand, leaps there, and lies winded"
    attacks = True
    needs_target = True
    remembers = Leap

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        if self._is_in(enemy, *UNDER_WAY) or _lies_in_wait(world, enemy):
            return None
        return no_shot(world, enemy) or _way_blocked(world, enemy)

    def run(self, world: World, enemy: Enemy) -> None:
        if enemy.phase == "crouching":
            if "windup" not in enemy.timers:
                enemy.phase = "leaping"
                enemy.start("leap", LONGEST_LEAP)
        elif enemy.phase == "leaping":
            self._fly(world, enemy)
        elif enemy.phase == "winded":
            if "winded" not in enemy.timers:
                enemy.phase = ""
                start_cooldown(world, enemy)
        elif _lies_in_wait(world, enemy):
            face_foe(world, enemy)
            enemy.phase = "perched"
        else:
            self._crouch(world, enemy)

    def stop(self, world: World, enemy: Enemy) -> None:
        if enemy.phase in UNDER_WAY:
            start_cooldown(world, enemy)
        for timer in ("windup", "leap", "winded"):
            enemy.cancel(timer)
        stand_down(world, enemy, "leap called off")

    def threats(self, world: World, enemy: Enemy) -> Iterator[Threat]:
        mark = enemy.recall(Leap).mark
        if mark and self._is_in(enemy, "crouching", "leaping"):
            yield Zone(mark, LANDING_RADIUS, enemy.progress("windup"), enemy.phase == "leaping")

    def pose(self, world: World, enemy: Enemy, posture: Posture) -> None:
        if self._is_in(enemy, "crouching"):
            posture.caption = "leaps"
        elif self._is_in(enemy, "leaping"):
            posture.striking = True
            posture.dashing = True
            posture.sunk = -ARC * math.sin(math.pi * _share_flown(enemy))
        elif self._is_in(enemy, "winded"):
            posture.caption = "winded"

    def manner(self, kind: EnemyType) -> Manner:
        return "pounces"

    def _is_in(self, enemy: Enemy, *phases: str) -> bool:
        return enemy.running is self and enemy.phase in phases

    def _crouch(self, world: World, enemy: Enemy) -> None:
        face_foe(world, enemy)
        leap = enemy.recall(Leap)
        leap.start = enemy.at
        leap.mark = world.foe_of(enemy).at
        enemy.phase = "crouching"
        enemy.start("windup", enemy.type.windup)
        set_state(world, enemy, State.ATTACKING, "crouching to leap")
        world.emit({"kind": "aim", "enemy": enemy.id})

    def _fly(self, world: World, enemy: Enemy) -> None:
        """Fly on toward the mark, and land once it can go no further and has come down."""
        mark = enemy.recall(Leap).mark or enemy.at
        is_flying = "leap" in enemy.timers and math.dist(enemy.at, mark) > EPSILON
        if is_flying and try_step(world, enemy, toward(enemy.at, mark, LEAP_SPEED * TICK)):
            return
        enemy.cancel("leap")
        if enemy.makeup.airborne or not _is_falling(world, enemy):
            self._land(world, enemy)

    def _land(self, world: World, enemy: Enemy) -> None:
        for body in caught_by(world, enemy, LANDING_RADIUS):
            if not body.concealed:
                world.strike(enemy, "melee", body)
        enemy.phase = "winded"
        enemy.start("winded", WINDED_SECONDS)
        stand_down(world, enemy, "leap over")
        world.show("dust", enemy.at)
        world.emit({"kind": "land", "enemy": enemy.id})


def _lies_in_wait(world: World, enemy: Enemy) -> bool:
    """Return whether an unhurt enemy looks down on a foe that is still too far off to leap at."""
    if no_target(world, enemy) or not enemy.sees or enemy.hp < enemy.max_hp:
        return False
    is_above = enemy.z - world.foe_of(enemy).z > VERTICAL_REACH + EPSILON
    return is_above and out_of_range(world, enemy, enemy.type.range) is not None


def _is_falling(world: World, enemy: Enemy) -> bool:
    return enemy.z > world.ground.floor_under(enemy.at, enemy.radius) + EPSILON


def _share_flown(enemy: Enemy) -> float:
    leap = enemy.recall(Leap)
    if leap.start is None or leap.mark is None:
        return 0.0
    return min(
        1.0, math.dist(leap.start, enemy.at) / max(EPSILON, math.dist(leap.start, leap.mark))
    )


def _way_blocked(world: World, enemy: Enemy) -> str | None:
    """Say what would stop a leap before it reached the foe, or return None."""
    foe = world.foe_of(enemy)
    end: Point = short_of(enemy.at, foe.at, stopping_distance(enemy))
    if not world.ground_of(enemy).can_slide(enemy.at, end, enemy.radius):
        return "no clear floor on its line"
    if barrier := barrier_to(world, enemy, enemy.at, end):
        return f"line blocked: {barrier}"
    body = world.crowd.blocker(enemy, enemy.at, end)
    if body is not None and body is not foe:
        return f"line blocked by #{body.id}"
    if abs(world.ground.floor_under(end, enemy.radius) - foe.z) > VERTICAL_REACH + EPSILON:
        return out_of_reach(world, enemy)
    return None
