"""Halting to shake the ground, once badly wounded."""

from core.ai.senses import within
from core.ai.state import lose_target, set_state, stand_down
from core.ai.task import Task, cooling_down, out_of_range
from core.catalog.figures import cooldown_seconds
from core.enemy import Enemy, State
from core.world import World

QUAKES = 3


class Quake(Task):
    name = "quake"
    summary = f"from half HP, halts near you for {QUAKES} quakes"

    def sense(self, world: World, enemy: Enemy) -> None:
        if world.player.concealed and enemy.has_target:
            lose_target(world, enemy, "player hidden")

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        if world.player.concealed:
            return "player hidden"
        if enemy.phase == "quake":
            return None
        if not enemy.wounded_to_half:
            return "above half HP"
        # Waiting until the player is in reach is what makes standing off the route unsafe.
        return cooling_down(enemy) or out_of_range(world, enemy, enemy.type.range)

    def run(self, world: World, enemy: Enemy) -> None:
        if enemy.phase != "quake":
            enemy.phase, enemy.repeats = "quake", QUAKES
            set_state(world, enemy, State.ATTACKING, "quake")
        elif "windup" in enemy.timers:
            return
        else:
            self._shake(world, enemy)
        if enemy.repeats:
            enemy.start("windup", enemy.type.windup)
        else:
            self.stop(world, enemy)

    def stop(self, world: World, enemy: Enemy) -> None:
        if enemy.phase != "quake":
            return
        enemy.phase = ""
        enemy.cancel("windup")
        enemy.start("cooldown", cooldown_seconds(enemy.type, world.level.depth))
        stand_down(world, enemy, "quakes over")

    def _shake(self, world: World, enemy: Enemy) -> None:
        enemy.repeats, enemy.struck_at = max(0, enemy.repeats - 1), world.tick
        world.emit("quake", enemy)
        world.show("quake", enemy.at)
        if within(world, enemy.at, enemy.type.range):
            world.strike(enemy, "quake")
