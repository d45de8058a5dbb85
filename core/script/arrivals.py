"""Brings enemies in for a trigger, and teleports the player. Nobody lands in a wall or a body."""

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
from core.navigation.footing import stands_level_with
from core.play.exploration import explore
from core.play.footing import place
from core.play.movement import posts_near
from core.play.spawning import enter_as, is_capped, reborn, spots_for
from core.player import PLAYER_RADIUS
from core.space.grid import flood
from core.space.ground import is_within_reach
from core.world import Incoming, World

ARRIVAL_TICKS = ticks(0.5)  # The spot is marked for this long, as a warning.
MAX_ARRIVALS_PER_TICK = 40  # Only this many look for room in one tick. The rest wait their turn.
NEARBY_CELLS = 60  # When a place is taken, this many cells round it are tried instead.
TELEPORT_FLASH_SECONDS = 0.5  # The view flashes for this long. No rule depends on it.

# These are the random spots that each enemy group has not yet tried on this tick.
_SpotsByGroup = dict[int | None, Iterator[Point]]


def queue_arrivals(world: World, members: list[Enemy]) -> None:
    """Call in the members that are waiting, and those that waited once and have since died."""
    queued = {arrival.enemy for arrival in world.incoming}
    for enemy in members:
        if enemy.alive or enemy.child or enemy.id in queued:
            continue
        if _group_of(world, enemy).waiting:
            enemy.waiting = True
            enemy.cancel("respawn")
            world.incoming.append(Incoming(enemy.id, None, world.tick))


def admit_arrivals(world: World) -> None:
    """Bring in each due enemy whose marked spot is still free, and mark a spot for the others."""
    due = [arrival for arrival in world.incoming if arrival.due <= world.tick]
    if not due:
        return
    # An enemy whose spot is marked already counts toward its type's cap.
    present = Counter(enemy.type_id for enemy in world.enemies if enemy.alive)
    present.update(world.enemies[arrival.enemy].type_id for arrival in world.incoming if arrival.at)
    spots: _SpotsByGroup = {}
    for arrival in due[:MAX_ARRIVALS_PER_TICK]:
        enemy = world.enemies[arrival.enemy]
        if arrival.at:
            if _is_free(world, arrival.at, enemy):
                _arrive(world, enemy, arrival.at)
                world.incoming.remove(arrival)
                continue
            present[enemy.type_id] -= 1
            arrival.at = None
        arrival.due = world.tick + ARRIVAL_TICKS
        if not is_capped(world, enemy.max_alive, present[enemy.type_id]):
            arrival.at = _choose_spot(world, enemy, spots)
        if arrival.at:
            present[enemy.type_id] += 1


def _group_of(world: World, enemy: Enemy) -> EnemyGroup:
    return world.level.enemies[enemy.group or 0]


def _choose_spot(world: World, enemy: Enemy, spots: _SpotsByGroup) -> Point | None:
    """Return a place for the enemy to arrive, near its post or else at random, or None."""

    def suits(at: Point) -> bool:
        return _is_free(world, at, enemy) and not _overlaps_a_mark(world, at, enemy.radius)

    group = _group_of(world, enemy)
    if post := group.at:
        height = world.ground.floor_under(post, enemy.radius)

        def suits_post(at: Point) -> bool:
            return suits(at) and (at == post or stands_level_with(world, at, enemy.radius, height))

        return _nearest(world, post, suits_post)
    if enemy.group not in spots:
        spots[enemy.group] = spots_for(world, group)
    return next(filter(suits, spots[enemy.group]), None)


def _overlaps_a_mark(world: World, at: Point, radius: float) -> bool:
    """Return whether a body here would overlap an enemy whose spot is already marked."""
    for arrival in world.incoming:
        if arrival.at:
            gap = max(abs(arrival.at[0] - at[0]), abs(arrival.at[1] - at[1]))
            if gap < radius + world.enemies[arrival.enemy].radius:
                return True
    return False


def _is_free(world: World, at: Point, enemy: Enemy) -> bool:
    obstacles = world.grid.fences if enemy.makeup.airborne else world.grid.barriers
    return (
        obstacles.fits(at, enemy.radius)
        and world.ground.has_headroom(at, enemy.radius)
        and not world.crowd.touching(at, at, enemy.radius)
        and math.dist(at, world.player.at) >= enemy.radius + STOP_GAP
    )


def _nearest(world: World, at: Point, suits: Callable[[Point], bool]) -> Point | None:
    """Return the point itself if it suits, or else the nearest cell's centre that does, or None."""
    if suits(at):
        return at
    cells = flood(cell_of(at), lambda cell: not world.grid.player_walls.solid(*cell))
    centres = map(centre_of, islice(cells, NEARBY_CELLS))
    return next(filter(suits, centres), None)


def _arrive(world: World, absent: Enemy, at: Point) -> None:
    enemy = reborn(world, absent, at)
    group = _group_of(world, absent)
    enter_as(world, enemy, group)
    if group.state is None:
        rouse(world, enemy, "a trigger")
    world.show("arrival", at)
    world.emit({"kind": "spawn", "enemy": enemy.id})


def teleport(world: World, goal: Point) -> None:
    """Move the player to the free place nearest the goal. If there is none, the player stays."""
    ground = world.ground
    height = ground.floor_under(goal, PLAYER_RADIUS)

    def suits(at: Point) -> bool:
        return (
            world.grid.player_walls.fits(at, PLAYER_RADIUS)
            and is_within_reach(height, ground.floor_under(at, PLAYER_RADIUS))
            and ground.has_headroom(at, PLAYER_RADIUS)
            and not world.crowd.touching(at, at, PLAYER_RADIUS)
            and all(math.dist(at, post) > 2 * PLAYER_RADIUS for post in posts_near(world, at))
        )

    at = _nearest(world, goal, suits)
    if at is None:
        return
    world.show("arrival", world.player.at)
    place(ground, world.player, at)
    world.player.start("teleported", TELEPORT_FLASH_SECONDS)
    world.emit({"kind": "teleport", "at": pair(at)})
    explore(world)
