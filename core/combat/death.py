"""What an enemy's death ends, and what it starts."""

from core.ai.brain import IDLE, switch_task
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
    world.emit("enemy_died", enemy)
    if enemy.type.family == "myth":
        world.bolts = [bolt for bolt in world.bolts if bolt.owner != enemy.id]
    if "split" in enemy.type.traits and not enemy.child:
        world.splitting.append(enemy)
    if enemy.boss and bosses_are_dead(world):
        for other in world.enemies:
            other.cancel("respawn")
    elif world.level.respawn and not (enemy.boss or enemy.child or bosses_are_dead(world)):
        schedule_return(world, enemy)


def stand_still(world: World, enemy: Enemy) -> None:
    """Drop its task, route and timers."""
    switch_task(world, enemy, IDLE)
    halt(enemy)
    enemy.timers.clear()
    enemy.swing = None
    enemy.sees = enemy.fuse_lit = enemy.bearing_down = False
