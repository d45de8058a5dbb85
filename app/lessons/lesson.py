"""Defines what a lesson is made of: steps, and the checks that judge them from what happens."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from app.play.tour import Part
from core.enemy import Enemy, State
from core.events import Event
from core.geometry import Point, cell_of
from core.level import Level
from core.player import Player
from core.world import Body, World
from levels.lessons import lesson_level

# Time stands still while the learner reads or tunes. To "act" is to play. In "watch" they may only
# turn to look, and in "bot" the bot plays for them.
StepKind = Literal["read", "tune", "act", "watch", "bot"]


@dataclass(frozen=True)
class Scene:
    """Holds what a check looks at: the world now, and what has happened since the step began."""

    world: World
    learner: Player
    events: Sequence[Event]
    seconds: float

    @property
    def subject(self) -> Enemy:
        """Return the enemy that the lesson is about, which is the first in its level."""
        return self.world.enemies[0]

    def happened(self, kind: str, **details: object) -> bool:
        """Return whether this step has seen an event of a kind, with all of these details."""
        return any(
            event["kind"] == kind and details.items() <= event.items() for event in self.events
        )

    def changed_state(self, before: State, after: State) -> bool:
        return self.happened("state", **{"from": before.value, "to": after.value})

    def holds(self, area: str, point: Point) -> bool:
        """Return whether a point lies in the level's area of this name."""
        level = self.world.level
        cell = cell_of(point)
        return any(level.is_in(one, cell) for one in level.areas if one.name == area)

    def is_in(self, area: str, body: Body) -> bool:
        return self.holds(area, body.at)


Check = Callable[[Scene], bool]


@dataclass(frozen=True)
class Mistake:
    """Something that fails a step, and what the learner is told about it."""

    is_made: Check
    why: str


@dataclass(frozen=True)
class Step:
    """One thing to read or to do. In `text`, an action's name in braces stands for its key."""

    kind: StepKind
    text: str
    is_done: Check | None = None  # A step that is only read has no check.
    mistakes: tuple[Mistake, ...] = ()
    # The AI panel lights this part, and opens its details at this page.
    part: Part | None = None
    page: str = "tasks"
    # This picks the enemy that the panel shows. Without it, the panel shows the subject.
    about: Callable[[World], Enemy] | None = None
    # The tuning form opens at this key of the type, and shows this advice.
    knob: str = ""
    advice: str = ""
    mark: Point | None = None  # The compass leads here.
    progress: Callable[[Scene], str] | None = None  # This says in a few words what is left to do.
    restarts: bool = False  # The level starts afresh for this step, and keeps what has been tuned.


@dataclass(frozen=True)
class Lesson:
    name: str  # This names its level's file, and is what the progress file stores.
    title: str
    goal: str  # This is short enough for the status bar.
    idea: str  # The learner is told this on passing.
    steps: tuple[Step, ...]
    mistakes: tuple[Mistake, ...] = ()  # These fail any step in which time runs.
    tunable: tuple[str, ...] = ()  # The learner may change only these fields of a type.
    if_mistuned: str = ""  # The learner is told this after changing any other.
    allows_noise: bool = False

    @property
    def level(self) -> Level:
        return lesson_level(self.name)
