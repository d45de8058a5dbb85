"""Holds what the perks' rules share."""

from core.ballistics.aim import around
from core.enemy import Enemy
from core.geometry import Point
from core.space.ground import EYE
from core.world import Hit, World


def note_use(world: World, perk: str, *, is_news: bool = False) -> None:
    """Note that a perk has just done something, for the status bar and perhaps the trace."""
    world.perks_used[perk] = world.tick
    if is_news:
        world.emit({"kind": "perk", "perk": perk})


def monsters_near(world: World, at: Point, z: float, reach: float) -> list[Enemy]:
    """Return the living monsters that something at eye level over `z` reaches, nearest first."""
    near = around(world, at, z + EYE, reach)
    return [enemy for enemy in near if enemy.alive and not enemy.makeup.inert]


def harm(world: World, enemy: Enemy, damage: int, cause: str, origin: Point) -> None:
    """Queue a hit that counts as the player's, although no weapon dealt it."""
    world.hits.append(Hit(world.player, enemy, damage, cause, origin, knockback=0.0))
