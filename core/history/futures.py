"""Plays two futures side by side from one moment, and finds where they first differ."""

import math
from dataclasses import dataclass, field

from core.ai.words.names import enemy_name, task_title
from core.command import Command
from core.enemy import Enemy
from core.events import Event, subject_of
from core.geometry import Point
from core.history.snapshot import copy_of
from core.history.timeline import MARKED_EVENTS
from core.simulation import step
from core.world import World

TRAIL_TICKS = 6  # A trail gains a point this often.
MOST_TRAILS = 64  # This many enemies, the nearest at the fork, leave a trail.
APART = 0.05  # Two positions differ if they are more than this many cells apart.
PLAYER = -1  # This is the key of the player's trail. An enemy's key is its id.


@dataclass
class Future:
    """Holds what has happened in one future since the fork."""

    marks: list[tuple[int, str, int | None]] = field(default_factory=list)  # As in a `Chapter`.
    trails: dict[int, list[Point]] = field(default_factory=dict)
    hp_lost: int = 0
    kills: int = 0
    outcome: str = "playing"
    # These times are the level's own ticks, as its clock shows them.
    tick: int = 0  # It has been played to this tick, or it ended there.
    first_hurt: int | None = None
    deaths: dict[str, int] = field(default_factory=dict)  # This gives each first death, by name.

    def note(self, position: int, world: World, events: list[Event]) -> None:
        """Record the tick that the world has just taken."""
        if self.outcome == "playing":
            self.tick = world.tick
        self.outcome = world.outcome
        for event in events:
            if event["kind"] in MARKED_EVENTS:
                self.marks.append((position, event["kind"], subject_of(event)))
            if event["kind"] == "enemy_died":
                self.kills += 1
                self.deaths.setdefault(enemy_name(world.enemies[event["enemy"]]), world.tick)
            elif event["kind"] == "player_hit":
                self.hp_lost += event["damage"]
                if self.first_hurt is None:
                    self.first_hurt = world.tick
        if position % TRAIL_TICKS == 0:
            self._extend_trails(world)

    def _extend_trails(self, world: World) -> None:
        for number, trail in self.trails.items():
            at = world.player.at if number == PLAYER else world.enemies[number].at
            if not trail or math.dist(trail[-1], at) > APART:
                trail.append(at)


class Futures:
    """The earlier future is played again in a copy of the world, in step with the new one."""

    def __init__(self, world: World, fork: int, commands: list[Command]) -> None:
        """Start from `world`, which is at position `fork`. The earlier future had `commands`."""
        self.fork = fork
        self.position = fork
        self._earlier_world = copy_of(world)
        self._commands = commands
        nearest = sorted(world.enemies, key=world.distance_to_player)[:MOST_TRAILS]
        numbers = [PLAYER, *(enemy.id for enemy in nearest)]
        self.before = Future(trails={number: [] for number in numbers})
        self.after = Future(trails={number: [] for number in numbers})
        # This holds the position of the first difference, and a description of it.
        self.divergence: tuple[int, str] | None = None
        # This holds how far apart an enemy's two selves were last seen, at most, and its name.
        self.furthest_apart = 0.0, ""

    @property
    def end(self) -> int:
        return self.fork + len(self._commands)

    def advance(self, world: World, events: list[Event]) -> None:
        """Step the earlier future, now that the new one has stepped, or has ended and stands."""
        if self.position >= self.end:
            return
        earlier = self._earlier_world
        earlier_events = step(earlier, self._commands[self.position - self.fork])
        self.before.note(self.position, earlier, earlier_events)
        self.after.note(self.position, world, events)
        if self.divergence is None and (difference := _first_difference(earlier, world)):
            self.divergence = self.position, difference
        self.position += 1
        is_due = self.position % TRAIL_TICKS == 0 or self.position == self.end
        if is_due and world.tick == earlier.tick:
            self.furthest_apart = _furthest_apart(earlier, world)


def _furthest_apart(before: World, after: World) -> tuple[float, str]:
    """Return the greatest distance between an enemy's places in two worlds, and its name."""
    pairs = zip(before.enemies, after.enemies, strict=False)
    gaps = [(math.dist(old.at, new.at), new.id) for old, new in pairs if old.alive and new.alive]
    if not gaps:
        return 0.0, ""
    distance, number = max(gaps)
    return distance, enemy_name(after.enemies[number])


def _first_difference(before: World, after: World) -> str | None:
    """Describe the first way in which the new future differs, or return None."""
    for old, new in zip(before.enemies, after.enemies, strict=False):
        if difference := _enemy_difference(old, new):
            return f"{enemy_name(new)} {difference}"
    if before.player.kit.hp != after.player.kit.hp:
        return f"you have {after.player.kit.hp} HP, not {before.player.kit.hp}"
    if math.dist(before.player.at, after.player.at) > APART:
        return "you move differently"
    if len(before.enemies) != len(after.enemies) or len(before.bolts) != len(after.bolts):
        return "other bolts or enemies appear"
    return None


def _enemy_difference(old: Enemy, new: Enemy) -> str | None:
    """Return the words that follow an enemy's name to say how it differs, or None."""
    if old.unborn != new.unborn:
        return "does not arrive" if new.unborn else "arrives"
    if old.alive != new.alive:
        return "lives" if new.alive else "dies"
    if old.task != new.task:
        return f"chooses {task_title(new.task, new.type)}, not {task_title(old.task, old.type)}"
    if old.state != new.state:
        return f"is in the {new.state} state, not {old.state}"
    if math.dist(old.at, new.at) > APART:
        return "moves differently"
    return None
