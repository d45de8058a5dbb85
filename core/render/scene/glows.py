"""Light that comes and goes: from bolts, missiles and blasts, and in a flickering room."""

import math
from typing import NamedTuple

from core.base.clock import TICK
from core.catalog.themes import THEMES, Prop
from core.catalog.weapons import WEAPONS
from core.geometry import Point
from core.render.image.colours import XTERM
from core.render.scene import looks
from core.world import Bolt, World

MOST_GLOWS = 8  # the nearest
STRENGTHS = 8  # steps, so that their shapes can be kept
EFFECT_REACH = {"blast": 4.0, "plasma": 4.0, "arrival": 2.0}
EFFECT_TICKS = 30


class Glow(NamedTuple):
    at: Point
    colour: int
    reach: float
    strength: float = 1.0


def look_of(world: World, bolt: Bolt) -> Prop:
    kind, themed = world.enemies[bolt.owner].type, THEMES[world.level.theme].bolt
    return looks.BOLTS[themed if kind.themed_bolts else looks.animations_of(kind.sprite).bolt]


def glows_of(world: World, *, steady: bool) -> list[Glow]:
    """`steady` leaves out those that would flash."""
    glows = [Glow(bolt.at, XTERM[look_of(world, bolt).colour], 2.0, 0.75) for bolt in world.bolts]
    for missile in world.missiles:
        if kind := WEAPONS[missile.weapon].missile:
            glows.append(Glow(missile.at, XTERM[kind.look.colour], 2.5, kind.glow))
    for effect in () if steady else world.effects:
        if reach := EFFECT_REACH.get(effect.kind):
            left = (
                math.ceil((1 - (world.tick - effect.born) / EFFECT_TICKS) * STRENGTHS) / STRENGTHS
            )
            colour = XTERM[looks.EFFECTS[effect.kind][0].colour]
            glows.append(Glow(effect.at, colour, reach, max(0.0, left) * min(1, reach / 3)))
    return sorted(glows, key=lambda glow: math.dist(glow.at, world.player.at))[:MOST_GLOWS]


def waver(tick: int) -> float:
    """From 0.7 to 1. Its quickest part repeats under twice a second."""
    seconds = tick * TICK
    return 0.85 + 0.09 * math.sin(3.1 * seconds) + 0.06 * math.sin(11.3 * seconds)
