"""A demon attacks by winding up, rooted to the spot, and then striking or throwing."""

from core.ai.state import set_state, stand_down
from core.ai.task import (
    Task,
    blow_lands,
    face_foe,
    foe_hidden,
    no_shot,
    out_of_reach,
    start_cooldown,
)
from core.ballistics.bolts import throw_bolts
from core.behaviour import Manner
from core.catalog.enemy_type import EnemyType
from core.enemy import Enemy, State
from core.world import World


class Attack(Task):
    name = "attack"
    attacks = True
    needs_target = True
    only_when = "targeting"
    summary = "stands still to wind up, then strikes or throws"

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        if enemy.phase == "windup":
            return None
        reason = no_shot(world, enemy)
        if reason is None and enemy.type.attack == "melee":
            return out_of_reach(world, enemy)
        return reason

    def run(self, world: World, enemy: Enemy) -> None:
        if not foe_hidden(world, enemy):
            face_foe(world, enemy)
        if enemy.phase != "windup":
            enemy.phase = "windup"
            enemy.start("windup", enemy.type.windup)
            set_state(world, enemy, State.ATTACKING, "in range")
        elif "windup" not in enemy.timers:
            self._release(world, enemy)

    def stop(self, world: World, enemy: Enemy) -> None:
        enemy.cancel("windup")
        stand_down(world, enemy, "attack called off")

    def reach(self, enemy: Enemy) -> float:
        return enemy.type.range if enemy.type.attack == "melee" else 0.0

    def manner(self, kind: EnemyType) -> Manner | None:
        return "throws" if kind.attack == "ranged" else None

    def _release(self, world: World, enemy: Enemy) -> None:
        """End the windup with a throw, or with a blow that lands if the foe is still near."""
        enemy.phase = ""
        enemy.struck_at = world.tick
        start_cooldown(world, enemy)
        stand_down(world, enemy, "windup over")
        if enemy.type.attack == "ranged":
            throw_bolts(world, enemy)
            return
        world.emit({"kind": "strike", "enemy": enemy.id})
        if blow_lands(world, enemy):
            world.strike(enemy, "melee")
