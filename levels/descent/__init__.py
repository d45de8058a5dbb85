"""The levels of the Descent, which a seed and a depth decide.

A seed gives the same level on every platform, so every choice is made with `Rng` and whole
numbers, and none depends on the order of a set.
"""

from contextlib import suppress

from core.base.rng import Rng
from core.level import Level
from levels.descent.building import build
from levels.descent.errors import NoFitError
from levels.descent.places import pick, places_of_run
from levels.descent.plots import FINALE, PLOTS, Plot
from levels.descent.site import Site, Table
from levels.descent.supplies import weapons_before
from levels.descent.writing import level_text
from levels.reader import parse_level

LAST_DEPTH = 10
PAR_SECONDS = 120
_DEPTH_STRIDE = 0x1_0000_0001  # It keeps the streams of neighbouring seeds and depths apart.


def descent_level(seed: int, depth: int) -> Level:
    """Return the level for a seed and a depth, from 1 to `LAST_DEPTH`, whose exit needs a boss."""
    return parse_level(descent_text(seed, depth), f"depth {depth} of descent {seed}")


def descent_text(seed: int, depth: int) -> str:
    """Return the same level as the text of a level file."""
    if not 1 <= depth <= LAST_DEPTH:
        raise ValueError(f"the Descent's depths are 1 to {LAST_DEPTH}, not {depth}")
    of_run = Rng(seed)
    place = places_of_run(of_run)[depth - 1]
    plot = _plots_of_run(of_run)[depth - 1]
    rng = Rng(of_run.bits() + depth * _DEPTH_STRIDE)
    while True:
        with suppress(NoFitError):
            site = build(rng, plot, place, depth)
            return level_text(site, _settings(rng, site))


def _plots_of_run(rng: Rng) -> list[Plot]:
    """Return a plot for each depth. All are used before any comes again."""
    deck = list(rng.shuffled(PLOTS))
    return [*(deck[number % len(deck)] for number in range(LAST_DEPTH - 1)), FINALE]


def _settings(rng: Rng, site: Site) -> Table:
    place = site.place
    is_last = site.depth == LAST_DEPTH
    return {
        "name": f"The {pick(rng, place.adjectives)} {pick(rng, place.nouns)}",
        "hint": site.hint,
        "theme": site.first_room.theme,
        "depth": site.depth,
        "chase": (110 + 15 * site.depth) / 100,
        "exit": "boss" if is_last else "open",
        "par": PAR_SECONDS * (2 if is_last else 1),
        "infighting": True,
        "missiles": True,
        "campaign_weapons": True,
        "player": {"facing": site.facing, "weapons": weapons_before(site.depth)},
    }
