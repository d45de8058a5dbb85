"""Changes a type under enemies that are already in the world."""

from core.ai.state import switch_task
from core.base.bounds import MAX_HEALTH, MIN_RADIUS
from core.behaviour import IDLE
from core.catalog.enemy_type import EnemyType
from core.catalog.figures import walking_speed
from core.enemy import Enemy
from core.play.spawning import CHILD_DAMAGE
from core.world import World


def retype(world: World, kind: EnemyType) -> None:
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
    old = enemy.makeup
    if enemy.task not in kind.tasks:
        switch_task(world, enemy, IDLE)
    for key, part in (*old.tasks.items(), *world.repertoire.traits.items()):
        if part in old.parts and key not in (*kind.tasks, *kind.traits):
            part.cease(enemy)
    world.give_type(enemy, kind)
    enemy.buried &= "burrows" in enemy.makeup.manners
    for part in enemy.makeup.parts:
        if enemy.alive and not any(part is before for before in old.parts):
            part.prepare(world, enemy)


def _change_figures(world: World, enemy: Enemy, old: EnemyType) -> None:
    kind, scale_hp = enemy.type, world.difficulty.scale_hp
    enemy.speed = walking_speed(kind, world.level.chase, world.difficulty)
    if kind.damage != old.damage:
        enemy.damage = max(1, int(kind.damage * CHILD_DAMAGE)) if enemy.child else kind.damage
    if kind.hp != old.hp:  # in proportion, since a level or a split may have changed its own
        before = enemy.max_hp
        enemy.max_hp = max(1, min(MAX_HEALTH, round(before * scale_hp(kind.hp) / scale_hp(old.hp))))
        enemy.hp = max(int(enemy.alive), round(enemy.hp * enemy.max_hp / before))
    radius = max(MIN_RADIUS, kind.radius * enemy.scale)
    if kind.radius != old.radius and world.ground_of(enemy).fits(enemy.at, radius):
        enemy.radius = radius
        if enemy.alive:  # the crowd notes the widest as each is added
            world.crowd.remove(enemy)
            world.crowd.add(enemy)
