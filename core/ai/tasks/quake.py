"""The quake task halts a badly wounded enemy to shake the ground."""

from collections.abc import Iterator
from dataclasses import dataclass

from core.ai.state import set_state, stand_down
from core.ai.task import (
    Task,
    cooling_down,
    foe_hidden,
    forget_if_hidden,
    out_of_range,
    out_of_reach,
    start_cooldown,
)
from core.ballistics.sight import caught_by
from core.base.bounds import Count
from core.enemy import Enemy, State
from core.space.threats import Threat, Zone
from core.world import World

QUAKES = 3  # It shakes the ground this many times at each halt.


@dataclass(slots=True)
class Quakes:
    """This is what `Quake` remembers of one enemy: how many quakes are left at this halt."""

    left: Count = 0


class Quake(Task):
    name = "quake"
    attacks = True
    takes_target = True
    summary = f"from half HP, halts near you for {QUAKES} quakes"
    remembers = Quakes

    def sense(self, world: World, enemy: Enemy) -> None:
        forget_if_hidden(world, enemy)

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        if hidden := foe_hidden(world, enemy):
            return hidden
        if enemy.phase == "quake":
            return None
        if not enemy.wounded_to_half:
            return "above half HP"
        # Waiting until the player is in reach is what makes standing off the route unsafe.
        return (
            cooling_down(enemy)
            or out_of_range(world, enemy, enemy.type.range)
            or out_of_reach(world, enemy)
        )

    def run(self, world: World, enemy: Enemy) -> None:
        quakes = enemy.recall(Quakes)
        if enemy.phase != "quake":
            enemy.phase = "quake"
            quakes.left = QUAKES
            set_state(world, enemy, State.ATTACKING, "quake")
        elif "windup" in enemy.timers:
            return
        else:
            quakes.left = max(0, quakes.left - 1)
            self._shake(world, enemy)
        if quakes.left:
            enemy.start("windup", enemy.type.windup)
        else:
            self.stop(world, enemy)

    def stop(self, world: World, enemy: Enemy) -> None:
        if enemy.phase != "quake":
            return
        enemy.phase = ""
        enemy.recall(Quakes).left = 0
        enemy.cancel("windup")
        start_cooldown(world, enemy)
        stand_down(world, enemy, "quakes over")

    def threats(self, world: World, enemy: Enemy) -> Iterator[Threat]:
        if enemy.phase == "quake":
            yield Zone(enemy.at, enemy.type.range, enemy.progress("windup"))

    def _shake(self, world: World, enemy: Enemy) -> None:
        enemy.struck_at = world.tick
        world.emit({"kind": "quake", "enemy": enemy.id})
        world.show("quake", enemy.at)
        for victim in caught_by(world, enemy, enemy.type.range):
            world.strike(enemy, "quake", victim)
