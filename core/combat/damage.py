"""The damage phase of a tick: the player's hits land first, then the enemies'."""

from typing import Literal

from core.ai.brain import stagger
from core.ai.foes import provoke
from core.catalog.figures import resists
from core.combat.death import kill
from core.combat.environment import LIQUID
from core.enemy import Enemy
from core.geometry import ahead, bearing
from core.navigation.motion import way_is_clear
from core.play.pickups import drop_loot
from core.player import PUSH_SECONDS
from core.world import Body, Hit, World

PAIN_SECONDS = 0.3
KNOCKBACK = 0.3
SMALL_RADIUS, SMALL_HEIGHT = 0.35, 1.5  # anything bigger stands its ground
IMMUNITY_SECONDS = 1.0
HAND_TO_HAND = ("melee", "contact")


def deal_damage(world: World) -> None:
    player = world.player
    for hit in world.hits:
        if hit.source is player:
            _land(world, hit)
    near = {enemy.id for enemy in world.crowd.touching(player.at, player.at, 0.5)}
    near.update([enemy.id for enemy in world.enemies if enemy.foe is not None and enemy.alive])
    for enemy in (world.enemies[number] for number in sorted(near)):
        for trait in enemy.makeup.traits:
            trait.touch(world, enemy)
    blows = []
    for hit in world.hits:
        if isinstance(hit.victim, Enemy) and hit.cause in HAND_TO_HAND:
            blows.append(hit)
        elif hit.source is not player:
            _land(world, hit)
    # Touch is mutual, so without a first blow most even fights would kill both.
    if len(blows) > 1 and world.rng.chance(0.5):
        blows.reverse()
    for hit in blows:
        if isinstance(hit.source, Enemy) and hit.source.alive:
            _land(world, hit)
    world.hits = []


def _land(world: World, hit: Hit) -> None:
    source, victim = hit.source, hit.victim
    if isinstance(victim, Enemy):
        if not victim.alive or victim.buried:
            return
        _wound_enemy(world, hit, victim)
    elif hit.cause == LIQUID:  # no blow: armour and immunity do not stop it, and it gives none
        if "invuln" not in victim.timers and not victim.watching:
            _take_hp(world, hit, hit.damage, absorbed=False)
    elif not victim.immune:
        _hurt_player(world, hit)
    else:
        return
    if isinstance(source, Enemy) and source.alive:
        for trait in source.makeup.traits:
            trait.landed(source, hit)


def _wound_enemy(world: World, hit: Hit, enemy: Enemy) -> None:
    resisted = hit.weapon is not None and resists(enemy.type, hit.weapon)
    damage = 0 if resisted else hit.damage
    enemy.hp = max(0, enemy.hp - damage)
    world.emit(
        {
            "kind": "enemy_hit",
            "enemy": enemy.id,
            "damage": damage,
            "hp": enemy.hp,
            "weapon": hit.cause,
            "resisted": resisted,
            "by": _name_of(hit.source),
        }
    )
    if resisted:
        enemy.resisted_at = world.tick
        provoke(world, enemy, hit.source or world.player)
        return
    enemy.wounded_at = world.tick
    chest = ahead(enemy.at, bearing(enemy.at, hit.origin), enemy.radius)
    world.show("blood", chest, (enemy.feet + 2 * enemy.top) / 3)
    if not enemy.alive:
        kill(world, enemy)
        drop_loot(world, enemy.at)
        return
    provoke(world, enemy, hit.source or world.foe_of(enemy))
    if any(trait.wounded(world, enemy) for trait in enemy.makeup.traits):
        return
    if hit.weapon and hit.weapon.pattern == "single" and world.rng.chance(enemy.type.pain_chance):
        stagger(world, enemy, PAIN_SECONDS, "pain")
    _knock_back(world, enemy, bearing(hit.origin, enemy.at))


def _name_of(source: Body | None) -> int | Literal["player"] | None:
    if isinstance(source, Enemy):
        return source.id
    return None if source is None else "player"


def _knock_back(world: World, enemy: Enemy, away: float) -> None:
    if enemy.boss or enemy.radius > SMALL_RADIUS or enemy.top > SMALL_HEIGHT:
        return
    for share in (1.0, 0.5, 0.25):
        to = ahead(enemy.at, away, KNOCKBACK * share)
        if way_is_clear(world, enemy, enemy.at, to):
            world.crowd.move(enemy, to)
            return


def _hurt_player(world: World, hit: Hit) -> None:
    player, kit = world.player, world.player.kit
    absorbed = kit.armor > 0
    kit.armor -= absorbed
    player.hurt_at, player.hurt_from = world.tick, bearing(player.at, hit.origin)
    player.start("immunity", IMMUNITY_SECONDS)
    player.start("push", PUSH_SECONDS)
    _take_hp(world, hit, 0 if absorbed else hit.damage, absorbed=absorbed)


def _take_hp(world: World, hit: Hit, damage: int, *, absorbed: bool) -> None:
    kit, enemy = world.player.kit, hit.source.id if isinstance(hit.source, Enemy) else None
    if world.outcome == "dead":
        return
    if not world.god:
        kit.hp = max(0, kit.hp - damage)
    world.tally.damage_taken += damage
    world.emit(
        {
            "kind": "player_hit",
            "enemy": enemy,
            "damage": damage,
            "cause": hit.cause,
            "absorbed": absorbed,
        }
    )
    if kit.hp == 0:
        world.outcome = "dead"
        world.emit({"kind": "player_died", "enemy": enemy})
