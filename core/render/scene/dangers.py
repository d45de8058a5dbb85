"""Finds what threatens a player from outside their view, for the screen's edge and the speaker."""

import math
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from core.ballistics.bolts import BOLT_HIT_RADIUS
from core.ballistics.sight import span_of
from core.base.clock import TICK
from core.enemy import DORMANT, WANDER, Enemy
from core.geometry import Point, bearing, turn_between
from core.player import Player
from core.world import Bolt, World

NEAR_RANGE = 3.5  # An enemy whose body is within this many cells is worth turning round for.
BOLT_SECONDS = 1.5  # A bolt is announced this long before it would arrive.
BOLT_MARGIN = 0.3  # One that would miss by less than this is announced too, as a step may meet it.


class Urgency(IntEnum):
    NEAR = 1
    ATTACK = 2
    BOLT = 3


class Danger(NamedTuple):
    urgency: Urgency
    enemy: Enemy  # For a bolt, this is its thrower.
    at: Point
    turn: float  # The player would turn this far to the right to face it, in radians.


def unseen_dangers(world: World, player: Player, half_view: float) -> list[Danger]:
    """Return the dangers more than `half_view` radians to either side, the most pressing first.

    An enemy counts only while it is after the player and sees them, so nothing is given away
    that turning round would not show.
    """
    if player.watching or world.outcome != "playing":
        return []
    dangers = []
    for urgency, enemy, at in (*_enemies(world, player), *_bolts(world, player)):
        turn = turn_between(player.angle, bearing(player.at, at))
        if abs(turn) > half_view:
            dangers.append(Danger(urgency, enemy, at, turn))
    dangers.sort(key=lambda danger: (-danger.urgency, math.dist(danger.at, player.at)))
    return dangers


def _enemies(world: World, player: Player) -> Iterator[tuple[Urgency, Enemy, Point]]:
    for enemy in world.enemies:
        if not enemy.sees or enemy.foe is not None or enemy.buried:
            continue
        if enemy.warning:
            yield Urgency.ATTACK, enemy, enemy.at
        elif math.dist(enemy.at, player.at) - enemy.radius <= NEAR_RANGE and _is_hostile(enemy):
            yield Urgency.NEAR, enemy, enemy.at


def _is_hostile(enemy: Enemy) -> bool:
    """Say whether an enemy is awake, and has any task to pursue the player with."""
    return enemy.state not in (DORMANT, WANDER) and not enemy.makeup.inert


def _bolts(world: World, player: Player) -> Iterator[tuple[Urgency, Enemy, Point]]:
    for bolt in world.bolts:
        if _is_coming(world, bolt, player):
            yield Urgency.BOLT, world.enemies[bolt.owner], bolt.at


def _is_coming(world: World, bolt: Bolt, player: Player) -> bool:
    """Say whether a bolt will soon reach a player who stands still."""
    distance = math.dist(bolt.at, player.at)
    flight = bolt.speed * min(BOLT_SECONDS, bolt.ticks_left * TICK)
    if distance > flight + BOLT_HIT_RADIUS:
        return False
    aside = abs(turn_between(bolt.angle, bearing(bolt.at, player.at)))
    if aside > math.pi / 2:
        return False
    feet, top = span_of(player)
    height = min(max(bolt.height + bolt.slope * distance, feet), top)
    miss = math.hypot(distance * math.sin(aside), bolt.height + bolt.slope * distance - height)
    homes_on_player = bolt.homing and bolt.quarry is None
    if miss > BOLT_HIT_RADIUS + BOLT_MARGIN and not homes_on_player:
        return False
    return world.ground.clear_line(bolt.at, bolt.height, player.at, height, world.grid.bolt_walls)
