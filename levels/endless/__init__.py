"""Generated levels: a plan of rooms, carved into a map, then furnished and peopled."""

from core.base.rng import Rng
from core.catalog.themes import THEMES
from core.level import ExitRule, Level
from levels.endless.carve import carve
from levels.endless.furnish import furnish, loadout_at
from levels.endless.room_graph import random_graph
from levels.endless.roster import cast_at, chase_at, muster, needs_sky
from levels.endless.staging import areas_of, surprises

BOSS_EVERY = 5
CLEAR_CHANCE = 0.3
PAR_SECONDS_PER_ROOM = 12
_SEED_STRIDE = 0x1_0000_0001  # keeps the streams of neighbouring seeds and depths apart
_MOODS = ("Silent", "Broken", "Sunken", "Burning", "Hollow", "Forgotten", "Crooked", "Restless")
_PLACES = ("Halls", "Wards", "Courts", "Reaches", "Cloisters", "Works", "Warrens", "Galleries")
_HINTS = {
    "open": "The dead return here. Keep moving.",
    "clear": "The exit opens when nothing is left alive.",
    "boss": "Something large guards the exit.",
}


def endless_level(seed: int, depth: int) -> Level:
    """The same seed and depth always give the same level. Depth counts from 1."""
    if depth < 1:
        raise ValueError(f"depth counts from 1, not {depth}")
    rng = Rng(Rng(seed).bits() + depth * _SEED_STRIDE)
    has_boss = depth % BOSS_EVERY == 0
    rule: ExitRule = "boss" if has_boss else "clear" if rng.chance(CLEAR_CHANCE) else "open"
    cast = cast_at(rng, depth, depth // BOSS_EVERY if has_boss else 0)
    themes = [name for name, theme in THEMES.items() if not (needs_sky(cast) and theme.ceiling)]
    theme = rng.choice(themes)
    site = carve(rng, random_graph(rng, depth, has_boss=has_boss))
    enemies = muster(rng, site, cast, depth)
    pickups, props = furnish(rng, site, depth, outdoors=THEMES[theme].ceiling is None)
    waves, triggers = surprises(rng, site, cast, depth)
    return Level(
        rows=site.rows,
        name=f"The {rng.choice(_MOODS)} {rng.choice(_PLACES)}",
        hint=_HINTS[rule],
        depth=depth,
        chase=chase_at(depth),
        respawn=rule == "open",
        infighting=True,
        missiles=True,
        exit=rule,
        theme=theme,
        par=PAR_SECONDS_PER_ROOM * len(site.rooms),
        facing=site.facing,
        weapons=loadout_at(depth),
        enemies=enemies + waves,
        pickups=pickups,
        props=props,
        switches=site.switches,
        areas=areas_of(rng, site, cast, theme),
        triggers=triggers,
    )
