"""One enemy's state. Behaviour lives in core.ai."""

import builtins
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

from core.base.bounds import Count, Damage, Health, Moment, Radius, Real, between
from core.base.clock import LONG_AGO
from core.base.codec import from_plain
from core.base.timers import Timed
from core.behaviour import IDLE, Makeup, Task
from core.catalog.enemy_type import EnemyType
from core.geometry import Point
from core.level import MONSTERS, Place

M = TypeVar("M")

STOP_GAP = 0.3  # an enemy halts this far, plus its radius, from the player
CONTACT_GAP = 0.4

SearchOutcome = Literal["direct", "found", "approach", "unreachable", "over budget"]


class State(StrEnum):
    DORMANT = "dormant"
    WANDER = "wander"
    AWARE = "aware"
    HUNTING = "hunting"
    PAIN = "pain"
    ATTACKING = "attacking"


# For what runs on every tick: Python 3.11 is slow to find a member through its enum.
DORMANT, WANDER, AWARE, HUNTING, PAIN, ATTACKING = State


@dataclass(slots=True)
class Transition:
    tick: Moment
    before: State
    after: State
    cause: str
    flips: Count = 1  # quick changes to and fro are one entry, which holds the last


class _Shown:
    searched: Sequence[Point] = ()  # only shown, so not a stored field


@dataclass(slots=True)
class Journey(_Shown):
    """How the running task is getting somewhere. Dropped whole when the task ends."""

    goal: Point | None = None
    margin: Real = 0.0  # stop this far short of the goal
    route: list[Point] = field(default_factory=list)
    outcome: SearchOutcome | None = None
    routing: bool = False  # a demon has given up sidestepping and follows the router
    wading: bool = False  # it has found no dry way
    heading: Real | None = None  # of a demon's last step
    anchor: Point | None = None  # where it was when it last made headway
    stalled: Count = 0  # ticks since then
    jams: Count = 0  # times it has found itself jammed there
    walking_at: Moment = LONG_AGO  # the last tick on which it tried to walk
    retreat: Point | None = None  # where it backs off to, to give way


class _Linked(Timed):
    """What `Enemy.become` looks up from the type's id. It is never stored."""

    type: EnemyType
    makeup: Makeup
    if not TYPE_CHECKING:  # mypy forgets a base's slots in a dataclass that has its own
        __slots__ = ("makeup", "type")


@dataclass(slots=True, kw_only=True)
class Enemy(_Linked):
    id: Count
    type_id: str
    at: Point
    hp: Count
    max_hp: Health
    radius: Radius
    damage: Damage
    speed: Annotated[float, between(0, 1000)]
    scale: Annotated[float, between(0.1, 1)] = 1.0  # on the type's height and lift
    facing: Real = 0.0
    home: Point = (0.0, 0.0)
    buried: bool = False  # it is not solid, and cannot be hurt
    boss: bool = False
    child: bool = False  # born of a split
    summoner: Count | None = None
    side: str = MONSTERS
    deaf: bool = False
    waypoints: tuple[Place, ...] = ()  # its level's, for the patrol task
    max_alive: Count | None = None
    unborn: bool = False  # over its cap or out of room: waiting to enter for the first time
    waiting: bool = False  # for a trigger, or to arrive after one
    group: Count | None = None  # its entry in the level, if that has a tag or waits

    state: State = State.AWARE
    state_since: Moment = 0
    asleep: bool = False  # put to sleep by its level, although its tasks never rest
    log: list[Transition] = field(default_factory=list)
    foe: Count | None = None  # the id of the enemy that it minds; None is the player
    sees: bool = False  # its foe
    has_target: bool = True  # it is after its foe
    lkp: Point | None = None
    allies: Count = 0  # in its sight; counted only if a condition asks
    listened_at: Point | None = None  # where it was at the last noise

    task: str = IDLE
    phase: str = ""  # the running task's own word for how far it has got
    journey: Journey = field(default_factory=Journey)
    memory: dict[str, Any] = field(default_factory=dict)  # of its tasks and traits

    walked: Real = 0.0
    moved_at: Moment = LONG_AGO
    struck_at: Moment = LONG_AGO  # when it last attacked
    wounded_at: Moment = LONG_AGO
    resisted_at: Moment = LONG_AGO
    died_at: Moment = LONG_AGO

    def become(self, kind: EnemyType, makeup: Makeup) -> None:
        """Take on a type. What is still plain stored data in its memory is checked on the way."""
        self.type, self.makeup, known = kind, makeup, self.memory
        self.memory = {
            memory.__name__: from_plain(memory, known.get(memory.__name__, {}))
            for memory in makeup.memories
        }

    def recall(self, memory: builtins.type[M]) -> M:
        remembered: M = self.memory[memory.__name__]
        return remembered

    @property
    def running(self) -> Task:
        return self.makeup.runnable[self.task]

    @property
    def alive(self) -> bool:
        return self.hp > 0

    @property
    def solid(self) -> bool:
        return self.hp > 0 and not self.buried and not self.makeup.airborne

    @property
    def concealed(self) -> bool:
        """From other enemies, as the cloak hides the player."""
        return self.buried

    @property
    def feet(self) -> float:
        return self.type.lift * self.scale

    @property
    def top(self) -> float:
        return (self.type.lift + self.type.height) * self.scale

    @property
    def warning(self) -> bool:
        if self.state is State.ATTACKING:
            return True
        return bool(self.makeup.warns) and any(warns(self) for warns in self.makeup.warns)

    @property
    def circuit(self) -> Sequence[Point]:
        return next(filter(None, (part.circuit(self) for part in self.makeup.parts)), ())

    @property
    def wounded_to_half(self) -> bool:
        return self.hp * 2 <= self.max_hp
