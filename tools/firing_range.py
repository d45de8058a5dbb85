"""Times the campaign's weapons against targets that stand still, by playing the rules."""

import math
from functools import cache
from typing import NamedTuple

from core.base.clock import TICK, ticks
from core.command import Command
from core.geometry import Point, bearing
from core.simulation import new_world, starting_kit, step
from levels.reader import parse_level

LONGEST_TRY = 30.0  # A fight is given up after this many seconds.
_START = (1.5, 6.5)
_WALL = "#" * 16
_HALF = ["#..............#"] * 5
_MAP = "\n".join([_WALL, *_HALF, "#@.............#", *_HALF, _WALL])
# The target is too wide to be knocked back, and has no tasks, so only the weapon is measured.
_RANGE = f'''
campaign_weapons = true
missiles = true
map = """
{_MAP}
"""
types.target = {{ base = "imp", radius = 0.4, tasks = {{}}, traits = [] }}
'''


class Targets(NamedTuple):
    hp: int  # Each has this much.
    places: tuple[Point, ...]  # Each is this many cells ahead of the player, and to the right.


def lone(distance: float, hp: int = 20) -> Targets:
    return Targets(hp, ((distance, 0),))


QUEUE = Targets(10, ((2, 0), (3, 0), (4, 0)))
CROWD = Targets(5, tuple((ahead, aside) for ahead in (6, 7) for aside in (0, -1, 1)))
ROOM = Targets(15, tuple((ahead, aside) for ahead in (5, 7, 9) for aside in (0, -3, 3)))


@cache
def seconds_to_kill(weapon: str, targets: Targets) -> float:
    """Return the time from the first shot to the last death, or infinity if they never all die.

    The player stands still with a full magazine and reserve, always faces the nearest target, and
    holds the trigger.
    """
    places = [[_START[0] + ahead, _START[1] + aside] for ahead, aside in targets.places]
    enemies = f'enemies = [{{ type = "target", hp = {targets.hp}, at = {places} }}]'
    level = parse_level(_RANGE + enemies)
    kit = starting_kit(level, armory=True)
    kit.in_hand = weapon
    world = new_world(level, god=True, kit=kit)
    if max(map(world.distance_to_player, world.enemies)) > world.player.weapon.reach:
        return math.inf
    for tick in range(ticks(LONGEST_TRY)):
        living = [enemy for enemy in world.enemies if enemy.alive]
        if not living:
            return (tick - 1) * TICK
        nearest = min(living, key=world.distance_to_player)
        world.player.angle = bearing(world.player.at, nearest.at)
        step(world, Command(fire=True))
        if world.player.kit.in_hand != weapon:
            break  # It has run out of ammunition.
    return math.inf
