"""A postcard is a campaign level as it starts, with a camera gliding through it."""

from collections.abc import Iterator
from itertools import cycle

from app.play.cinema.glide import Glide, is_deep, opening_glide
from core.base.clock import ticks
from core.level import Level
from core.simulation import new_world
from levels.campaign import LAST_LEVEL, campaign_level
from levels.campaign.glides import GLIDES

GLIDE_TICKS = ticks(9)
FADE_TICKS = ticks(0.6)
# The title screen moves on by this many levels at a time, so that each place is unlike the last.
# It has no factor in common with the number of levels, and so all of them come round.
LEVEL_STRIDE = 7
MOST_GLIDES = 2  # The title screen shows this many of each level's glides.


class Postcard:
    """The rules never run here. Only the clock does, so that flames and water move."""

    def __init__(self, number: int, level: Level, which: int = 0) -> None:
        """`which` chooses among the level's glides, and starts over after the last."""
        self.number = number
        self.world = new_world(level)
        # A glide that a change to the map has spoilt is passed over.
        chosen = map(Glide.parse, GLIDES.get(number, ()))
        glides = [glide for glide in chosen if is_deep(self.world, glide)]
        self.glide = glides[which % len(glides)] if glides else opening_glide(self.world)
        self.aim()

    @property
    def is_over(self) -> bool:
        return self.world.tick >= GLIDE_TICKS

    def advance(self, ticks: int) -> None:
        self.world.tick += ticks

    def aim(self, aside: float = 0.0) -> None:
        """Bring the camera to where it should be by now, turned by `aside` more radians."""
        self.glide.place_camera(self.world, min(1.0, self.world.tick / GLIDE_TICKS), aside)


class Reel:
    """The title screen's postcards, each of which fades into the next."""

    def __init__(self) -> None:
        self._coming = _postcards()
        self.postcard = next(self._coming)
        self._is_first = True

    def advance(self, ticks: int) -> None:
        self.postcard.advance(ticks)
        # The next level is read while the picture is black, so the pause does not show.
        if self.postcard.is_over:
            self.postcard = next(self._coming)
            self._is_first = False

    @property
    def light(self) -> float:
        """Return how bright the picture is, from 0 to 1. The first does not fade in."""
        shown = self.postcard.world.tick
        fading_in = 1.0 if self._is_first else shown / FADE_TICKS
        return min(1.0, fading_in, (GLIDE_TICKS - shown) / FADE_TICKS)


def _postcards() -> Iterator[Postcard]:
    """Yield every level's first glide, then every level's second, and so on for ever."""
    for which in cycle(range(MOST_GLIDES)):
        for turn in range(LAST_LEVEL):
            number = turn * LEVEL_STRIDE % LAST_LEVEL + 1
            yield Postcard(number, campaign_level(number), which)
