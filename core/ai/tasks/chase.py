"""The three ways of taking a target and closing in."""

from core.ai.state import lose_target, set_state, take_target
from core.ai.task import Task, closing_distance, face_foe, foe_hidden, no_target
from core.ballistics.sight import SIGHT_RANGE, distance_to_foe
from core.enemy import Enemy, State
from core.geometry import short_of
from core.navigation.follow import navigate
from core.navigation.motion import step_toward
from core.navigation.steer import steer
from core.world import World

ACQUIRE_RANGE = 3.0
KEEP_RANGE = 10.0


class DemonChase(Task):
    name = "chase"
    takes_target = True
    summary = f"heads for you while it sees you, out to {SIGHT_RANGE:g} units"

    def sense(self, world: World, enemy: Enemy) -> None:
        if enemy.sees:
            take_target(world, enemy, "sight")
        elif enemy.state is State.AWARE:
            enemy.lkp = enemy.lkp or world.foe_of(enemy).at
            set_state(world, enemy, State.HUNTING, "sight lost")

    def provoke(self, world: World, enemy: Enemy) -> bool:
        take_target(world, enemy, "hit")
        return True

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        return no_target(world, enemy)

    def run(self, world: World, enemy: Enemy) -> None:
        face_foe(world, enemy)
        steer(world, enemy, world.foe_of(enemy).at, closing_distance(world, enemy))

    def ranges(self, enemy: Enemy) -> tuple[float, float]:
        return SIGHT_RANGE, SIGHT_RANGE


class Chase(Task):
    name = "chase"
    takes_target = True
    summary = f"takes you inside {ACQUIRE_RANGE:g} units, seen or not, and routes to you"
    needs_sight = False

    def sense(self, world: World, enemy: Enemy) -> None:
        if enemy.has_target:
            if cause := self._escaped(world, enemy, KEEP_RANGE):
                lose_target(world, enemy, cause)
            else:
                enemy.lkp = world.foe_of(enemy).at
        elif not self._escaped(world, enemy, ACQUIRE_RANGE):
            take_target(world, enemy, "player near" if enemy.foe is None else f"#{enemy.foe} near")

    def provoke(self, world: World, enemy: Enemy) -> bool:
        if self._escaped(world, enemy, KEEP_RANGE):
            return False
        take_target(world, enemy, "hit")
        return True

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        return no_target(world, enemy)

    def run(self, world: World, enemy: Enemy) -> None:
        face_foe(world, enemy)
        navigate(world, enemy, world.foe_of(enemy).at, closing_distance(world, enemy))

    def ranges(self, enemy: Enemy) -> tuple[float, float]:
        return ACQUIRE_RANGE, KEEP_RANGE

    def _escaped(self, world: World, enemy: Enemy, reach: float) -> str | None:
        if hidden := foe_hidden(world, enemy):
            return hidden
        if distance_to_foe(world, enemy) > reach:
            return "out of range"
        return "sight lost" if self.needs_sight and not enemy.sees else None


class DirectChase(Chase):
    summary = f"takes you on sight inside {ACQUIRE_RANGE:g} units, and walks straight at you"
    needs_sight = True

    def run(self, world: World, enemy: Enemy) -> None:
        step_toward(
            world, enemy, short_of(enemy.at, world.foe_of(enemy).at, closing_distance(world, enemy))
        )
        face_foe(world, enemy)
