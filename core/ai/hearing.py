"""Spreads noises and shouts, which carry over floor and stop at every door."""

from core.ai.state import UNALERT, wake
from core.enemy import Enemy
from core.geometry import Point, bearing, cell_of
from core.space.grid import steps_from
from core.world import Noise, World

NOISE_STEPS = 3  # A noise is traced at least this far, for the map, however deaf the enemies are.


def make_noise(world: World, origin: Point) -> None:
    """Make a noise, which each living enemy hears if it is within its type's hearing."""
    keenest = max([NOISE_STEPS, *(kind.hearing for kind in world.types.values())])
    steps = steps_from(cell_of(origin), world.grid.carries_sound, keenest)
    world.noise = Noise(world.tick, origin, list(steps))
    for enemy in world.enemies:
        if enemy.alive:
            enemy.listened_at = enemy.at
            away = steps.get(cell_of(enemy.at))
            if away is not None and away <= enemy.type.hearing and not enemy.deaf:
                _hear(world, enemy, origin, "noise")


def shout(world: World, caller: Enemy, place: Point) -> None:
    """Send the caller's allies in earshot to hunt its foe at a place, unless they have a target."""
    reach = caller.type.shout
    steps = steps_from(cell_of(caller.at), world.grid.carries_sound, reach)
    world.shout = Noise(world.tick, caller.at, list(steps))

    def hears(other: Enemy) -> bool:
        is_ally = other is not caller and other.side == caller.side and other.id != caller.foe
        return is_ally and cell_of(other.at) in steps and not (other.deaf or other.makeup.inert)

    near = world.crowd.touching(caller.at, caller.at, reach + 1)
    heard = sorted(other.id for other in near if hears(other))
    world.emit({"kind": "shout", "enemy": caller.id, "heard": heard})
    for number in heard:
        ally = world.enemies[number]
        if ally.state in UNALERT:
            ally.foe = caller.foe
        _hear(world, ally, place, f"shout from #{caller.id}")


def _hear(world: World, enemy: Enemy, place: Point, cause: str) -> None:
    if enemy.type.view < 360 and enemy.state in UNALERT:
        enemy.facing = bearing(enemy.at, place)
    wake(world, enemy, cause)
    for task in enemy.makeup.tasks.values():
        task.hear(world, enemy, place, cause)
