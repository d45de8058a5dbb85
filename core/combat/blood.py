"""Notes how hard an enemy was hit, for the picture and the sound. No rule reads any of it."""

from core.enemy import Enemy, Wound
from core.geometry import Point, ahead, bearing
from core.world import EffectKind, World


def bleed(world: World, enemy: Enemy, damage: int, origin: Point) -> None:
    """Note a wound, before its HP is taken. All that land in one tick count as one blow."""
    earlier = enemy.last_wound if enemy.wounded_at == world.tick else None
    total = damage + (earlier.damage if earlier else 0)
    hp_before = earlier.hp_before if earlier else enemy.hp
    spray_before = _spray_of(enemy) if earlier else None
    enemy.last_wound = Wound(total, hp_before, bearing(origin, enemy.at))
    spray = _spray_of(enemy)
    if spray != spray_before:
        chest = ahead(enemy.at, bearing(enemy.at, origin), enemy.radius)
        world.show_in_air(spray, chest, enemy.z + (enemy.feet + 2 * enemy.top) / 3)


def _spray_of(enemy: Enemy) -> EffectKind:
    if enemy.makeup.inert:
        return "chips"
    if enemy.has_burst:
        return "gibs"
    return "gore" if enemy.was_hit_hard else "blood"
