"""Says what a task or a trait can do, and what it tells those who draw it or fight it.

One object serves every enemy of every type. What it must remember of one enemy goes in a dataclass
of its own, which the enemy carries, so that it is saved and rewound with the rest.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

from core.catalog.enemy_type import EnemyType
from core.geometry import Cell, Point
from core.space.threats import Threat

if TYPE_CHECKING:
    from core.enemy import Enemy
    from core.space.cell_graph import CellGraph
    from core.world import Hit, World

Manner = Literal[
    "burrows", "runs a track", "throws", "snipes", "conjures", "foresees", "pounces", "shields",
    "overheats",
]  # fmt: skip


@dataclass(slots=True)
class Posture:
    """Says how a body is held at this tick."""

    windup: float  # This is how far its warning has got, from 0 to 1.
    striking: bool
    dashing: bool = False
    sunk: float = 0.0  # This share of the body is under the floor.
    countdown: float | None = None  # This many seconds are shown beside its warning.
    caption: str = ""  # This word says what it is doing, where a pose would not.


class Behaviour:
    """The hooks that tasks and traits have in common. Each does nothing unless overridden."""

    summary = ""
    # This is the dataclass that `enemy.recall` takes. Its name is stored, so it must not change.
    remembers: ClassVar[type[Any] | None] = None

    def prepare(self, world: World, enemy: Enemy) -> None:
        """Set up an enemy that has just entered the level, or has just gained this part."""

    def interrupt(self, enemy: Enemy) -> None:
        """Break off, because the enemy has been staggered or has gone underground."""

    def cease(self, enemy: Enemy) -> None:
        """Stop for good, because the enemy has died or lost this part, or the level is over."""

    def soften(self, enemy: Enemy, damage: int) -> int:
        """Return how much of a hit's damage the enemy takes. This is called as the hit lands."""
        return damage

    def warns(self, enemy: Enemy) -> bool:
        """Return whether `!` shows, although the enemy is not in the attacking state."""
        return False

    def threats(self, world: World, enemy: Enemy) -> Iterable[Threat]:
        """Return where the attack will land. This is asked only while the enemy warns."""
        return ()

    def reach(self, enemy: Enemy) -> float:
        """Return the distance inside which a foe is in danger, even before an attack begins."""
        return 0.0

    def pose(self, world: World, enemy: Enemy, posture: Posture) -> None:
        """Change the posture to show what the enemy is doing."""

    def circuit(self, enemy: Enemy) -> Sequence[Point]:
        """Return the corners of the loop that the enemy walks."""
        return ()

    def manner(self, kind: EnemyType) -> Manner | None:
        """Return how the type fights, if that calls for ground of a special kind."""
        return None


class Task(Behaviour):
    """One thing that an enemy can do. This base class is the idle task, which can always run."""

    name = "idle"  # The trace calls the task by this name.
    summary = "stands still"
    # If this is False, an enemy with the task starts dormant only when its level says so.
    sleeps = True
    takes_target = False
    needs_target = False  # It needs a target, and leaves the taking of one to another task.
    works_underground = False
    attacks = False
    # This promise saves asking `blocked`. With the name of a state, the task is eligible exactly in
    # that state. With "targeting", it is blocked without a target, unless some task is in the
    # middle of a phase.
    only_when: Literal["wander", "hunting", "targeting"] | None = None

    @property
    def always_eligible(self) -> bool:
        return type(self).blocked is Task.blocked

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        """Say why the task cannot run now, or return None.

        The AI panel asks this too, so it must change nothing.
        """
        return None

    def run(self, world: World, enemy: Enemy) -> None:
        """Take this tick's turn. Only the running task may move the body."""

    def stop(self, world: World, enemy: Enemy) -> None:
        """Clean up after losing the turn. The brain clears `phase` and the route afterwards."""

    def sense(self, world: World, enemy: Enemy) -> None:
        """Take or lose the target. This is called on every tick, before a task is chosen."""

    def follow_through(self, world: World, enemy: Enemy) -> None:
        """Act after the body has moved. This is called on every tick, running or not."""

    def occupies(self, enemy: Enemy) -> str | None:
        """Say what the task is still in the middle of, running or not, or return None."""
        return None

    def destination(self, world: World, enemy: Enemy) -> Point | None:
        """Return where the enemy is trying to walk while this task runs, or None."""
        return enemy.journey.goal

    def hear(self, world: World, enemy: Enemy, origin: Point, cause: str) -> None:
        """React to a noise from `origin`, or to a shout that tells of that place."""

    def provoke(self, world: World, enemy: Enemy, cause: str) -> bool:
        """React to a hit by the foe, or to a rival that has come into sight.

        Return True to keep the tasks of lower priority from reacting too.
        """
        return False

    def ranges(self, enemy: Enemy) -> tuple[float, float] | None:
        """Return the distances inside which this task takes and keeps a target, or None."""
        return None


