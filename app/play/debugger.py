"""What the AI panel's user has chosen: an enemy, the map's layers, and the pace of time."""

import math
from dataclasses import dataclass, field

from core.ai.signs import is_alert, roster_order
from core.ballistics.aim import in_line
from core.ballistics.sight import SIGHT_RANGE
from core.events import Event
from core.geometry import Point
from core.render.maps.ai_map import LAYERS
from core.world import World

SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0)


@dataclass
class Debugger:
    selected: int | None = None
    layers: set[str] = field(default_factory=lambda: set(LAYERS) - {"footprints"})
    frozen: bool = False
    speed: float = 1.0
    watching: bool = False  # freeze when the selected enemy changes state
    _default: int | None = None  # what `selection` chose by itself
    _owed: float = 0.0  # ticks, at speeds that do not divide evenly

    @property
    def status(self) -> str:
        return "frozen" if self.frozen else f"▶ {self.speed:g}x"

    def ticks_to_run(self, passed: int) -> int:
        whole, self._owed = divmod(self._owed + (0 if self.frozen else passed * self.speed), 1)
        return int(whole)

    def let_time_run(self) -> None:
        self.frozen, self.speed, self.watching = False, 1.0, False

    def change_speed(self, direction: int, fastest: float) -> None:
        self.speed = min(
            fastest, SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.speed) + direction))]
        )

    def selection(self, world: World) -> int | None:
        """Until the user chooses, it is the nearest enemy, or the first to become alert."""
        if self.selected is None or self.selected >= len(world.enemies):
            self.select_nearest(world, world.player.at)
            self._default = self.selected
        if self.selected is not None and self.selected == self._default and not self.watching:
            first = roster_order(world)[0]
            if is_alert(first) and not is_alert(world.enemies[self.selected]):
                self.selected = self._default = first.id
        return self.selected

    def select(self, enemy: int | None) -> None:
        self.selected, self._default = enemy, None

    def select_nearest(self, world: World, point: Point) -> None:
        nearest = min(
            world.enemies, key=lambda e: (not e.alive, math.dist(e.at, point)), default=None
        )
        self.select(nearest.id if nearest else None)

    def select_next(self, world: World, direction: int) -> None:
        if (current := self.selection(world)) is not None:
            order = [enemy.id for enemy in roster_order(world)]
            self.select(order[(order.index(current) + direction) % len(order)])

    def select_at_crosshair(self, world: World) -> bool:
        if line := in_line(world, 3 * SIGHT_RANGE):
            self.select(line[0].id)
        return bool(line)

    def notice(self, events: list[Event]) -> str | None:
        """Follows a staged enemy in. Returns why time has just frozen, if it has."""
        staged = any(event["kind"] == "staged" for event in events)
        for event in events:
            if event["kind"] == "spawn" and staged:
                self.select(event["enemy"])
            elif self.watching and event["kind"] == "state" and event["enemy"] == self.selected:
                self.frozen = True
                return f"#{self.selected} {event['from']} → {event['to']}: {event['cause']}"
        return None
