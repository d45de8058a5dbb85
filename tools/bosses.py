"""Shows whether each boss has to be learned, by fighting it with habits that ignore its warnings.

Every habit aims as well as the perfect bot, and starts with full health and full ammunition.
"""

import argparse
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from core.base.clock import TICK, ticks
from core.bot import Bot
from core.enemy import Enemy
from core.geometry import Point
from core.history.snapshot import copy_of
from core.level import Level
from core.play.goals import bosses_are_dead
from core.player import MAX_HP
from core.script.arrivals import teleport
from core.simulation import new_world, step
from core.world import World
from levels.campaign import LAST_LEVEL, campaign_level

LONGEST_WAY_IN = ticks(400)
LONGEST_FIGHT = ticks(180)  # A fight that lasts longer than this is not won.
STRAFE_TICKS = ticks(1)  # A strafing player goes each way for this long.
CIRCLE_RADIUS = 5.0

Feet = Callable[[World], tuple[float, float]]  # It returns how far to go forward, and sideways.


def _stand(world: World) -> tuple[float, float]:
    return 0, 0


def _strafe(world: World) -> tuple[float, float]:
    return 0, 1 if world.tick // STRAFE_TICKS % 2 else -1


def _circle(world: World) -> tuple[float, float]:
    too_far = math.dist(world.player.at, _boss_of(world).at) - CIRCLE_RADIUS
    return max(-1, min(1, too_far)), 1


HABITS: dict[str, Feet] = {"standing still": _stand, "strafing": _strafe, "circling": _circle}


@dataclass(frozen=True)
class Fight:
    world: World  # This is how it ended.
    path: list[Point]  # This has the player's place at each tick.

    @property
    def is_won(self) -> bool:
        return bosses_are_dead(self.world) and self.world.outcome != "dead"

    @property
    def seconds(self) -> float:
        return len(self.path) * TICK


def _boss_of(world: World) -> Enemy:
    return next(enemy for enemy in world.enemies if enemy.boss)


def start_of_fight(level: Level, seed: int = 0) -> World:
    """Return the world at the boss's first wound, with the player healed and fully supplied."""
    world = new_world(level, seed=seed, god=True)
    bot = Bot(seed)
    while not (_boss_of(world).alive and _boss_of(world).hp < _boss_of(world).max_hp):
        if world.tick > LONGEST_WAY_IN or world.outcome != "playing":
            raise ValueError(f"the bot never wounded the boss of {level.name}")
        step(world, bot.command(world))
    world.god = False
    kit = world.player.kit
    kit.hp = MAX_HP
    for name, ammo in kit.weapons.items():
        ammo.reserve = world.player.reserve_cap(name)
    return world


def fight(
    start: World, feet: Feet | None, *, weapon: str | None = None, at: Point | None = None
) -> Fight:
    """Play a copy of the fight. Without `feet`, the bot reads the warnings and dodges.

    With a `weapon`, the player has only that and the pistol.
    """
    world = copy_of(start)
    if weapon:
        kit = world.player.kit
        kit.weapons = {name: kit.weapons[name] for name in ("pistol", weapon)}
        kit.in_hand = weapon
    if at:
        teleport(world, at)
    bot = Bot()
    path: list[Point] = []
    while world.outcome == "playing" and not bosses_are_dead(world) and len(path) < LONGEST_FIGHT:
        command = bot.command(world)
        if feet:
            forward, strafe = feet(world)
            command = replace(command, forward=forward, strafe=strafe, sprint=False, use=False)
        step(world, command)
        path.append(world.player.at)
    return Fight(world, path)


def _fights_by_habit(start: World, feet: Feet, places: list[Point]) -> Iterator[tuple[str, Fight]]:
    """Yield a fight with each weapon alone, and one with all of them from each place."""
    for weapon in start.player.kit.weapons:
        yield weapon, fight(start, feet, weapon=weapon)
    for x, y in places:
        yield f"from {x:.1f},{y:.1f}", fight(start, feet, at=(x, y))


def _report(number: int, seed: int, place_count: int) -> None:
    start = start_of_fight(campaign_level(number), seed)
    reading = fight(start, None)
    outcome = "wins" if reading.is_won else "LOSES"
    print(f"level {number}: reading the warnings {outcome} in {reading.seconds:.0f} s")
    places = reading.path[:: math.ceil(len(reading.path) / place_count)]
    for habit, feet in HABITS.items():
        fights = dict(_fights_by_habit(start, feet, places))
        wins = [name for name, one in fights.items() if one.is_won]
        longest = max(one.seconds for one in fights.values())
        summary = f"wins {len(wins)} of {len(fights)}, and lasts at most {longest:.0f} s"
        print(f"  {habit} {summary}", *wins, sep="; ", flush=True)


def boss_levels() -> list[int]:
    numbers = range(1, LAST_LEVEL + 1)
    return [number for number in numbers if campaign_level(number).exit == "boss"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", type=int, nargs="*", default=boss_levels())
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--places", type=int, default=4, help="places to try each habit from")
    options = parser.parse_args()
    for number in options.levels:
        _report(number, options.seed, options.places)


if __name__ == "__main__":
    main()
