"""Chooses which enemy a film's map explains, and which part of the level it shows."""

import math

from app.films.layout import cells_in_view, layout_of
from app.play.debugger import matters_most
from core.ai.signs import is_alert
from core.base.clock import TICK, ticks
from core.enemy import Enemy
from core.geometry import Point, ahead, bearing
from core.world import World

LEAST_TICKS = ticks(1.5)  # A subject is kept for this long, so that its sentence can be read.
SLACK = 0.08  # The map stays still until its focus has strayed by this share of its width.
PAN_SECONDS = 0.35  # It then makes up about two thirds of the distance in this long.
FURTHEST_PULL = 0.2  # A subject draws the focus away from the player by at most this share.


class Attention:
    def __init__(self, size: tuple[int, int], enemy: int | None) -> None:
        """With an `enemy`, it follows that one and no other."""
        self.centre: Point = (0.0, 0.0)
        self._panel = layout_of(size, has_map=True).map
        self._wanted = enemy
        self._subject: int | None = None
        self._chosen_at = 0
        self._position: int | None = None

    def forget(self) -> None:
        """Begin again, as after a cut."""
        self._subject = None
        self._position = None

    def follow(self, world: World, position: int) -> Enemy | None:
        """Move on to a later moment, and return the enemy to explain, if any is on the map."""
        span = cells_in_view(world.level, self._panel)
        if self._position is None:
            self.centre = _on_the_level(world, world.player.at, span)
        subject = self._choose(world, position, span)
        focus = self._focus(world, subject, min(span))
        if self._position is None:
            self.centre = focus
        else:
            self._pan(focus, SLACK * min(span), (position - self._position) * TICK)
        self._position = position
        self.centre = _on_the_level(world, self.centre, span)
        return subject

    def _choose(self, world: World, position: int, span: Point) -> Enemy | None:
        enemies = world.enemies
        if self._wanted is not None:
            return enemies[self._wanted] if self._wanted < len(enemies) else None
        shown = [one for one in enemies if one.alive and self._is_shown(world, one, span)]
        current = next((one for one in shown if one.id == self._subject), None)
        if current:
            is_fresh = position - self._chosen_at < LEAST_TICKS
            # One that is still hunting gives way to a fight that has broken out elsewhere.
            is_upstaged = not current.sees and any(one.sees and is_alert(one) for one in shown)
            if is_fresh or (is_alert(current) and not is_upstaged):
                return current
        self._subject = matters_most(world, shown)
        self._chosen_at = position
        return None if self._subject is None else enemies[self._subject]

    def _is_shown(self, world: World, enemy: Enemy, span: Point) -> bool:
        if world.player.watching:  # The map goes to the subject, wherever that is.
            return True
        x, y = self.centre
        return abs(enemy.at[0] - x) < span[0] / 2 and abs(enemy.at[1] - y) < span[1] / 2

    def _focus(self, world: World, subject: Enemy | None, width: float) -> Point:
        """Return a point between the player and the subject, near the one that must stay shown."""
        if subject is None or subject.unborn:
            return world.player.at
        if self._wanted is not None or world.player.watching:
            anchor = subject.at
            other = world.foe_of(subject).at
        elif is_alert(subject):
            anchor = world.player.at
            other = subject.at
        else:
            return world.player.at
        return _toward(anchor, other, min(math.dist(anchor, other) / 2, FURTHEST_PULL * width))

    def _pan(self, focus: Point, slack: float, seconds: float) -> None:
        stray = max(0.0, math.dist(self.centre, focus) - slack)
        self.centre = _toward(self.centre, focus, stray * (1 - math.exp(-seconds / PAN_SECONDS)))


def _toward(start: Point, goal: Point, distance: float) -> Point:
    return ahead(start, bearing(start, goal), distance)


def _on_the_level(world: World, centre: Point, span: Point) -> Point:
    """Move a view's centre until it shows nothing beyond the level. One that fits is centred."""
    walls = world.grid.walls
    return _within(centre[0], span[0], walls.width), _within(centre[1], span[1], walls.height)


def _within(centre: float, span: float, length: int) -> float:
    if span >= length:
        return length / 2
    return max(span / 2, min(length - span / 2, centre))
