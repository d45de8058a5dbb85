"""The damage phase of a tick: the player's hits land first, then the enemies'."""

from core.ai.brain import provoke, stagger
from core.ai.traits import hurt_by_contact
from core.catalog.figures import cooldown_seconds, resists
from core.combat.death import kill
from core.enemy import Enemy
from core.geometry import ahead, bearing
from core.navigation.motion import way_is_clear
from core.play.pickups import drop_loot
from core.world import Blow, World, Wound

PAIN_SECONDS = 0.3
RECOVERY_SECONDS = 0.35
KNOCKBACK = 0.3
SMALL_RADIUS, SMALL_HEIGHT = 0.35, 1.5  # anything bigger stands its ground
IMMUNITY_SECONDS = 1.0
PUSH_SECONDS = 0.15


def deal_damage(world: World) -> None:
    for wound in world.wounds:
        if wound.enemy.alive and not wound.enemy.buried:
            _wound_enemy(world, wound)
    at = world.player.at
    for enemy in sorted(world.crowd.touching(at, at, 0.5), key=lambda enemy: enemy.id):
        hurt_by_contact(world, enemy)
    for blow in world.blows:
        if not world.player.immune:
            _hurt_player(world, blow)
    world.wounds, world.blows = [], []


def _wound_enemy(world: World, wound: Wound) -> None:
    enemy, weapon = wound.enemy, wound.weapon
    resisted = resists(enemy.type, weapon)
    damage = 0 if resisted else wound.damage
    enemy.hp = max(0, enemy.hp - damage)
    world.emit(
        "enemy_hit", enemy, damage=damage, hp=enemy.hp, weapon=weapon.name, resisted=resisted
    )
    if resisted:
        enemy.resisted_at = world.tick
        provoke(world, enemy)
        return
    enemy.wounded_at = world.tick
    chest = ahead(enemy.at, bearing(enemy.at, world.player.at), enemy.radius)
    world.show("blood", chest, (enemy.feet + 2 * enemy.top) / 3)
    if not enemy.alive:
        kill(world, enemy)
        drop_loot(world, enemy.at)
        return
    provoke(world, enemy)
    if "recovery" in enemy.type.traits:
        _start_recovery(world, enemy)
        return
    if weapon.pattern == "single" and world.rng.chance(enemy.type.pain_chance):
        stagger(world, enemy, PAIN_SECONDS, "pain")
    _knock_back(world, enemy)


def _start_recovery(world: World, enemy: Enemy) -> None:
    stagger(world, enemy, RECOVERY_SECONDS, "recovery")
    enemy.start("cooldown", cooldown_seconds(enemy.type, world.level.depth))


def _knock_back(world: World, enemy: Enemy) -> None:
    if enemy.boss or enemy.radius > SMALL_RADIUS or enemy.top > SMALL_HEIGHT:
        return
    away = bearing(world.player.at, enemy.at)
    for share in (1.0, 0.5, 0.25):
        to = ahead(enemy.at, away, KNOCKBACK * share)
        if way_is_clear(world, enemy, enemy.at, to):
            world.crowd.move(enemy, to)
            return


def _hurt_player(world: World, blow: Blow) -> None:
    player, kit = world.player, world.player.kit
    absorbed = kit.armor > 0
    damage = 0 if absorbed else blow.damage
    kit.armor -= absorbed
    if not world.god:
        kit.hp = max(0, kit.hp - damage)
    world.tally.damage_taken += damage
    player.hurt_at, player.hurt_from = world.tick, bearing(player.at, blow.source)
    player.start("immunity", IMMUNITY_SECONDS)
    player.start("push", PUSH_SECONDS)
    if blow.cause == "contact" and blow.enemy.alive:
        blow.enemy.start("contact", blow.enemy.type.contact_cooldown)
    world.emit("player_hit", blow.enemy, damage=damage, cause=blow.cause, absorbed=absorbed)
    if kit.hp == 0:
        world.outcome = "dead"
        world.emit("player_died", blow.enemy)
