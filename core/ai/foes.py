"""Chooses an enemy's foe: the player, a rival of another side, or whoever has just hurt it."""

import math
from itertools import islice

from core.ai.state import lose_target, switch_task, wake
from core.ballistics.sight import can_see, in_sight
from core.behaviour import IDLE
from core.catalog.enemy_type import MOST_ALLIES
from core.enemy import Enemy, State
from core.geometry import bearing
from core.world import Body, World

GRUDGE_SECONDS = 4.0  # It keeps after an enemy that hurt it for this long, whoever else hurts it.
LOYALTY = 1.5  # A new foe must be this many cells nearer than the one that it is fighting.
MOST_RIVALS = 8  # It looks for only this many rivals, the nearest.
SMALL_CAST = 64  # Among no more enemies than this, each looks round on every tick.
GLANCE_TICKS = 15  # Among more, each looks round this often.


def _looks_round_now(world: World, enemy: Enemy) -> bool:
    return len(world.enemies) <= SMALL_CAST or (world.tick + enemy.id) % GLANCE_TICKS == 0


def neighbours(world: World, enemy: Enemy, reach: float, *, allied: bool) -> list[Enemy]:
    """Return the living within reach, of the enemy's own side or of the others, nearest first.

    What is inert is nobody's ally or rival.
    """
    near = [
        (math.dist(enemy.at, other.at), other.id)
        for other in world.crowd.touching(enemy.at, enemy.at, reach)
        if (other.side == enemy.side) == allied and other is not enemy and not other.makeup.inert
    ]
    return [world.enemies[number] for distance, number in sorted(near) if distance <= reach]


def count_allies(world: World, enemy: Enemy) -> None:
    """Bring up to date the number of allies in the enemy's sight."""
    if _looks_round_now(world, enemy):
        near = neighbours(world, enemy, enemy.type.sight, allied=True)
        seen = (ally for ally in near if in_sight(world, enemy, ally))
        enemy.allies = len(list(islice(seen, MOST_ALLIES)))


def choose_foe(world: World, enemy: Enemy) -> None:
    """Forget a foe that has died, and turn on the nearest one in sight."""
    if enemy.foe is not None and not world.enemies[enemy.foe].alive:
        _forget_dead_foe(world, enemy)
    busy = enemy.state in (State.ATTACKING, State.PAIN) or "grudge" in enemy.timers
    if busy or not _looks_round_now(world, enemy):
        return

    foe = world.foe_of(enemy)
    engaged = enemy.has_target and enemy.sees
    seen = [body for body in _possible_foes(world, enemy, engaged) if can_see(world, enemy, body)]
    if not seen:
        if enemy.state in (State.DORMANT, State.WANDER):
            enemy.foe = None
        return

    def felt_distance(body: Body) -> float:
        distance = math.dist(enemy.at, body.at)
        return distance - LOYALTY if engaged and body is foe else distance

    best = min(seen, key=felt_distance)
    if not isinstance(best, Enemy):
        enemy.foe = None
    elif best is not foe or not enemy.has_target:
        _turn_on(world, enemy, best, f"saw #{best.id}")


def _forget_dead_foe(world: World, enemy: Enemy) -> None:
    if not enemy.running.works_underground:  # An attack must not go on against someone else.
        switch_task(world, enemy, IDLE)
    lose_target(world, enemy, f"#{enemy.foe} died")
    enemy.foe = None
    enemy.cancel("grudge")


def _possible_foes(world: World, enemy: Enemy, engaged: bool) -> list[Body]:
    """Return the nearest rivals, the foe that the enemy is engaged with, and the player."""
    bodies: list[Body] = []
    if world.has_sides:
        bodies += neighbours(world, enemy, enemy.type.sight, allied=False)[:MOST_RIVALS]
    foe = world.foe_of(enemy)
    if engaged:
        bodies.append(foe)
    # A feud with one of its own side is fought out, however near the player comes.
    feuding = engaged and isinstance(foe, Enemy) and foe.side == enemy.side
    if not feuding:
        bodies.append(world.player)
    return bodies


def provoke(world: World, enemy: Enemy, attacker: Body) -> None:
    """Turn the enemy on whoever has hit it, unless it bears a grudge against another."""
    if attacker is not world.foe_of(enemy) and "grudge" in enemy.timers:
        return
    if not isinstance(attacker, Enemy):
        _turn_on(world, enemy, attacker, "hit")
    elif attacker.alive:
        enemy.start("grudge", GRUDGE_SECONDS)
        _turn_on(world, enemy, attacker, f"hit by #{attacker.id}")


def set_against(world: World, enemy: Enemy, rival: Enemy, cause: str) -> None:
    """Make the enemy drop what it is doing, and fight a rival."""
    if not enemy.running.works_underground:
        switch_task(world, enemy, IDLE)
    enemy.start("grudge", GRUDGE_SECONDS)
    _turn_on(world, enemy, rival, cause)


def rouse(world: World, enemy: Enemy, cause: str) -> None:
    """Set the enemy on the player."""
    _turn_on(world, enemy, world.player, cause)


def _turn_on(world: World, enemy: Enemy, foe: Body, cause: str) -> None:
    """Make this body the enemy's foe, and let the enemy's tasks react, the highest first."""
    if foe is not world.foe_of(enemy) or enemy.type.view < 360:
        enemy.foe = foe.id if isinstance(foe, Enemy) else None
        if enemy.state is not State.ATTACKING:
            enemy.facing = bearing(enemy.at, foe.at)
        enemy.sees = can_see(world, enemy, foe)
    wake(world, enemy, cause)
    for task in enemy.makeup.tasks.values():
        if task.provoke(world, enemy, cause):
            return
