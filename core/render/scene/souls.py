"""Makes the figures that show the dead returning, the dead being laid to rest, and a shield."""

from collections.abc import Iterator

from core.base.clock import TICK
from core.enemy import Enemy
from core.play.respawning import RETRY_SECONDS
from core.play.resting import RISE_SECONDS
from core.render.scene import looks
from core.render.scene.figure import Figure, Thing, fade, frame_at
from core.world import World

FLICKER_TICKS = 6
SOUL_TICKS = 100  # A soul takes this long to rise and fade.
SOUL_RISE = 1.1  # It rises this far.
SHIELD_SIZE = 1.3  # A shield is this many times as tall as the body inside it.
SHIELD_OPACITY = 0.4


def stirring(enemy: Enemy) -> float:
    """Return how near a corpse is to returning, from 0 while it lies still to 1 as it returns."""
    timer = enemy.timers.get("respawn")
    # One that only waits for room would seem to rise over and over.
    if timer is None or timer.total * TICK <= RETRY_SECONDS + TICK:
        return 0.0
    return max(0.0, 1 - timer.left * TICK / RISE_SECONDS)


def over_a_corpse(world: World, enemy: Enemy) -> Iterator[Figure]:
    """Yield the green fire that grows on a corpse as it returns, or the soul that leaves it."""
    if stirred := stirring(enemy):
        look = looks.GRAVE_FIRE
        frame = look.frames[world.tick // FLICKER_TICKS % len(look.frames)]
        fire = Thing(look, frame, tint=look.colour)
        height = look.height * (0.3 + 0.7 * stirred)
        yield Figure(enemy.at, 0.0, height, fire, 0.55 * fade(world, enemy.at), enemy.z)
    risen = (world.tick - enemy.rested_at) / SOUL_TICKS
    if risen < 1:
        look = looks.SOUL
        soul = Thing(look, frame_at(look.frames, risen), centred=True, tint=look.colour)
        opacity = min(0.9, 2 * (1 - risen)) * fade(world, enemy.at)
        yield Figure(enemy.at, 0.2 + SOUL_RISE * risen, look.height, soul, opacity, enemy.z)


def shield_round(enemy: Enemy) -> Figure:
    """Return the bubble round an enemy that nothing can hurt."""
    bubble = Thing(looks.SHIELD, looks.SHIELD.frames, centred=True)
    middle = (enemy.feet + enemy.top) / 2
    height = SHIELD_SIZE * (enemy.top - enemy.feet)
    return Figure(enemy.at, middle, height, bubble, SHIELD_OPACITY, enemy.z)
