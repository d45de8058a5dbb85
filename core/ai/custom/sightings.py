"""Lists what an enemy can see of a fight, for a user's task. The fields are promised to users."""

import math
from typing import NamedTuple

from core.ai.foes import neighbours
from core.ballistics.sight import can_hurt, can_see, in_view
from core.enemy import Enemy
from core.geometry import Point
from core.space.ground import EYE
from core.world import Bolt, World


class Rival(NamedTuple):
    id: int
    type: str
    at: Point
    hp: int
    warning: bool


class SeenBolt(NamedTuple):
    at: Point
    velocity: Point  # It flies this many cells a second along each axis.


def rivals_seen(world: World, enemy: Enemy) -> list[Rival]:
    """Return the living of other sides that the enemy sees, nearest first."""
    near = neighbours(world, enemy, enemy.type.sight, allied=False)
    seen = (other for other in near if can_see(world, enemy, other))
    return [Rival(other.id, other.type_id, other.at, other.hp, other.warning) for other in seen]


def bolts_seen(world: World, enemy: Enemy) -> list[SeenBolt]:
    """Return the bolts that the enemy sees and that could hurt it, nearest first."""
    seen = [bolt for bolt in world.bolts if _is_seen_threat(world, enemy, bolt)]
    seen.sort(key=lambda bolt: math.dist(enemy.at, bolt.at))
    return [SeenBolt(bolt.at, _velocity(bolt)) for bolt in seen]


def _is_seen_threat(world: World, enemy: Enemy, bolt: Bolt) -> bool:
    return (
        can_hurt(world, world.enemies[bolt.owner], enemy, stray=True)
        and math.dist(enemy.at, bolt.at) <= enemy.type.sight
        and in_view(enemy, bolt.at)
        and world.ground.clear_line(enemy.at, enemy.z + EYE, bolt.at, bolt.height)
    )


def _velocity(bolt: Bolt) -> Point:
    return bolt.speed * math.cos(bolt.angle), bolt.speed * math.sin(bolt.angle)
