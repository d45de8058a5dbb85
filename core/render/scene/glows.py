"""Finds light that comes and goes: from bolts, missiles and blasts, and in a flickering room."""

import math
from typing import NamedTuple

from core.base.clock import TICK
from core.catalog.themes import THEMES, Prop
from core.catalog.weapons import WEAPONS
from core.geometry import Point
from core.render.image.colours import XTERM
from core.render.scene import looks
from core.world import Bolt, World

MOST_GLOWS = 8  # The nearest are drawn.
BOLT_REACH = 2.0
BOLT_STRENGTH = 0.75
MISSILE_REACH = 2.5
EFFECT_REACH = {"blast": 4.0, "plasma": 4.0, "arrival": 2.0}
EFFECT_TICKS = 30  # An effect's light fades away in this time.


class Glow(NamedTuple):
    at: Point
    colour: int
    reach: float
    strength: float


def look_of(world: World, bolt: Bolt) -> Prop:
    """Return a bolt's look, which is its thrower's own or else the level's."""
    kind = world.enemies[bolt.owner].type
    if kind.themed_bolts:
        return looks.BOLTS[THEMES[world.level.theme].bolt]
    return looks.BOLTS[looks.animations_of(kind.sprite).bolt]


def glows_of(world: World, *, steady: bool) -> list[Glow]:
    """Return the glows nearest to the player. `steady` leaves out those that would flash."""
    glows = []
    for bolt in world.bolts:
        glows.append(Glow(bolt.at, XTERM[look_of(world, bolt).colour], BOLT_REACH, BOLT_STRENGTH))
    for missile in world.missiles:
        kind = WEAPONS[missile.weapon].missile
        if kind:
            glows.append(Glow(missile.at, XTERM[kind.look.colour], MISSILE_REACH, kind.glow))
    for effect in world.effects:
        if effect.kind in EFFECT_REACH and not steady:
            reach = EFFECT_REACH[effect.kind]
            left = max(0.0, 1 - (world.tick - effect.born) / EFFECT_TICKS)
            colour = XTERM[looks.EFFECTS[effect.kind][0].colour]
            glows.append(Glow(effect.at, colour, reach, left * min(1, reach / 3)))
    glows.sort(key=lambda glow: math.dist(glow.at, world.player.at))
    return glows[:MOST_GLOWS]


def waver(tick: int) -> float:
    """Return a flickering room's light, from 0.7 to 1. No part of it repeats twice in a second."""
    seconds = tick * TICK
    return 0.85 + 0.09 * math.sin(3.1 * seconds) + 0.06 * math.sin(11.3 * seconds)
