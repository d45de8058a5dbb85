"""Noises and shouts, which carry over floor, and stop at every door."""

from core.ai.state import UNALERT, wake
from core.enemy import Enemy
from core.geometry import Point, bearing, cell_of
from core.space.grid import steps_from
from core.world import Noise, World

NOISE_STEPS = 3  # shown on the map, at the least


def make_noise(world: World, origin: Point) -> None:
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
    """Its allies within earshot, if they have no target, hunt that place for its foe."""
    reach = caller.type.shout
    steps = steps_from(cell_of(caller.at), world.grid.carries_sound, reach)
    world.shout = Noise(world.tick, caller.at, list(steps))
    near = world.crowd.touching(caller.at, caller.at, reach + 1)
    heard = sorted(
        ally.id
        for ally in near
        if ally is not caller and ally.side == caller.side and ally.id != caller.foe
        if cell_of(ally.at) in steps and not ally.deaf
    )
    world.emit({"kind": "shout", "enemy": caller.id, "heard": heard})
    for ally in (world.enemies[number] for number in heard):
        if ally.state in UNALERT:
            ally.foe = caller.foe
        _hear(world, ally, place, f"shout from #{caller.id}")


def _hear(world: World, enemy: Enemy, place: Point, cause: str) -> None:
    if enemy.type.view < 360 and enemy.state in UNALERT:
        enemy.facing = bearing(enemy.at, place)
    wake(world, enemy, cause)
    for task in enemy.makeup.tasks.values():
        task.hear(world, enemy, place, cause)
