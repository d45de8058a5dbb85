"""Runs down a foe that is near the enemy's way, without stopping."""

import math
from dataclasses import dataclass

from core.ballistics.sight import distance_to_foe, reaches
from core.behaviour import Manner, Trait
from core.catalog.enemy_type import EnemyType
from core.enemy import Enemy
from core.geometry import bearing, turn_between
from core.world import World

TRAMPLE_REACH = 2.0  # It tramples a foe that it passes within this many cells.
TRAMPLE_REARM = 5.0  # It warns from this many cells, and must get this far off to trample again.


@dataclass(slots=True)
class Gallop:
    """This is what `Trample` remembers of one enemy."""

    spent: bool = False  # It has trampled on this pass.
    bearing_down: bool = False  # It is heading for its foe, and shows its warning.


class Trample(Trait):
    summary = f"tramples within {TRAMPLE_REACH:g} cells as it passes"
    remembers = Gallop
    runs_over = True

    def act(self, world: World, enemy: Enemy) -> bool:
        gallop = enemy.recall(Gallop)
        foe = world.foe_of(enemy)
        if distance_to_foe(world, enemy) > TRAMPLE_REARM:
            gallop.spent = False
        moving = enemy.moved_at >= world.tick - 1
        armed = moving and enemy.sees and not gallop.spent and not enemy.buried
        closing = abs(turn_between(enemy.facing, bearing(enemy.at, foe.at))) < math.pi / 2
        gallop.bearing_down = armed and closing and reaches(world, enemy, foe, TRAMPLE_REARM)
        if armed and reaches(world, enemy, foe, TRAMPLE_REACH):
            gallop.spent = True
            enemy.struck_at = world.tick
            world.strike(enemy, "trample")
        return False

    def cease(self, enemy: Enemy) -> None:
        enemy.recall(Gallop).bearing_down = False

    def warns(self, enemy: Enemy) -> bool:
        return enemy.recall(Gallop).bearing_down

    def reach(self, enemy: Enemy) -> float:
        return TRAMPLE_REACH

    def manner(self, kind: EnemyType) -> Manner:
        return "runs a track"
