"""The base class of tasks, with the reasons and the moves that tasks share.

A function that gives a reason returns None when nothing is in the way, so that a task's `blocked`
can join several of them with `or`.
"""

from functools import lru_cache

from core.ai.state import lose_target
from core.ballistics.sight import bulk, distance_to_foe
from core.base.clock import TICK
from core.base.figures import TIE, figure_beside, limit_text
from core.behaviour import Task as Task
from core.catalog.figures import cooldown_seconds
from core.enemy import Enemy
from core.geometry import bearing
from core.navigation.motion import stopping_distance
from core.space.ground import VERTICAL_REACH, is_within_reach
from core.world import World


def cooling_down(enemy: Enemy, timer: str = "cooldown") -> str | None:
    """Say how long the timer has left, or return None if it is not running."""
    running = enemy.timers.get(timer)
    return None if running is None else _cooldown_text(running.left)


# A crowd asks for these two reasons on every tick, and wording one costs more than measuring it.
@lru_cache(2048)
def _cooldown_text(ticks_left: int) -> str:
    return f"cooldown {figure_beside(ticks_left * TICK, 0, places=1)} s"


@lru_cache(2048)
def _out_of_range_text(distance: float, reach: float) -> str:
    return f"out of range ({figure_beside(distance, reach, places=1)} > {limit_text(reach)})"


def out_of_range(world: World, enemy: Enemy, reach: float) -> str | None:
    """Say how far off the enemy's foe is, or return None if it is within reach."""
    distance = distance_to_foe(world, enemy)
    if distance <= reach + TIE:
        return None
    if distance > reach + 0.1:  # Tenths are exact enough here, and are likely to be in the cache.
        distance = round(distance * 10) / 10
    return _out_of_range_text(distance, reach)


def out_of_reach(world: World, enemy: Enemy) -> str | None:
    """Say how far above or below the enemy its foe is, or return None if a blow could land."""
    z = world.foe_of(enemy).z
    if z == enemy.z or is_within_reach(z, enemy.z):
        return None
    figure = figure_beside(abs(z - enemy.z), VERTICAL_REACH, places=1)
    side = "above" if z > enemy.z else "below"
    return f"out of reach ({figure} {side} > {limit_text(VERTICAL_REACH)})"


def blow_lands(world: World, enemy: Enemy) -> bool:
    """Return whether the enemy's foe is in sight, in its type's range, and level with it."""
    is_missed = out_of_range(world, enemy, enemy.type.range) or out_of_reach(world, enemy)
    return enemy.sees and not is_missed


def foe_hidden(world: World, enemy: Enemy) -> str | None:
    """Name the enemy's foe if it is cloaked or underground, or return None."""
    if enemy.foe is None:
        return "player hidden" if world.player.concealed else None
    return f"#{enemy.foe} hidden" if world.enemies[enemy.foe].concealed else None


def no_target(world: World, enemy: Enemy) -> str | None:
    """Say why the enemy has nobody to go after, or return None if it has."""
    if enemy.foe is None and enemy.has_target and not world.player.concealed:
        return None  # This is the usual case, so it is settled without a call.
    if hidden := foe_hidden(world, enemy):
        return hidden
    return None if enemy.has_target else "no target"


def no_sight(enemy: Enemy) -> str | None:
    return None if enemy.sees else "no sight"


def just_wounded(world: World, enemy: Enemy) -> str | None:
    """Say that the enemy has been hurt since its last turn, even if it did not flinch."""
    return "in pain" if enemy.wounded_at >= world.tick - 1 else None


def occupied(enemy: Enemy) -> str | None:
    """Say what one of the enemy's tasks is still in the middle of, or return None."""
    for occupies in enemy.makeup.occupies:
        if reason := occupies(enemy):
            return str(reason)
    return None


def forget_if_hidden(world: World, enemy: Enemy) -> None:
    """Make the enemy lose its target if its foe is cloaked or underground."""
    if enemy.has_target and (cause := foe_hidden(world, enemy)):
        lose_target(world, enemy, cause)


def face_foe(world: World, enemy: Enemy) -> None:
    enemy.facing = bearing(enemy.at, world.foe_of(enemy).at)


def closing_distance(world: World, enemy: Enemy) -> float:
    """Return how near the enemy walks to its foe, measured from centre to centre."""
    stop = stopping_distance(enemy)
    return stop if enemy.foe is None else stop + bulk(enemy, world.enemies[enemy.foe])


def start_cooldown(world: World, enemy: Enemy) -> None:
    enemy.start("cooldown", cooldown_seconds(enemy.type, world.level.depth))


def no_shot(world: World, enemy: Enemy) -> str | None:
    """Say why the enemy cannot begin an attack at its type's range, or return None."""
    return (
        no_target(world, enemy)
        or cooling_down(enemy)
        or out_of_range(world, enemy, enemy.type.range)
        or no_sight(enemy)
    )
