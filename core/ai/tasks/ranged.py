"""The ranged task holds still and fires volleys for as long as its foe stays in sight."""

from core.ai.state import lose_target, set_state, stand_down, take_target
from core.ai.task import Task, face_foe, no_target, start_cooldown
from core.ballistics.bolts import FAN, throw_bolts
from core.ballistics.sight import distance_to_foe
from core.behaviour import Manner
from core.catalog.enemy_type import EnemyType
from core.enemy import Enemy, State
from core.world import World

KEEP_MARGIN = 1.0  # It keeps a target this many cells further out than it takes one.


class Ranged(Task):
    name = "ranged"
    attacks = True
    takes_target = True
    summary = "stops and fires fans of bolts when it sees you within reach"

    def sense(self, world: World, enemy: Enemy) -> None:
        take, keep = self.ranges(enemy)
        reach = keep if enemy.has_target else take
        if enemy.sees and distance_to_foe(world, enemy) <= reach:
            take_target(world, enemy, "sight")
        elif enemy.has_target:
            lose_target(world, enemy, "out of range" if enemy.sees else "sight lost")

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        return no_target(world, enemy)

    def run(self, world: World, enemy: Enemy) -> None:
        face_foe(world, enemy)
        if enemy.phase != "windup":
            if "cooldown" not in enemy.timers:
                enemy.phase = "windup"
                enemy.start("windup", enemy.type.windup)
                set_state(world, enemy, State.ATTACKING, "in range")
        elif "windup" not in enemy.timers:
            enemy.phase = ""
            enemy.struck_at = world.tick
            start_cooldown(world, enemy)
            stand_down(world, enemy, "windup over")
            throw_bolts(world, enemy, FAN)

    def stop(self, world: World, enemy: Enemy) -> None:
        enemy.cancel("windup")
        stand_down(world, enemy, "volley called off")

    def ranges(self, enemy: Enemy) -> tuple[float, float]:
        return enemy.type.range, enemy.type.range + KEEP_MARGIN

    def manner(self, kind: EnemyType) -> Manner:
        return "throws"
