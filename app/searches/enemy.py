"""Presents an enemy's own search as a race of one."""

from app.searches.board import Board
from app.searches.race import Race
from core.base.clock import TICK
from core.enemy import Enemy
from core.geometry import cell_of
from core.navigation.search import BODY_WEIGHT
from core.navigation.study.enemy_search import retrace_result, search_to_reach
from core.world import World

FRESH_SECONDS = 0.5  # Other bodies are shown where they are now only if the search is this recent.


def enemy_race(world: World, enemy: Enemy) -> Race | None:
    """Return the enemy's last search or, if it has made none, the one that would reach its foe.

    Return None if there is nowhere for a search to begin or to end.
    """
    if enemy.last_search is None:
        age = 0.0
        result = search_to_reach(world, enemy, world.foe_of(enemy).at)
        foe = "you" if enemy.foe is None else "its foe"
        note = f"It has not needed a search lately. It would make this one to reach {foe}."
    else:
        tick, result = enemy.last_search
        age = (world.tick - tick) * TICK
        note = f"This is its last search, made {age:.1f} s ago."
    retraced = retrace_result(world, enemy, result)
    if retraced is None:
        return None

    board = Board(world.grid, retraced.graph)
    race = Race(f"#{enemy.id} {enemy.type.name}", board, retraced.start, retraced.goal)
    race.records = [retraced.record]
    race.summaries = {name: one.summary for name, one in world.repertoire.pathfinders.items()}
    if retraced.weight == BODY_WEIGHT:
        note += f" Among bodies it hurries: h is × {BODY_WEIGHT}."
        if age <= FRESH_SECONDS:
            others = (other for other in world.enemies if other is not enemy and other.solid)
            race.bodies = [cell_of(other.at) for other in others]
    if retraced.graph.span > 1:
        note += f" It is wide, so it needs {retraced.graph.span} cells each way at every step."
    race.note = note
    return race
