"""Switches, reloads and fires the weapon in the player's hand."""

import math

from core.ai.hearing import make_noise
from core.ballistics.aim import in_cone, shot_of
from core.ballistics.kegs import light
from core.ballistics.line_of_fire import LineOfFire
from core.catalog.weapons import WEAPON_ORDER, Weapon
from core.combat.impact import effect_of, queue_wounds, splash
from core.combat.missiles import launch
from core.command import Command
from core.enemy import Enemy
from core.geometry import Point, ahead, short_of
from core.player import Player
from core.space.ground import EYE
from core.world import World

SPREAD_TARGETS = 2  # A spread also hurts this many enemies beside the first in line.
SPREAD_DAMAGE = 1  # It takes this much HP from each of those.
DRAW_SECONDS = 0.2  # A weapon takes this long to rise into view, but can be fired at once.
EMPTY_CLICK_SECONDS = 0.3  # After an empty weapon clicks, nothing can be fired for this long.
WALL_GAP = 0.1  # A shot that hits nobody lands this many cells short of where it ends.
BODY_GAP = 0.2  # A burst is shown this many cells in front of the enemy that it hits.


def handle_weapon(world: World, command: Command, *, reload_done: bool) -> None:
    """Do what the command asks of the weapon. An empty magazine is reloaded without being asked."""
    player = world.player
    if reload_done:
        _fill_magazine(player)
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
        player.kit.in_hand = name
        player.cancel("reload")
        player.start("draw", DRAW_SECONDS)


def _fill_magazine(player: Player) -> None:
    taken = min(player.weapon.magazine - player.ammo.loaded, player.ammo.reserve)
    player.ammo.loaded += taken
    player.ammo.reserve -= taken


def _click_empty(world: World) -> None:
    """Report that the weapon is empty, and draw the first one that has ammunition."""
    player = world.player
    player.start("cooldown", EMPTY_CLICK_SECONDS)
    world.emit({"kind": "empty", "weapon": player.weapon.name})
    for name in WEAPON_ORDER:
        ammo = player.kit.weapons.get(name)
        if ammo and (ammo.loaded or ammo.reserve):
            draw_weapon(player, name)
            return


def _fire(world: World, weapon: Weapon) -> None:
    player = world.player
    player.ammo.loaded = max(0, player.ammo.loaded - 1)
    player.start("cooldown", weapon.cooldown)
    player.fired_at = world.tick
    world.emit({"kind": "shot", "weapon": weapon.name})
    world.tally.shots += 1
    if world.level.missiles and weapon.missile:
        launch(world, weapon)
    else:
        _hit_at_once(world, weapon)
    make_noise(world, player.at)


def _hit_at_once(world: World, weapon: Weapon) -> None:
    """Land a shot on the tick that it is fired."""
    player = world.player
    pierces = weapon.pattern == "pierce"
    shot = shot_of(world, player, weapon.reach)
    line = shot.enemies
    first = line[0] if line else None
    keg = shot.keg if pierces or first is None else None
    if keg:
        light(world, keg)

    if first:
        impact = first.at
    elif keg:
        impact = keg.at
    else:
        impact = ahead(player.at, player.angle, max(0.0, shot.length - WALL_GAP))

    struck = line if pierces else line[:1]
    wounds = [(enemy, weapon.damage) for enemy in struck]
    if weapon.pattern == "spread":
        cone = in_cone(world, player, weapon.reach, shot.slope)
        others = [enemy for enemy in cone if enemy is not first]
        wounds += [(enemy, SPREAD_DAMAGE) for enemy in others[:SPREAD_TARGETS]]
    elif weapon.pattern == "splash":
        wounds += splash(world, weapon, impact, _height_at(player, shot, impact), but=first)

    _show_impact(world, weapon, shot, impact, first)
    queue_wounds(world, weapon, wounds, player.at, berserk="berserk" in player.timers)
    if wounds or keg:
        world.tally.hits += 1


def _height_at(player: Player, shot: LineOfFire, point: Point) -> float:
    """Return how far above the level's zero a shot is, as it passes a point."""
    return player.z + EYE + shot.slope * math.dist(player.at, point)


def _show_impact(
    world: World, weapon: Weapon, shot: LineOfFire, impact: Point, victim: Enemy | None
) -> None:
    """Show the burst of a blast or a flame, or the puff of a bullet that has missed."""
    start = world.player.at
    height = _height_at(world.player, shot, impact)
    if weapon.pattern == "splash" or weapon.damage_type == "fire":
        gap = victim.radius + BODY_GAP if victim else 0.0
        world.show_in_air(effect_of(weapon), short_of(start, impact, gap), height)
    elif victim is None and shot.length < weapon.reach:
        world.show_in_air("puff", impact, height)
