"""Bringing enemies in: at the start, back from the dead, out of a split, and by conjuring."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import Literal

from core.ballistics.sight import SIGHT_RANGE, within
from core.base.bounds import MAX_HEALTH, MIN_RADIUS
from core.catalog.enemy_type import EnemyType
from core.catalog.figures import walking_speed
from core.enemy import STOP_GAP, Enemy, State
from core.geometry import Cell, Point, ahead, bearing, centre_of
from core.level import EnemyGroup
from core.play.reach import spawn_cells_of
from core.space.crowd import Crowd
from core.world import World

SPAWN_DISTANCE = 3.0
WANDER_CHANCE = 0.5
RETURN_SAMPLES = 8
RETURN_TRIES = 200  # cells looked at to find those samples
RETRY_SECONDS = 0.5
_KEPT_THROUGH_DEATH = (
    "boss", "max_alive", "side", "deaf", "waypoints", "child", "scale", "radius", "damage",
    "group",
)  # fmt: skip
CHILD_HP, CHILD_DAMAGE, CHILD_SCALE = 0.75, 0.5, 1 / 1.2
CHILD_TURNS = tuple(math.radians(degrees) for degrees in (90, -90, 45, -45, 135, -135, 0, 180))


def new_enemy(world: World, kind: EnemyType, at: Point, hp: int | None = None) -> Enemy:
    """An enemy with the next id, not yet in the world."""
    max_hp = min(MAX_HEALTH, world.difficulty.scale_hp(hp or kind.hp))
    speed = walking_speed(kind, world.level.chase, world.difficulty)
    enemy = Enemy(
        id=len(world.enemies), type_id=kind.id, at=at, hp=max_hp, max_hp=max_hp,
        radius=kind.radius, damage=kind.damage, speed=speed,
    )  # fmt: skip
    world.give_type(enemy, kind)
    return enemy


def bring_in(world: World, enemy: Enemy, state: State = State.AWARE) -> Enemy:
    """Put an enemy into the list at its id, alive where it stands."""
    if state is State.DORMANT and not (enemy.makeup.sleeps or enemy.asleep):
        state = State.WANDER
    enemy.state, enemy.state_since, enemy.has_target = state, world.tick, state is State.AWARE
    foe = world.foe_of(enemy).at
    enemy.lkp = foe if enemy.has_target else None
    enemy.home, enemy.facing = enemy.at, bearing(enemy.at, foe)
    world.enemies[enemy.id : enemy.id + 1] = [enemy]
    world.crowd.add(enemy)
    for part in enemy.makeup.parts:
        part.prepare(world, enemy)
    return enemy


def populate(world: World) -> None:
    # Exact places are kept free, whichever order the groups are listed in.
    taken = Crowd[Enemy]([])
    for number, group in enumerate(world.level.enemies):
        if group.at is not None and not group.waiting:
            marker = new_enemy(world, world.types[group.type], group.at)
            marker.id = number
            taken.add(marker)
    spots: dict[tuple[str | None, float], Iterator[Point]] = {}
    alive = Counter[str]()
    for number, group in enumerate(world.level.enemies):
        kind = world.types[group.type]
        if (key := (group.area, kind.radius)) not in spots and group.at is None:
            spots[key] = spots_for(world, group)
        free = (at for at in spots.get(key, ()) if not taken.touching(at, at, kind.radius))
        fixed = group.boss or group.at is not None
        for _ in range(group.count if fixed else world.difficulty.scale_count(group.count)):
            absent = group.waiting or is_capped(world, group.max_alive, alive[kind.id])
            at = None if absent else group.at or next(free, None)
            _add_from_group(world, number, at)
            alive[kind.id] += at is not None


def spots_for(world: World, group: EnemyGroup) -> Iterator[Point]:
    """Free places for one of a group that has no `at`, in random order."""
    radius = world.types[group.type].radius
    cells, gaps = spawn_cells_of(world, group.area), (SPAWN_DISTANCE, radius + 1)
    return chain(
        *(_free_spots(world, radius, cells, gap) for gap in gaps[: 2 if group.area else 1])
    )


def _add_from_group(world: World, number: int, at: Point | None) -> None:
    group = world.level.enemies[number]
    post = group.at if group.waiting else None
    enemy = new_enemy(world, world.types[group.type], at or post or world.player.at, group.hp)
    enemy.boss, enemy.max_alive = group.boss, group.max_alive
    enemy.side, enemy.deaf, enemy.waypoints = group.side, group.deaf, group.patrol
    enemy.group = number if group.tag or group.waiting or group.area else None
    if at is not None:
        enter_as(world, enemy, group)
        return
    enemy.hp, enemy.unborn, enemy.state, enemy.has_target = 0, True, State.DORMANT, False
    enemy.waiting = group.waiting
    world.enemies.append(enemy)
    if not group.waiting:
        schedule_return(world, enemy)
    if group.facing is not None:
        enemy.facing = math.radians(group.facing)


def enter_as(world: World, enemy: Enemy, group: EnemyGroup) -> None:
    if group.state is not None:
        enemy.asleep = group.state == "dormant" and not enemy.makeup.sleeps
        bring_in(world, enemy, State(group.state))
    elif group.waiting:
        bring_in(world, enemy, State.WANDER)
    else:
        bring_in(world, enemy, State.WANDER if world.rng.chance(WANDER_CHANCE) else State.DORMANT)
    if group.facing is not None:
        enemy.facing = math.radians(group.facing)


def is_capped(world: World, cap: int | None, alive: int) -> bool:
    return cap is not None and world.difficulty.obeys_caps and alive >= cap


def _free_spots(
    world: World,
    radius: float,
    cells: list[Cell],
    gap: float = SPAWN_DISTANCE,
    tries: int | None = None,
) -> Iterator[Point]:
    for cell in islice(world.rng.shuffled(cells), tries):
        at = centre_of(cell)
        if (
            math.dist(at, world.player.at) >= gap
            and world.grid.hazards.fits(at, radius)
            and not world.crowd.touching(at, at, radius)
        ):
            yield at


def schedule_return(world: World, enemy: Enemy) -> None:
    enemy.start("respawn", world.rng.uniform(*world.difficulty.respawn_seconds))


def bring_back(world: World, due: list[Enemy]) -> None:
    """Return the dead whose respawn timers have run out, or make them wait."""
    alive = Counter(enemy.type.id for enemy in world.enemies if enemy.alive)
    too_wide = math.inf  # once one finds no room, none as wide need look
    for dead in (enemy for enemy in due if world.enemies[enemy.id] is enemy):  # and not raised
        if dead.radius < too_wide and not is_capped(world, dead.max_alive, alive[dead.type.id]):
            free = _free_spots(world, dead.radius, _home_cells(world, dead), tries=RETURN_TRIES)
            if spots := list(islice(free, RETURN_SAMPLES)):
                _return_to(world, dead, spots)
                alive[dead.type.id] += 1
                continue
            too_wide = dead.radius if dead.group is None else too_wide
        dead.start("respawn", RETRY_SECONDS)


def _home_cells(world: World, enemy: Enemy) -> list[Cell]:
    area = None if enemy.group is None else world.level.enemies[enemy.group].area
    return spawn_cells_of(world, area)


def _return_to(world: World, dead: Enemy, spots: list[Point]) -> None:
    at = next((spot for spot in spots if not within(world, spot, SIGHT_RANGE)), spots[0])
    enemy = bring_in(world, reborn(world, dead, at), State.DORMANT)
    world.show("arrival", at)
    world.emit({"kind": "respawn", "enemy": enemy.id})


def reborn(world: World, dead: Enemy, at: Point) -> Enemy:
    enemy = new_enemy(world, dead.type, at)
    enemy.id, enemy.hp, enemy.max_hp = dead.id, dead.max_hp, dead.max_hp
    for name in _KEPT_THROUGH_DEATH:
        setattr(enemy, name, getattr(dead, name))
    return enemy


def has_room(world: World, at: Point, radius: float, but: Enemy | None = None) -> bool:
    return (
        world.grid.barriers.fits(at, radius)
        and world.crowd.is_free(at, radius, but)
        and math.dist(at, world.player.at) >= radius + STOP_GAP
    )


def revive(world: World, dead: Enemy, raiser: Enemy) -> None:
    if raiser.alive and world.enemies[dead.id] is dead and has_room(world, dead.at, dead.radius):
        _join(world, reborn(world, dead, dead.at), raiser, "raise")


def summon(world: World, summoner: Enemy, at: Point) -> None:
    kind = world.types[summoner.type.summons or summoner.type_id]
    if not (summoner.alive and has_room(world, at, kind.radius)):
        return
    enemy = new_enemy(world, kind, at)
    # It takes the place of one that has fallen, so that the list does not grow for ever.
    fallen = (e.id for e in world.enemies if e.summoner is not None and not (e.alive or e.child))
    enemy.id, enemy.summoner, enemy.side = next(fallen, enemy.id), summoner.id, summoner.side
    _join(world, enemy, summoner, "summon")


def _join(world: World, enemy: Enemy, master: Enemy, how: Literal["raise", "summon"]) -> None:
    _share_foe(world, enemy, master)
    bring_in(world, enemy, State.AWARE if master.has_target else State.WANDER)
    world.show("arrival", enemy.at)
    world.emit({"kind": how, "enemy": enemy.id, "by": master.id})


def _share_foe(world: World, enemy: Enemy, other: Enemy) -> None:
    if other.foe is not None and other.foe != enemy.id and world.enemies[other.foe].alive:
        enemy.foe = other.foe


def split(world: World, parent: Enemy) -> None:
    children = []
    for _ in range(2):
        child = new_enemy(world, parent.type, parent.at)
        child.hp = child.max_hp = max(1, math.floor(parent.max_hp * CHILD_HP))
        child.damage = max(1, math.floor(parent.damage * CHILD_DAMAGE))
        child.radius = max(MIN_RADIUS, parent.radius * CHILD_SCALE)
        child.scale, child.child = CHILD_SCALE, True
        child.at = _beside(world, parent, child.radius)
        child.side, child.deaf, child.summoner = parent.side, parent.deaf, parent.summoner
        child.waypoints, child.group = parent.waypoints, parent.group
        # Where parents come for ever, the list must not grow for ever.
        if world.level.respawn or parent.summoner is not None:
            child.id = next((e.id for e in world.enemies if e.child and not e.alive), child.id)
        _share_foe(world, child, parent)
        children.append(bring_in(world, child).id)
    world.emit({"kind": "split", "enemy": parent.id, "children": children})


def _beside(world: World, parent: Enemy, radius: float) -> Point:
    for turn in CHILD_TURNS:
        at = ahead(parent.at, bearing(world.player.at, parent.at) + turn, 1.5 * radius)
        if world.grid.fences.can_slide(parent.at, at, radius) and has_room(world, at, radius):
            return at
    return parent.at
