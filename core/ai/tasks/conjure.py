"""Adding to the enemy's number: raising the dead, and summoning."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from core.ai.conditions import unmet
from core.ai.task import Task, cooling_down, no_target
from core.ballistics.sight import within
from core.base.bounds import Count
from core.behaviour import Manner, Posture
from core.catalog.enemy_type import EnemyType
from core.enemy import Enemy, State
from core.geometry import Point, ahead, bearing
from core.level import MAX_ENEMIES, Place
from core.navigation.follow import Progress
from core.navigation.refuge import may_search
from core.navigation.steer import travel
from core.play.spawning import has_room, revive, summon
from core.space.threats import Arrival, Threat
from core.world import World

SHORTEST_CAST = 0.8  # seconds, so that there is time to see it and to stop it
SHORTEST_REST = 0.5
LOOK_SECONDS = 0.5
RAISING_GAP = 0.9  # besides both bodies' corners
CIRCLE = tuple(math.radians(degrees) for degrees in (50, -50, 100, -100, 0, 150, -150, 180))


class _Casting(Task):
    """It stands over a marked spot for its windup, and then something is there."""

    caption = ""

    def _spot(self, world: World, enemy: Enemy) -> Point | None:
        raise NotImplementedError

    def _is_casting(self, enemy: Enemy) -> bool:
        return enemy.running is self and enemy.phase == "casting"

    def _has_cast(self, world: World, enemy: Enemy, spot: Point) -> bool:
        enemy.facing = bearing(enemy.at, spot)
        if enemy.phase != "casting":
            enemy.phase = "casting"
            enemy.start("windup", max(SHORTEST_CAST, enemy.type.windup))
        if "windup" in enemy.timers:
            return False
        enemy.phase, enemy.struck_at = "", world.tick
        enemy.start(self.name, max(SHORTEST_REST, enemy.type.cooldown))
        return True

    def stop(self, world: World, enemy: Enemy) -> None:
        enemy.cancel("windup")

    def manner(self, kind: EnemyType) -> Manner:
        return "conjures"

    def warns(self, enemy: Enemy) -> bool:
        return self._is_casting(enemy)

    def threats(self, world: World, enemy: Enemy) -> Iterator[Threat]:
        if self._is_casting(enemy) and (spot := self._spot(world, enemy)):
            yield Arrival(spot, 0.6, enemy.progress("windup"))

    def pose(self, world: World, enemy: Enemy, posture: Posture) -> None:
        if self._is_casting(enemy):
            posture.caption = self.caption


@dataclass(slots=True)
class Grave:
    corpse: Count | None = None


class Raise(_Casting):
    name = "raise"
    summary = "walks to an ally's corpse and brings it back, unless you stand on it"
    caption = "raises"
    remembers = Grave

    def _corpse(self, world: World, enemy: Enemy) -> Enemy | None:
        number = enemy.recall(Grave).corpse
        known = number is not None and number < len(world.enemies)
        return (
            corpse
            if known and _can_rise(world, enemy, corpse := world.enemies[number or 0])
            else None
        )

    def _spot(self, world: World, enemy: Enemy) -> Point | None:
        return corpse.at if (corpse := self._corpse(world, enemy)) else None

    def sense(self, world: World, enemy: Enemy) -> None:
        idle = enemy.state is State.DORMANT or self.name in enemy.timers or "seek" in enemy.timers
        if (
            idle
            or self._corpse(world, enemy)
            or unmet(world, enemy, self.name)
            or not may_search(world)
        ):
            return
        enemy.start("seek", LOOK_SECONDS)
        world.search_credit -= len(world.enemies) // 16
        dead = (other for other in world.enemies if _can_rise(world, enemy, other))
        seen = (other for other in dead if within(world, enemy.at, enemy.type.sight, other.at))
        nearest = min(seen, key=lambda other: math.dist(enemy.at, other.at), default=None)
        enemy.recall(Grave).corpse = nearest.id if nearest else None

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        if enemy.state is State.DORMANT:
            return "it is dormant"
        return cooling_down(enemy, self.name) or (
            None if self._corpse(world, enemy) else "no free corpse in sight"
        )

    def run(self, world: World, enemy: Enemy) -> None:
        if (corpse := self._corpse(world, enemy)) is None:
            return
        clear_of_it = (enemy.radius + corpse.radius) * math.sqrt(2) + 0.05
        distance = math.dist(enemy.at, corpse.at)
        if distance < clear_of_it and not has_room(world, corpse.at, corpse.radius):  # it is on it
            away = ahead(corpse.at, bearing(corpse.at, enemy.at), clear_of_it)
            progress = travel(world, enemy, away, 0.0)
        elif not within(world, enemy.at, clear_of_it + RAISING_GAP, corpse.at):
            progress = travel(world, enemy, corpse.at, clear_of_it)
        else:
            if self._has_cast(world, enemy, corpse.at):
                world.arrivals.append(partial(revive, world, corpse, enemy))
            return
        enemy.phase = ""
        enemy.cancel("windup")
        if progress is not Progress.UNDER_WAY:
            enemy.recall(Grave).corpse = None
            enemy.start(self.name, 4 * LOOK_SECONDS)


def _can_rise(world: World, raiser: Enemy, dead: Enemy) -> bool:
    """No boss, and no raiser, or two could keep each other up for ever."""
    if (
        dead.alive
        or dead.unborn
        or dead.waiting
        or dead.boss
        or dead.side != raiser.side
        or dead.summoner is not None
    ):
        return False
    spent = not dead.child and any(trait.leaves_no_corpse for trait in dead.makeup.traits)
    barred = spent or Grave in dead.makeup.memories
    return not barred and has_room(world, dead.at, dead.radius, but=raiser)


@dataclass(slots=True)
class Circle:
    at: Place | None = None
    alive: Count = 0  # of those that it has summoned, when it last looked


class Summon(_Casting):
    name = "summon"
    summary = "brings in its summons beside it, up to its summon_cap alive"
    caption = "summons"
    remembers = Circle
    needs_target = True

    def _spot(self, world: World, enemy: Enemy) -> Point | None:
        return enemy.recall(Circle).at

    def _unwanted(self, world: World, enemy: Enemy) -> str | None:
        if enemy.type.summons is None or enemy.summoner is not None:
            return "it was itself summoned" if enemy.type.summons else "its type names no summons"
        return no_target(world, enemy) or cooling_down(enemy, self.name)

    def sense(self, world: World, enemy: Enemy) -> None:
        circle = enemy.recall(Circle)
        if self._is_casting(enemy):
            return
        if self._unwanted(world, enemy) or unmet(world, enemy, self.name):
            circle.at = None
        elif "circle" not in enemy.timers and may_search(world):
            enemy.start("circle", LOOK_SECONDS)
            world.search_credit -= len(world.enemies) // 16
            circle.alive = sum(e.summoner == enemy.id and e.alive for e in world.enemies)
            full = circle.alive >= enemy.type.summon_cap or len(world.crowd) >= MAX_ENEMIES
            circle.at = None if full else next(_spots_beside(world, enemy), None)

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        circle = enemy.recall(Circle)
        if (reason := self._unwanted(world, enemy)) or circle.at:
            return reason
        cap = enemy.type.summon_cap
        return f"summon_cap: {circle.alive} of {cap} alive" if circle.alive >= cap else "no room"

    def run(self, world: World, enemy: Enemy) -> None:
        circle = enemy.recall(Circle)
        if circle.at and self._has_cast(world, enemy, circle.at):
            world.arrivals.append(partial(summon, world, enemy, circle.at))
            circle.at = None


def _spots_beside(world: World, enemy: Enemy) -> Iterator[Point]:
    radius = world.types[enemy.type.summons or enemy.type_id].radius
    front, gap = bearing(enemy.at, world.foe_of(enemy).at), (enemy.radius + radius) * math.sqrt(2)
    for at in (ahead(enemy.at, front + turn, gap + more) for more in (0.3, 1.3) for turn in CIRCLE):
        if has_room(world, at, radius) and world.grid.fences.clear_line(enemy.at, at):
            yield at
