"""The foresee task bombs the line along which its foe is moving, so that only a turn escapes."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from core.ai.state import set_state, stand_down
from core.ai.task import (
    Task,
    cooling_down,
    face_foe,
    foe_hidden,
    no_target,
    out_of_range,
    start_cooldown,
)
from core.ballistics.sight import blast_reaches, hurtable
from core.behaviour import Manner, Posture
from core.catalog.enemy_type import EnemyType
from core.enemy import Enemy, State
from core.geometry import Point, ahead, bearing, cell_of, turn_between
from core.level import Place
from core.space.ground import EYE
from core.space.threats import Threat, Zone
from core.world import Body, Hit, World

GLANCES = 3  # It judges its foe's speed and curve from this many glances.
GLANCE_SECONDS = 0.2  # They are this far apart.
WIDEST_TURN = math.pi / 2  # A sharper turn over the warning is a change of course, and no curve.
SHORTEST_WARNING = 1.0  # The rings show for at least this many seconds.
RING_RADIUS = 1.2
LONGEST_LEAD = 8.0  # No ring is further from its foe than this many cells.
# One ring is on its foe. The rest lie at these shares of the way that it would go in the warning.
SHARES = (1.0, -1.0, 0.5, -0.5)
CLOSEST_RINGS = 0.5  # A ring is left out if it is within this many cells of another.
REST_COOLDOWNS = 2  # It rests for this many cooldowns, which leaves a turn for another attack.
DAMAGE_FACTOR = 2  # A ring does this many times the damage of its other attacks.


@dataclass(slots=True)
class Forecast:
    """This is what `Foresee` remembers of one enemy: where its foe was, and the rings' centres."""

    trail: tuple[Place, ...] = ()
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
        # Once it has begun, it goes on until it sleeps, or cover would be a safe place to wait.
        has_begun = enemy.recall(Forecast).trail and enemy.state is not State.DORMANT
        return (
            (foe_hidden(world, enemy) if has_begun else no_target(world, enemy))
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
            self._glance(world, enemy)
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
        enemy.recall(Forecast).trail = ()
        set_state(world, enemy, State.ATTACKING, "taking aim")
        self._glance(world, enemy)

    def _glance(self, world: World, enemy: Enemy) -> None:
        forecast = enemy.recall(Forecast)
        forecast.trail += (world.foe_of(enemy).at,)
        if len(forecast.trail) < GLANCES:
            enemy.start("windup", GLANCE_SECONDS)
        else:
            self._mark(world, enemy)

    def _mark(self, world: World, enemy: Enemy) -> None:
        forecast = enemy.recall(Forecast)
        warning = max(SHORTEST_WARNING, enemy.type.windup)
        forecast.rings = _rings_along(world, forecast.trail[-GLANCES:], warning)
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


def _rings_along(world: World, trail: tuple[Point, ...], warning: float) -> tuple[Point, ...]:
    """Return the rings for a foe that was at these three places in turn. None is in a wall."""
    first, second, now = trail
    lead = min(LONGEST_LEAD, math.dist(second, now) * warning / GLANCE_SECONDS)
    heading = bearing(second, now)
    turn = turn_between(bearing(first, second), heading) * warning / GLANCE_SECONDS
    if first == second or abs(turn) > WIDEST_TURN:
        turn = 0.0
    rings = [now]
    for share in SHARES:
        ring = ahead(now, heading + turn * share / 2, lead * share)  # A chord bends by half.
        is_new = all(math.dist(ring, other) >= CLOSEST_RINGS for other in rings)
        if is_new and not world.grid.player_walls.solid(*cell_of(ring)):
            rings.append(ring)
    return tuple(rings)


def _caught_in(world: World, enemy: Enemy, ring: Point) -> list[Body]:
    height = world.ground.floor_at(cell_of(ring)) + EYE
    others = hurtable(world, enemy, ring, ring, RING_RADIUS, stray=True)
    bodies: list[Body] = [world.player, *others]
    return [body for body in bodies if blast_reaches(world, ring, height, RING_RADIUS, body)]
