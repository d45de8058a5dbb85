"""The shape of a level, as the kernels see it."""

from typing import NamedTuple

from core.render.compiled import Bool2, Double2, Long2, helper

WALL_HEIGHT = 1.6  # A wall's texture is this tall, and so are a door and the usual ceiling.

# A wall's surface. 0 to 5 are the theme's own walls.
PLAIN_WALL = 0
LAMP_WALL = 3
EMBLEM_WALL = 4
DOOR = 6
BLUE_DOOR = 7
RED_DOOR = 8
YELLOW_DOOR = 9
EXIT = 10
SEALED_EXIT = 11
SWITCH_OFF = 12
SWITCH_ON = 13
SECRET = 14
LIFT_SIDE = 15
# This is the face of a step or a ledge. That of any other floor is this, plus its material.
RISER = 16
SURFACE_COUNT = 17  # Each theme has a texture for this many.

# A floor's material.
GROUND = 0
LIQUID = 1
WATER = 2
PAD = 3
PIT = 4
LIFT = 5
ROOF = 6  # No floor has this. It is where the ceiling is listed among the floors' textures.
FIRST_COVERING = 7  # From here on come the grounds that an area may have, such as sand.

# A panel's kind.
SOLID_PANEL = 0  # A door is one of these, and so is a slanted wall.
WINDOW_PANEL = 1
BARS_PANEL = 2
NO_PANEL = -1


class Terrain(NamedTuple):
    """All but `panels` are indexed by a cell's `[y, x]`."""

    solid: Bool2  # The whole cell is wall.
    surface: Long2  # This says what its wall, or its panel, looks like.
    floor: Double2
    rim: Double2  # This is the height of the ground, which is above the floor only in a pit.
    ceiling: Double2  # Under the sky, this is the height of the walls.
    sky: Bool2
    material: Long2
    theme: Long2
    first_panel: Long2  # This is a row of `panels`, or NO_PANEL.
    panels: Double2  # Each row holds one Panel.


class Panel(NamedTuple):
    """A thin upright inside a cell: a door, a slanted wall, a window or a row of bars."""

    kind: int
    x: float  # It starts at this point.
    y: float
    run_x: float  # The run leads from its start to its end.
    run_y: float
    slid: float  # A door has moved aside by this share of its length.
    following: int  # This is the cell's next panel, or NO_PANEL.


class Sector(NamedTuple):
    """The open space of one cell. A wall is a sector whose floor meets its ceiling."""

    floor: float
    rim: float
    ceiling: float
    sky: bool
    material: int
    theme: int


@helper
def sector_at(terrain: Terrain, x: int, y: int) -> Sector:
    return Sector(
        floor=terrain.floor[y, x],
        rim=terrain.rim[y, x],
        ceiling=terrain.ceiling[y, x],
        sky=terrain.sky[y, x],
        material=terrain.material[y, x],
        theme=terrain.theme[y, x],
    )


@helper
def panel_at(terrain: Terrain, number: int) -> Panel:
    table = terrain.panels
    return Panel(
        kind=int(table[number, 0]),
        x=table[number, 1],
        y=table[number, 2],
        run_x=table[number, 3],
        run_y=table[number, 4],
        slid=table[number, 5],
        following=int(table[number, 6]),
    )


@helper
def is_fixture(surface: int) -> bool:
    """Say whether a surface stands once on the ground, with plain wall above and below it."""
    return DOOR <= surface <= SECRET or surface in (LAMP_WALL, EMBLEM_WALL)
