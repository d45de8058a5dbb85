"""Brings in the enemies that other enemies make, by raising, summoning or splitting."""

import math
from typing import Literal

from core.base.bounds import MIN_RADIUS
from core.enemy import Enemy, State
from core.geometry import Point, ahead, bearing
from core.navigation.footing import barrier_to, stands_level_with
from core.play.spawning import bring_in, has_room, new_enemy, reborn
from core.world import World

# Each child of a split has these shares of its parent's HP, damage and size.
CHILD_HP = 0.75
CHILD_DAMAGE = 0.5
CHILD_SCALE = 1 / 1.2
CHILD_OFFSET = 1.5  # A child appears this many of its own radii from where its parent died.
# It tries these directions in turn, measured from the line away from the player.
CHILD_TURNS = tuple(math.radians(degrees) for degrees in (90, -90, 45, -45, 135, -135, 0, 180))


def revive(world: World, dead: Enemy, raiser: Enemy) -> None:
    """Raise a corpse where it lies, if it is still there, has room, and its raiser is alive."""
    if raiser.alive and world.enemies[dead.id] is dead and has_room(world, dead.at, dead.radius):
        _join(world, reborn(world, dead, dead.at), raiser, "raise")


def summon(world: World, summoner: Enemy, at: Point) -> None:
    """Bring in one of the type that an enemy summons, if it is alive and there is room."""
    kind = world.types[summoner.type.summons or summoner.type_id]
    if not (summoner.alive and has_room(world, at, kind.radius)):
        return
    enemy = new_enemy(world, kind, at)
    # It takes the id of a summoned enemy that has died, so that the list does not grow for ever.
    for other in world.enemies:
        if other.summoner is not None and not (other.alive or other.child):
            enemy.id = other.id
            break
    enemy.summoner = summoner.id
    enemy.side = summoner.side
    _join(world, enemy, summoner, "summon")


def split(world: World, parent: Enemy) -> None:
    """Bring in two smaller children beside a parent that has died."""
    children = []
    for _ in range(2):
        child = bring_in(world, _child_of(world, parent))
        if child.at == parent.at:  # Being smaller, it may have to fall from its parent's ledge.
            child.z = max(child.z, parent.z)
        children.append(child.id)
    world.emit({"kind": "split", "enemy": parent.id, "children": children})


def _join(world: World, enemy: Enemy, master: Enemy, how: Literal["raise", "summon"]) -> None:
    """Bring an enemy in to help its master, and as alert as its master is."""
    _share_foe(world, enemy, master)
    bring_in(world, enemy, State.AWARE if master.has_target else State.WANDER)
    world.show("arrival", enemy.at)
    world.emit({"kind": how, "enemy": enemy.id, "by": master.id})


def _share_foe(world: World, enemy: Enemy, other: Enemy) -> None:
    """Set an enemy against the living enemy that the other is fighting, if there is one."""
    if other.foe is not None and other.foe != enemy.id and world.enemies[other.foe].alive:
        enemy.foe = other.foe


def _child_of(world: World, parent: Enemy) -> Enemy:
    child = new_enemy(world, parent.type, parent.at)
    child.child = True
    child.hp = child.max_hp = max(1, math.floor(parent.max_hp * CHILD_HP))
    child.damage = max(1, math.floor(parent.damage * CHILD_DAMAGE))
    child.scale = CHILD_SCALE
    child.radius = max(MIN_RADIUS, parent.radius * CHILD_SCALE)
    child.at = _place_beside(world, parent, child.radius)
    child.side = parent.side
    child.deaf = parent.deaf
    child.summoner = parent.summoner
    child.waypoints = parent.waypoints
    child.group = parent.group
    # Where parents come for ever, a child takes a dead child's id, so that the list stays short.
    if world.level.respawn or parent.summoner is not None:
        dead_children = (other.id for other in world.enemies if other.child and not other.alive)
        child.id = next(dead_children, child.id)
    _share_foe(world, child, parent)
    return child


def _place_beside(world: World, parent: Enemy, radius: float) -> Point:
    """Return a free place beside the parent and on its level, or else the parent's own place."""
    away = bearing(world.player.at, parent.at)
    for turn in CHILD_TURNS:
        at = ahead(parent.at, away + turn, CHILD_OFFSET * radius)
        if (
            world.grid.fences.can_slide(parent.at, at, radius)
            and has_room(world, at, radius)
            and stands_level_with(world, at, radius, parent.z)
            and not barrier_to(world, parent, parent.at, at)
        ):
            return at
    return parent.at
