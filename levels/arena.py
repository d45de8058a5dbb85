"""Builds a practice arena for one enemy type, to suit what the type does and how big it is."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from core.ai.built_in import BUILT_IN
from core.behaviour import Makeup
from core.catalog import CATALOG
from core.catalog.counters import counter_to
from core.catalog.enemy_type import EnemyType
from core.catalog.figures import resists
from core.catalog.weapons import WEAPONS
from core.geometry import Point
from core.level import EnemyGroup, Level, PlacedPickup, PlacedProp
from core.space import tiles
from core.trigger import Cause, Trigger
from levels.endless.roster import chase_at
from levels.reading.weapons import campaign_weapons

WIDEST_FIT = 1.5  # This radius has room at each `e` below. For a wider type, the map is stretched.
HALF_CELL = 0.5  # A type with a larger radius cannot follow the player through a gap of one cell.
ENEMY_MARK = "e"
ESCORT = "demon"  # A type that only helps others gets two of these to help.
ESCORT_OFFSETS = ((-2, -1), (-2, 1))
PICKUP_MARKS = {"a": "ammo", "h": "heart"}
PROP_MARKS = {"t": "torch", "f": "brazier"}
# The player gets each weapon if the type has at least that much HP. The last one is in hand,
# unless the catalog recommends another.
LOADOUT = (("rocket", 20), ("chaingun", 5), ("shotgun", 2))
LOADOUT_WITHOUT_BULLETS = ("chainsaw", "bfg", "incinerator")


@dataclass(frozen=True)
class Ground:
    """The map of an arena. The small letters in its drawing mark things that stand on floor."""

    name: str
    theme: str  # It must have sky, so that the tallest type fits.
    hint: str
    drawing: str
    floors: str = ""  # These heights are drawn as in a level file.


COURT = Ground(
    "The Court", "garden", "Lead it round the hedges. An amber ! warns of its attack.",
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
    """
    ###############
    #4442.......22#
    #44##.....##22#
    #44#.........2#
    #442..........#
    #442..........#
    #442..........#
    #44#.........2#
    #44##.....##22#
    #4442.......22#
    ###############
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
    """
    ##################
    #..........244444#
    #...#...##..44444#
    #...#.......44444#
    #...........44444#
    #..........444444#
    #...........44444#
    #...#.......44444#
    #...#...##..44444#
    #..........244444#
    ##################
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
    """
    ###############
    ###444444444###
    ##422#222#224##
    #422.......224#
    #42.........24#
    #42.........24#
    #42.........24#
    #422.......224#
    ##422#222#224##
    ###444444444###
    ###############
    """,
)  # fmt: skip
LEDGE = Ground(
    "The Ledge", "garden", "Go nearer, leave the ring, and shoot it while it lies winded.",
    """
    ###3###3###3###
    #h.....a.....t#
    #.............X
    #..1..........#
    3.............4
    #.@.......e...#
    3.............4
    #..1..........#
    #.............#
    #a.....h.....t#
    ###3###3###3###
    """,
    """
    ###############
    #.............#
    #.............#
    #..#......6666#
    #.........6666#
    #.........6666#
    #.........6666#
    #..#......6666#
    #.............#
    #.............#
    ###############
    """,
)  # fmt: skip

# A type gets the ground of the first of these manners that it has.
GROUND_BY_MANNER = {
    "burrows": PIT,
    "runs a track": TRACK,
    "throws": GALLERY,
    "snipes": GALLERY,
    "pounces": LEDGE,
}


def arena_for(kind: EnemyType, depth: int = 1, types: Mapping[str, EnemyType] = CATALOG) -> Level:
    """Return a level that holds one enemy of this type, and weapons that can hurt it."""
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

    pickups = [PlacedPickup(name, at) for mark, name in PICKUP_MARKS.items() for at in places(mark)]
    props = [PlacedProp(name, at) for mark, name in PROP_MARKS.items() for at in places(mark)]
    level = Level(
        rows=_stretch(drawn, scale),
        floors=_enlarge(ground.floors.replace(tiles.WALL, ".").split(), scale),
        name=ground.name,
        hint=ground.hint,
        theme=ground.theme,
        depth=depth,
        chase=chase_at(max(depth, kind.debut)),
        exit="clear",
        infighting=True,
        missiles=True,
        weapons=_loadout(kind),
        enemies=(EnemyGroup(kind.id, at=places(ENEMY_MARK)[0], state="aware"),),
        pickups=tuple(pickups),
        props=tuple(props),
        weapon_changes=dict(campaign_weapons()),
        types={**types, kind.id: kind},
    )
    return _with_company(level, kind, scale)


def _with_company(level: Level, kind: EnemyType, scale: int) -> Level:
    """Return the arena with allies for the type, if it is nothing without them."""
    makeup = _makeup_of(kind)
    (own,) = level.enemies
    if own.at is None or not (makeup.inert or "shields" in makeup.manners):
        return level
    x, y = own.at
    escorts = [
        EnemyGroup(ESCORT, at=(x + across * scale, y + down * scale), state="aware")
        for across, down in ESCORT_OFFSETS
    ]
    if not makeup.inert:
        return replace(level, hint="Follow the link, and hit its maker.", enemies=(own, *escorts))
    return replace(
        level,
        hint="The dead get up again until you break the stone.",
        respawn=True,
        enemies=(replace(own, tag="stone"), *escorts),
        triggers=(Trigger(Cause(dead="stone"), rest=True),),
    )


def _makeup_of(kind: EnemyType) -> Makeup:
    # A mod's tasks are left out, since they ask for no particular ground.
    tasks = {key: priority for key, priority in kind.tasks.items() if key in BUILT_IN.tasks}
    return Makeup(replace(kind, tasks=tasks), BUILT_IN)


def _ground_for(kind: EnemyType) -> Ground:
    manners = _makeup_of(kind).manners
    for manner, ground in GROUND_BY_MANNER.items():
        if manner in manners:
            return ground
    return ALLEYS if kind.radius > HALF_CELL else COURT


def _loadout(kind: EnemyType) -> tuple[str, ...]:
    if resists(kind, WEAPONS["pistol"]):
        names = list(LOADOUT_WITHOUT_BULLETS)
    else:
        names = [name for name, least_hp in LOADOUT if kind.hp >= least_hp]
    counter = counter_to(kind)
    if counter and counter.weapon != "pistol":  # The player always has the pistol.
        names = [*(name for name in names if name != counter.weapon), counter.weapon]
    return tuple(name for name in names if not resists(kind, WEAPONS[name]))


def _enlarge(rows: Iterable[str], scale: int) -> tuple[str, ...]:
    """Return a drawing with each cell as a square of `scale` cells a side."""
    widened = ("".join(cell * scale for cell in row) for row in rows)
    return tuple(row for row in widened for _ in range(scale))


def _stretch(drawn: list[str], scale: int) -> tuple[str, ...]:
    """Return the map without its marks, and enlarged."""
    unmarked = ("".join(one if one in tiles.ALL else tiles.FLOOR for one in row) for row in drawn)
    rows = _enlarge(unmarked, scale)
    # The start has been multiplied too, and only its first copy is kept.
    before, start, after = "\n".join(rows).partition(tiles.START)
    text = before + start + after.replace(tiles.START, tiles.FLOOR)
    return tuple(text.split("\n"))
