"""Changes a hit just before it lands, whether the player deals it or takes it."""

import math
from dataclasses import replace

from core.catalog.descent.perks import CLOSE_RANGE, DESPERATE_HP, FAR_RANGE, Perks
from core.combat.environment import LIQUID
from core.combat.perks.common import note_use
from core.combat.perks.turning import TURNED_BLOW_FACTOR, try_to_turn
from core.enemy import TURNED, Enemy, State
from core.player import ON_THE_MOVE
from core.world import Hit, World

BLASTS = ("keg", "blast")  # These are the causes of a blast that is not the player's own.
DODGE_SECONDS = 0.5  # A dodge lasts this long, or a touch would simply land on the next tick.


def altered(world: World, perks: Perks, hit: Hit) -> Hit | None:
    """Return the hit as the perks leave it, or None if it is not to land at all."""
    victim = hit.victim
    if not isinstance(victim, Enemy):
        return _on_the_player(world, perks, hit)
    if not victim.alive or victim.buried:
        return hit
    if hit.source is world.player:
        return _by_the_player(world, perks, hit, victim)
    if isinstance(hit.source, Enemy) and TURNED in hit.source.timers:
        return replace(hit, damage=hit.damage * TURNED_BLOW_FACTOR)
    return hit


def _by_the_player(world: World, perks: Perks, hit: Hit, victim: Enemy) -> Hit | None:
    # A trigger that is still held down must not kill the monster that has just changed sides.
    if TURNED in victim.timers:
        return None
    if hit.weapon and perks.turn_seconds and try_to_turn(world, victim, perks.turn_seconds):
        return None
    damage = hit.damage * (1 + _bonus(world, perks, victim))
    is_nearly_dead = 0 < victim.hp - damage <= perks.finish_share * victim.max_hp
    if is_nearly_dead and not victim.boss:
        note_use(world, "finish_share")
        damage = victim.hp
    return replace(hit, damage=damage)


def _bonus(world: World, perks: Perks, victim: Enemy) -> int:
    """Return the sum of the bonuses that a hit on this enemy earns."""
    distance = math.dist(world.player.at, victim.at)
    is_after_you = victim.has_target and victim.foe is None
    is_on_guard = is_after_you and victim.hp < victim.max_hp and victim.state is not State.PAIN
    conditions = {
        "close_bonus": distance <= CLOSE_RANGE,
        "far_bonus": distance > FAR_RANGE,
        "off_guard_bonus": not is_on_guard,
        "desperate_bonus": world.player.kit.hp <= DESPERATE_HP,
    }
    total = 0
    for perk, holds in conditions.items():
        if holds and getattr(perks, perk):
            note_use(world, perk)
            total += getattr(perks, perk)
    return total


def _on_the_player(world: World, perks: Perks, hit: Hit) -> Hit | None:
    player = world.player
    is_blow = hit.cause != LIQUID
    if "invuln" in player.timers or (is_blow and player.immune):
        return hit
    if perks.blastproof and (hit.cause in BLASTS or hit.source is player):
        note_use(world, "blastproof")
        return None
    may_dodge = is_blow and perks.dodge_chance and ON_THE_MOVE in player.timers
    if may_dodge and world.rng.chance(perks.dodge_chance):
        note_use(world, "dodge_chance")
        player.start("immunity", DODGE_SECONDS)
        return None
    if is_blow and player.kit.armor:
        return hit
    if perks.damage_turned and hit.damage > 1:
        note_use(world, "damage_turned")
        hit = replace(hit, damage=max(1, hit.damage - perks.damage_turned))
    has_reprieve = perks.reprieve_seconds and "reprieve_seconds" not in world.perks_used
    if has_reprieve and hit.damage >= player.kit.hp:
        note_use(world, "reprieve_seconds", is_news=True)
        player.start("invuln", perks.reprieve_seconds)
        return None
    return hit
