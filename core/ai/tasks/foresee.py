"""The foresee task bombs the line along which its foe is moving, so that only a turn escapes."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from core.ai.state import set_state, stand_down
from core.ai.task import Task, cooling_down, face_foe, no_target, out_of_range, start_cooldown
from core.ballistics.sight import blast_reaches, hurtable
from core.behaviour import Manner, Posture
from core.catalog.enemy_type import EnemyType
from core.enemy import Enemy, State
from core.geometry import Point, cell_of
from core.level import Place
from core.space.ground import EYE
from core.space.threats import Threat, Zone
from core.world import Body, Hit, World

WATCH_SECONDS = 0.2  # It judges its foe's course over this long.
SHORTEST_WARNING = 1.0  # The rings show for at least this many seconds.
RING_RADIUS = 1.2
LONGEST_LEAD = 8.0  # No ring is further from its foe than this many cells.
# Each ring lies at one of these shares of the way that its foe would go during the warning.
SHARES = (0.0, 1.0, -1.0, 0.5, -0.5)
CLOSEST_RINGS = 0.5  # A ring is left out if it is within this many cells of another.
REST_COOLDOWNS = 2  # It rests for this many cooldowns, which leaves a turn for another attack.
DAMAGE_FACTOR = 2  # A ring does this many times the damage of its other attacks.


@dataclass(slots=True)
class Forecast:
    """This is what `Foresee` remembers of one enemy: where its foe was, and the rings' centres."""

    seen_at: Place | None = None
    rings: tuple[Place, ...] = ()


class Foresee(Task):
    """Stopping, going on and turning back all end in a ring. It needs no sight of its foe."""

    name = "foresee"
    summary = "marks rings along the line that you are moving on, and then bursts them"
    attacks = True
    needs_target = True
    remembers = Forecast

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        if enemy.running is self and enemy.phase:
            return None
        if enemy.warning:
            return "mid-attack"
        return (
            no_target(world, enemy)
            or cooling_down(enemy, self.name)
            or cooling_down(enemy)
            or out_of_range(world, enemy, enemy.type.range)
        )

    def run(self, world: World, enemy: Enemy) -> None:
        if not enemy.phase:
            self._watch(world, enemy)
        elif "windup" in enemy.timers:
            return
        elif enemy.phase == "watching":
            self._mark(world, enemy)
        else:
            self._burst(world, enemy)

    def stop(self, world: World, enemy: Enemy) -> None:
        enemy.cancel("windup")
        enemy.recall(Forecast).rings = ()
        stand_down(world, enemy, "attack called off")

    def threats(self, world: World, enemy: Enemy) -> Iterator[Threat]:
        for ring in enemy.recall(Forecast).rings:
            yield Zone(ring, RING_RADIUS, enemy.progress("windup"))

    def pose(self, world: World, enemy: Enemy, posture: Posture) -> None:
        if enemy.running is self and enemy.phase:
            posture.caption = "foresees"

    def manner(self, kind: EnemyType) -> Manner:
        return "foresees"

    def _watch(self, world: World, enemy: Enemy) -> None:
        face_foe(world, enemy)
        enemy.phase = "watching"
        enemy.recall(Forecast).seen_at = world.foe_of(enemy).at
        enemy.start("windup", WATCH_SECONDS)
        set_state(world, enemy, State.ATTACKING, "taking aim")

    def _mark(self, world: World, enemy: Enemy) -> None:
        forecast = enemy.recall(Forecast)
        at = world.foe_of(enemy).at
        warning = max(SHORTEST_WARNING, enemy.type.windup)
        forecast.rings = _rings_along(world, forecast.seen_at or at, at, warning)
        enemy.phase = "marking"
        enemy.start("windup", warning)
        world.emit({"kind": "aim", "enemy": enemy.id})

    def _burst(self, world: World, enemy: Enemy) -> None:
        forecast = enemy.recall(Forecast)
        victims: list[Body] = []
        for ring in forecast.rings:
            world.show("blast", ring, EYE)
            for body in _caught_in(world, enemy, ring):
                if not any(body is victim for victim in victims):
                    victims.append(body)
        for victim in victims:
            world.hits.append(Hit(enemy, victim, DAMAGE_FACTOR * enemy.damage, "blast", enemy.at))
        world.emit({"kind": "quake", "enemy": enemy.id})
        forecast.rings = ()
        enemy.phase = ""
        enemy.struck_at = world.tick
        enemy.start(self.name, REST_COOLDOWNS * enemy.type.cooldown)
        start_cooldown(world, enemy)
        stand_down(world, enemy, "shot fired")


def _rings_along(world: World, before: Point, now: Point, warning: float) -> tuple[Point, ...]:
    """Return the rings for a foe that has just moved between two points. None is in a wall."""
    moved = math.dist(before, now)
    if not moved:
        return (now,)
    scale = min(warning / WATCH_SECONDS, LONGEST_LEAD / moved)
    rings: list[Point] = []
    for share in SHARES:
        x = now[0] + (now[0] - before[0]) * scale * share
        y = now[1] + (now[1] - before[1]) * scale * share
        is_new = all(math.dist((x, y), ring) >= CLOSEST_RINGS for ring in rings)
        if is_new and not world.grid.player_walls.solid(*cell_of((x, y))):
            rings.append((x, y))
    return tuple(rings)


def _caught_in(world: World, enemy: Enemy, ring: Point) -> list[Body]:
    height = world.ground.floor_at(cell_of(ring)) + EYE
    others = hurtable(world, enemy, ring, ring, RING_RADIUS, stray=True)
    bodies: list[Body] = [world.player, *others]
    return [body for body in bodies if blast_reaches(world, ring, height, RING_RADIUS, body)]
