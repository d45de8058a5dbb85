"""A practice arena for one enemy type, chosen by what the type does and how big it is."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from core.ai.built_in import BUILT_IN
from core.behaviour import Makeup
from core.catalog import CATALOG
from core.catalog.enemy_type import EnemyType
from core.catalog.figures import resists
from core.catalog.weapons import WEAPONS
from core.geometry import Point
from core.level import EnemyGroup, Level, PlacedPickup, PlacedProp
from core.space import tiles
from levels.endless.roster import chase_at

WIDEST_FIT = 1.5  # the radius that has room on every `e` below; a wider type stretches the map
NARROW_WAY = 0.5  # a wider radius cannot follow through a gap of one cell
ENEMY = "e"
PICKUP_MARKS = {"a": "ammo", "h": "heart"}
PROP_MARKS = {"t": "torch", "f": "brazier"}
# The least HP that earns each weapon. The last one that can hurt the type is in hand.
LOADOUT = (("rocket", 20), ("chaingun", 5), ("shotgun", 2))
WITHOUT_BULLETS = ("chainsaw", "bfg", "incinerator")


@dataclass(frozen=True)
class Ground:
    name: str
    theme: str  # all have sky, so that the tallest type fits
    hint: str
    drawing: str


COURT = Ground(
    "The Court", "garden", "Lead it round the hedges, and step back on the !",
    """
    ###3###3###3###
    #h.....a.....t#
    #..11.....11..#
    #..1..........4
    3.............#
    #.@.......e...X
    3.............#
    #..1..........4
    #..11.....11..#
    #a.....h.....t#
    ###3###3###3###
    """,
)  # fmt: skip
GALLERY = Ground(
    "The Gallery", "yard", "Strafe from crate to crate. Bolts fly to where you stood.",
    """
    ###3####3####3####
    #h......a.......t#
    #...1...22.......#
    #...1............4
    3................#
    #.@.........e....X
    3................#
    #...2............4
    #...2...11.......#
    #a......h.......t#
    ###3####3####3####
    """,
)  # fmt: skip
ALLEYS = Ground(
    "The Alleys", "labyrinth", "It is too wide for the alleys. You are not.",
    """
    ###3###3###3####
    #h.....a......t#
    #.222.222.222..#
    #..............4
    3.2............#
    #.@.......e....X
    3.2............#
    #..............4
    #.222.222.222..#
    #a.....h......t#
    ###3###3###3####
    """,
)  # fmt: skip
TRACK = Ground(
    "The Track", "frost", "It runs a rectangle. Cross behind it, and keep a stone near.",
    """
    #####3#####3#####3###
    #h........a........a#
    #...................#
    #...................#
    3.1.................3
    #.1......f...f......#
    #........1...1......4
    #.@........e........X
    #........1...1......4
    #.1......f...f......#
    3.1.................3
    #...................#
    #...................#
    #a........h........a#
    #####3#####3#####3###
    """,
)  # fmt: skip
PIT = Ground(
    "The Pit", "desert", "Leave the ring, then fire while it is up.",
    """
    #####3###3#####
    ###a.......h###
    ##...1...1...##
    #.....f.f.....4
    3.............#
    #.@......e....X
    3.............#
    #.....f.f.....4
    ##...1...1...##
    ###h.......a###
    #####3###3#####
    """,
)  # fmt: skip


def arena_for(kind: EnemyType, depth: int = 1, types: Mapping[str, EnemyType] = CATALOG) -> Level:
    ground = _ground_for(kind)
    drawn = ground.drawing.split()
    scale = math.ceil(kind.radius / WIDEST_FIT)

    def places(mark: str) -> list[Point]:
        return [
            ((x + 0.5) * scale, (y + 0.5) * scale)
            for y, row in enumerate(drawn)
            for x, tile in enumerate(row)
            if tile == mark
        ]

    return Level(
        rows=_stretch(drawn, scale),
        name=ground.name,
        hint=ground.hint,
        theme=ground.theme,
        depth=depth,
        chase=chase_at(max(depth, kind.debut)),
        exit="clear",
        infighting=True,
        missiles=True,
        weapons=_loadout(kind),
        enemies=(EnemyGroup(kind.id, at=places(ENEMY)[0], state="aware"),),
        pickups=tuple(
            PlacedPickup(name, at) for m, name in PICKUP_MARKS.items() for at in places(m)
        ),
        props=tuple(PlacedProp(name, at) for m, name in PROP_MARKS.items() for at in places(m)),
        types={**types, kind.id: kind},
    )


def _ground_for(kind: EnemyType) -> Ground:
    known = {key: priority for key, priority in kind.tasks.items() if key in BUILT_IN.tasks}
    manners = Makeup(replace(kind, tasks=known), BUILT_IN).manners  # a mod's task asks for none
    for manner, ground in (
        ("burrows", PIT),
        ("runs a track", TRACK),
        ("throws", GALLERY),
        ("snipes", GALLERY),
    ):
        if manner in manners:
            return ground
    return ALLEYS if kind.radius > NARROW_WAY else COURT


def _loadout(kind: EnemyType) -> tuple[str, ...]:
    names = [name for name, least_hp in LOADOUT if kind.hp >= least_hp]
    if resists(kind, WEAPONS["pistol"]):
        names = list(WITHOUT_BULLETS)
    return tuple(name for name in names if not resists(kind, WEAPONS[name]))


def _stretch(drawn: list[str], scale: int) -> tuple[str, ...]:
    plain = ["".join(tile if tile in tiles.ALL else tiles.FLOOR for tile in row) for row in drawn]
    text = "\n".join("".join(tile * scale for tile in row) for row in plain for _ in range(scale))
    before, start, after = text.partition(tiles.START)
    return tuple((before + start + after.replace(tiles.START, tiles.FLOOR)).split("\n"))
