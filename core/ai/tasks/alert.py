"""The alert task shouts for help."""

from dataclasses import dataclass

from core.ai.hearing import shout
from core.ai.task import Task, face_foe, no_target
from core.behaviour import Posture
from core.enemy import Enemy, State
from core.world import World

SHOUT_SECONDS = 0.5  # It stands still for this long as it shouts.


@dataclass(slots=True)
class Voice:
    """This is what `Alert` remembers of one enemy."""

    spent: bool = False  # It has shouted, and will not again until it has given up on its target.


class Alert(Task):
    name = "alert"
    summary = "shouts once on noticing you, and allies who hear come looking"
    remembers = Voice
    needs_target = True

    def sense(self, world: World, enemy: Enemy) -> None:
        if enemy.state in (State.DORMANT, State.WANDER):
            enemy.recall(Voice).spent = False

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        if "shout" in enemy.timers:
            return None
        if reason := no_target(world, enemy):
            return reason
        return "it has shouted" if enemy.recall(Voice).spent else None

    def run(self, world: World, enemy: Enemy) -> None:
        if "shout" not in enemy.timers:
            enemy.recall(Voice).spent = True
            enemy.phase = "shouting"
            enemy.start("shout", SHOUT_SECONDS)
            face_foe(world, enemy)
            shout(world, enemy, enemy.lkp or world.foe_of(enemy).at)

    def stop(self, world: World, enemy: Enemy) -> None:
        enemy.cancel("shout")

    def pose(self, world: World, enemy: Enemy, posture: Posture) -> None:
        if "shout" in enemy.timers:
            posture.caption = "shouts"
