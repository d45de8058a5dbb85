"""The gauntlet is a hall into which ever larger waves come, until the bot is dead.

It takes a small part of the time of a run, and everything in it but the boon can be held the same.
"""

from dataclasses import replace
from functools import cache

from app.model.descent.depths import bare_level
from app.model.descent.outfit import kit_with_boons, with_boons
from core.base.clock import ticks
from core.bot import SKILLS, Bot
from core.catalog.descent.boons import BOONS
from core.level import Level
from core.simulation import new_world, starting_kit
from levels.reader import parse_level
from tools.descent.runs import play_level

WAVES = 9
WAVE_SECONDS = 5
LONGEST_TICKS = ticks((WAVES + 4) * WAVE_SECONDS)
# Each wave takes its monsters from this list in turn, going on from where the last one stopped.
ROSTER = (
    "imp", "demon", "stoker", "pinky", "soldier", "spectre", "caco", "leaper", "revenant",
    "baron", "mancubus", "archvile", "cyber",
)  # fmt: skip
LIKE_DEPTH = 3  # Its monsters are as strong as they are at this depth.
FIRST_WAVE = 5  # Each later wave has one monster more.

HALL = '''
exit = "clear"
missiles = true
infighting = true
player = { weapons = ["chaingun", "shotgun"] }
map = """
########################
#......................#
#......................#
#....##..........##....#
#....##..........##....#
#..........##..........#
#......................#
#@.....................X
#......................#
#..........##..........#
#....##..........##....#
#....##..........##....#
#......................#
#......................#
########################
"""
'''


@cache
def gauntlet() -> Level:
    text = HALL
    come = 0
    for wave in range(WAVES):
        for _ in range(FIRST_WAVE + wave):
            kind = ROSTER[come % len(ROSTER)]
            text += f'[[enemies]]\ntype = "{kind}"\ntag = "wave{wave}"\nwaiting = true\n'
            come += 1
        time = 0.1 + wave * WAVE_SECONDS
        text += f'[[triggers]]\nwhen = {{ time = {time} }}\nspawn = "wave{wave}"\n'
    real = bare_level(0, LIKE_DEPTH)
    return replace(
        parse_level(text),
        types=real.types,
        chase=real.chase,
        weapon_changes=real.weapon_changes,
        loot_chance=real.loot_chance,
    )


def kills_with(seed: int, difficulty: str, skill: str, names: tuple[str, ...]) -> int:
    """Return how many monsters die in the gauntlet before a bot that holds these boons does."""
    boons = [BOONS[name] for name in names]
    level = with_boons(gauntlet(), boons)
    kit = starting_kit(level)
    for name, ammo in kit.weapons.items():
        ammo.reserve = level.arsenal()[name].reserve_cap
    world = new_world(
        level, seed=seed, difficulty=difficulty, kit=kit_with_boons(kit, level, boons)
    )
    play_level(world, Bot(seed, SKILLS[skill]), LONGEST_TICKS)
    return world.tally.kills
