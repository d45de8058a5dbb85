"""Kills an enemy, which ends what it was doing and may start its respawn."""

from core.ai.state import switch_task
from core.behaviour import IDLE
from core.enemy import Enemy
from core.navigation.motion import halt
from core.play.goals import bosses_are_dead
from core.play.respawning import schedule_respawn
from core.play.resting import can_return, is_at_rest, stones
from core.world import World


def kill(world: World, enemy: Enemy) -> None:
    """Make an enemy a corpse. The death of the last boss also ends all respawning."""
    enemy.hp = 0
    enemy.died_at = world.tick
    # Every death counts, even that of a bomb that goes off, or a full count could be out of reach.
    if not enemy.makeup.inert:
        world.tally.kills += 1
    world.crowd.remove(enemy)
    stop_acting(world, enemy)
    world.emit({"kind": "enemy_died", "enemy": enemy.id})
    if enemy.type.bolts_die:
        world.bolts = [bolt for bolt in world.bolts if bolt.owner != enemy.id]
    for trait in enemy.makeup.traits:
        trait.died(world, enemy)
    if enemy.boss and bosses_are_dead(world):
        for other in world.enemies:
            other.cancel("respawn")
    elif world.level.respawn and _will_return(world, enemy) and not bosses_are_dead(world):
        schedule_respawn(world, enemy)


def _will_return(world: World, enemy: Enemy) -> bool:
    is_a_stone = any(stone is enemy for stone, _ in stones(world))
    return can_return(enemy) and not (is_a_stone or is_at_rest(world, enemy))


def stop_acting(world: World, enemy: Enemy) -> None:
    """Drop an enemy's task, route and timers."""
    switch_task(world, enemy, IDLE)
    halt(enemy)
    enemy.timers.clear()
    enemy.sees = False
    for part in enemy.makeup.parts:
        part.cease(enemy)
