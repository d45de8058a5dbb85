"""What the bot has noticed, as it stood one reaction time ago."""

import math
from collections import deque
from dataclasses import dataclass
from itertools import islice

from core.ballistics.sight import SIGHT_RANGE, within
from core.base.clock import LONG_AGO, TICK, ticks
from core.bot.hazards import Hazard, bolt_hazard, enemy_hazards, level_hazards
from core.bot.skill import Skill
from core.catalog.enemy_type import EnemyType
from core.enemy import Enemy
from core.geometry import Point, bearing, turn_between
from core.world import World

HEARING_RANGE = 2.0  # anything this near is noticed, even behind
MEMORY_SECONDS = 2.0  # an enemy stays noticed for this long after it leaves the view
STARTLE_SECONDS = 0.3  # after a hit it takes in everything round it
MOST_TRACKED = 8  # the nearest; a crowd of hundreds costs no more


@dataclass(frozen=True, slots=True)
class Sighting:
    id: int
    type: EnemyType
    at: Point
    velocity: Point
    hp: int
    alert: bool
    boss: bool
    conjures: bool  # it adds to the enemy's number, so is worth killing first


@dataclass(frozen=True, slots=True)
class View:
    tick: int
    enemies: tuple[Sighting, ...] = ()
    hazards: tuple[Hazard, ...] = ()


class Perception:
    def __init__(self, skill: Skill) -> None:
        self._skill = skill
        self._views = deque([View(0)])
        self._noticed_at: dict[int, int] = {}

    def look(self, world: World) -> View:
        """Take in the world now, and return the newest view that it has had time to react to."""
        self._views.append(self._view(world))
        ready = world.tick - ticks(self._skill.reaction)
        while len(self._views) > 1 and self._views[1].tick <= ready:
            self._views.popleft()
        return self._views[0]

    def _view(self, world: World) -> View:
        noticed = [enemy for enemy in world.enemies if enemy.alive and self._notices(world, enemy)]
        noticed = sorted(noticed, key=world.distance_to_player)[:MOST_TRACKED]
        sightings = []
        hazards: list[Hazard] = []
        for enemy in noticed:
            velocity = self._velocity(world, enemy)
            hazards += enemy_hazards(world, enemy, velocity)
            if not enemy.buried:
                alert = enemy.has_target and enemy.foe is None  # two that fight are left to it
                conjures = "conjures" in enemy.makeup.manners
                sightings.append(
                    Sighting(
                        enemy.id,
                        enemy.type,
                        enemy.at,
                        velocity,
                        enemy.hp,
                        alert,
                        enemy.boss,
                        conjures,
                    )
                )
        bolts = [bolt for bolt in world.bolts if self._in_view(world, bolt.at)]
        bolts.sort(key=lambda bolt: math.dist(bolt.at, world.player.at))
        hazards += map(bolt_hazard, bolts[:MOST_TRACKED])
        hazards += islice(level_hazards(world), MOST_TRACKED)
        return View(world.tick, tuple(sightings), tuple(hazards))

    def _notices(self, world: World, enemy: Enemy) -> bool:
        if not within(world, enemy.at, max(SIGHT_RANGE, enemy.type.range * enemy.warning)):
            return False
        startled = world.tick - world.player.hurt_at < ticks(STARTLE_SECONDS)
        if startled or self._in_view(world, enemy.at):
            self._noticed_at[enemy.id] = world.tick
        return world.tick - self._noticed_at.get(enemy.id, LONG_AGO) < ticks(MEMORY_SECONDS)

    def _in_view(self, world: World, at: Point) -> bool:
        player = world.player
        aside = abs(turn_between(player.angle, bearing(player.at, at)))
        return aside <= self._skill.half_view or math.dist(player.at, at) <= HEARING_RANGE

    def _velocity(self, world: World, enemy: Enemy) -> Point:
        last = self._views[-1]
        before = next((seen.at for seen in last.enemies if seen.id == enemy.id), None)
        if before is None or enemy.moved_at < world.tick or last.tick == world.tick:
            return 0.0, 0.0
        if enemy.wounded_at > last.tick:  # knockback is no guide to where it is going
            return 0.0, 0.0
        seconds = (world.tick - last.tick) * TICK
        return (enemy.at[0] - before[0]) / seconds, (enemy.at[1] - before[1]) / seconds
