"""Two futures from one moment, played side by side."""

import math
from dataclasses import dataclass, field

from core.command import Command
from core.events import Event, subject_of
from core.geometry import Point
from core.history.snapshot import copy_of
from core.history.timeline import MARKED_EVENTS
from core.simulation import step
from core.world import World

TRAIL_TICKS = 6  # between a trail's points
MOST_TRAILS = 64  # of enemies, the nearest at the fork
APART = 0.05  # bodies this far from where they were have parted
PLAYER = -1  # among the trails


@dataclass
class Future:
    marks: list[tuple[int, str, int | None]] = field(default_factory=list)  # as a timeline's
    trails: dict[int, list[Point]] = field(default_factory=dict)
    hp_lost: int = 0
    kills: int = 0
    outcome: str = "playing"

    def note(self, position: int, world: World, events: list[Event]) -> None:
        self.outcome = world.outcome
        for event in events:
            if event["kind"] in MARKED_EVENTS:
                self.marks.append((position, event["kind"], subject_of(event)))
            self.kills += event["kind"] == "enemy_died"
            self.hp_lost += event["damage"] if event["kind"] == "player_hit" else 0
        if position % TRAIL_TICKS == 0:
            for number, trail in self.trails.items():
                at = world.player.at if number == PLAYER else world.enemies[number].at
                if not trail or math.dist(trail[-1], at) > APART:
                    trail.append(at)


class Futures:
    """The earlier one is played again in a copy of the world, in step with the new one."""

    def __init__(self, world: World, fork: int, commands: list[Command]) -> None:
        self.fork = self.position = fork
        self._shadow, self._commands = copy_of(world), commands
        nearest = sorted(world.enemies, key=world.distance_to_player)[:MOST_TRAILS]
        numbers = [PLAYER, *(enemy.id for enemy in nearest)]
        self.before, self.after = (Future(trails={n: [] for n in numbers}) for _ in range(2))
        self.divergence: tuple[int, str] | None = None  # the position, and what differed first

    @property
    def end(self) -> int:
        return self.fork + len(self._commands)

    def advance(self, world: World, events: list[Event]) -> None:
        """The new future has just taken a step, or has ended and stands still."""
        if self.position >= self.end:
            return
        shadow = self._shadow
        self.before.note(
            self.position, shadow, step(shadow, self._commands[self.position - self.fork])
        )
        self.after.note(self.position, world, events)
        if self.divergence is None and (what := _parted(shadow, world)):
            self.divergence = self.position, what
        self.position += 1


def _parted(before: World, after: World) -> str | None:
    for old, new in zip(before.enemies, after.enemies, strict=False):
        who = f"#{new.id} {new.type.name}"
        if old.alive != new.alive:
            return f"{who} {'lives' if new.alive else 'dies'}"
        if (old.task, old.state) != (new.task, new.state):
            was, now = (old.task, new.task) if old.task != new.task else (old.state, new.state)
            return f"{who}: {now}, not {was}"
        if math.dist(old.at, new.at) > APART:
            return f"{who} moves differently"
    if before.player.kit.hp != after.player.kit.hp:
        return f"you have {after.player.kit.hp} HP, not {before.player.kit.hp}"
    if math.dist(before.player.at, after.player.at) > APART:
        return "you move differently"
    if (len(before.enemies), len(before.bolts)) != (len(after.enemies), len(after.bolts)):
        return "other bolts or enemies appear"
    return None
