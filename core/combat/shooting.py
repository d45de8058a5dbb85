"""Switches, reloads and fires the weapon in the player's hand."""

import math
from collections.abc import Container
from dataclasses import replace

from core.ai.hearing import make_noise
from core.catalog.weapons import NEXT_BEST, WEAPON_ORDER, Weapon
from core.combat.hitscan import hit_at_once
from core.combat.missiles import launch
from core.command import Command
from core.player import Player
from core.world import World

EMPTY_CLICK_SECONDS = 0.3  # After an empty weapon clicks, nothing can be fired for this long.


def handle_weapon(world: World, command: Command, ended_timers: Container[str]) -> None:
    """Do what the command asks of the weapon. An empty magazine is reloaded without being asked."""
    player = world.player
    if "reload" in ended_timers:
        _fill_magazine(player)
    # It waits for the last shot to play out. An empty weapon that is drawn on purpose stays.
    if "cooldown" in ended_timers and player.weapon.auto_switch and _is_spent(player):
        _draw_next_best(player)
    if command.weapon:
        draw_weapon(player, WEAPON_ORDER[command.weapon - 1])
    if "reload" in player.timers:
        return
    weapon = player.weapon
    ammo = player.ammo
    if command.fire and "cooldown" not in player.timers:
        if ammo.loaded or not weapon.magazine:
            _fire(world, weapon)
        elif not ammo.reserve:
            _click_empty(world)
            return
    wants_reload = command.reload or not ammo.loaded
    if wants_reload and ammo.reserve and ammo.loaded < weapon.magazine:
        player.start("reload", weapon.reload)
        world.emit({"kind": "reload", "weapon": weapon.name})


def draw_weapon(player: Player, name: str) -> None:
    """Switch to a weapon, if the player has it. This abandons any reload."""
    if name in player.kit.weapons and name != player.kit.in_hand:
        player.show_swap()
        player.kit.in_hand = name
        player.cancel("reload")


def _fill_magazine(player: Player) -> None:
    taken = min(player.weapon.magazine - player.ammo.loaded, player.ammo.reserve)
    player.ammo.loaded += taken
    player.ammo.reserve -= taken


def _click_empty(world: World) -> None:
    """Report that the weapon is empty, and draw another."""
    player = world.player
    player.start("cooldown", EMPTY_CLICK_SECONDS)
    world.emit({"kind": "empty", "weapon": player.weapon.name})
    if player.weapon.auto_switch:
        _draw_next_best(player)
        return
    for name in WEAPON_ORDER:
        ammo = player.kit.weapons.get(name)
        if ammo and ammo.has_rounds:
            draw_weapon(player, name)
            return


def _is_spent(player: Player) -> bool:
    return bool(player.weapon.magazine) and not player.ammo.has_rounds


def _draw_next_best(player: Player) -> None:
    """Draw the best weapon that can be used now, if there is one."""
    for name in (*NEXT_BEST, *WEAPON_ORDER):
        ammo = player.kit.weapons.get(name)
        if ammo and (ammo.has_rounds or not player.arsenal[name].magazine):
            draw_weapon(player, name)
            return


def _fire(world: World, weapon: Weapon) -> None:
    player = world.player
    player.ammo.loaded = max(0, player.ammo.loaded - 1)
    player.start("cooldown", weapon.cooldown)
    player.fired_at = world.tick
    world.emit({"kind": "shot", "weapon": weapon.name})
    world.tally.shots += 1
    aims = _aims(world, player, weapon)
    if world.level.missiles and weapon.missile:
        for aim in aims:
            launch(world, aim, weapon)
    else:
        hit_at_once(world, weapon, aims)
    make_noise(world, player.at)


def _aims(world: World, player: Player, weapon: Weapon) -> list[Player]:
    """Return the player as if turned to face the way of each pellet, or of a lone shot."""
    if weapon.pellets > 1:
        offsets = weapon.fan
    elif weapon.spread and weapon.pattern != "spread":
        offsets = [world.rng.uniform(-weapon.spread, weapon.spread)]
    else:
        return [player]
    return [replace(player, angle=player.angle + math.radians(offset)) for offset in offsets]
