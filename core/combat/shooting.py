"""The weapon in hand: switching, reloading and firing."""

import math

from core.ai.hearing import make_noise
from core.ballistics.aim import crosshair_height, in_cone, in_line, keg_in_line, shot_length
from core.ballistics.kegs import light
from core.catalog.weapons import WEAPON_ORDER, Weapon
from core.combat.missiles import burst_of, launch, splash, strike
from core.command import Command
from core.geometry import ahead, short_of
from core.player import Player
from core.world import World

SPREAD_TARGETS = 2
SPREAD_DAMAGE = 1


def handle_weapon(world: World, command: Command, *, reload_done: bool) -> None:
    player = world.player
    if reload_done:
        taken = min(player.weapon.magazine - player.ammo.loaded, player.ammo.reserve)
        player.ammo.loaded += taken
        player.ammo.reserve -= taken
    if command.weapon:
        draw_weapon(player, WEAPON_ORDER[command.weapon - 1])
    if "reload" in player.timers:
        return
    weapon, ammo = player.weapon, player.ammo
    if command.fire and "cooldown" not in player.timers:
        if ammo.loaded or not weapon.magazine:
            _fire(world, weapon)
        elif not ammo.reserve:
            _click_empty(world)
            return
    if (command.reload or not ammo.loaded) and ammo.reserve and ammo.loaded < weapon.magazine:
        player.start("reload", weapon.reload)
        world.emit({"kind": "reload", "weapon": weapon.name})


def draw_weapon(player: Player, name: str) -> None:
    if name in player.kit.weapons and name != player.kit.in_hand:
        player.kit.in_hand = name
        player.cancel("reload")
        player.start("draw", 0.2)  # only seen: the weapon rises into view


def _click_empty(world: World) -> None:
    player = world.player
    player.start("cooldown", 0.3)
    world.emit({"kind": "empty", "weapon": player.weapon.name})
    for name in WEAPON_ORDER:
        ammo = player.kit.weapons.get(name)
        if ammo and ammo.loaded + ammo.reserve:
            draw_weapon(player, name)
            return


def _fire(world: World, weapon: Weapon) -> None:
    player = world.player
    player.ammo.loaded = max(0, player.ammo.loaded - 1)
    player.start("cooldown", weapon.cooldown)
    player.fired_at = world.tick
    world.emit({"kind": "shot", "weapon": weapon.name})
    world.tally.shots += 1
    if world.level.missiles and weapon.missile_speed:
        launch(world, weapon)
    else:
        _hit_at_once(world, weapon)
    make_noise(world, player.at)


def _hit_at_once(world: World, weapon: Weapon) -> None:
    player, line = world.player, in_line(world, weapon.reach)
    struck = line if weapon.pattern == "pierce" else line[:1]
    hits = [(enemy, weapon.damage) for enemy in struck]
    length, primary = shot_length(world, weapon.reach), struck[0] if struck else None
    impact = primary.at if primary else ahead(player.at, player.angle, max(0.0, length - 0.1))
    if keg := keg_in_line(world, weapon.reach) if weapon.pattern == "pierce" or not line else None:
        light(world, keg)
        impact = primary.at if primary else keg.at
    height = crosshair_height(world, math.dist(player.at, impact))
    seen_at = short_of(player.at, impact, primary.radius + 0.2 if primary else 0.0)
    if weapon.pattern == "spread":
        others = [enemy for enemy in in_cone(world, weapon.reach) if enemy is not primary]
        hits += [(enemy, SPREAD_DAMAGE) for enemy in others[:SPREAD_TARGETS]]
    if weapon.pattern == "splash":
        hits += splash(world, weapon, impact, primary)
        world.show(burst_of(weapon), seen_at, height)
    elif weapon.damage_type == "fire":
        world.show("flame", seen_at, height)
    elif not struck and length < weapon.reach:
        world.show("puff", impact, height)
    strike(world, weapon, hits, player.at, berserk="berserk" in player.timers)
    world.tally.hits += bool(hits or keg)
