"""An enemy as a user's task sees it. Every public name here is promised to users."""

import math
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from core.ai.conditions import unmet
from core.ai.custom.notes import Notes, as_stored
from core.ai.foes import neighbours
from core.ai.hearing import shout
from core.ai.state import lose_target, set_state, stand_down, take_target
from core.ai.task import out_of_range, start_cooldown
from core.ballistics.bolts import throw_bolts
from core.base.clock import TICK
from core.base.rng import Rng
from core.enemy import Enemy, State
from core.geometry import bearing
from core.navigation.follow import Progress
from core.navigation.motion import halt, step_toward
from core.navigation.refuge import find_refuge, is_hidden
from core.navigation.steer import travel
from core.world import World

Point = tuple[float, float]
Hook = Literal["sense", "blocked", "run", "stop"]
Walk = Literal["walking", "arrived", "no route"]

MOST_TIMERS, LONGEST_NAME, LONGEST_SECONDS = 24, 24, 3600
_WALKS: dict[Progress, Walk] = {
    Progress.UNDER_WAY: "walking",
    Progress.ARRIVED: "arrived",
    Progress.NO_ROUTE: "no route",
}


class Ally(NamedTuple):
    id: int
    type: str
    at: Point
    hp: int


class Me:
    """It is good for one call. Distances are in cells, and times in seconds."""

    def __init__(self, world: World, enemy: Enemy, task: str, hook: Hook) -> None:
        self._world, self._enemy, self._task, self._hook = world, enemy, task, hook
        self._memory: dict[str, Any] | None = None
        self._dice: Rng | None = None
        self._moved = False

    @property
    def id(self) -> int:
        return self._enemy.id

    @property
    def at(self) -> Point:
        return self._enemy.at

    @property
    def hp(self) -> int:
        return self._enemy.hp

    @property
    def max_hp(self) -> int:
        return self._enemy.max_hp

    @property
    def speed(self) -> float:
        return self._enemy.speed

    @property
    def range(self) -> float:
        return self._enemy.type.range

    @property
    def time(self) -> float:
        return self._world.tick * TICK

    @property
    def sees(self) -> bool:
        """Its foe."""
        return self._enemy.sees

    @property
    def target(self) -> Point | None:
        """Where its foe is, while it is after one."""
        return self._world.foe_of(self._enemy).at if self._enemy.has_target else None

    @property
    def last_known(self) -> Point | None:
        return self._enemy.lkp

    @property
    def allowed(self) -> bool:
        """Whether its type's `when` conditions on this task hold."""
        return unmet(self._world, self._enemy, self._task) is None

    @property
    def memory(self) -> dict[str, Any]:
        """This task's, for this enemy. It is saved and rewound, so it holds only what JSON can."""
        if self._memory is None:
            stored = self._stored()
            self._memory = as_stored(stored if isinstance(stored, dict) else {})
        return self._memory

    def random(self) -> float:
        """From 0 up to 1, and the same again in a replay."""
        if self._hook != "blocked":
            return self._world.rng.uniform()
        self._dice = self._dice or Rng(
            Rng(self._world.rng.state + self._world.tick).bits() + self.id
        )
        return self._dice.uniform()

    def allies(self, within: float | None = None) -> list[Ally]:
        """The living of its side, nearest first. The default is as far as it can see."""
        reach = self._enemy.type.sight if within is None else _number(within, "within", 400)
        near = neighbours(self._world, self._enemy, reach, allied=True)
        return [Ally(ally.id, ally.type_id, ally.at, ally.hp) for ally in near]

    def hidden_from(self, point: Sequence[float], at: Sequence[float] | None = None) -> bool:
        """Whether walls hide its middle from a point, or would hide all of it if it stood `at`."""
        place, radius = (self.at, 0.0) if at is None else (self._point(at), self._enemy.radius)
        return is_hidden(self._world, place, radius, self._point(point))

    def refuge(self, threat: Sequence[float], steps: int = 14) -> Point | None:
        """Somewhere within so many steps that is out of a point's sight, or else further off."""
        self._may_change("refuge")
        most = int(_number(steps, "steps", 40))
        return find_refuge(self._world, self._enemy, self._point(threat), most, cover_only=False)

    def timer(self, name: str) -> float:
        """The time left on one of this task's timers, or on the enemy's `cooldown` or `windup`."""
        return self._enemy.seconds_left(self._timer(name))

    def start(self, name: str, seconds: float) -> None:
        """0 stops it."""
        self._may_change("start")
        self._enemy.cancel(timer := self._timer(name))
        if len(self._enemy.timers) >= MOST_TIMERS:
            raise ValueError(f"over {MOST_TIMERS} timers are running; use fewer names")
        self._enemy.start(timer, _number(seconds, "seconds", LONGEST_SECONDS))

    def take_target(self) -> None:
        """Its foe, if it sees one."""
        self._may_change("take_target")
        if self.sees:
            take_target(self._world, self._enemy, self._task)

    def forget_target(self) -> None:
        self._may_change("forget_target")
        if self._enemy.has_target:
            lose_target(self._world, self._enemy, self._task)

    def face(self, point: Sequence[float]) -> None:
        self._may_change("face")
        self._enemy.facing = bearing(self.at, self._point(point))

    def say(self, phase: str) -> None:
        """A few words for the AI panel on how far it has got."""
        self._may_act("say")
        self._enemy.phase = "".join(filter(str.isprintable, str(phase)))[:40]

    def walk_toward(self, point: Sequence[float]) -> bool:
        """One stride straight at it, sliding along what is in the way. False if it cannot move."""
        goal = self._point(point)
        return self._take_stride("walk_toward") and step_toward(self._world, self._enemy, goal)

    def route_to(self, point: Sequence[float], stop_short: float = 0.0) -> Walk:
        """One stride along a route round walls."""
        goal, margin, enemy = self._point(point), _number(stop_short, "stop_short", 50), self._enemy
        if not self._take_stride("route_to"):
            return "walking"
        if enemy.journey.goal is not None and math.dist(enemy.journey.goal, goal) > 0.5:
            halt(enemy)
        return _WALKS[travel(self._world, enemy, goal, margin)] if enemy.speed else "no route"

    def warn(self, seconds: float | None = None) -> None:
        """Show `!`, and start `windup`: for its type's own time, unless another is given."""
        self._may_act("warn")
        self.start("windup", self._enemy.type.windup if seconds is None else seconds)
        set_state(self._world, self._enemy, State.ATTACKING, self._task)

    @property
    def warning(self) -> bool:
        """From `warn` until it strikes or throws, or loses its turn."""
        return self._enemy.state is State.ATTACKING and self._enemy.task == self._task

    def strike(self) -> bool:
        """End the warning and start `cooldown`. True if its foe is in range and in sight."""
        world, enemy = self._world, self._enemy
        lands = self._attack("strike") and self.sees and not out_of_range(world, enemy, self.range)
        world.emit({"kind": "strike", "enemy": enemy.id})
        if lands:
            world.strike(enemy, "melee")
        return lands

    def throw(self) -> None:
        """The same, but its type's bolts fly the way that it faces."""
        if self._attack("throw"):
            throw_bolts(self._world, self._enemy)

    def shout(self) -> None:
        """Allies in earshot hunt its last known position, or come to it."""
        self._may_act("shout")
        shout(self._world, self._enemy, self.last_known or self.at)

    def _attack(self, name: str) -> bool:
        self._may_act(name)
        first, self._enemy.struck_at = self._enemy.struck_at != self._world.tick, self._world.tick
        self._enemy.cancel("windup")
        start_cooldown(self._world, self._enemy)
        stand_down(self._world, self._enemy, self._task)
        return first

    def _take_stride(self, name: str) -> bool:
        self._may_act(name)
        first, self._moved = not self._moved, True
        return first

    def _may_change(self, name: str) -> None:
        if self._hook == "blocked":
            cure = "the AI panel asks it too, so move this to sense() or run()"
            raise RuntimeError(f"blocked() may not use me.{name}; {cure}")

    def _may_act(self, name: str) -> None:
        if self._hook != "run":
            raise RuntimeError(f"{self._hook}() may not use me.{name}; move it to run()")

    def _timer(self, name: str) -> str:
        if not (isinstance(name, str) and name.isprintable() and 0 < len(name) <= LONGEST_NAME):
            raise ValueError(f"a timer's name is text of up to {LONGEST_NAME} characters")
        return name if name in ("cooldown", "windup") else f"{self._task} {name}"

    def _point(self, point: Sequence[float]) -> Point:
        """Drawn in along its line until it is about on the map, so that it can be stored."""
        try:
            x, y = map(float, point)
        except (TypeError, ValueError):
            x = y = math.nan
        if not math.isfinite(x + y):
            raise ValueError(f"{repr(point)[:40]} is not a point; give (x, y), two numbers")
        walls, share = self._world.grid.walls, 1.0
        for own, far, size in zip(self.at, (x, y), (walls.width, walls.height), strict=True):
            if not -3 <= far <= size + 3:
                share = min(share, (max(-3, min(size + 3, far)) - own) / (far - own))
        (x0, y0) = self.at
        return (x, y) if share == 1 else (x0 + (x - x0) * share, y0 + (y - y0) * share)

    def _stored(self) -> Any:
        return self._enemy.recall(Notes).by_task.get(self._task, {})

    def _close(self) -> None:
        if self._memory is not None and (memory := as_stored(self._memory)) != self._stored():
            self._may_change("memory to remember")
            self._enemy.recall(Notes).by_task[self._task] = memory


def _number(value: float, name: str, most: float) -> float:
    if not 0 <= value <= most:
        raise ValueError(f"{name} is {value}; give a number from 0 to {most}")
    return float(value)
