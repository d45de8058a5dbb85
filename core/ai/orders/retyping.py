"""Changes a type under enemies that are already in the world."""

from core.ai.state import switch_task
from core.base.bounds import MAX_HEALTH, MIN_RADIUS
from core.behaviour import IDLE
from core.catalog.enemy_type import EnemyType
from core.catalog.figures import walking_speed
from core.enemy import Enemy
from core.geometry import EPSILON
from core.play.reinforcements import CHILD_DAMAGE
from core.space.ground import CLIMB
from core.world import World


def retype(world: World, kind: EnemyType) -> None:
    """Put a changed type in force, and apply it to every enemy of that type."""
    world.tuned[kind.id] = kind
    if kind == world.level.types[kind.id]:
        del world.tuned[kind.id]
    world.gather_types()
    for enemy in world.enemies:
        if enemy.type_id == kind.id:
            old = enemy.type
            _change_behaviour(world, enemy, world.types[kind.id])
            _change_figures(world, enemy, old)


def _change_behaviour(world: World, enemy: Enemy, kind: EnemyType) -> None:
    """Give the enemy the new type's tasks and traits: end those it loses, and prepare the new."""
    old = enemy.makeup
    if enemy.task not in kind.tasks:
        switch_task(world, enemy, IDLE)
    for key, part in (*old.tasks.items(), *world.repertoire.traits.items()):
        if part in old.parts and key not in (*kind.tasks, *kind.traits):
            part.cease(enemy)
    world.give_type(enemy, kind)
    if "burrows" not in enemy.makeup.manners:
        enemy.buried = False
    for part in enemy.makeup.parts:
        if enemy.alive and not any(part is before for before in old.parts):
            part.prepare(world, enemy)


def _change_figures(world: World, enemy: Enemy, old: EnemyType) -> None:
    """Bring the enemy's speed, damage, HP and size into line with its new type."""
    kind = enemy.type
    enemy.speed = walking_speed(kind, world.level.chase, world.difficulty)
    if kind.damage != old.damage:
        enemy.damage = max(1, int(kind.damage * CHILD_DAMAGE)) if enemy.child else kind.damage
    if kind.hp != old.hp:
        _rescale_hp(world, enemy, old)
    radius = max(MIN_RADIUS, kind.radius * enemy.scale)
    if kind.radius != old.radius and _has_room_to_be(world, enemy, radius):
        enemy.radius = radius
        enemy.z = max(enemy.z, world.ground.floor_under(enemy.at, radius))
        if enemy.alive:  # The crowd notes the widest radius only as an enemy is added.
            world.crowd.remove(enemy)
            world.crowd.add(enemy)


def _has_room_to_be(world: World, enemy: Enemy, radius: float) -> bool:
    """Return whether the enemy could have this radius, without growing into a wall or a ledge."""
    return (
        world.ground_of(enemy).fits(enemy.at, radius)
        and world.ground.floor_under(enemy.at, radius) <= enemy.z + CLIMB + EPSILON
        and world.ground.has_headroom(enemy.at, radius)
    )


def _rescale_hp(world: World, enemy: Enemy, old: EnemyType) -> None:
    """Change the HP in proportion, since a level or a split may have given the enemy its own."""
    scale_hp = world.difficulty.scale_hp
    old_max = enemy.max_hp
    new_max = round(old_max * scale_hp(enemy.type.hp) / scale_hp(old.hp))
    enemy.max_hp = max(1, min(MAX_HEALTH, new_max))
    if enemy.alive:
        enemy.hp = max(1, round(enemy.hp * enemy.max_hp / old_max))
