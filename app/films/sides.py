"""Tells a match between two sides, which the player only watches, from an ordinary game."""

from core.enemy import Enemy
from core.world import World
from levels.duel import SIDES


def is_match(world: World) -> bool:
    return world.player.watching and all(team_of(world, side) for side in SIDES)


def team_of(world: World, side: str) -> list[Enemy]:
    return [enemy for enemy in world.enemies if enemy.side == side]
