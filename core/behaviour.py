"""What a task or a trait can do, and what it tells those who draw it or fight it.

One object serves every enemy of every type. What it must remember of one enemy goes in a
dataclass of its own, which the enemy carries, so that it is saved and rewound with the rest.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from core.catalog.enemy_type import EnemyType
from core.geometry import Point
from core.space.threats import Threat

if TYPE_CHECKING:
    from core.enemy import Enemy
    from core.world import Hit, World

Manner = Literal["burrows", "runs a track", "throws", "snipes", "conjures"]


@dataclass(slots=True)
class Posture:
    """How a body is held at this tick."""

    windup: float  # how far its warning has got, from 0 to 1
    striking: bool
    dashing: bool = False
    sunk: float = 0.0  # the share of it that is under the floor
    countdown: float | None = None  # seconds, shown beside its warning
    caption: str = ""  # a word for what it is doing, where a pose would not say


class Behaviour:
    summary = ""
    remembers: ClassVar[type[Any] | None] = None  # read with `enemy.recall`; its name is stored

    def prepare(self, world: World, enemy: Enemy) -> None:
        """The enemy has just entered the level."""

    def interrupt(self, enemy: Enemy) -> None:
        """It has been staggered, or has gone underground."""

    def cease(self, enemy: Enemy) -> None:
        """It has died, or the level is over."""

    def warns(self, enemy: Enemy) -> bool:
        """Whether `!` shows, though the enemy is not in the attacking state."""
        return False

    def threats(self, world: World, enemy: Enemy) -> Iterable[Threat]:
        """Where its attack will land. Asked only while the enemy shows its warning."""
        return ()

    def reach(self, enemy: Enemy) -> float:
        """How near is too near, even before an attack has begun."""
        return 0.0

    def pose(self, world: World, enemy: Enemy, posture: Posture) -> None:
        """Change the posture to show what it is doing."""

    def circuit(self, enemy: Enemy) -> Sequence[Point]:
        """The loop that it walks."""
        return ()

    def manner(self, kind: EnemyType) -> Manner | None:
        """What a fight with it is like, where that calls for ground of a special kind."""
        return None


class Task(Behaviour):
    """As it is, the idle task: always eligible, and does nothing."""

    name = "idle"  # as the trace calls it
    summary = "stands still"
    sleeps = True  # False if an enemy with this task starts dormant only when its level says so
    takes_target = False
    needs_target = False  # and leaves the taking to another task
    works_underground = False
    attacks = False
    # A promise that saves asking it. With a state, it is eligible exactly in that state. With
    # "targeting", it is blocked without a target, unless some task is in the middle of a phase.
    only_when: Literal["wander", "hunting", "targeting"] | None = None

    @property
    def always_eligible(self) -> bool:
        return type(self).blocked is Task.blocked

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        """Why it cannot run now. The AI panel asks this too, so it must change nothing."""
        return None

    def run(self, world: World, enemy: Enemy) -> None:
        """Take this tick's turn. Only the running task may move the body."""

    def stop(self, world: World, enemy: Enemy) -> None:
        """It has lost its turn. The brain clears `phase` and the route afterwards."""

    def sense(self, world: World, enemy: Enemy) -> None:
        """Take or lose the target. Called every tick, running or not, before one is chosen."""

    def follow_through(self, world: World, enemy: Enemy) -> None:
        """Called every tick, running or not, after the body has moved."""

    def occupies(self, enemy: Enemy) -> str | None:
        """What it is still in the middle of, running or not."""
        return None

    def destination(self, world: World, enemy: Enemy) -> Point | None:
        """Where it is trying to walk while this task runs, if anywhere."""
        return enemy.journey.goal

    def hear(self, world: World, enemy: Enemy, origin: Point, cause: str) -> None:
        """A noise has reached it, or a shout that tells of a place."""

    def provoke(self, world: World, enemy: Enemy, cause: str) -> bool:
        """Its foe has hit it, or a rival has come into sight. True keeps it from lower tasks."""
        return False

    def ranges(self, enemy: Enemy) -> tuple[float, float] | None:
        """The distances inside which this task takes and keeps the target, if it does."""
        return None


