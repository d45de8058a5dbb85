"""Gathers what can be told from looking at an enemy, for the renderer, the bot and the panel."""

from core.behaviour import Posture
from core.enemy import ATTACKING, Enemy, State
from core.space.threats import Threat
from core.world import World

STRIKE_TICKS = 10  # An enemy is drawn striking for this long after its blow.


def posture_of(world: World, enemy: Enemy) -> Posture:
    """Return how the enemy holds its body, once each of its tasks and traits has had its say."""
    striking = world.tick - enemy.struck_at < STRIKE_TICKS
    posture = Posture(enemy.progress("windup"), striking)
    for pose in enemy.makeup.poses:
        pose(world, enemy, posture)
    return posture


def warning_enemies(world: World) -> list[Enemy]:
    """Return the living enemies that are announcing an attack."""
    # This is asked for every frame, so most enemies are ruled out without calling `warning`.
    return [
        enemy
        for enemy in world.enemies
        if enemy.hp and (enemy.state is ATTACKING or enemy.makeup.warns) and enemy.warning
    ]


def threats_of(world: World, enemy: Enemy) -> list[Threat]:
    """Return the places where the attacks that the enemy is warning of will land."""
    if not (enemy.alive and enemy.warning):
        return []
    return [threat for part in enemy.makeup.parts for threat in part.threats(world, enemy)]


def is_alert(enemy: Enemy) -> bool:
    return enemy.alive and enemy.state not in (State.DORMANT, State.WANDER)


def absence_of(world: World, enemy: Enemy) -> str | None:
    """Say why the enemy is not in play, or return None if it is.

    An enemy that has not arrived yet has no HP either, but it is not dead.
    """
    if enemy.alive:
        return None
    if not enemy.unborn:
        return "dead"
    called = any(incoming.enemy == enemy.id for incoming in world.incoming)
    return "waiting for a trigger" if enemy.waiting and not called else "waiting to enter"


def roster_order(world: World) -> list[Enemy]:
    """Return the enemies as the panel lists them: the alert first, and those out of play last.

    Sorting by distance would reshuffle the rows under the pointer.
    """
    return sorted(world.enemies, key=lambda enemy: (not enemy.alive, not is_alert(enemy)))
