"""What makes a generated level's rooms differ, and what happens in them."""

from core.base.rng import Rng
from core.catalog.themes import THEMES
from core.geometry import Cell
from core.level import Area, Cause, EnemyGroup, Trigger
from levels.endless.carve import Room, Site
from levels.endless.roster import BOSS_TAG, Cast, needs_sky, wave
from levels.endless.shapes import reach_of

HEIGHTS, GRAND_HEIGHT = (1.6, 2.2, 2.6, 3.2, 4.0, 5.5), 6.5
LIGHTS = (0.55, 0.75, 0.9, 1.0, 1.15)
DIM = 0.6  # a room this dark flickers
SKYLIGHT_CHANCE, SECOND_THEME_CHANCE = 0.25, 0.3
KEY_ROOM, EXIT_ROOM = "key_room", "exit_room"


def _box(room: Room, margin: int) -> tuple[Cell, Cell]:
    (x, y), (across, down) = room.centre, reach_of(room.shape)
    return (x - across - margin, y - down - margin), (x + across + margin, y + down + margin)


def areas_of(rng: Rng, site: Site, cast: Cast, theme: str) -> tuple[Area, ...]:
    """A second theme is of the same kind as the first, so what is tall still has sky."""
    plan, areas, outdoors = site.plan, [], THEMES[theme].ceiling is None
    second = rng.choice([name for name, one in THEMES.items() if (one.ceiling is None) == outdoors])
    for plot in plan.plots:
        room, light = site.rooms[plot], rng.choice(LIGHTS)
        if rng.chance(SECOND_THEME_CHANCE):
            areas.append(Area(*_box(room, 1), theme=second))
        name = {plan.key: KEY_ROOM, plan.exit: EXIT_ROOM}.get(plot)
        height = GRAND_HEIGHT if plot == plan.exit else rng.choice(HEIGHTS)
        areas.append(Area(*_box(room, 0), name, height, light=light, flicker=light < DIM))
        if not (outdoors or needs_sky(cast)) and rng.chance(SKYLIGHT_CHANCE):
            areas.append(Area(*_box(room, -2), sky=True, light=1.35))
    return tuple(areas)


def surprises(
    rng: Rng, site: Site, cast: Cast, depth: int
) -> tuple[tuple[EnemyGroup, ...], tuple[Trigger, ...]]:
    """The key is a trap, and a wounded boss calls for help."""
    calls = [(Cause(pickup=f"{site.key_colour}_key"), KEY_ROOM, "The key was bait")]
    if cast.boss:
        calls.append((Cause(wounded=BOSS_TAG), EXIT_ROOM, "It calls for help"))
    return (
        tuple(wave(rng, cast, depth, room) for _, room, _ in calls),
        tuple(Trigger(when, spawn=room, message=message) for when, room, message in calls),
    )
