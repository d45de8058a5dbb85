"""Running down whoever is near the way, without stopping for them."""

import math
from dataclasses import dataclass

from core.ballistics.sight import distance_to_foe, reaches
from core.behaviour import Manner, Trait
from core.catalog.enemy_type import EnemyType
from core.enemy import Enemy
from core.geometry import bearing, turn_between
from core.world import World

TRAMPLE_REACH = 2.0
TRAMPLE_REARM = 5.0


@dataclass(slots=True)
class Gallop:
    spent: bool = False
    bearing_down: bool = False


class Trample(Trait):
    summary = f"tramples within {TRAMPLE_REACH:g} units as it passes"
    remembers = Gallop
    runs_over = True

    def act(self, world: World, enemy: Enemy) -> bool:
        gallop, foe = enemy.recall(Gallop), world.foe_of(enemy)
        if distance_to_foe(world, enemy) > TRAMPLE_REARM:
            gallop.spent = False
        armed = (
            enemy.moved_at >= world.tick - 1 and enemy.sees and not (gallop.spent or enemy.buried)
        )
        closing = abs(turn_between(enemy.facing, bearing(enemy.at, foe.at))) < math.pi / 2
        gallop.bearing_down = armed and closing and reaches(world, enemy, foe, TRAMPLE_REARM)
        if armed and reaches(world, enemy, foe, TRAMPLE_REACH):
            gallop.spent, enemy.struck_at = True, world.tick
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
