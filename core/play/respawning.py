"""Brings enemies in on a timer: the dead of a level that respawns, and those that had no room."""

import math
from collections import Counter
from itertools import islice

from core.ballistics.sight import SIGHT_RANGE, within
from core.enemy import Enemy, State
from core.geometry import Point
from core.play.reach import spawn_cells_of
from core.play.resting import RISE_SECONDS, stones_holding
from core.play.spawning import bring_in, free_spots, has_room, is_capped, reborn
from core.world import World

SPOTS_COMPARED = 8  # Of this many free spots, one out of the player's sight is preferred.
CELLS_TRIED = 200  # At most this many cells are looked at to find those spots.
RETRY_SECONDS = 0.5  # An enemy that is over its cap, or finds no room, tries again after this long.


def schedule_respawn(world: World, enemy: Enemy) -> None:
    """Start the enemy's respawn timer, for a random time that the difficulty bounds."""
    enemy.start("respawn", world.rng.uniform(*world.difficulty.respawn_seconds))


def respawn(world: World, due: list[Enemy]) -> None:
    """Bring in the enemies whose respawn timers have run out, or make them wait a little more."""
    alive = Counter(enemy.type.id for enemy in world.enemies if enemy.alive)
    too_wide = math.inf  # Once one enemy finds no room on the level, none as wide need look.
    for dead in due:
        if world.enemies[dead.id] is not dead:  # Something has raised it on this very tick.
            continue
        is_over_cap = is_capped(world, dead.max_alive, alive[dead.type.id])
        if stone := _stone_to_rise_by(world, dead):
            if stone.alive and not is_over_cap and has_room(world, dead.at, dead.radius):
                _rise_where_it_lies(world, dead, stone)
                alive[dead.type.id] += 1
            else:
                dead.start("respawn", 2 * RISE_SECONDS)
            continue
        if dead.radius < too_wide and not is_over_cap:
            if spots := _find_spots(world, dead):
                _respawn_at_one_of(world, dead, spots)
                alive[dead.type.id] += 1
                continue
            if dead.group is None:
                too_wide = dead.radius
        dead.start("respawn", RETRY_SECONDS)


def _stone_to_rise_by(world: World, dead: Enemy) -> Enemy | None:
    """Return the stone that holds a corpse, or None if the corpse returns as any other does.

    A stone that has broken on this very tick still counts, because its trigger has yet to go off.
    """
    if dead.unborn:
        return None
    holding = stones_holding(world, dead)
    standing = [stone for stone in holding if stone.alive]
    if standing:
        # A flyer may have fallen into a pit, where it could never stand up.
        return standing[0] if world.grid.barriers.fits(dead.at, dead.radius) else None
    return next((stone for stone in holding if stone.died_at == world.tick), None)


def _rise_where_it_lies(world: World, dead: Enemy, stone: Enemy) -> None:
    enemy = bring_in(world, reborn(world, dead, dead.at), State.DORMANT)
    world.show("arrival", enemy.at)
    world.emit({"kind": "respawn", "enemy": enemy.id, "by": stone.id})


def _find_spots(world: World, enemy: Enemy) -> list[Point]:
    area = None if enemy.group is None else world.level.enemies[enemy.group].area
    free = free_spots(world, enemy.radius, spawn_cells_of(world, area), tries=CELLS_TRIED)
    return list(islice(free, SPOTS_COMPARED))


def _respawn_at_one_of(world: World, dead: Enemy, spots: list[Point]) -> None:
    unseen = (spot for spot in spots if not within(world, spot, SIGHT_RANGE))
    at = next(unseen, spots[0])
    enemy = bring_in(world, reborn(world, dead, at), State.DORMANT)
    world.show("arrival", at)
    world.emit({"kind": "respawn", "enemy": enemy.id})
