"""Gives the rooms of a generated level their heights and light, and sets its ambushes."""

from core.base.rng import Rng
from core.catalog.themes import THEMES
from core.geometry import Cell
from core.level import Area, EnemyGroup
from core.trigger import Cause, Trigger
from levels.endless.carve import Layout, Room
from levels.endless.roster import BOSS_TAG, Roster, needs_sky, wave
from levels.endless.shapes import half_size

HEIGHTS = (1.6, 2.2, 2.6, 3.2, 4.0, 5.5)  # A room is one of these many cells high.
EXIT_ROOM_HEIGHT = 6.5
LIGHTS = (0.55, 0.75, 0.9, 1.0, 1.15)  # A room has one of these, where 1 is the usual light.
FLICKER_BELOW = 0.6  # A room with less light than this flickers.
SKYLIGHT_CHANCE = 0.25  # This is the chance that the middle of an indoor room is open to the sky.
SKYLIGHT_INSET = 2  # A skylight ends this many cells short of the walls.
SKYLIGHT_LIGHT = 1.35
SECOND_THEME_CHANCE = 0.3  # This is the chance that a room has the level's second theme.
KEY_ROOM = "key_room"
EXIT_ROOM = "exit_room"


def areas_of(rng: Rng, layout: Layout, roster: Roster, theme: str) -> tuple[Area, ...]:
    """Return the areas that make the rooms differ, and that name the key's and the exit's."""
    graph = layout.graph
    outdoors = _is_outdoors(theme)
    # The second theme has sky if the first does, so that tall enemies still fit.
    second_theme = rng.choice([name for name in THEMES if _is_outdoors(name) == outdoors])
    may_have_skylights = not outdoors and not needs_sky(roster)
    names = {graph.key: KEY_ROOM, graph.exit: EXIT_ROOM}
    areas = []
    for plot in graph.plots:
        room = layout.rooms[plot]
        light = rng.choice(LIGHTS)
        if rng.chance(SECOND_THEME_CHANCE):
            areas.append(Area(*_corners(room, margin=1), theme=second_theme))
        height = EXIT_ROOM_HEIGHT if plot == graph.exit else rng.choice(HEIGHTS)
        first, last = _corners(room, margin=0)
        flicker = light < FLICKER_BELOW
        areas.append(Area(first, last, names.get(plot), height, light=light, flicker=flicker))
        if may_have_skylights and rng.chance(SKYLIGHT_CHANCE):
            first, last = _corners(room, margin=-SKYLIGHT_INSET)
            areas.append(Area(first, last, sky=True, light=SKYLIGHT_LIGHT))
    return tuple(areas)


def ambushes(
    rng: Rng, layout: Layout, roster: Roster, depth: int
) -> tuple[tuple[EnemyGroup, ...], tuple[Trigger, ...]]:
    """Return the waves that come when the key is taken or the boss is hurt, and their triggers."""
    waves = [wave(rng, roster, depth, KEY_ROOM)]
    key_taken = Cause(pickup=f"{layout.key_colour}_key")
    triggers = [Trigger(key_taken, spawn=KEY_ROOM, message="The key was bait")]
    if roster.boss:
        waves.append(wave(rng, roster, depth, EXIT_ROOM))
        boss_hurt = Cause(wounded=BOSS_TAG)
        triggers.append(Trigger(boss_hurt, spawn=EXIT_ROOM, message="It calls for help"))
    return tuple(waves), tuple(triggers)


def _is_outdoors(theme: str) -> bool:
    return THEMES[theme].ceiling is None


def _corners(room: Room, margin: int) -> tuple[Cell, Cell]:
    """Return two opposite corners of the room's floor, grown by a margin on every side."""
    x, y = room.centre
    across, down = half_size(room.shape)
    across += margin
    down += margin
    return (x - across, y - down), (x + across, y + down)
