"""Shows how hard a body was hit: a flinch, a stagger or a burst, and the blood that flies."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from core.enemy import Enemy
from core.geometry import Point, ahead, bearing
from core.render.scene import looks
from core.render.scene.figure import Figure, Thing
from core.world import Effect, World


class Recoil(NamedTuple):
    """Describes how a body gives under a blow, and comes back."""

    ticks: int
    back: float  # It is pushed this share of its radius, so that it never leaves its footprint.
    crouch: float  # It loses this share of its height.


FLINCH = Recoil(ticks=6, back=0.3, crouch=0.03)
STAGGER = Recoil(ticks=20, back=0.9, crouch=0.14)


class Spray(NamedTuple):
    """Describes pieces that are thrown out to both sides, and fall. Distances are in cells."""

    pieces: int
    ticks: int
    size: float
    reach: float
    rise: float


SPRAYS = {
    "blood": Spray(pieces=2, ticks=14, size=0.08, reach=0.55, rise=0.15),
    "gore": Spray(pieces=6, ticks=20, size=0.1, reach=0.85, rise=0.3),
    "gibs": Spray(pieces=10, ticks=29, size=0.14, reach=1.2, rise=0.6),
}
MOST_SPRAYS = 5  # Only the newest are drawn, so that a blast in a crowd does not slow the frame.
FULL_SIZE_DISTANCE = 3.0  # A nearer spray is made smaller, so that it covers no more of the view.
DROP_LIGHT = 1.6  # Blood is so dark a colour that it must be lit brightly to show.
GOLDEN_RATIO = 0.618034  # Its multiples scatter evenly, with no need of a random number.


def recoil_of(world: World, enemy: Enemy) -> tuple[Recoil, float] | None:
    """Return how an enemy is giving under its last wound, and how much, from 1 down to 0."""
    wound = enemy.last_wound
    if wound is None:
        return None
    recoil = STAGGER if enemy.was_hit_hard else FLINCH
    left = 1 - (world.tick - enemy.wounded_at) / recoil.ticks
    return (recoil, left) if 0 < left <= 1 else None


def rock(figure: Figure, enemy: Enemy, recoil: Recoil, strength: float) -> None:
    """Move an enemy's figure away from the blow, and bend it."""
    if enemy.last_wound:
        back = recoil.back * enemy.radius * strength
        figure.at = ahead(enemy.at, enemy.last_wound.heading, back)
        figure.height *= 1 - recoil.crouch * strength


def sprays(effects: list[Effect], viewer: Point, tick: int) -> Iterator[Figure]:
    """Yield the drops of these effects. They fly clear of the body, so as not to hide it."""
    for effect in effects[-MOST_SPRAYS:]:
        spray = SPRAYS[effect.kind]
        progress = (tick - effect.born + 1) / spray.ticks
        if 0 < progress < 1:
            yield from _pieces(effect, spray, viewer, progress)


def _pieces(effect: Effect, spray: Spray, viewer: Point, progress: float) -> Iterator[Figure]:
    away = bearing(viewer, effect.at)
    nearness = min(1.0, math.dist(viewer, effect.at) / FULL_SIZE_DISTANCE)
    for number in range(spray.pieces):
        luck = (effect.born * 3 + number) * GOLDEN_RATIO % 1
        other_luck = luck * 7 % 1
        side = 1 if number % 2 else -1
        # They leave fast and slow down, so they are over the body for only a tick or two.
        flown = spray.reach * (0.5 + 0.5 * luck) * progress ** (1 / 3) * nearness
        at = ahead(effect.at, away + side * (1.1 + 0.4 * other_luck), flown)
        arc = 4 * spray.rise * other_luck * progress * (1 - progress) * nearness
        height = effect.height * (1 - progress**3) + arc
        drop = Thing(looks.BLOOD, looks.BLOOD.frames[number % 3], centred=True)
        yield Figure(at, height, spray.size * nearness, drop, ground=effect.z, light=DROP_LIGHT)
