"""Brings enemies in on a trigger, and moves the player. Neither lands in a wall or a body."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from core.ai.foes import rouse
from core.base.clock import ticks
from core.enemy import STOP_GAP, Enemy
from core.events import pair
from core.geometry import Point, cell_of, centre_of
from core.level import EnemyGroup
from core.play.exploration import explore
from core.play.movement import posts_near
from core.play.spawning import enter_as, is_capped, reborn, spots_for
from core.player import PLAYER_RADIUS
from core.space.grid import flood
from core.world import Incoming, World

ARRIVAL_TICKS = ticks(0.5)  # for which the spot is marked
MOST_A_TICK = 40  # that look for room; the rest wait their turn
NEARBY_CELLS = 60


def call_for(world: World, members: list[Enemy]) -> None:
    """Those that wait and, for another wave, those that waited once and have since died."""
    called = {one.enemy for one in world.incoming}
    for enemy in members:
        if _group_of(world, enemy).waiting and not (
            enemy.alive or enemy.child or enemy.id in called
        ):
            enemy.waiting = True
            enemy.cancel("respawn")
            world.incoming.append(Incoming(enemy.id, None, world.tick))


def let_in(world: World) -> None:
    due = [one for one in world.incoming if one.due <= world.tick][:MOST_A_TICK]
    if not due:
        return
    present = Counter(enemy.type_id for enemy in world.enemies if enemy.alive)
    present.update(world.enemies[one.enemy].type_id for one in world.incoming if one.at)
    spots: dict[int | None, Iterator[Point]] = {}
    for one in due:
        enemy = world.enemies[one.enemy]
        if one.at and _is_free(world, one.at, enemy):
            _arrive(world, enemy, one.at)
            world.incoming.remove(one)
            continue
        present[enemy.type_id] -= one.at is not None
        one.at, one.due = None, world.tick + ARRIVAL_TICKS
        if not is_capped(world, enemy.max_alive, present[enemy.type_id]):
            one.at = _choose_spot(world, enemy, spots)
            present[enemy.type_id] += one.at is not None


def _group_of(world: World, enemy: Enemy) -> EnemyGroup:
    return world.level.enemies[enemy.group or 0]


def _choose_spot(
    world: World, enemy: Enemy, spots: dict[int | None, Iterator[Point]]
) -> Point | None:
    def suits(at: Point) -> bool:
        return _is_free(world, at, enemy) and not any(
            max(abs(one.at[0] - at[0]), abs(one.at[1] - at[1]))
            < enemy.radius + world.enemies[one.enemy].radius
            for one in world.incoming
            if one.at
        )

    if post := _group_of(world, enemy).at:
        return _nearest(world, post, suits)
    if enemy.group not in spots:
        spots[enemy.group] = spots_for(world, _group_of(world, enemy))
    return next(filter(suits, spots[enemy.group]), None)


def _is_free(world: World, at: Point, enemy: Enemy) -> bool:
    ground = world.grid.fences if enemy.makeup.airborne else world.grid.barriers
    return (
        ground.fits(at, enemy.radius)
        and not world.crowd.touching(at, at, enemy.radius)
        and math.dist(at, world.player.at) >= enemy.radius + STOP_GAP
    )


def _nearest(world: World, at: Point, suits: Callable[[Point], bool]) -> Point | None:
    cells = flood(cell_of(at), lambda cell: not world.grid.player_walls.solid(*cell))
    return (
        at if suits(at) else next(filter(suits, map(centre_of, islice(cells, NEARBY_CELLS))), None)
    )


def _arrive(world: World, absent: Enemy, at: Point) -> None:
    enemy, group = reborn(world, absent, at), _group_of(world, absent)
    enter_as(world, enemy, group)
    if group.state is None:
        rouse(world, enemy, "a trigger")
    world.show("arrival", at)
    world.emit({"kind": "spawn", "enemy": enemy.id})


def teleport(world: World, goal: Point) -> None:
    """To the nearest free place. Where there is none, the player stays."""

    def suits(at: Point) -> bool:
        return (
            world.grid.player_walls.fits(at, PLAYER_RADIUS)
            and not world.crowd.touching(at, at, PLAYER_RADIUS)
            and all(math.dist(at, post) > 2 * PLAYER_RADIUS for post in posts_near(world, at))
        )

    if at := _nearest(world, goal, suits):
        world.show("arrival", world.player.at)
        world.player.at = at
        world.player.start("teleported", 0.5)  # only seen
        world.emit({"kind": "teleport", "at": pair(at)})
        explore(world)
