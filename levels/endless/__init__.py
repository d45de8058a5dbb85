"""Generated levels. A graph of rooms is carved into a map, which then gets enemies and things.

A seed must always give the same level, so every step has to draw the same random numbers in the
same order as it always has.
"""

from core.base.rng import Rng
from core.catalog.themes import THEMES
from core.level import ExitRule, Level
from levels.endless.carve import carve
from levels.endless.furnish import furnish, loadout_at
from levels.endless.room_graph import random_graph
from levels.endless.roster import Roster, chase_at, needs_sky, place_enemies, roster_at
from levels.endless.staging import ambushes, areas_of

BOSS_EVERY = 5  # A depth that is a multiple of this has a boss.
CLEAR_CHANCE = 0.3  # This is the chance that a level with no boss must be cleared of enemies.
PAR_SECONDS_PER_ROOM = 12
_SEED_STRIDE = 0x1_0000_0001  # It keeps the streams of neighbouring seeds and depths apart.
_ADJECTIVES = (
    "Silent", "Broken", "Sunken", "Burning", "Hollow", "Forgotten", "Crooked", "Restless",
)  # fmt: skip
_NOUNS = ("Halls", "Wards", "Courts", "Reaches", "Cloisters", "Works", "Warrens", "Galleries")
_HINTS = {
    "open": "The dead return here. Keep moving.",
    "clear": "The exit opens when nothing is left alive.",
    "boss": "Something large guards the exit.",
}


def endless_level(seed: int, depth: int) -> Level:
    """Return the level for a seed and a depth, which counts from 1. It is always the same one."""
    if depth < 1:
        raise ValueError(f"depth counts from 1, not {depth}")
    rng = Rng(Rng(seed).bits() + depth * _SEED_STRIDE)
    has_boss = depth % BOSS_EVERY == 0
    exit_rule = _exit_rule(rng, has_boss=has_boss)
    roster = roster_at(rng, depth, boss_number=depth // BOSS_EVERY if has_boss else 0)
    theme = _theme_for(rng, roster)
    layout = carve(rng, random_graph(rng, depth, has_boss=has_boss))
    enemies = place_enemies(rng, layout, roster, depth)
    pickups, props = furnish(rng, layout, depth, outdoors=THEMES[theme].ceiling is None)
    waves, triggers = ambushes(rng, layout, roster, depth)
    name = f"The {rng.choice(_ADJECTIVES)} {rng.choice(_NOUNS)}"
    areas = areas_of(rng, layout, roster, theme)
    return Level(
        rows=layout.rows,
        name=name,
        hint=_HINTS[exit_rule],
        depth=depth,
        chase=chase_at(depth),
        respawn=exit_rule == "open",
        infighting=True,
        missiles=True,
        exit=exit_rule,
        theme=theme,
        par=PAR_SECONDS_PER_ROOM * len(layout.rooms),
        facing=layout.facing,
        weapons=loadout_at(depth),
        enemies=enemies + waves,
        pickups=pickups,
        props=props,
        switches=layout.switches,
        areas=areas,
        triggers=triggers,
    )


def _exit_rule(rng: Rng, *, has_boss: bool) -> ExitRule:
    if has_boss:
        return "boss"
    return "clear" if rng.chance(CLEAR_CHANCE) else "open"


def _theme_for(rng: Rng, roster: Roster) -> str:
    if needs_sky(roster):
        return rng.choice([name for name, theme in THEMES.items() if not theme.ceiling])
    return rng.choice(list(THEMES))
