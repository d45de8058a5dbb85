"""Holds one enemy's state. Its behaviour lives in `core.ai`."""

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

STOP_GAP = 0.3  # An enemy halts this many cells, plus its radius, from the player.
CONTACT_GAP = 0.4  # An enemy touches a foe that is within this many cells, plus its radius.
HEAVY_DAMAGE = 2  # A blow looks heavy if it does this much, and takes HEAVY_SHARE of full HP.
HEAVY_SHARE = 0.1
BURSTING_EXCESS = 2  # A body bursts if the damage to spare is this much more than its full HP.

SHIELDED = "shielded"  # While an enemy's timer of this name runs, nothing can hurt it.
BURNING = "burning"  # While this timer runs, a perk of the player's keeps hurting it.
TURNED = "turned"  # While this timer runs, it fights its allies, and the player cannot hurt it.

SearchOutcome = Literal["direct", "found", "approach", "unreachable", "over budget"]


class State(StrEnum):
    DORMANT = "dormant"
    WANDER = "wander"
    AWARE = "aware"
    HUNTING = "hunting"
    PAIN = "pain"
    ATTACKING = "attacking"


# These names are for hot code, because Python 3.11 is slow to find a member through its enum.
DORMANT, WANDER, AWARE, HUNTING, PAIN, ATTACKING = State


@dataclass(slots=True)
class Transition:
    """One change of state, as the AI panel lists it."""

    tick: Moment
    before: State
    after: State
    cause: str
    flips: Count = 1  # Quick changes to and fro make one entry, which holds the last of them.


@dataclass(frozen=True, slots=True)
class Wound:
    """All the harm that an enemy took in one tick. It is only shown, and no rule reads it."""

    damage: Count
    hp_before: Count
    heading: Real  # The blow travelled this way.


class _Unstored:
    """A base class, so that its attribute is not one of a journey's stored fields."""

    # These are the nodes of the last search. They are only drawn, so they are not stored.
    searched: Sequence[Point] = ()


@dataclass(slots=True)
class Journey(_Unstored):
    """Says how the running task is getting somewhere. It is dropped whole when the task ends."""

    goal: Point | None = None
    margin: Real = 0.0  # The enemy stops this far short of the goal.
    route: list[Point] = field(default_factory=list)
    outcome: SearchOutcome | None = None
    routing: bool = False  # A demon has given up sidestepping, and follows the router.
    wading: bool = False  # It has found no way that keeps out of harmful liquid.
    heading: Real | None = None  # This is the direction of a demon's last step.
    anchor: Point | None = None  # This is where it was when it last made headway.
    stalled: Count = 0  # This many ticks have passed since then.
    jams: Count = 0  # It has found itself jammed there this many times.
    walking_at: Moment = LONG_AGO  # It last tried to walk on this tick.
    retreat: Point | None = None  # It backs off to this point to give way.


