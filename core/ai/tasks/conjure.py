"""These tasks add to the enemies' number, by raising the dead and by summoning."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from core.ai.conditions import unmet
from core.ai.task import Task, cooling_down, no_target
from core.ballistics.sight import in_sight
from core.base.bounds import Count
from core.behaviour import Manner, Posture
from core.catalog.enemy_type import EnemyType
from core.enemy import Enemy, State
from core.geometry import EPSILON, Point, ahead, bearing
from core.level import MAX_ENEMIES, Place
from core.navigation.follow import Progress
from core.navigation.footing import is_level_with, stands_level_with
from core.navigation.refuge import may_search
from core.navigation.steer import travel
from core.play.reinforcements import revive, summon
from core.play.spawning import has_room
from core.space.ground import EYE
from core.space.threats import Arrival, Threat
from core.world import World

SHORTEST_CAST = 0.8  # A cast takes at least this many seconds, so that it can be seen and stopped.
SHORTEST_REST = 0.5  # At least this many seconds pass between two casts.
LOOK_SECONDS = 0.5  # It looks for a corpse, or for room to summon, this often.
GIVE_UP_SECONDS = 2.0  # A raiser that cannot reach a corpse rests for this long.
RAISING_GAP = 0.9  # It raises from this many cells off, beyond both bodies' corners.
MARK_RADIUS = 0.6  # The mark on the floor has a radius of this many cells.
ENEMIES_PER_NODE = 16  # Looking over this many enemies costs as much search credit as one node.
SUMMON_GAPS = (0.3, 1.3)  # A summons appears this many cells beyond both bodies' corners.
# It appears at one of these turns from the direction of the foe, the first that has room.
CIRCLE = tuple(math.radians(degrees) for degrees in (50, -50, 100, -100, 0, 150, -150, 180))


class _Casting(Task):
    """A task that marks a spot for as long as its windup, and then brings an enemy in there."""

    caption = ""

    def _spot(self, world: World, enemy: Enemy) -> Point | None:
        """Return the spot that the task casts on, or None."""
        raise NotImplementedError

    def _is_casting(self, enemy: Enemy) -> bool:
        return enemy.running is self and enemy.phase == "casting"

    def _cast(self, world: World, enemy: Enemy, spot: Point) -> bool:
        """Begin or go on casting on the spot. Return True on the tick that the cast ends."""
        enemy.facing = bearing(enemy.at, spot)
        if enemy.phase != "casting":
            enemy.phase = "casting"
            enemy.start("windup", max(SHORTEST_CAST, enemy.type.windup))
        if "windup" in enemy.timers:
            return False
        enemy.phase = ""
        enemy.struck_at = world.tick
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
            yield Arrival(spot, MARK_RADIUS, enemy.progress("windup"))

    def pose(self, world: World, enemy: Enemy, posture: Posture) -> None:
        if self._is_casting(enemy):
            posture.caption = self.caption


@dataclass(slots=True)
class Grave:
    """This is what `Raise` remembers of one enemy: the id of the corpse that it has chosen."""

    corpse: Count | None = None


class Raise(_Casting):
    name = "raise"
    summary = "walks to an ally's corpse and brings it back, unless you stand on it"
    caption = "raises"
    remembers = Grave

    def _corpse(self, world: World, enemy: Enemy) -> Enemy | None:
        """Return the corpse that the raiser has chosen, if that can still rise."""
        number = enemy.recall(Grave).corpse
        if number is None or number >= len(world.enemies):
            return None
        corpse = world.enemies[number]
        return corpse if _can_rise(world, enemy, corpse) else None

    def _spot(self, world: World, enemy: Enemy) -> Point | None:
        corpse = self._corpse(world, enemy)
        return corpse.at if corpse else None

    def sense(self, world: World, enemy: Enemy) -> None:
        if enemy.state is State.DORMANT or self.name in enemy.timers or "seek" in enemy.timers:
            return
        if self._corpse(world, enemy) or unmet(world, enemy, self.name) or not may_search(world):
            return
        enemy.start("seek", LOOK_SECONDS)
        world.search_credit -= len(world.enemies) // ENEMIES_PER_NODE
        dead = (other for other in world.enemies if _can_rise(world, enemy, other))
        seen = (other for other in dead if _sees(world, enemy, other, enemy.type.sight))
        nearest = min(seen, key=lambda other: math.dist(enemy.at, other.at), default=None)
        enemy.recall(Grave).corpse = nearest.id if nearest else None

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        if enemy.state is State.DORMANT:
            return "it is dormant"
        if reason := cooling_down(enemy, self.name):
            return reason
        return None if self._corpse(world, enemy) else "no free corpse in sight"

    def run(self, world: World, enemy: Enemy) -> None:
        corpse = self._corpse(world, enemy)
        if corpse is None:
            return
        clear_of_it = (enemy.radius + corpse.radius) * math.sqrt(2) + 0.05
        distance = math.dist(enemy.at, corpse.at)
        is_level = is_level_with(world, enemy, enemy.at, corpse.at)
        if is_level and distance < clear_of_it and not has_room(world, corpse.at, corpse.radius):
            # The raiser is standing on the corpse, and must step off it first.
            away = ahead(corpse.at, bearing(corpse.at, enemy.at), clear_of_it)
            progress = travel(world, enemy, away, 0.0)
        elif not (is_level and _sees(world, enemy, corpse, clear_of_it + RAISING_GAP)):
            progress = travel(world, enemy, corpse.at, clear_of_it)
        else:
            if self._cast(world, enemy, corpse.at):
                world.arrivals.append(partial(revive, world, corpse, enemy))
            return
        enemy.phase = ""
        enemy.cancel("windup")
        if progress is not Progress.UNDER_WAY:
            enemy.recall(Grave).corpse = None
            enemy.start(self.name, GIVE_UP_SECONDS)


def _sees(world: World, raiser: Enemy, corpse: Enemy, reach: float) -> bool:
    return math.dist(raiser.at, corpse.at) <= reach + EPSILON and in_sight(world, raiser, corpse)


def _can_rise(world: World, raiser: Enemy, dead: Enemy) -> bool:
    """Return whether this enemy is a corpse that the raiser could bring back now."""
    if dead.alive or dead.unborn or dead.waiting:
        return False
    if dead.boss or dead.side != raiser.side or dead.summoner is not None:
        return False
    if not dead.child and any(trait.leaves_no_corpse for trait in dead.makeup.traits):
        return False
    if Grave in dead.makeup.memories:  # Two raisers could keep each other up for ever.
        return False
    return has_room(world, dead.at, dead.radius, but=raiser)


@dataclass(slots=True)
class Circle:
    """This is what `Summon` remembers of one enemy."""

    at: Place | None = None  # The next one will appear here.
    alive: Count = 0  # This many of its summons were alive when it last looked.


class Summon(_Casting):
    name = "summon"
    summary = "calls in helpers beside it, up to its limit"
    caption = "summons"
    remembers = Circle
    needs_target = True

    def _spot(self, world: World, enemy: Enemy) -> Point | None:
        return enemy.recall(Circle).at

    def _why_not_wanted(self, world: World, enemy: Enemy) -> str | None:
        """Say why the enemy should not even look for room, or return None."""
        if not enemy.type.summons:
            return "its type names no summons"
        if enemy.summoner is not None:
            return "it was itself summoned"
        return no_target(world, enemy) or cooling_down(enemy, self.name)

    def sense(self, world: World, enemy: Enemy) -> None:
        circle = enemy.recall(Circle)
        if self._is_casting(enemy):
            return
        if self._why_not_wanted(world, enemy) or unmet(world, enemy, self.name):
            circle.at = None
        elif "circle" not in enemy.timers and may_search(world):
            enemy.start("circle", LOOK_SECONDS)
            world.search_credit -= len(world.enemies) // ENEMIES_PER_NODE
            summoned = [other for other in world.enemies if other.summoner == enemy.id]
            circle.alive = len([other for other in summoned if other.alive])
            full = circle.alive >= enemy.type.summon_cap or len(world.crowd) >= MAX_ENEMIES
            circle.at = None if full else next(_spots_beside(world, enemy), None)

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        circle = enemy.recall(Circle)
        if reason := self._why_not_wanted(world, enemy):
            return reason
        if circle.at:
            return None
        cap = enemy.type.summon_cap
        return f"summon_cap: {circle.alive} of {cap} alive" if circle.alive >= cap else "no room"

    def run(self, world: World, enemy: Enemy) -> None:
        circle = enemy.recall(Circle)
        if circle.at and self._cast(world, enemy, circle.at):
            world.arrivals.append(partial(summon, world, enemy, circle.at))
            circle.at = None


def _spots_beside(world: World, enemy: Enemy) -> Iterator[Point]:
    """Yield the places round the summoner that suit its summons, on its level, nearest first."""
    radius = world.types[enemy.type.summons or enemy.type_id].radius
    front = bearing(enemy.at, world.foe_of(enemy).at)
    corner_to_corner = (enemy.radius + radius) * math.sqrt(2)
    eye = enemy.z + EYE
    for gap in SUMMON_GAPS:
        for turn in CIRCLE:
            at = ahead(enemy.at, front + turn, corner_to_corner + gap)
            if (
                has_room(world, at, radius)
                and stands_level_with(world, at, radius, enemy.z)
                and world.ground.clear_line(enemy.at, eye, at, eye, world.grid.fences)
            ):
                yield at
