"""Whom an enemy minds: the player, a rival of another side, or whoever has just hurt it."""

import math
from itertools import islice

from core.ai.state import lose_target, switch_task, wake
from core.ballistics.sight import can_see, within
from core.behaviour import IDLE
from core.catalog.enemy_type import MOST_ALLIES
from core.enemy import Enemy, State
from core.geometry import bearing
from core.world import Body, World

GRUDGE_SECONDS = 4.0  # for which it keeps after an enemy that hurt it, whoever else does
LOYALTY = 1.5  # a new foe must be this much nearer than the one it has
MOST_RIVALS = 8  # the nearest that it looks for
SMALL_CAST, GLANCE_TICKS = 64, 15  # among more enemies than this, each looks round less often


def _glances(world: World, enemy: Enemy) -> bool:
    return len(world.enemies) <= SMALL_CAST or (world.tick + enemy.id) % GLANCE_TICKS == 0


def neighbours(world: World, enemy: Enemy, reach: float, *, allied: bool) -> list[Enemy]:
    """The living of its own side, or of the others, nearest first."""
    near = [
        (math.dist(enemy.at, other.at), other.id)
        for other in world.crowd.touching(enemy.at, enemy.at, reach)
        if (other.side == enemy.side) == allied and other is not enemy
    ]
    return [world.enemies[number] for distance, number in sorted(near) if distance <= reach]


def count_allies(world: World, enemy: Enemy) -> None:
    if _glances(world, enemy):
        near = neighbours(world, enemy, enemy.type.sight, allied=True)
        seen = (ally for ally in near if within(world, enemy.at, enemy.type.sight, ally.at))
        enemy.allies = sum(1 for _ in islice(seen, MOST_ALLIES))


def mind_foes(world: World, enemy: Enemy) -> None:
    if enemy.foe is not None and not world.enemies[enemy.foe].alive:
        if not enemy.running.works_underground:  # an attack must not go on against someone else
            switch_task(world, enemy, IDLE)
        lose_target(world, enemy, f"#{enemy.foe} died")
        enemy.foe = None
        enemy.cancel("grudge")
    busy = enemy.state in (State.ATTACKING, State.PAIN) or "grudge" in enemy.timers
    if busy or not _glances(world, enemy):
        return
    foe = world.foe_of(enemy)
    rivals = neighbours(world, enemy, enemy.type.sight, allied=False) if world.has_sides else []
    engaged = enemy.has_target and enemy.sees
    bodies: list[Body] = [*rivals[:MOST_RIVALS], *([foe] if engaged else [])]
    if not (engaged and isinstance(foe, Enemy) and foe.side == enemy.side):  # a feud is fought out
        bodies.append(world.player)
    seen = [body for body in bodies if can_see(world, enemy, body)]
    if not seen:
        if enemy.state in (State.DORMANT, State.WANDER):
            enemy.foe = None
        return
    best = min(
        seen, key=lambda body: math.dist(enemy.at, body.at) - LOYALTY * (engaged and body is foe)
    )
    if not isinstance(best, Enemy):
        enemy.foe = None
    elif best is not foe or not enemy.has_target:
        _turn_on(world, enemy, best, f"saw #{best.id}")


def provoke(world: World, enemy: Enemy, attacker: Body) -> None:
    """It has been hit."""
    if attacker is not world.foe_of(enemy) and "grudge" in enemy.timers:
        return
    if not isinstance(attacker, Enemy):
        _turn_on(world, enemy, attacker, "hit")
    elif attacker.alive:
        enemy.start("grudge", GRUDGE_SECONDS)
        _turn_on(world, enemy, attacker, f"hit by #{attacker.id}")


def rouse(world: World, enemy: Enemy, cause: str) -> None:
    """Set it on the player."""
    _turn_on(world, enemy, world.player, cause)


def _turn_on(world: World, enemy: Enemy, foe: Body, cause: str) -> None:
    if foe is not world.foe_of(enemy) or enemy.type.view < 360:
        enemy.foe = foe.id if isinstance(foe, Enemy) else None
        if enemy.state is not State.ATTACKING:
            enemy.facing = bearing(enemy.at, foe.at)
        enemy.sees = can_see(world, enemy, foe)
    wake(world, enemy, cause)
    for task in enemy.makeup.tasks.values():
        if task.provoke(world, enemy, cause):
            return