class Trait(Behaviour):
    """A trait acts whatever task is running."""

    airborne = False  # Other bodies do not block it, and it does not block them.
    leaves_no_corpse = False
    runs_over = False  # It does not stop for the player.
    inert = False  # It is a thing to break, and not a creature to kill.

    def act(self, world: World, enemy: Enemy) -> bool:
        """Act on every tick, after the tasks. Return True to kill the enemy."""
        return False

    def touch(self, world: World, enemy: Enemy) -> None:
        """Act in the damage phase, when the enemy may be touching its foe."""

    def landed(self, enemy: Enemy, hit: Hit) -> None:
        """React to one of the enemy's own hits having done damage."""

    def wounded(self, world: World, enemy: Enemy) -> bool:
        """React to a wound that the enemy survives. Return True to skip pain and knockback."""
        return False

    def died(self, world: World, enemy: Enemy) -> None:
        """React to the enemy's death. This is called after `cease`."""


class Exploration(NamedTuple):
    """Holds what a pathfinder did. The route holds both ends, and is empty if none was found."""

    expanded: list[Cell]
    route: list[Cell]
    fault: str = ""


class Pathfinder:
    """A search that takes the place of the game's router, for the types that name it."""

    name = ""
    summary = ""

    def explore(self, graph: CellGraph, start: Cell, goal: Cell) -> Exploration:
        raise NotImplementedError


IDLE = "idle"


class Makeup:
    """The tasks and traits of one type, sorted out once so that a tick need not."""

    def __init__(self, kind: EnemyType, repertoire: Repertoire) -> None:
        self.tasks = {key: repertoire.tasks[key] for key in kind.task_order}
        self.traits = tuple(trait for key, trait in repertoire.traits.items() if key in kind.traits)
        self.parts: tuple[Behaviour, ...] = (*self.tasks.values(), *self.traits)
        self.pathfinder = repertoire.pathfinders[kind.pathfinder] if kind.pathfinder else None
        self.runnable = {IDLE: repertoire.tasks[IDLE], **self.tasks}
        self.memories = [part.remembers for part in self.parts if part.remembers]

        self.conditions = {key: when for key, when in kind.when.items() if key in self.tasks}
        self.counts_allies = any(
            when.allies_below is not None or when.allies_above is not None
            for when in self.conditions.values()
        )
        self.settled_tasks = {} if self.conditions else _settled_tasks(self.tasks)

        self.sleeps = all(task.sleeps for task in self.tasks.values())
        self.airborne = any(trait.airborne for trait in self.traits)
        self.runs_over = any(trait.runs_over for trait in self.traits)
        self.inert = any(trait.inert for trait in self.traits)
        self.manners = {part.manner(kind) for part in self.parts}
        self.shoots = "throws" in self.manners or "snipes" in self.manners

        # These hooks are called on every tick, so only those that do something are listed.
        self.sense = _overridden(self.tasks.values(), Task, "sense")
        self.follow_through = _overridden(self.tasks.values(), Task, "follow_through")
        self.occupies = _overridden(self.tasks.values(), Task, "occupies")
        self.act = _overridden(self.traits, Trait, "act")
        self.poses = _overridden(self.parts, Behaviour, "pose")
        self.warns = _overridden(self.parts, Behaviour, "warns")


def _settled_tasks(tasks: dict[str, Task]) -> dict[str, str]:
    """Return, for each state without a target, the task that is sure to run in it, if one is.

    A task that makes no `only_when` promise has to be asked, so nothing below it is sure to run.
    """
    settled = {}
    for state in ("dormant", "wander", "hunting"):
        possible = (key for key, task in tasks.items() if task.only_when in (None, state))
        first = next(possible, IDLE)
        if first == IDLE or tasks[first].only_when:
            settled[state] = first
    return settled


def _overridden(parts: Iterable[Behaviour], base: type, name: str) -> list[Callable[..., Any]]:
    """Return the method of this name of each part whose class overrides it."""
    default = getattr(base, name)
    return [getattr(part, name) for part in parts if getattr(type(part), name) is not default]


@dataclass(frozen=True)
class Repertoire:
    """Every task, trait and pathfinder that a world knows, under the keys that types use."""

    tasks: dict[str, Task]
    traits: dict[str, Trait]  # Traits act in the order of this table.
    pathfinders: dict[str, Pathfinder] = field(default_factory=dict)

    def can_run(self, kind: EnemyType, types: Collection[str]) -> bool:
        """Return whether a tuned type can stand in a world whose types have these ids."""
        known = kind.id in types and (kind.summons is None or kind.summons in types)
        return known and kind.is_presentable and self.lacking([kind]) is None

    def lacking(self, kinds: Iterable[EnemyType]) -> str | None:
        """Say which tasks or pathfinders these types need and do not have here, or return None."""
        kinds = list(kinds)
        tasks = {key for kind in kinds for key in kind.tasks}
        pathfinders = {kind.pathfinder for kind in kinds if kind.pathfinder}
        lacks = {
            "task": sorted(tasks - self.tasks.keys()),
            "pathfinder": sorted(pathfinders - self.pathfinders.keys()),
        }
        for what, missing in lacks.items():
            if missing:
                # The keys come from a file, so the message shows only a few, cut short and escaped.
                names = ", ".join(ascii(key[:40]) for key in missing[:8])
                cure = "give that mod, with --mod FILE"
                if what == "task" and set(missing) <= {"red", "blue"}:  # It is a tournament's.
                    cure = "name each side's mod, with --mod red=FILE --mod blue=FILE"
                return f"it needs a mod's {what}: {names}; {cure}"
        return None

    def with_tasks(self, **tasks: Task) -> Repertoire:
        return replace(self, tasks=self.tasks | tasks)
