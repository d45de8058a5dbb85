"""Presents an enemy to a user's task. Every public name here is promised to users."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, Literal, NamedTuple

from core.ai.conditions import unmet
from core.ai.custom import fair_play
from core.ai.custom.notes import Notes, as_stored
from core.ai.custom.sightings import Rival, SeenBolt, bolts_seen, rivals_seen
from core.ai.foes import neighbours
from core.ai.hearing import shout
from core.ai.state import lose_target, set_state, stand_down, take_target
from core.ai.task import blow_lands, start_cooldown
from core.ballistics.bolts import DEFAULT_BOLT_SPEED, throw_bolts
from core.base.clock import TICK
from core.base.rng import Rng
from core.enemy import Enemy, State
from core.geometry import bearing
from core.navigation.follow import Progress
from core.navigation.footing import can_stand
from core.navigation.motion import halt, step_toward
from core.navigation.refuge import find_refuge, is_hidden
from core.navigation.steer import travel
from core.space import tiles
from core.world import World

Point = tuple[float, float]
Hook = Literal["sense", "blocked", "run", "stop"]
Walk = Literal["walking", "arrived", "no route"]

MOST_TIMERS = 24  # An enemy may have this many timers running at once.
LONGEST_NAME = 24  # A timer's name may have this many characters.
LONGEST_SECONDS = 3600  # A timer may run for this long.
MOST_SHOWN = 1000  # `show_route` shows this many points of a route.
_PROP = "o"  # This stands for a solid prop on the map, as it does for an agent.
_PLAIN_TILES = str.maketrans(
    {tiles.START: tiles.FLOOR, **dict.fromkeys(tiles.WALLS + tiles.SECRET, tiles.WALL)}
)
_LONGEST_PHASE = 40  # What `say` is given is cut to this many characters.
_NEW_GOAL = 0.5  # A goal that has moved by more than this many cells gets a fresh route.
_OFF_MAP = 3  # A point may lie this many cells off the map, and still be stored.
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
    """The enemy that a task is running for.

    A handle is good for one call of one hook. Distances are in cells, and times are in seconds.
    """

    def __init__(self, world: World, enemy: Enemy, task: str, hook: Hook) -> None:
        self._world = world
        self._enemy = enemy
        self._task = task
        self._hook = hook
        self._fair = world.level.fair
        self._good_on: int | None = world.tick  # This is None once its call has returned.
        self._memory: dict[str, Any] | None = None
        self._scratch_rng: Rng | None = None
        self._moved = False
        self._routed = False
        self._shown_route: list[Point] | None = None

    @property
    def id(self) -> int:
        return self._enemy.id

    @property
    def at(self) -> Point:
        return self._enemy.at

    @property
    def z(self) -> float:
        """Return the height at which it stands."""
        return self._enemy.z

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
    def bolt_speed(self) -> float:
        return self._enemy.type.bolt_speed or DEFAULT_BOLT_SPEED

    @property
    def time(self) -> float:
        return self._world.tick * TICK

    @property
    def sees(self) -> bool:
        """Say whether it sees its foe."""
        return self._enemy.sees

    @property
    def target(self) -> Point | None:
        """Return where its foe is while it is after one, and otherwise None.

        In a fair level, a foe that it does not see is where it was last known to be.
        """
        if not self._enemy.has_target:
            return None
        if self._fair and not self.sees:
            return self.last_known
        return self._world.foe_of(self._enemy).at

    @property
    def target_z(self) -> float | None:
        """Return the height at which its foe stands while it is after one, and otherwise None."""
        target = self.target
        if target is None:
            return None
        if self._fair and not self.sees:
            return self._world.ground.floor_at(target)
        return self._world.foe_of(self._enemy).z

    @property
    def last_known(self) -> Point | None:
        """Return where its foe was last seen or heard, or None."""
        return self._enemy.lkp

    @property
    def allowed(self) -> bool:
        """Say whether its type's `when` conditions on this task hold."""
        return unmet(self._world, self._enemy, self._task) is None

    @property
    def memory(self) -> dict[str, Any]:
        """This task's own dict for this enemy. It is saved, so it holds only what JSON can."""
        if self._memory is None:
            stored = self._stored()
            self._memory = as_stored(stored if isinstance(stored, dict) else {})
        return self._memory

    @cached_property
    def map(self) -> tuple[str, ...]:
        """The whole map as it stands now, by `[y][x]`, in the characters that an agent sees."""
        grid = self._world.grid
        rows = [row.translate(_PLAIN_TILES) for row in grid.rows]
        for cells, tile in ((grid.opened, tiles.FLOOR), (grid.cluttered, _PROP)):
            for x, y in cells:
                rows[y] = rows[y][:x] + tile + rows[y][x + 1 :]
        return tuple(rows)

    def fits(self, point: Sequence[float]) -> bool:
        """Return whether its body could stand at a point. Other bodies do not count."""
        at = self._point(point)
        radius = self._enemy.radius
        is_clear = self._world.ground_of(self._enemy).fits(at, radius)
        return is_clear and can_stand(self._world, at, radius)

    def random(self) -> float:
        """Return a number from 0 up to 1, which is the same again in a replay."""
        if self._fair:
            if self._scratch_rng is None:
                purpose = f"{self._task} {self._hook}"
                self._scratch_rng = fair_play.own_stream(self._world, self._enemy, purpose)
        elif self._hook != "blocked":
            return self._world.rng.uniform()
        # The AI panel calls `blocked` too, so that hook must not draw from the world's stream.
        if self._scratch_rng is None:
            tick_seed = Rng(self._world.rng.state + self._world.tick).bits()
            self._scratch_rng = Rng(tick_seed + self.id)
        return self._scratch_rng.uniform()

    def allies(self, within: float | None = None) -> list[Ally]:
        """Return the living of its side, nearest first, by default as far as it can see."""
        reach = self._enemy.type.sight if within is None else _number(within, "within", 400)
        near = neighbours(self._world, self._enemy, reach, allied=True)
        return [Ally(ally.id, ally.type_id, ally.at, ally.hp) for ally in near]

    def rivals(self) -> list[Rival]:
        """Return the enemies of other sides that it sees, nearest first."""
        return rivals_seen(self._world, self._enemy)

    def bolts(self) -> list[SeenBolt]:
        """Return the bolts that it sees and that could hurt it, nearest first."""
        return bolts_seen(self._world, self._enemy)

    def hidden_from(self, point: Sequence[float], at: Sequence[float] | None = None) -> bool:
        """Return whether walls or a rise hide its middle from a point.

        With `at`, return whether they would hide all of it if it stood there.
        """
        if at is None:
            return is_hidden(self._world, self.at, 0.0, self._point(point), self.z)
        return is_hidden(self._world, self._point(at), self._enemy.radius, self._point(point))

    def refuge(self, threat: Sequence[float], steps: int = 14) -> Point | None:
        """Return a place within `steps` that is hidden from a point, or else further from it.

        Return None if the enemy is cornered.
        """
        self._may_change("refuge")
        most = int(_number(steps, "steps", 40))
        world = self._world
        credit = world.search_credit
        place = find_refuge(world, self._enemy, self._point(threat), most, cover_only=False)
        if self._fair:  # Asking again and again would leave its rivals no credit for their routes.
            world.search_credit = credit
        return place

    def timer(self, name: str) -> float:
        """Return the time left on one of this task's timers, or on `cooldown` or `windup`."""
        return self._enemy.seconds_left(self._timer(name))

    def start(self, name: str, seconds: float) -> None:
        """Start or restart a timer. A time of 0 stops it.

        In a fair level, `cooldown` and `windup` can only be made longer.
        """
        self._may_change("start")
        timer = self._timer(name)
        if self._fair and timer in fair_play.ATTACK_TIMERS:
            fair_play.lengthen(self._enemy, timer, _number(seconds, "seconds", LONGEST_SECONDS))
            return
        self._enemy.cancel(timer)
        if len(self._enemy.timers) >= MOST_TIMERS:
            raise ValueError(f"over {MOST_TIMERS} timers are running; use fewer names")
        self._enemy.start(timer, _number(seconds, "seconds", LONGEST_SECONDS))

    def take_target(self) -> None:
        """Go after its foe, if it sees one."""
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
        """Tell the AI panel in a few words how far the task has got."""
        self._may_act("say")
        self._enemy.phase = "".join(filter(str.isprintable, str(phase)))[:_LONGEST_PHASE]

    def show_route(self, points: Iterable[Sequence[float]]) -> None:
        """Give the AI map and the trace the way that it means to go. This does not move it."""
        self._may_act("show_route")
        self._shown_route = [self._point(point) for point in islice(points, MOST_SHOWN)]

    def walk_toward(self, point: Sequence[float]) -> bool:
        """Take one stride straight at a point, sliding along whatever is in the way.

        Return False if it cannot move, or has moved already in this call.
        """
        goal = self._point(point)
        return self._take_stride("walk_toward") and step_toward(self._world, self._enemy, goal)

    def route_to(self, point: Sequence[float], stop_short: float = 0.0) -> Walk:
        """Take one stride along a route round walls and ledges, and say how the walk stands."""
        goal = self._point(point)
        margin = _number(stop_short, "stop_short", 50)
        enemy = self._enemy
        if not self._take_stride("route_to"):
            return "walking"
        self._routed = True
        if enemy.journey.goal is None:
            enemy.journey.route = []  # Any that is there was only being shown.
        elif math.dist(enemy.journey.goal, goal) > _NEW_GOAL:
            halt(enemy)
        if not enemy.speed:
            return "no route"
        return _WALKS[travel(self._world, enemy, goal, margin)]

    def warn(self, seconds: float | None = None) -> None:
        """Show `!`, and start `windup`: for its type's own time, unless another is given.

        In a fair level it lasts at least the type's time, and cannot start during `cooldown`.
        """
        self._may_act("warn")
        if self._fair:
            if "cooldown" in self._enemy.timers:
                return
            self.start("windup", self._enemy.type.windup)
        self.start("windup", self._enemy.type.windup if seconds is None else seconds)
        set_state(self._world, self._enemy, State.ATTACKING, self._task)

    @property
    def warning(self) -> bool:
        """This is True from `warn` until it strikes, throws or loses its turn."""
        return self._enemy.state is State.ATTACKING and self._enemy.task == self._task

    def strike(self) -> bool:
        """End the warning and start `cooldown`. Return whether the blow lands.

        It lands if the foe is in range, in sight, and no more than 0.6 above or below.
        """
        world = self._world
        enemy = self._enemy
        if not self._is_ready("strike"):
            return False
        reaches = fair_play.fair_blow_lands if self._fair else blow_lands
        lands = self._attack() and reaches(world, enemy)
        world.emit({"kind": "strike", "enemy": enemy.id})
        if lands:
            world.strike(enemy, "melee")
        return lands

    def throw(self) -> bool:
        """End the warning, start `cooldown`, and throw its type's bolts the way that it faces.

        Return whether it threw.
        """
        throws = self._is_ready("throw") and self._attack()
        if throws:
            throw_bolts(self._world, self._enemy)
        return throws

    def shout(self) -> None:
        """Call allies in earshot to its foe's last known position, or else to itself."""
        self._may_act("shout")
        shout(self._world, self._enemy, self.last_known or self.at)

    def _is_ready(self, name: str) -> bool:
        """Return whether it may attack now. In a fair level, asking starts the warning it needs."""
        self._may_act(name)
        if not self._fair:
            return True
        if not self.warning:
            self.warn()
            return False
        return not fair_play.is_waiting(self._enemy)

    def _attack(self) -> bool:
        """End the warning and start the cooldown. Return False if it has attacked this tick."""
        first = self._enemy.struck_at != self._world.tick
        self._enemy.struck_at = self._world.tick
        self._enemy.cancel("windup")
        start_cooldown(self._world, self._enemy)
        stand_down(self._world, self._enemy, self._task)
        return first

    def _take_stride(self, name: str) -> bool:
        """Use up this call's one stride. Return False if it has been used already."""
        self._may_act(name)
        first = not self._moved
        self._moved = True
        if self._fair and self._enemy.moved_at == self._world.tick:
            return False  # A copy of this handle has taken the stride.
        return first

    def _may_change(self, name: str) -> None:
        """Raise unless this hook may change the enemy, as every hook but `blocked` may."""
        self._refuse_if_kept(name)
        if self._hook == "blocked":
            cure = "the AI panel asks it too, so move this to sense() or run()"
            raise RuntimeError(f"blocked() may not use me.{name}; {cure}")

    def _may_act(self, name: str) -> None:
        """Raise unless this hook may move and attack, as only `run` may."""
        self._refuse_if_kept(name)
        if self._hook != "run":
            raise RuntimeError(f"{self._hook}() may not use me.{name}; move it to run()")

    def _refuse_if_kept(self, name: str) -> None:
        """In a fair level, raise if this handle was given to an earlier call."""
        if self._fair and self._good_on != self._world.tick:
            cure = "use the one that this call was given"
            raise RuntimeError(f"me.{name} was used on a handle from an earlier call; {cure}")

    def _expire(self) -> None:
        self._good_on = None

    def _timer(self, name: str) -> str:
        """Return the timer's stored name. All but the shared ones start with the task's name."""
        if not (isinstance(name, str) and name.isprintable() and 0 < len(name) <= LONGEST_NAME):
            raise ValueError(f"a timer's name is text of up to {LONGEST_NAME} characters")
        return name if name in fair_play.ATTACK_TIMERS else f"{self._task} {name}"

    def _point(self, point: Sequence[float]) -> Point:
        """Check a user's point. One far off the map is drawn in along its line from the enemy."""
        try:
            x, y = map(float, point)
        except (TypeError, ValueError):
            x = y = math.nan
        if not math.isfinite(x + y):
            raise ValueError(f"{repr(point)[:40]} is not a point; give (x, y), two numbers")
        walls = self._world.grid.walls
        own_x, own_y = self.at
        share = min(_share_on_map(own_x, x, walls.width), _share_on_map(own_y, y, walls.height))
        if share >= 1:
            return x, y
        return own_x + (x - own_x) * share, own_y + (y - own_y) * share

    def _stored(self) -> Any:
        return self._enemy.recall(Notes).by_task.get(self._task, {})

    def _close(self) -> None:
        """Store the route to show and the memory, if the hook has changed them."""
        if self._shown_route is not None and not self._routed:
            halt(self._enemy)
            self._enemy.journey.route = self._shown_route
        if self._memory is None:
            return
        memory = as_stored(self._memory)
        if memory != self._stored():
            self._may_change("memory to remember")
            self._enemy.recall(Notes).by_task[self._task] = memory


def _share_on_map(start: float, end: float, size: int) -> float:
    """Return how much of the way from start to end, on one axis, stays on or near the map."""
    allowed = max(-_OFF_MAP, min(size + _OFF_MAP, end))
    return 1.0 if allowed == end else (allowed - start) / (end - start)


def _number(value: float, name: str, most: float) -> float:
    if not 0 <= value <= most:
        raise ValueError(f"{name} is {value}; give a number from 0 to {most}")
    return float(value)
