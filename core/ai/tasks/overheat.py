"""The overheat task shields an enemy, except for a short opening after its attacks."""

import math
from dataclasses import dataclass

from core.ai.conditions import unmet
from core.ai.task import Task, start_cooldown
from core.base.bounds import Count, Moment
from core.base.clock import LONG_AGO, TICK
from core.behaviour import Manner, Posture
from core.catalog.enemy_type import EnemyType
from core.enemy import SHIELDED, Enemy, State
from core.world import World

ATTACKS = 3  # It overheats after this many attacks.
OPEN_SECONDS = 2.5  # Its shield is then down for at most this long.
FEWEST_OPENINGS = 10  # One opening costs it at most one part in this many of its full HP.
OVERHEATED = "overheated"  # Its shield is down while the timer of this name runs.


@dataclass(slots=True)
class Heat:
    """This is what `Overheat` remembers of one enemy."""

    attacks: Count = 0  # It has made this many since its last opening.
    counted_at: Moment = LONG_AGO  # The last attack that it counted was made on this tick.
    hp_at_stake: Count = 0  # It can lose this much more in the present opening.


class Overheat(Task):
    """Only attacking lowers the shield, so its foe has to face it, whatever weapon they have."""

    name = "overheat"
    summary = f"is shielded, until {ATTACKS} attacks or a leap leave it open for a moment"
    remembers = Heat

    def prepare(self, world: World, enemy: Enemy) -> None:
        self.sense(world, enemy)  # It arrives with its shield up.

    def sense(self, world: World, enemy: Enemy) -> None:
        if OVERHEATED in enemy.timers or unmet(world, enemy, self.name):
            return
        heat = enemy.recall(Heat)
        if enemy.state is not State.ATTACKING and enemy.struck_at > heat.counted_at:
            heat.attacks += 1
            heat.counted_at = enemy.struck_at
        if heat.attacks >= ATTACKS or "winded" in enemy.timers:
            _lower_shield(enemy)
        else:
            _raise_shield(enemy)

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        if OVERHEATED in enemy.timers:
            return None
        return f"heat {enemy.recall(Heat).attacks} of {ATTACKS}"

    def stop(self, world: World, enemy: Enemy) -> None:
        start_cooldown(world, enemy)

    def soften(self, enemy: Enemy, damage: int) -> int:
        if OVERHEATED not in enemy.timers:
            return damage
        heat = enemy.recall(Heat)
        damage = min(damage, heat.hp_at_stake)
        heat.hp_at_stake -= damage
        if not heat.hp_at_stake:
            enemy.cancel(OVERHEATED)
            _raise_shield(enemy)
        return damage

    def pose(self, world: World, enemy: Enemy, posture: Posture) -> None:
        if OVERHEATED in enemy.timers:
            posture.caption = "overheated"

    def manner(self, kind: EnemyType) -> Manner:
        return "overheats"


def _raise_shield(enemy: Enemy) -> None:
    enemy.start(SHIELDED, 2 * TICK)  # It lapses by itself, unless it is renewed.


def _lower_shield(enemy: Enemy) -> None:
    heat = enemy.recall(Heat)
    heat.attacks = 0
    heat.hp_at_stake = math.ceil(enemy.max_hp / FEWEST_OPENINGS)
    enemy.cancel(SHIELDED)
    enemy.cancel("winded")  # One leap gives only one opening.
    enemy.start(OVERHEATED, OPEN_SECONDS)
