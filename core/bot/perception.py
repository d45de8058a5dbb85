"""Keeps what the bot has noticed, and hands it over one reaction time late."""

import math
from collections import deque
from dataclasses import dataclass
from itertools import islice

from core.ballistics.line_of_fire import can_aim_at
from core.ballistics.sight import SIGHT_RANGE, in_sight
from core.base.clock import LONG_AGO, TICK, ticks
from core.bot.guide import exit_awaits
from core.bot.hazards import STILL, Hazard, bolt_hazard, enemy_hazards, level_hazards
from core.bot.skill import Skill, is_tactical
from core.catalog.enemy_type import EnemyType
from core.enemy import SHIELDED, TURNED, Enemy
from core.geometry import EPSILON, Point, bearing, turn_between
from core.play.resting import stones
from core.world import World

HEARING_RANGE = 2.0  # The bot notices anything within this many cells, even behind it.
MEMORY_SECONDS = 2.0  # An enemy stays noticed for this long after it leaves the view.
STARTLE_SECONDS = 0.3  # For this long after a hit, the bot notices everything round it.
MAX_TRACKED = 8  # It tracks this many things of each kind, so a crowd of hundreds costs no more.
MAX_WEIGHED = 16  # Where it picks its fights, it tracks this many enemies, as some do not matter.


@dataclass(frozen=True, slots=True)
class Sighting:
    """An enemy as the bot saw it."""

    id: int
    type: EnemyType
    at: Point
    velocity: Point
    hp: int
    alert: bool  # It is after the player. Two enemies that fight each other are left to it.
    boss: bool
    shoots: bool
    must_die: bool  # The way on, or the rest of the dead, waits for its death.
    supports: bool  # It raises, summons or shields others, so it is worth killing first.
    is_stone: bool  # It is a soul stone, and the dead return until it is broken.


@dataclass(frozen=True, slots=True)
class View:
    """All that the bot noticed on one tick."""

    tick: int
    enemies: tuple[Sighting, ...] = ()
    hazards: tuple[Hazard, ...] = ()
    awaited: Point | None = None  # An enemy that must die is here, and its own shield is up.


class Perception:
    """The bot's senses, which its skill makes narrow and slow."""

    def __init__(self, skill: Skill) -> None:
        self._skill = skill
        self._views = deque([View(0)])
        self._noticed_at: dict[int, int] = {}  # This is the last tick on which it saw each enemy.

    def look(self, world: World) -> View:
        """Take in the world now, and return the newest view that it has had time to react to."""
        self._views.append(self._view(world))
        ready = world.tick - ticks(self._skill.reaction)
        while len(self._views) > 1 and self._views[1].tick <= ready:
            self._views.popleft()
        return self._views[0]

    def _view(self, world: World) -> View:
        noticed = [enemy for enemy in world.enemies if enemy.alive and self._notices(world, enemy)]
        noticed.sort(key=world.distance_to_player)
        sightings = []
        hazards: list[Hazard] = []
        for enemy in noticed[: MAX_WEIGHED if is_tactical(world) else MAX_TRACKED]:
            velocity = self._velocity(world, enemy)
            hazards += enemy_hazards(world, enemy, velocity)
            is_too_steep = world.ground.has_heights and not can_aim_at(world, world.player, enemy)
            cannot_be_hurt = SHIELDED in enemy.timers or TURNED in enemy.timers
            if not (enemy.buried or is_too_steep or cannot_be_hurt):
                sightings.append(_sighting_of(world, enemy, velocity))
        bolts = [bolt for bolt in world.bolts if self._in_view(world, bolt.at)]
        bolts.sort(key=lambda bolt: math.dist(bolt.at, world.player.at))
        hazards += map(bolt_hazard, bolts[:MAX_TRACKED])
        hazards += islice(level_hazards(world), MAX_TRACKED)
        awaited = next((enemy.at for enemy in noticed if _is_worth_waiting_for(world, enemy)), None)
        return View(world.tick, tuple(sightings), tuple(hazards), awaited)

    def _notices(self, world: World, enemy: Enemy) -> bool:
        """Return whether the bot sees an enemy, or saw it lately and still has a line to it."""
        reach = SIGHT_RANGE
        if enemy.warning:  # An attack gives away an enemy that is further off than that.
            reach = max(reach, enemy.type.range)
        is_near = math.dist(enemy.at, world.player.at) <= reach + EPSILON
        if not (is_near and in_sight(world, enemy, world.player)):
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
        """Return an enemy's velocity in cells a second, judged from the last view of it."""
        last = self._views[-1]
        before = next((seen.at for seen in last.enemies if seen.id == enemy.id), None)
        if before is None or enemy.moved_at < world.tick or last.tick == world.tick:
            return STILL
        if enemy.wounded_at > last.tick:  # Being knocked back is no guide to where it is going.
            return STILL
        seconds = (world.tick - last.tick) * TICK
        return (enemy.at[0] - before[0]) / seconds, (enemy.at[1] - before[1]) / seconds


def _is_worth_waiting_for(world: World, enemy: Enemy) -> bool:
    """Return whether an enemy has to die, and will lower its shield once it has attacked."""
    is_shut = SHIELDED in enemy.timers and "overheats" in enemy.makeup.manners
    return is_shut and enemy.has_target and exit_awaits(world, enemy)


def _sighting_of(world: World, enemy: Enemy, velocity: Point) -> Sighting:
    is_stone = any(stone is enemy for stone, _ in stones(world))
    return Sighting(
        id=enemy.id,
        type=enemy.type,
        at=enemy.at,
        velocity=velocity,
        hp=enemy.hp,
        alert=enemy.has_target and enemy.foe is None,
        boss=enemy.boss,
        shoots=enemy.makeup.shoots,
        must_die=exit_awaits(world, enemy) or is_stone,
        supports=not enemy.makeup.manners.isdisjoint(("conjures", "shields")),
        is_stone=is_stone,
    )
