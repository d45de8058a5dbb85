"""Says what the player must do before the exit opens."""

from core.enemy import Enemy
from core.space import tiles
from core.world import World


def bosses_are_dead(world: World) -> bool:
    """Return whether the level has bosses, and none of them is alive or still to come."""
    bosses = [enemy for enemy in world.enemies if enemy.boss]
    if not bosses:
        return False
    return not any(boss.alive or boss.waiting or "respawn" in boss.timers for boss in bosses)


def enemies_left(world: World) -> int:
    """Return how many enemies are alive or still to come. Those that will respawn do not count."""
    left = [enemy for enemy in world.enemies if enemy.alive or _is_to_come(enemy)]
    return sum(not enemy.makeup.inert for enemy in left) + 2 * len(world.splitting)


def _is_to_come(enemy: Enemy) -> bool:
    return enemy.waiting or (enemy.unborn and "respawn" in enemy.timers)


def exit_obstacle(world: World) -> str | None:
    """Return what the player must still do before the exit opens, or None if it is open."""
    rule = world.level.exit
    if rule in tiles.LOCKS.values():
        return None if rule in world.player.keys else f"Find the {rule} key"
    if rule == "boss" and not bosses_are_dead(world):
        names = (enemy.type.the_name for enemy in world.enemies if enemy.boss and enemy.alive)
        return f"Kill {next(names, 'the boss')}"
    if rule == "clear":
        left = enemies_left(world)
        return f"Kill them all: {left} left" if left else None
    return None
