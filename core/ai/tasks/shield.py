"""The shield task keeps one ally from all harm, through a link that everyone can see."""

import math
from dataclasses import dataclass

from core.ai.foes import neighbours
from core.ai.task import Task, cooling_down, face_foe, just_wounded, no_sight, no_target
from core.ballistics.sight import in_sight
from core.base.bounds import Count
from core.base.clock import TICK
from core.behaviour import Manner, Posture
from core.catalog.enemy_type import EnemyType
from core.enemy import SHIELDED, Enemy
from core.world import World

LOOK_SECONDS = 0.25  # It looks for an ally this often.
MOST_CONSIDERED = 8  # It considers only this many allies, the nearest.
SHORTEST_REST = 1.0  # A link that has broken is not made again for at least this many seconds.


@dataclass(slots=True)
class Ward:
    """This is what `Shield` remembers of one enemy: the id of the ally that it has chosen."""

    ally: Count | None = None


class Shield(Task):
    """The link needs sight of the foe, so whoever it thwarts can always shoot back at its maker."""

    name = "shield"
    summary = "keeps one ally from all harm, while it sees you both and is not hit"
    needs_target = True
    remembers = Ward

    def sense(self, world: World, enemy: Enemy) -> None:
        ward = enemy.recall(Ward)
        if self._why_not_wanted(world, enemy):
            ward.ally = None
            return
        ally = ward_of(world, enemy)
        if ally is not None and not _may_shield(world, enemy, ally):
            ward.ally = None
        elif ally is None and "ally" not in enemy.timers:
            enemy.start("ally", LOOK_SECONDS)
            ward.ally = _choose_ally(world, enemy)

    def blocked(self, world: World, enemy: Enemy) -> str | None:
        if reason := self._why_not_wanted(world, enemy):
            return reason
        return None if ward_of(world, enemy) else "no ally to shield"

    def run(self, world: World, enemy: Enemy) -> None:
        ally = ward_of(world, enemy)
        if ally is None:
            return
        face_foe(world, enemy)
        if not enemy.phase:
            enemy.phase = "linking"
            enemy.start("windup", enemy.type.windup)
            world.emit({"kind": "shield", "enemy": enemy.id})
        elif "windup" not in enemy.timers:
            enemy.phase = "shielding"
            ally.start(SHIELDED, 2 * TICK)  # It lapses by itself, unless it is renewed.

    def stop(self, world: World, enemy: Enemy) -> None:
        enemy.cancel("windup")
        enemy.start(self.name, max(SHORTEST_REST, enemy.type.cooldown))

    def pose(self, world: World, enemy: Enemy, posture: Posture) -> None:
        if enemy.running is self and enemy.phase:
            posture.caption = "shields"
            posture.striking = True

    def manner(self, kind: EnemyType) -> Manner:
        return "shields"

    def _why_not_wanted(self, world: World, enemy: Enemy) -> str | None:
        return (
            just_wounded(world, enemy)
            or no_target(world, enemy)
            or cooling_down(enemy, self.name)
            or no_sight(enemy)
        )


def ward_of(world: World, enemy: Enemy) -> Enemy | None:
    """Return the living ally that an enemy has chosen to shield, or None."""
    number = enemy.recall(Ward).ally
    if number is None or number >= len(world.enemies):
        return None
    ally = world.enemies[number]
    return ally if ally.alive else None


def shielder_of(world: World, ally: Enemy) -> Enemy | None:
    """Return an enemy whose link keeps this one from harm, or None."""
    if SHIELDED not in ally.timers:
        return None
    shielders = (one for one in world.enemies if one.alive and "shields" in one.makeup.manners)
    return next((one for one in shielders if ward_of(world, one) is ally), None)


def _choose_ally(world: World, enemy: Enemy) -> int | None:
    """Return the id of the unshielded ally that is nearest to the foe, or None."""
    foe = world.foe_of(enemy).at
    near = neighbours(world, enemy, enemy.type.range, allied=True)[:MOST_CONSIDERED]
    unshielded = (ally for ally in near if SHIELDED not in ally.timers)
    suitable = (ally for ally in unshielded if _may_shield(world, enemy, ally))
    chosen = min(suitable, key=lambda ally: math.dist(ally.at, foe), default=None)
    return chosen.id if chosen else None


def _may_shield(world: World, enemy: Enemy, ally: Enemy) -> bool:
    if ally.buried or ally.id == enemy.foe or ally.foe == enemy.id:
        return False
    if "shields" in ally.makeup.manners:  # Two of them could keep each other safe for ever.
        return False
    return math.dist(enemy.at, ally.at) <= enemy.type.range and in_sight(world, enemy, ally)
