"""Holds what the AI panel's user has chosen: an enemy, the map's layers, and the pace of time."""

import math
from dataclasses import dataclass, field

from core.ai.signs import is_alert, roster_order
from core.ai.words.reasons import cause_in_words
from core.ballistics.aim import in_line
from core.ballistics.sight import SIGHT_RANGE
from core.enemy import Enemy
from core.events import Event
from core.geometry import Point
from core.render.maps.layers import LAYERS
from core.world import World

# These are multiples of real time.
SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0)
# The crosshair can pick an enemy this many cells away, which is further than any can see.
PICKING_RANGE = 3 * SIGHT_RANGE


@dataclass
class Debugger:
    selected: int | None = None
    layers: set[str] = field(default_factory=lambda: set(LAYERS) - {"footprints"})
    frozen: bool = False
    speed: float = 1.0
    # While this is true, time freezes when the selected enemy changes state.
    watching: bool = False
    # This is the enemy that `selection` chose by itself, and so may change its mind about.
    _auto_selected: int | None = None
    # This enemy was under the crosshair as the panel opened, and is kept while it lives.
    _aimed_at: int | None = None
    # This enemy was being followed when time went back to before its arrival.
    _awaited: int | None = None
    # It last thought about changing its mind on this tick.
    _reconsidered_at: int = -1
    # At speeds that do not divide evenly, this part of a tick is carried to the next beat.
    _part_tick: float = 0.0

    @property
    def status(self) -> str:
        return "frozen" if self.frozen else f"▶ {self.speed:g}x"

    def ticks_to_run(self, passed: int) -> int:
        """Return how many ticks the world should take for `passed` ticks of real time."""
        if self.frozen:
            return 0
        whole, self._part_tick = divmod(self._part_tick + passed * self.speed, 1)
        return int(whole)

    def let_time_run(self) -> None:
        """Go back to normal speed, with nothing that would freeze time again."""
        self.frozen = False
        self.speed = 1.0
        self.watching = False

    def change_speed(self, direction: int, fastest: float) -> None:
        """Take the next speed up (1) or down (-1), but none above `fastest`."""
        index = SPEEDS.index(self.speed) + direction
        index = max(0, min(len(SPEEDS) - 1, index))
        self.speed = min(fastest, SPEEDS[index])

    def selection(self, world: World) -> int | None:
        """Return the selected enemy's id, or None if the world has no enemies.

        Until the user chooses, it is the enemy that matters most. That one is kept for as long as
        it is alert, so that the panel does not flit about in a fight. To freeze time, as every
        move through it does, is to choose the enemy that is shown.
        """
        if self._awaited is not None and self._awaited < len(world.enemies):
            self.select(self._awaited)
        if self.selected is None or self.selected >= len(world.enemies):
            if self.frozen and self._awaited is None:
                self._awaited = self.selected
            self._select_automatically(matters_most(world, world.enemies))
        elif self.frozen:
            self._auto_selected = None
        elif self.selected == self._auto_selected and not self.watching:
            self._reconsider(world, world.enemies[self.selected])
        return self.selected

    def select_on_opening(self, world: World) -> None:
        """Select the enemy under the crosshair, or else the one that matters most."""
        in_sights = in_line(world, PICKING_RANGE)
        self._aimed_at = in_sights[0].id if in_sights else None
        self._awaited = None
        self._select_automatically(self._aimed_at)

    def _reconsider(self, world: World, current: Enemy) -> None:
        is_kept = is_alert(current) or (current.alive and current.id == self._aimed_at)
        if is_kept or world.tick == self._reconsidered_at:
            return
        self._reconsidered_at = world.tick
        if alert := [enemy for enemy in world.enemies if is_alert(enemy)]:
            self._select_automatically(matters_most(world, alert))

    def _select_automatically(self, enemy: int | None) -> None:
        self.selected = enemy
        self._auto_selected = enemy

    def select(self, enemy: int | None) -> None:
        self.selected = enemy
        self._auto_selected = None
        self._awaited = None

    def select_nearest(self, world: World, point: Point) -> None:
        """Select the living enemy that is nearest to a point or, if none lives, a dead one."""
        candidates = [enemy for enemy in world.enemies if enemy.alive] or world.enemies
        nearest = min(candidates, key=lambda enemy: math.dist(enemy.at, point), default=None)
        self.select(nearest.id if nearest else None)

    def select_next(self, world: World, direction: int) -> None:
        """Select the next (1) or the previous (-1) enemy in the panel's list."""
        current = self.selection(world)
        if current is not None:
            order = [enemy.id for enemy in roster_order(world)]
            self.select(order[(order.index(current) + direction) % len(order)])

    def select_at_crosshair(self, world: World) -> bool:
        """Select the first enemy under the crosshair, and return whether there is one."""
        in_sights = in_line(world, PICKING_RANGE)
        if not in_sights:
            return False
        self.select(in_sights[0].id)
        return True

    def notice(self, events: list[Event]) -> str | None:
        """React to a tick's events. If they make time freeze, return a line that says why.

        An enemy that the user has just spawned becomes the selected one.
        """
        staged = any(event["kind"] == "staged" for event in events)
        for event in events:
            if event["kind"] == "spawn" and staged:
                self.select(event["enemy"])
            elif self.watching and event["kind"] == "state" and event["enemy"] == self.selected:
                self.frozen = True
                cause = cause_in_words(event["cause"])
                return f"#{self.selected} {event['from']} → {event['to']}: {cause}"
        return None


def matters_most(world: World, enemies: list[Enemy]) -> int | None:
    """Return the id of the enemy that is the greatest threat to the player, or else the nearest."""

    def urgency(enemy: Enemy) -> tuple[float, ...]:
        is_after_player = is_alert(enemy) and enemy.foe is None
        nearness = -world.distance_to_player(enemy)
        threat = is_after_player, is_alert(enemy), enemy.warning, enemy.sees, nearness
        return not enemy.makeup.inert, enemy.alive, *threat

    return max(enemies, key=urgency).id if enemies else None
