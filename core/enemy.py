"""One enemy's state. Behaviour lives in core.ai."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Literal

from core.base.bounds import Between, Count, Damage, Health, Radius
from core.base.clock import LONG_AGO
from core.base.timers import Timed
from core.catalog.enemy_type import EnemyType
from core.geometry import Point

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


@dataclass(slots=True)
class Transition:
    tick: int
    before: State
    after: State
    cause: str


@dataclass(slots=True)
class Journey:
    """How the running task is getting somewhere. Dropped whole when the task ends."""

    goal: Point | None = None
    margin: float = 0.0  # stop this far short of the goal
    route: list[Point] = field(default_factory=list)
    outcome: SearchOutcome | None = None
    routing: bool = False  # a demon has given up sidestepping and follows the router
    heading: float | None = None  # of a demon's last step
    anchor: Point | None = None  # where it was when it last made headway
    stalled: Count = 0  # ticks since then
    jams: Count = 0  # times it has found itself jammed there
    walking_at: int = LONG_AGO  # the last tick on which it tried to walk
    retreat: Point | None = None  # where it backs off to, to give way
    searched: list[Point] = field(init=False, default_factory=list, compare=False, repr=False)


@dataclass(slots=True)
class Swing:
    began: int
    facing: float
    charging: bool
    landed: bool = False


@dataclass(slots=True, kw_only=True)
class Enemy(Timed):
    id: int
    type: EnemyType
    at: Point
    hp: Count
    max_hp: Health
    radius: Radius
    damage: Damage
    speed: Annotated[float, Between(0, 1000)]
    scale: Annotated[float, Between(0.1, 1)] = 1.0  # on the type's height and lift
    facing: float = 0.0
    boss: bool = False
    child: bool = False  # born of a split
    max_alive: int | None = None
    unborn: bool = False  # over its cap or out of room: waiting to enter for the first time

    state: State = State.AWARE
    state_since: int = 0
    log: list[Transition] = field(default_factory=list)
    sees: bool = False
    has_target: bool = True
    lkp: Point | None = None

    task: str = "idle"
    phase: str = ""  # how far the running task has got
    spot: Point | None = None  # the running task's place: wander point, dash end, burrow exit
    repeats: Count = 0  # quakes or volleys that the running task has left
    journey: Journey = field(default_factory=Journey)

    home: Point = (0.0, 0.0)
    patrol: list[Point] = field(default_factory=list)
    waypoint: Count = 0
    swing: Swing | None = None
    buried: bool = False
    fuse_lit: bool = False
    trample_spent: bool = False
    bearing_down: bool = False

    walked: float = 0.0
    moved_at: int = LONG_AGO
    struck_at: int = LONG_AGO  # when it last attacked
    wounded_at: int = LONG_AGO
    resisted_at: int = LONG_AGO
    died_at: int = LONG_AGO

    @property
    def alive(self) -> bool:
        return self.hp > 0

    @property
    def solid(self) -> bool:
        return self.hp > 0 and not self.buried and "flies" not in self.type.traits

    @property
    def feet(self) -> float:
        return self.type.lift * self.scale

    @property
    def top(self) -> float:
        return (self.type.lift + self.type.height) * self.scale

    @property
    def warning(self) -> bool:
        return self.state is State.ATTACKING or self.bearing_down or self.fuse_lit

    @property
    def wounded_to_half(self) -> bool:
        return self.hp * 2 <= self.max_hp
