"""Makes the figure of a ghost, which runs the player's best route beside them."""

import math
from dataclasses import replace

from core.catalog import CATALOG
from core.geometry import Point, bearing
from core.render.scene.figure import Figure, Monster
from core.world import World

PALE_BLUE = 123  # This is an xterm colour.
# It has a soldier's shape, but no enemy has its colour.
GHOST = replace(
    CATALOG["soldier"],
    id="ghost",
    name="ghost",
    height=1.0,
    tint=PALE_BLUE,
    head=PALE_BLUE,
    body=PALE_BLUE,
    legs=PALE_BLUE,
    glyphs="░",
)
OPACITY = 0.7
# It fades between these distances, so that it never fills the view of someone who keeps pace.
SOLID_CELLS = 2.2
GONE_CELLS = 0.9
STRIDE_TICKS = 24


def ghost_figure(world: World, at: Point, z: float, facing: float, *, is_moving: bool) -> Figure:
    """Return the ghost as the world's player sees it."""
    turn = bearing(at, world.player.at) - facing
    monster = Monster(
        GHOST,
        "walk" if is_moving else "stand",
        world.tick / STRIDE_TICKS % 1,
        rotation=round(-turn / (math.tau / 8)) % 8,
    )
    nearness = (math.dist(at, world.player.at) - GONE_CELLS) / (SOLID_CELLS - GONE_CELLS)
    return Figure(at, 0.0, GHOST.height, monster, OPACITY * min(1.0, nearness), z)


def is_ghost(figure: Figure) -> bool:
    return isinstance(figure.what, Monster) and figure.what.kind is GHOST
