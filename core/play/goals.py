"""What opens the exit."""

from core.space import tiles
from core.world import World


def bosses_are_dead(world: World) -> bool:
    """False on a level that has none."""
    bosses = [enemy for enemy in world.enemies if enemy.boss]
    return bool(bosses) and not any(e.alive or e.waiting or "respawn" in e.timers for e in bosses)


def enemies_left(world: World) -> int:
    waiting = sum(e.waiting or (e.unborn and "respawn" in e.timers) for e in world.enemies)
    return sum(enemy.alive for enemy in world.enemies) + waiting + 2 * len(world.splitting)


def exit_obstacle(world: World) -> str | None:
    """What the player must still do before the exit opens."""
    rule = world.level.exit
    if rule in tiles.LOCKS.values():
        return None if rule in world.player.keys else f"Find the {rule} key"
    if rule == "boss" and not bosses_are_dead(world):
        names = (enemy.type.the_name for enemy in world.enemies if enemy.boss and enemy.alive)
        return f"Kill {next(names, 'the boss')}"
    if rule == "clear" and (left := enemies_left(world)):
        return f"Kill them all: {left} left"
    return None
