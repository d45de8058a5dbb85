"""These are the three ways of taking a target and closing in on it."""

from collections.abc import Callable

from core.ai.state import lose_target, set_state, take_target
from core.ai.task import Task, closing_distance, face_foe, foe_hidden, no_target
from core.ballistics.sight import distance_to_foe
from core.enemy import AWARE, Enemy, State
from core.geometry import EPSILON, Point, bearing, short_of
from core.navigation.motion import halt, step_toward
from core.navigation.planner import SHOOTING_SHARE
from core.navigation.steer import steer, travel
from core.space.ground import VERTICAL_REACH
from core.world import World

ACQUIRE_RANGE = 3.0  # A myth takes a target that is within this many cells.
KEEP_RANGE = 10.0  # It keeps the target up to this many cells off.
# While this timer runs, the enemy has just backed away, and does not step straight in again.
STAND_OFF = "stand off"

Walk = Callable[[World, Enemy, Point, float], object]


def holds_high_ground(world: World, enemy: Enemy) -> bool:
    """Return whether a shooter has a shot from a height that it would not simply drop from.

    It stays there, since the way down by the stairs would lose it that shot.
    """
    if not (enemy.z and enemy.sees and enemy.makeup.shoots) or enemy.makeup.airborne:
        return False
    height = enemy.z - world.foe_of(enemy).z
    if height <= max(VERTICAL_REACH, enemy.type.drop) + EPSILON:
        return False
    return distance_to_foe(world, enemy) <= SHOOTING_SHARE * enemy.type.range


class _Pursuit(Task):
    """Holds what the chases share. Each senses in its own way, and walks in its own way."""

    name = "chase"
    takes_target = True
    only_when = "targeting"

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        return no_target(world, enemy)

    def destination(self, world: World, enemy: Enemy) -> Point | None:
        if STAND_OFF in enemy.timers or holds_high_ground(world, enemy):
            return None
        return world.foe_of(enemy).at

    def _close_in(self, world: World, enemy: Enemy, walk: Walk) -> None:
        foe = world.foe_of(enemy).at
        enemy.facing = bearing(enemy.at, foe)
        if enemy.z and holds_high_ground(world, enemy):  # The first test saves a call.
            halt(enemy)
        elif STAND_OFF not in enemy.timers:
            walk(world, enemy, foe, closing_distance(world, enemy))
        if enemy.type.view < 360:  # A turn in its way would otherwise lose it the target.
            enemy.facing = bearing(enemy.at, foe)


class DemonChase(_Pursuit):
    summary = "heads for you while it sees you"

    def sense(self, world: World, enemy: Enemy) -> None:
        if enemy.sees:
            take_target(world, enemy, "sight")
        elif enemy.state is AWARE:
            enemy.lkp = enemy.lkp or world.foe_of(enemy).at
            set_state(world, enemy, State.HUNTING, "sight lost")

    def provoke(self, world: World, enemy: Enemy, cause: str) -> bool:
        take_target(world, enemy, cause)
        return True

    def run(self, world: World, enemy: Enemy) -> None:
        self._close_in(world, enemy, steer)

    def ranges(self, enemy: Enemy) -> tuple[float, float]:
        return enemy.type.sight, enemy.type.sight


class Chase(_Pursuit):
    summary = f"senses you within {ACQUIRE_RANGE:g} cells, seen or not, and plans a route"
    needs_sight = False

    def sense(self, world: World, enemy: Enemy) -> None:
        if enemy.has_target:
            if cause := self._escaped(world, enemy, KEEP_RANGE):
                lose_target(world, enemy, cause)
            else:
                enemy.lkp = world.foe_of(enemy).at
        elif distance_to_foe(world, enemy) > ACQUIRE_RANGE:
            return  # This is the usual case, and needs none of the other tests.
        elif not self._escaped(world, enemy, ACQUIRE_RANGE):
            who = "player" if enemy.foe is None else f"#{enemy.foe}"
            take_target(world, enemy, f"{who} near")

    def provoke(self, world: World, enemy: Enemy, cause: str) -> bool:
        if self._escaped(world, enemy, KEEP_RANGE):
            return False
        take_target(world, enemy, cause)
        return True

    def run(self, world: World, enemy: Enemy) -> None:
        self._close_in(world, enemy, travel)

    def ranges(self, enemy: Enemy) -> tuple[float, float]:
        return ACQUIRE_RANGE, KEEP_RANGE

    def _escaped(self, world: World, enemy: Enemy, reach: float) -> str | None:
        """Say why the foe cannot be a target within this reach, or return None if it can."""
        if hidden := foe_hidden(world, enemy):
            return hidden
        if distance_to_foe(world, enemy) > reach:
            return "out of range"
        return "sight lost" if self.needs_sight and not enemy.sees else None


class DirectChase(Chase):
    summary = f"walks straight at you once it sees you within {ACQUIRE_RANGE:g} cells"
    needs_sight = True

    def run(self, world: World, enemy: Enemy) -> None:
        self._close_in(world, enemy, _walk_straight)
        face_foe(world, enemy)


def _walk_straight(world: World, enemy: Enemy, goal: Point, margin: float) -> None:
    step_toward(world, enemy, short_of(enemy.at, goal, margin))
