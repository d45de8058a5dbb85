"""Sorts the enemies in the bot's view: those that have to die, and those that it can walk past."""

import math
from dataclasses import replace

from core.base.clock import ticks
from core.bot.guide import tags_in_the_way
from core.bot.hazards import body_reach
from core.bot.perception import View
from core.enemy import Enemy
from core.geometry import Cell, cell_of, centre_of
from core.space.grid import flood
from core.space.ground import is_within_reach
from core.world import World

LONGEST_APPROACH = 24  # An enemy that is more steps away than this is no danger yet.
RETHINK_SECONDS = 1.0  # Who has a way to the player, and who must die, is worked out this often.
ARMS_LENGTH = 0.5  # An enemy can strike through bars if it is this many cells short of its reach.


class Triage:
    """Keeps the bot from spending its ammunition on what is caged, or stuck on a ledge."""

    def __init__(self) -> None:
        self._has_a_way: dict[int, bool] = {}
        self._awaited_tags: set[str] = set()
        self._forget_at = 0

    def worth_fighting(self, world: World, view: View) -> View:
        """Return the view with only the enemies that matter, and those that must die marked."""
        if world.tick >= self._forget_at:
            self._has_a_way.clear()
            self._awaited_tags = tags_in_the_way(world)
            self._forget_at = world.tick + ticks(RETHINK_SECONDS)
        kept = []
        for seen in view.enemies:
            enemy = world.enemies[seen.id]
            if seen.must_die or world.tag_of(enemy) in self._awaited_tags:
                kept.append(replace(seen, must_die=True))
            elif self._is_a_danger(world, enemy):
                kept.append(seen)
        return replace(view, enemies=tuple(kept))

    def _is_a_danger(self, world: World, enemy: Enemy) -> bool:
        player = world.player
        works_from_afar = any(enemy.makeup.manners) or enemy.warning
        if works_from_afar and enemy.has_target:
            return True
        is_near = math.dist(enemy.at, player.at) <= body_reach(enemy) + ARMS_LENGTH
        if is_near and is_within_reach(enemy.z, player.z):
            return True
        if enemy.makeup.inert:
            return False
        if enemy.id not in self._has_a_way:
            self._has_a_way[enemy.id] = _can_come_to(world, enemy, cell_of(player.at))
        return self._has_a_way[enemy.id]


def _can_come_to(world: World, enemy: Enemy, goal: Cell) -> bool:
    """Return whether an enemy has a short way to a cell, as the doors and floors stand now."""
    flies = enemy.makeup.airborne
    # Solid props are left out, since a body may stand in a cell that one of them touches.
    obstacles = world.grid.fences if flies else world.grid.player_walls

    if world.ground.is_flat and obstacles.clear_line(enemy.at, centre_of(goal)):
        return True

    def can_step(start: Cell, end: Cell) -> bool:
        return flies or world.ground.cell_barrier(start, end, enemy.type.drop) is None

    cells = flood(
        cell_of(enemy.at), lambda cell: not obstacles.solid(*cell), LONGEST_APPROACH, can_step
    )
    return goal in cells
