"""Lands the shots that arrive on the tick that they are fired, such as bullets and pellets."""

import math

from core.ballistics.aim import in_cone, shot_of
from core.ballistics.kegs import light
from core.ballistics.line_of_fire import LineOfFire
from core.catalog.figures import resists
from core.catalog.weapons import Weapon
from core.combat.impact import BERSERK_FACTOR, Wounds, effect_of, queue_wounds, splash
from core.enemy import Enemy
from core.geometry import Point, ahead, short_of
from core.player import Player
from core.space.ground import EYE
from core.world import World

SPREAD_TARGETS = 2  # A spread also hurts this many enemies beside the first in line.
SPREAD_DAMAGE = 1  # It takes this much HP from each of those.
WALL_GAP = 0.1  # A shot that hits nobody lands this many cells short of where it ends.
# A pellet's puff is shown up to this far above or below its line: for each cell flown, and in all.
SCATTER = 0.06
MOST_SCATTER = 0.35
BODY_GAP = 0.2  # A burst is shown this many cells in front of the enemy that it hits.


def hit_at_once(world: World, weapon: Weapon, aims: list[Player]) -> None:
    """Land a shot. `aims` holds the player, facing the way of each pellet in turn."""
    berserk = "berserk" in world.player.timers
    wounds: Wounds = []
    has_lit_a_keg = False
    for aim in aims:
        shot = shot_of(world, aim, weapon.reach)
        line = [one for one in shot.enemies if not _is_doomed(one, weapon, wounds, berserk=berserk)]
        keg = shot.keg if weapon.pattern == "pierce" or not line else None
        if keg:
            light(world, keg)
            has_lit_a_keg = True
        wounds += _land(world, aim, weapon, shot._replace(enemies=line, keg=keg))
    queue_wounds(world, weapon, wounds, world.player.at, berserk=berserk)
    if wounds or has_lit_a_keg:
        world.tally.hits += 1


def _is_doomed(enemy: Enemy, weapon: Weapon, wounds: Wounds, *, berserk: bool) -> bool:
    """Say whether the shot's earlier pellets will kill an enemy, so that the rest fly past it."""
    dealt = sum(damage for victim, damage in wounds if victim is enemy)
    factor = BERSERK_FACTOR if berserk else 1
    return dealt * factor >= enemy.hp > 0 and not resists(enemy.type, weapon)


def _land(world: World, player: Player, weapon: Weapon, shot: LineOfFire) -> Wounds:
    """Show where one bullet or pellet lands, and return the wounds that it deals."""
    first = shot.enemies[0] if shot.enemies else None
    if first:
        impact = first.at
    elif shot.keg:
        impact = shot.keg.at
    else:
        impact = ahead(player.at, player.angle, max(0.0, shot.length - WALL_GAP))

    struck = shot.enemies if weapon.pattern == "pierce" else shot.enemies[:1]
    wounds = [(enemy, weapon.damage) for enemy in struck]
    if weapon.pattern == "spread":
        cone = in_cone(world, player, weapon.reach, shot.slope, weapon.spread)
        others = [enemy for enemy in cone if enemy is not first]
        wounds += [(enemy, SPREAD_DAMAGE) for enemy in others[:SPREAD_TARGETS]]
    if weapon.splash_radius:
        wounds += splash(world, weapon, impact, _height_at(player, shot, impact), but=first)
    _show_impact(world, weapon, shot, impact, first)
    return wounds


def _height_at(player: Player, shot: LineOfFire, point: Point) -> float:
    """Return how far above the level's zero a shot is, as it passes a point."""
    return player.z + EYE + shot.slope * math.dist(player.at, point)


def _show_impact(
    world: World, weapon: Weapon, shot: LineOfFire, impact: Point, victim: Enemy | None
) -> None:
    """Show the burst of a blast or a flame, or the puff of a bullet that has missed."""
    start = world.player.at
    height = _height_at(world.player, shot, impact)
    if weapon.splash_radius or weapon.damage_type == "fire":
        gap = victim.radius + BODY_GAP if victim else 0.0
        world.show_in_air(effect_of(weapon), short_of(start, impact, gap), height)
    elif victim is None and shot.length < weapon.reach:
        if weapon.pellets > 1:  # The fan is level, but a row of puffs would not look like shot.
            height += min(MOST_SCATTER, SCATTER * shot.length) * math.sin(1000 * sum(impact))
        world.show_in_air("puff", impact, height)
