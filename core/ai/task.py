"""What a task is written with: its base class, and the reasons and moves that tasks share."""

from functools import lru_cache

from core.ai.state import lose_target
from core.ballistics.sight import bulk, distance_to_foe
from core.behaviour import Task as Task
from core.catalog.figures import cooldown_seconds
from core.enemy import Enemy
from core.geometry import bearing
from core.navigation.motion import stopping_distance
from core.world import World


def cooling_down(enemy: Enemy, timer: str = "cooldown") -> str | None:
    return f"cooldown {enemy.seconds_left(timer):.1f} s" if timer in enemy.timers else None


def out_of_range(world: World, enemy: Enemy, reach: float) -> str | None:
    distance = distance_to_foe(world, enemy)
    return _too_far(round(distance * 10), reach) if distance > reach + 1e-9 else None


@lru_cache(2048)  # wording it afresh would cost a crowd more than measuring it
def _too_far(tenths: int, reach: float) -> str:
    return f"out of range ({tenths / 10:.1f} > {reach:g})"


def foe_hidden(world: World, enemy: Enemy) -> str | None:
    if enemy.foe is None:
        return "player hidden" if world.player.concealed else None
    return f"#{enemy.foe} hidden" if world.enemies[enemy.foe].concealed else None


def no_target(world: World, enemy: Enemy) -> str | None:
    if enemy.foe is None and enemy.has_target and not world.player.concealed:
        return None
    return foe_hidden(world, enemy) or (None if enemy.has_target else "no target")


def no_sight(enemy: Enemy) -> str | None:
    return None if enemy.sees else "no sight"


def occupied(enemy: Enemy) -> str | None:
    for occupies in enemy.makeup.occupies:
        if reason := occupies(enemy):
            return str(reason)
    return None


def forget_if_hidden(world: World, enemy: Enemy) -> None:
    if enemy.has_target and (cause := foe_hidden(world, enemy)):
        lose_target(world, enemy, cause)


def face_foe(world: World, enemy: Enemy) -> None:
    enemy.facing = bearing(enemy.at, world.foe_of(enemy).at)


def closing_distance(world: World, enemy: Enemy) -> float:
    """How near to its foe it walks."""
    stop = stopping_distance(enemy)
    return stop if enemy.foe is None else stop + bulk(enemy, world.enemies[enemy.foe])


def start_cooldown(world: World, enemy: Enemy) -> None:
    enemy.start("cooldown", cooldown_seconds(enemy.type, world.level.depth))


def no_shot(world: World, enemy: Enemy) -> str | None:
    return (
        no_target(world, enemy)
        or cooling_down(enemy)
        or out_of_range(world, enemy, enemy.type.range)
        or no_sight(enemy)
    )
