"""What an enemy's death ends, and what it starts."""

from core.ai.state import switch_task
from core.behaviour import IDLE
from core.enemy import Enemy
from core.navigation.motion import halt
from core.play.goals import bosses_are_dead
from core.play.spawning import schedule_return
from core.world import World


def kill(world: World, enemy: Enemy) -> None:
    enemy.hp, enemy.died_at = 0, world.tick
    world.tally.kills += 1  # even a bomb that goes off, or a full count would be out of reach
    world.crowd.remove(enemy)
    stand_still(world, enemy)
    world.emit({"kind": "enemy_died", "enemy": enemy.id})
    if enemy.type.bolts_die:
        world.bolts = [bolt for bolt in world.bolts if bolt.owner != enemy.id]
    for trait in enemy.makeup.traits:
        trait.died(world, enemy)
    if enemy.boss and bosses_are_dead(world):
        for other in world.enemies:
            other.cancel("respawn")
    elif world.level.respawn and _returns(enemy) and not bosses_are_dead(world):
        schedule_return(world, enemy)


def _returns(enemy: Enemy) -> bool:
    return not (enemy.boss or enemy.child) and enemy.summoner is None


def stand_still(world: World, enemy: Enemy) -> None:
    """Drop its task, route and timers."""
    switch_task(world, enemy, IDLE)
    halt(enemy)
    enemy.timers.clear()
    enemy.sees = False
    for part in enemy.makeup.parts:
        part.cease(enemy)