class _Linked(Timed):
    """These attributes are set by `Enemy.become`, and never stored."""

    type: EnemyType
    makeup: Makeup
    # This is the tick of its latest search and the `SearchResult`, for the AI panel to retrace.
    last_search: tuple[int, Any] | None
    if not TYPE_CHECKING:  # Mypy forgets a base's slots in a dataclass that has its own.
        __slots__ = ("last_search", "makeup", "type")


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
    scale: Annotated[float, between(0.1, 1)] = 1.0  # This multiplies its type's height and lift.
    facing: Real = 0.0
    home: Point = (0.0, 0.0)
    buried: bool = False  # While it is buried it is not solid, and cannot be hurt.
    boss: bool = False
    child: bool = False  # It was born of a split.
    summoner: Count | None = None
    side: str = MONSTERS
    deaf: bool = False
    waypoints: tuple[Place, ...] = ()  # Its level gives these, for the patrol task.
    max_alive: Count | None = None
    # It has never entered the level: it waits for a trigger, for room, or for a place under its
    # cap.
    unborn: bool = False
    waiting: bool = False  # It waits for a trigger, or to arrive after one.
    # This is the number of its entry in the level, if that entry has a tag or an area, or waits.
    group: Count | None = None

    state: State = State.AWARE
    state_since: Moment = 0
    asleep: bool = False  # Its level put it to sleep, although its tasks never rest.
    log: list[Transition] = field(default_factory=list)
    foe: Count | None = None  # This is the id of the enemy that it minds, or None for the player.
    sees: bool = False  # It sees its foe.
    has_target: bool = True  # It is after its foe.
    lkp: Point | None = None  # This is the last known position of its foe.
    # This many allies are in its sight. They are counted only if a condition asks.
    allies: Count = 0
    listened_at: Point | None = None  # This is where it stood at the last noise.

    task: str = IDLE
    phase: str = ""  # This is the running task's own word for how far it has got.
    journey: Journey = field(default_factory=Journey)
    # This holds what its tasks and traits remember, by the name of the dataclass.
    memory: dict[str, Any] = field(default_factory=dict)

    walked: Real = 0.0  # It has walked this many cells, which set the pace of its animation.
    moved_at: Moment = LONG_AGO
    struck_at: Moment = LONG_AGO  # It last attacked on this tick.
    wounded_at: Moment = LONG_AGO
    last_wound: Wound | None = None  # It took this at `wounded_at`.
    resisted_at: Moment = LONG_AGO
    died_at: Moment = LONG_AGO
    rested_at: Moment = LONG_AGO  # A trigger called off its return on this tick.
    z: Real = 0.0  # It stands this far above the level's zero. Its type's `lift` is on top.

    def become(self, kind: EnemyType, makeup: Makeup) -> None:
        """Take on a type, and keep only the memories that its tasks and traits use.

        A memory that has just been loaded is still plain data, and is checked on the way.
        """
        self.type = kind
        self.makeup = makeup
        self.last_search = None
        known = self.memory
        self.memory = {
            memory.__name__: from_plain(memory, known.get(memory.__name__, {}))
            for memory in makeup.memories
        }

    def recall(self, memory: builtins.type[M]) -> M:
        """Return this enemy's own instance of the dataclass that a task or a trait remembers."""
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
        """Say whether it blocks other bodies, and they block it."""
        return self.hp > 0 and not self.buried and not self.makeup.airborne

    @property
    def concealed(self) -> bool:
        """Say whether it is hidden from other enemies, as the cloak hides the player."""
        return self.buried

    @property
    def feet(self) -> float:
        return self.type.lift * self.scale

    @property
    def top(self) -> float:
        return (self.type.lift + self.type.height) * self.scale

    @property
    def warning(self) -> bool:
        """Say whether it shows the `!` that announces an attack."""
        if self.state is ATTACKING:
            return True
        for warns in self.makeup.warns:  # noqa: SIM110 (This is hot, and a generator is slower.)
            if warns(self):
                return True
        return False

    @property
    def circuit(self) -> Sequence[Point]:
        """Return the corners of the loop that it patrols, or nothing if it has no loop."""
        for part in self.makeup.parts:
            if corners := part.circuit(self):
                return corners
        return ()

    @property
    def was_hit_hard(self) -> bool:
        """Say whether its last wound was a heavy blow, and not a scratch."""
        least = max(HEAVY_DAMAGE, HEAVY_SHARE * self.max_hp)
        return self.last_wound is not None and self.last_wound.damage >= least

    @property
    def has_burst(self) -> bool:
        """Say whether its last wound was so much more than enough that it flew apart."""
        wound = self.last_wound
        if wound is None or self.boss or self.makeup.inert:
            return False
        return wound.damage - wound.hp_before >= self.max_hp + BURSTING_EXCESS

    @property
    def wounded_to_half(self) -> bool:
        return self.hp * 2 <= self.max_hp
