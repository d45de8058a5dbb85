"""Places a level's enemies as it starts."""

import math
from collections import Counter
from collections.abc import Iterator

from core.enemy import Enemy, State
from core.geometry import Point
from core.level import EnemyGroup
from core.level_difficulty import is_there_on
from core.play.respawning import schedule_respawn
from core.play.spawning import enter_as, is_capped, new_enemy, spots_for
from core.space.crowd import Crowd
from core.world import World


def populate(world: World) -> None:
    """Add every enemy of the level. One that waits, is over its cap or has no room is absent."""
    reserved = _reserve_exact_places(world)
    # Groups of one width in one area draw their places from the same shuffle.
    spots: dict[tuple[str | None, float], Iterator[Point]] = {}
    alive = Counter[str]()
    for number, group in _groups_present(world):
        radius = world.types[group.type].radius
        shuffle = (group.area, radius)
        if shuffle not in spots:
            spots[shuffle] = spots_for(world, group)
        free = (at for at in spots[shuffle] if not reserved.touching(at, at, radius))
        for _ in range(_headcount(world, group)):
            at = None
            if not (group.waiting or is_capped(world, group.max_alive, alive[group.type])):
                at = group.at or next(free, None)
            _add_member(world, number, at)
            if at is not None:
                alive[group.type] += 1


def _groups_present(world: World) -> Iterator[tuple[int, EnemyGroup]]:
    """Yield the groups of this difficulty, each with its place in the level's whole list."""
    for number, group in enumerate(world.level.enemies):
        if is_there_on(group, world.difficulty_name):
            yield number, group


def _reserve_exact_places(world: World) -> Crowd[Enemy]:
    """Return stand-ins for the enemies with an `at`, so that no other group takes their places."""
    reserved = Crowd[Enemy]([])
    for number, group in _groups_present(world):
        if group.at is not None and not group.waiting:
            stand_in = new_enemy(world, world.types[group.type], group.at)
            stand_in.id = number
            reserved.add(stand_in)
    return reserved


def _headcount(world: World, group: EnemyGroup) -> int:
    """Return the size of a group. Difficulty scales all but bosses and those with an `at`."""
    if group.boss or group.at is not None:
        return group.count
    return world.difficulty.scale_count(group.count)


def _add_member(world: World, group_number: int, at: Point | None) -> None:
    """Add one member of a group at a point, or as an absent enemy if there is no point."""
    group = world.level.enemies[group_number]
    # An absent enemy still needs some position on the map.
    post = group.at if group.waiting else None
    enemy = new_enemy(world, world.types[group.type], at or post or world.player.at, group.hp)
    enemy.boss = group.boss
    enemy.max_alive = group.max_alive
    enemy.side = group.side
    enemy.deaf = group.deaf
    enemy.waypoints = group.patrol
    if group.tag or group.waiting or group.area:
        enemy.group = group_number
    if at is None:
        _add_absent(world, enemy, group)
    else:
        enter_as(world, enemy, group)


def _add_absent(world: World, enemy: Enemy, group: EnemyGroup) -> None:
    enemy.hp = 0
    enemy.unborn = True
    enemy.state = State.DORMANT
    enemy.has_target = False
    enemy.waiting = group.waiting
    world.enemies.append(enemy)
    if not group.waiting:
        schedule_respawn(world, enemy)
    if group.facing is not None:
        enemy.facing = math.radians(group.facing)