class Trait(Behaviour):
    """It acts whatever task is running."""

    airborne = False  # other bodies do not block it, nor it them
    leaves_no_corpse = False
    runs_over = False  # it does not stop for the player

    def act(self, world: World, enemy: Enemy) -> bool:
        """Called every tick, after the tasks. True is the enemy's death."""
        return False

    def touch(self, world: World, enemy: Enemy) -> None:
        """Called in the damage phase, if it may be touching its foe."""

    def landed(self, enemy: Enemy, hit: Hit) -> None:
        """One of its hits has hurt."""

    def wounded(self, world: World, enemy: Enemy) -> bool:
        """It has been hurt, and lives. True takes the place of pain and knockback."""
        return False

    def died(self, world: World, enemy: Enemy) -> None:
        """Called after `cease`."""


IDLE = "idle"


class Makeup:
    """The tasks and traits of one type, sorted out once so that a tick need not."""

    def __init__(self, kind: EnemyType, repertoire: Repertoire) -> None:
        self.tasks = {key: repertoire.tasks[key] for key in kind.task_order}
        self.traits = tuple(t for key, t in repertoire.traits.items() if key in kind.traits)
        self.parts: tuple[Behaviour, ...] = (*self.tasks.values(), *self.traits)
        self.runnable = {IDLE: repertoire.tasks[IDLE], **self.tasks}
        self.memories = [part.remembers for part in self.parts if part.remembers]
        self.conditions = {key: when for key, when in kind.when.items() if key in self.tasks}
        self.counts_allies = any(
            when.allies_below is not None or when.allies_above is not None
            for when in self.conditions.values()
        )
        # For each state without a target, the task that is sure to run in it, if one is.
        self.settled_tasks: dict[str, str] = {}
        for state in () if self.conditions else ("dormant", "wander", "hunting"):
            possible = (k for k, task in self.tasks.items() if task.only_when in (None, state))
            if (key := next(possible, IDLE)) == IDLE or self.tasks[key].only_when:
                self.settled_tasks[state] = key
        self.sleeps = all(task.sleeps for task in self.tasks.values())
        self.airborne = any(trait.airborne for trait in self.traits)
        self.runs_over = any(trait.runs_over for trait in self.traits)
        self.manners = {part.manner(kind) for part in self.parts}
        self.sense = _overridden(self.tasks.values(), Task, "sense")
        self.follow_through = _overridden(self.tasks.values(), Task, "follow_through")
        self.occupies = _overridden(self.tasks.values(), Task, "occupies")
        self.act = _overridden(self.traits, Trait, "act")
        self.warns = _overridden(self.parts, Behaviour, "warns")


def _overridden(parts: Iterable[Behaviour], base: type, name: str) -> list[Callable[..., Any]]:
    """Those of the parts' methods of this name that do anything. Most do not."""
    return [getattr(p, name) for p in parts if getattr(type(p), name) is not getattr(base, name)]


@dataclass(frozen=True)
class Repertoire:
    """Every task and trait that a world knows, under the keys that types name them by."""

    tasks: dict[str, Task]
    traits: dict[str, Trait]  # in the order that they act

    def can_run(self, kind: EnemyType, types: Collection[str]) -> bool:
        known = kind.id in types and (kind.summons is None or kind.summons in types)
        return known and kind.is_presentable and kind.tasks.keys() <= self.tasks.keys()

    def lacking(self, kinds: Iterable[EnemyType]) -> str | None:
        """Why these types cannot be run, if they cannot."""
        missing = sorted({key for kind in kinds for key in kind.tasks} - self.tasks.keys())
        names = ", ".join(ascii(key[:40]) for key in missing[:8])
        return f"it needs a mod's task: {names}; give that mod, with --mod FILE" if names else None

    def with_tasks(self, **tasks: Task) -> Repertoire:
        return Repertoire(self.tasks | tasks, self.traits)
