"""The fetch task runs to allies who have noticed nothing, and sends them after the foe."""

import math
from dataclasses import dataclass
from itertools import islice

from core.ai.conditions import threat_at, unmet
from core.ai.foes import neighbours
from core.ai.hearing import shout
from core.ai.task import Task
from core.base.bounds import Count
from core.enemy import Enemy, State
from core.geometry import Point, cell_of
from core.level import Place
from core.navigation.follow import Progress
from core.navigation.refuge import may_search
from core.navigation.steer import travel
from core.space.grid import flood
from core.world import World

MOST_STEPS = 24  # It runs at most this many steps for help.
MOST_CELLS = 400  # Its search for an ally looks at this many cells, the nearest first.
LOOK_SECONDS = 1.0  # It searches this often.
PATIENCE_SECONDS = 15.0  # After running for this long, it shouts from wherever it is.
NEAR_ENOUGH = 2.5  # It shouts once it is within this many cells of the ally.


@dataclass(slots=True)
class Errand:
    """This is what `FetchHelp` remembers of one enemy."""

    ally: Count | None = None  # It runs to the enemy with this id.
    danger: Place | None = None  # It will send its allies to this place.
    is_done: bool = False


class FetchHelp(Task):
    name = "fetch_help"
    summary = "once wounded, runs to allies who have not noticed you, and brings them back"
    remembers = Errand
    needs_target = True

    def _why_not_wanted(self, enemy: Enemy) -> str | None:
        if enemy.recall(Errand).is_done:
            return "it has fetched help"
        return "unhurt" if enemy.hp == enemy.max_hp else None

    def sense(self, world: World, enemy: Enemy) -> None:
        errand = enemy.recall(Errand)
        if self._why_not_wanted(enemy) or unmet(world, enemy, self.name):
            errand.ally = None
            return
        errand.danger = threat_at(world, enemy) or errand.danger
        if ally_to_fetch(world, enemy) or not errand.danger:
            return
        if "ally" not in enemy.timers and may_search(world):
            enemy.start("ally", LOOK_SECONDS)
            errand.ally = _nearest_idle_ally(world, enemy)

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        if reason := self._why_not_wanted(enemy):
            return reason
        return None if ally_to_fetch(world, enemy) else "no idle ally near"

    def run(self, world: World, enemy: Enemy) -> None:
        ally = ally_to_fetch(world, enemy)
        if ally is None:
            return
        if not enemy.phase:
            enemy.phase = "running"
            enemy.start("errand", PATIENCE_SECONDS)
        is_near = math.dist(enemy.at, ally.at) <= NEAR_ENOUGH
        is_there = is_near and world.grid.walls.clear_line(enemy.at, ally.at)
        runs_on = enemy.speed and "errand" in enemy.timers and not is_there
        margin = enemy.radius + ally.radius
        if not runs_on or travel(world, enemy, ally.at, margin) is not Progress.UNDER_WAY:
            _raise_the_alarm(world, enemy)

    def stop(self, world: World, enemy: Enemy) -> None:
        enemy.cancel("errand")

    def destination(self, world: World, enemy: Enemy) -> Point | None:
        ally = ally_to_fetch(world, enemy)
        return ally.at if ally else None


def ally_to_fetch(world: World, enemy: Enemy) -> Enemy | None:
    """Return the ally that the enemy has chosen to run to, if that is still idle."""
    number = enemy.recall(Errand).ally
    if number is None or number >= len(world.enemies):
        return None
    ally = world.enemies[number]
    return ally if _is_idle(ally) else None


def _is_idle(ally: Enemy) -> bool:
    return ally.alive and not ally.deaf and ally.state in (State.DORMANT, State.WANDER)


def _nearest_idle_ally(world: World, enemy: Enemy) -> int | None:
    """Return the id of the idle ally that is fewest steps away, or None."""
    near = neighbours(world, enemy, MOST_STEPS, allied=True)
    idle = {cell_of(ally.at): ally.id for ally in near if _is_idle(ally)}
    if not idle:
        return None
    walls = world.ground_of(enemy)
    reached = flood(cell_of(enemy.at), lambda cell: not walls.solid(*cell), MOST_STEPS)
    cells = list(islice(reached, MOST_CELLS))
    world.search_credit -= len(cells)
    return next((idle[cell] for cell in cells if cell in idle), None)


def _raise_the_alarm(world: World, enemy: Enemy) -> None:
    """Shout, and then go back with whoever has heard."""
    errand = enemy.recall(Errand)
    danger = errand.danger or enemy.at
    errand.is_done = True
    errand.ally = None
    shout(world, enemy, danger)
    for task in enemy.makeup.tasks.values():
        task.hear(world, enemy, danger, "fetched help")
