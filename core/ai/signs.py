"""What can be told from looking at an enemy, gathered from its tasks and traits."""

from core.behaviour import Posture
from core.enemy import Enemy, State
from core.space.threats import Threat
from core.world import World

STRIKE_TICKS = 10  # for which a blow that has been struck is still seen


def posture_of(world: World, enemy: Enemy) -> Posture:
    posture = Posture(enemy.progress("windup"), world.tick - enemy.struck_at < STRIKE_TICKS)
    for part in enemy.makeup.parts:
        part.pose(world, enemy, posture)
    return posture


def threats_of(world: World, enemy: Enemy) -> list[Threat]:
    if not (enemy.alive and enemy.warning):
        return []
    return [threat for part in enemy.makeup.parts for threat in part.threats(world, enemy)]


def is_alert(enemy: Enemy) -> bool:
    return enemy.alive and enemy.state not in (State.DORMANT, State.WANDER)


def roster_order(world: World) -> list[Enemy]:
    """The alert first and the dead last. Distance would reshuffle the rows under the pointer."""
    return sorted(world.enemies, key=lambda e: (not e.alive, not is_alert(e)))
