"""A demon's attack: wind up, rooted, then strike or throw."""

from core.ai.state import set_state, stand_down
from core.ai.task import Task, cooling_down, no_target, out_of_range
from core.ballistics.bolts import throw_bolts
from core.catalog.figures import cooldown_seconds
from core.enemy import Enemy, State
from core.geometry import bearing
from core.world import World


class Attack(Task):
    name = "attack"
    summary = "winds up, rooted, then strikes or throws"

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        if enemy.phase == "windup":
            return None
        return (
            no_target(world, enemy)
            or cooling_down(enemy)
            or out_of_range(world, enemy, enemy.type.range)
            or (None if enemy.sees else "no sight")
        )

    def run(self, world: World, enemy: Enemy) -> None:
        if not world.player.concealed:
            enemy.facing = bearing(enemy.at, world.player.at)
        if enemy.phase != "windup":
            enemy.phase = "windup"
            enemy.start("windup", enemy.type.windup)
            set_state(world, enemy, State.ATTACKING, "in range")
        elif "windup" not in enemy.timers:
            self._release(world, enemy)

    def stop(self, world: World, enemy: Enemy) -> None:
        enemy.cancel("windup")
        stand_down(world, enemy, "attack called off")

    def _release(self, world: World, enemy: Enemy) -> None:
        enemy.phase, enemy.struck_at = "", world.tick
        enemy.start("cooldown", cooldown_seconds(enemy.type, world.level.depth))
        stand_down(world, enemy, "windup over")
        if enemy.type.attack == "ranged":
            throw_bolts(world, enemy)
            return
        world.emit("strike", enemy)
        if enemy.sees and not out_of_range(world, enemy, enemy.type.range):
            world.strike(enemy, "melee")
