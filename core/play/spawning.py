"""Makes enemies, finds room for them, and puts them into the world."""

import math
from collections.abc import Iterator
from itertools import islice

from core.base.bounds import MAX_HEALTH
from core.catalog.enemy_type import EnemyType
from core.catalog.figures import walking_speed
from core.enemy import STOP_GAP, Enemy, State
from core.geometry import Cell, Point, bearing, centre_of
from core.level import EnemyGroup
from core.navigation.altitude import stand_on_floor
from core.navigation.footing import can_stand
from core.play.reach import spawn_cells_of
from core.world import World

SPAWN_DISTANCE = 3.0  # An enemy placed at random is at least this many cells from the player.
WANDER_CHANCE = 0.5  # An enemy that is given no state wanders with this chance, or else sleeps.

_KEPT_THROUGH_DEATH = (
    "boss", "max_alive", "side", "deaf", "waypoints", "child", "scale", "radius", "damage",
    "group",
)  # fmt: skip


def new_enemy(world: World, kind: EnemyType, at: Point, hp: int | None = None) -> Enemy:
    """Return an enemy that has the next free id, but is not yet in the world."""
    max_hp = min(MAX_HEALTH, world.difficulty.scale_hp(hp or kind.hp))
    enemy = Enemy(
        id=len(world.enemies),
        type_id=kind.id,
        at=at,
        hp=max_hp,
        max_hp=max_hp,
        radius=kind.radius,
        damage=kind.damage,
        speed=walking_speed(kind, world.level.chase, world.difficulty),
    )
    world.give_type(enemy, kind)
    stand_on_floor(world, enemy)
    return enemy


def reborn(world: World, dead: Enemy, at: Point) -> Enemy:
    """Return a fresh enemy to replace a dead or absent one. It is not yet in the world."""
    enemy = new_enemy(world, dead.type, at)
    enemy.id = dead.id
    enemy.hp = enemy.max_hp = dead.max_hp
    for name in _KEPT_THROUGH_DEATH:
        setattr(enemy, name, getattr(dead, name))
    return enemy


def bring_in(world: World, enemy: Enemy, state: State = State.AWARE) -> Enemy:
    """Put an enemy into the world at its id, alive where it stands, and return it."""
    if enemy.makeup.inert and not enemy.makeup.tasks:
        state = State.DORMANT
    if state is State.DORMANT and not (enemy.makeup.sleeps or enemy.asleep):
        state = State.WANDER
    enemy.state = state
    enemy.state_since = world.tick
    enemy.has_target = state is State.AWARE
    foe_at = world.foe_of(enemy).at
    enemy.lkp = foe_at if enemy.has_target else None
    enemy.home = enemy.at
    stand_on_floor(world, enemy)
    enemy.facing = bearing(enemy.at, foe_at)
    _put_in_list(world, enemy)
    world.crowd.add(enemy)
    for part in enemy.makeup.parts:
        part.prepare(world, enemy)
    return enemy


def _put_in_list(world: World, enemy: Enemy) -> None:
    if enemy.id == len(world.enemies):
        world.enemies.append(enemy)
        return
    # The corpse is about to go, and with it the only other sign that this enemy was killed.
    if not world.enemies[enemy.id].unborn and enemy.id not in world.tally.revived:
        world.tally.revived.append(enemy.id)
    world.enemies[enemy.id] = enemy


def enter_as(world: World, enemy: Enemy, group: EnemyGroup) -> None:
    """Bring an enemy in, with the state and the facing that its group gives it."""
    if group.state is not None:
        enemy.asleep = group.state == "dormant" and not enemy.makeup.sleeps
        state = State(group.state)
    elif group.waiting or world.rng.chance(WANDER_CHANCE):
        state = State.WANDER
    else:
        state = State.DORMANT
    bring_in(world, enemy, state)
    if group.facing is not None:
        enemy.facing = math.radians(group.facing)


def is_capped(world: World, cap: int | None, alive: int) -> bool:
    """Return whether `max_alive` keeps another enemy out, when this many of its type are alive."""
    return cap is not None and world.difficulty.obeys_caps and alive >= cap


def has_room(world: World, at: Point, radius: float, but: Enemy | None = None) -> bool:
    """Return whether a walker fits at a point, clear of the player and of all enemies `but` one."""
    return (
        world.grid.barriers.fits(at, radius)
        and world.crowd.is_free(at, radius, but)
        and (not world.ground.has_heights or world.ground.has_headroom(at, radius))
        and math.dist(at, world.player.at) >= radius + STOP_GAP
    )


def spots_for(world: World, group: EnemyGroup) -> Iterator[Point]:
    """Yield free places, in random order, for members of a group that has no `at`."""
    radius = world.types[group.type].radius
    cells = spawn_cells_of(world, group.area)
    yield from free_spots(world, radius, cells)
    if group.area:
        # The player may be standing in the area, so nearer places must do when the rest are gone.
        yield from free_spots(world, radius, cells, gap=radius + 1)


def free_spots(
    world: World,
    radius: float,
    cells: list[Cell],
    gap: float = SPAWN_DISTANCE,
    tries: int | None = None,
) -> Iterator[Point]:
    """Yield, in random order, the cells' centres that are free and `gap` or more from the player.

    With `tries`, only that many cells are looked at.
    """
    for cell in islice(world.rng.shuffled(cells), tries):
        at = centre_of(cell)
        if (
            math.dist(at, world.player.at) >= gap
            and world.grid.hazards.fits(at, radius)
            and can_stand(world, at, radius)
            and not world.crowd.touching(at, at, radius)
        ):
            yield at
