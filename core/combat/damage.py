"""Runs the damage phase of a tick, in which the player's hits land before the enemies'."""

from typing import Literal

from core.ai.brain import stagger
from core.ai.foes import provoke
from core.catalog.figures import resists
from core.combat.blood import bleed
from core.combat.death import kill
from core.combat.environment import LIQUID
from core.combat.perks.blows import altered
from core.enemy import SHIELDED, Enemy
from core.geometry import ahead, bearing
from core.navigation.motion import try_shove
from core.play.pickups import drop_loot
from core.player import PUSH_SECONDS
from core.world import Body, Hit, World

PAIN_SECONDS = 0.3  # An enemy that flinches does nothing for this long.
SMALL_RADIUS = 0.35  # A wider enemy stands its ground.
SMALL_HEIGHT = 1.5  # A taller enemy stands its ground too.
IMMUNITY_SECONDS = 1.0  # After a hit, no other can hurt the player for this long.
TOUCH_REACH = 0.5  # An enemy whose body is within this many cells may be touching the player.
HAND_TO_HAND = ("melee", "contact")


def deal_damage(world: World) -> None:
    """Land every hit of this tick. An enemy that the player has just killed cannot touch."""
    player = world.player
    for hit in world.hits:
        if hit.source is player:
            _land(world, hit)
    _add_contact_hits(world)
    blows_between_enemies = []
    for hit in world.hits:
        if isinstance(hit.victim, Enemy) and hit.cause in HAND_TO_HAND:
            blows_between_enemies.append(hit)
        elif hit.source is not player:
            _land(world, hit)
    # Touch is mutual, so unless one side strikes first, most even fights would kill both.
    if len(blows_between_enemies) > 1 and world.rng.chance(0.5):
        blows_between_enemies.reverse()
    for hit in blows_between_enemies:
        if isinstance(hit.source, Enemy) and hit.source.alive:
            _land(world, hit)
    world.hits = []


def land_hits(world: World) -> None:
    """Land the hits that have been queued since this tick's damage phase."""
    for hit in world.hits:
        _land(world, hit)
    world.hits = []


def _add_contact_hits(world: World) -> None:
    """Let each enemy that is next to the player, or is fighting another, hurt what it touches."""
    at = world.player.at
    ids = {enemy.id for enemy in world.crowd.touching(at, at, TOUCH_REACH)}
    ids.update([enemy.id for enemy in world.enemies if enemy.foe is not None and enemy.alive])
    for number in sorted(ids):
        enemy = world.enemies[number]
        for trait in enemy.makeup.traits:
            trait.touch(world, enemy)


def _land(world: World, hit: Hit) -> None:
    """Hurt the victim if it can be hurt now, and then tell the attacker's traits."""
    if world.perks:
        changed = altered(world, world.perks, hit)
        if changed is None:
            return
        hit = changed
    victim = hit.victim
    if isinstance(victim, Enemy):
        if not victim.alive and victim.wounded_at == world.tick:
            bleed(world, victim, hit.damage, hit.origin)  # What is to spare may burst the body.
        if not victim.alive or victim.buried:
            return
        _wound_enemy(world, hit, victim)
    elif hit.cause == LIQUID:
        # Liquid is no blow, so armour and immunity do not stop it, and it gives no immunity.
        if "invuln" not in victim.timers and not victim.watching:
            _take_hp(world, hit, hit.damage, absorbed=False)
    elif victim.immune:
        return
    else:
        _hurt_player(world, hit)
    source = hit.source
    if isinstance(source, Enemy) and source.alive:
        for trait in source.makeup.traits:
            trait.landed(source, hit)


def _wound_enemy(world: World, hit: Hit, enemy: Enemy) -> None:
    is_immune = hit.weapon is not None and resists(enemy.type, hit.weapon)
    resisted = is_immune or SHIELDED in enemy.timers
    damage = 0 if resisted else hit.damage
    if not resisted:
        for part in enemy.makeup.parts:
            damage = part.soften(enemy, damage)
        bleed(world, enemy, damage, hit.origin)
    enemy.hp = max(0, enemy.hp - damage)
    world.emit(
        {
            "kind": "enemy_hit",
            "enemy": enemy.id,
            "damage": damage,
            "hp": enemy.hp,
            "weapon": hit.cause,
            "resisted": resisted,
            "by": _name_in_trace(hit.source),
        }
    )
    if resisted:
        enemy.resisted_at = world.tick
        provoke(world, enemy, hit.source or world.player)
        return
    enemy.wounded_at = world.tick
    if enemy.alive:
        _react_to_wound(world, hit, enemy)
    else:
        kill(world, enemy)
        if not enemy.makeup.inert:
            drop_loot(world, enemy.at)


def _react_to_wound(world: World, hit: Hit, enemy: Enemy) -> None:
    """Provoke a survivor, and make it flinch and give ground unless a trait reacts in its stead."""
    provoke(world, enemy, hit.source or world.foe_of(enemy))
    if any(trait.wounded(world, enemy) for trait in enemy.makeup.traits):
        return
    weapon = hit.weapon
    if weapon and weapon.can_stagger and world.rng.chance(enemy.type.pain_chance * weapon.stagger):
        stagger(world, enemy, PAIN_SECONDS, "pain")
    _knock_back(world, enemy, bearing(hit.origin, enemy.at), hit.knockback)


def _name_in_trace(source: Body | None) -> int | Literal["player"] | None:
    if isinstance(source, Enemy):
        return source.id
    return None if source is None else "player"


def _knock_back(world: World, enemy: Enemy, away: float, distance: float) -> None:
    """Push a small enemy back, or part of the way if something is behind it."""
    if not distance or enemy.boss or enemy.radius > SMALL_RADIUS or enemy.top > SMALL_HEIGHT:
        return
    for share in (1.0, 0.5, 0.25):
        to = ahead(enemy.at, away, distance * share)
        if try_shove(world, enemy, to):
            return


def _hurt_player(world: World, hit: Hit) -> None:
    """Land a blow on the player. One point of armour absorbs the whole of it."""
    player = world.player
    player.hurt_at = world.tick
    player.hurt_from = bearing(player.at, hit.origin)
    player.start("immunity", IMMUNITY_SECONDS)
    player.start("push", PUSH_SECONDS)
    if player.kit.armor > 0:
        player.kit.armor -= 1
        _take_hp(world, hit, 0, absorbed=True)
    else:
        _take_hp(world, hit, hit.damage, absorbed=False)


def _take_hp(world: World, hit: Hit, damage: int, *, absorbed: bool) -> None:
    if world.outcome == "dead":
        return
    kit = world.player.kit
    if not world.god:
        kit.hp = max(0, kit.hp - damage)
    world.tally.damage_taken += damage
    attacker = hit.source.id if isinstance(hit.source, Enemy) else None
    world.emit(
        {
            "kind": "player_hit",
            "enemy": attacker,
            "damage": damage,
            "cause": hit.cause,
            "absorbed": absorbed,
        }
    )
    if kit.hp == 0:
        world.outcome = "dead"
        world.player.killer = attacker
        world.player.fatal_cause = hit.cause
        world.emit({"kind": "player_died", "enemy": attacker})
