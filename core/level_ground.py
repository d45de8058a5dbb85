"""Works out a level's floors, ceilings, windows, slants and platforms from what its file says."""

from collections import defaultdict

import numpy as np

from core.catalog.themes import THEMES
from core.geometry import Cell
from core.level import Level
from core.space import tiles
from core.space.grid import Grid
from core.space.ground import Ground
from core.space.relief import ROOM_HEIGHT, Heights, Mask, Platform, Relief, height_of_notch

_HEIGHT_OF_CODE = np.array([height_of_notch(chr(code)) for code in range(128)])


def build_ground(level: Level, grid: Grid | None = None) -> Ground:
    """Return the ground as the level starts. Its lines meet the walls of `grid`, or a new one."""
    return Ground(relief_of(level), grid or level.grid())


def relief_of(level: Level) -> Relief:
    """Return the shape of a level's ground. What the reader would refuse is left out."""
    fixed_walls = level.fixed_walls()
    floor = np.zeros(fixed_walls.shape)
    if level.floors:
        floor = np.where(fixed_walls, 0.0, _HEIGHT_OF_CODE[level.codes_of(level.floors)])
    platforms = _platforms(level, floor, fixed_walls)
    highest = floor.copy()
    for platform in platforms:
        for x, y in platform.cells:
            highest[y, x] = max(platform.stops)
    ceiling, sky = _ceilings(level, highest)
    windows = level.where(tiles.WINDOW)
    corners = slant_corners(level)
    return Relief(
        is_flat=not (level.has_heights or corners or windows.any()),
        has_heights=level.has_heights,
        fixed_walls=fixed_walls,
        floor=floor,
        ceiling=ceiling,
        sky=sky,
        windows=windows,
        faces_east=_leads_east_and_west(~fixed_walls & ~windows),
        slants={cell: corner for cell, corner in corners.items() if corner},
        platforms=platforms,
    )


def slant_corners(level: Level) -> dict[Cell, Cell | None]:
    """Return the way to each slant's solid corner, or None for a slant that has no one corner."""
    slants = np.argwhere(level.where(tiles.SLANT)).tolist()
    if not slants:
        return {}
    # Everything outside the map is wall, and this border stands for it.
    walls = np.pad(level.fixed_walls() & level.where(tiles.WALLS), 1, constant_values=True)
    corners: dict[Cell, Cell | None] = {}
    for y, x in slants:
        east = int(walls[y + 1, x + 2]) - int(walls[y + 1, x])
        south = int(walls[y + 2, x + 1]) - int(walls[y, x + 1])
        corners[x, y] = (east, south) if east and south else None
    return corners


def _platforms(level: Level, floor: Heights, fixed_walls: Mask) -> tuple[Platform, ...]:
    """Return the lifts in their order, and then the floors that triggers move."""
    platforms = []
    free = ~fixed_walls
    for number, lift in enumerate(level.lifts):
        on_map = filter(level.is_on_map, dict.fromkeys(lift.at))
        cells = tuple((x, y) for x, y in on_map if free[y, x])
        for x, y in cells:
            free[y, x] = False
        if cells:
            x, y = cells[0]
            platforms.append(Platform(cells, (floor.item(y, x), lift.to), lift=number))

    heights_by_area = defaultdict[str, list[float]](list)
    for move in level.moves:
        heights_by_area[move.area].append(move.to)
    areas_at = defaultdict[Cell, frozenset[str]](frozenset)
    for name in heights_by_area:
        for cell in level.cells_in(name):
            areas_at[cell] |= {name}
    alike = defaultdict[tuple[float, frozenset[str]], list[Cell]](list)
    for (x, y), names in areas_at.items():
        if free[y, x]:
            alike[floor.item(y, x), names].append((x, y))
    for (start, names), group in alike.items():
        others = {height for name in names for height in heights_by_area[name]} - {start}
        platforms.append(Platform(tuple(group), (start, *sorted(others)), areas=names))
    return tuple(platforms)


def _ceilings(level: Level, highest: Heights) -> tuple[Heights, Mask]:
    """Return each cell's ceiling, and whether it is sky, given how high each floor can be."""
    ceiling = np.full(highest.shape, highest.max() + ROOM_HEIGHT)
    is_outdoors = THEMES[level.theme].ceiling is None or _needs_headroom(level)
    sky = np.full(highest.shape, is_outdoors)
    for area in level.areas:
        cells = level.mask_of(area)
        if area.theme:
            sky[cells] = THEMES[area.theme].ceiling is None
        if area.height is not None:
            ceiling[cells] = highest[cells].max(initial=0.0) + area.height
        if area.sky is not None:
            sky[cells] = area.sky
    # A door is no taller for being in a tall room, which has wall above it.
    door_tops = highest + ROOM_HEIGHT
    doorways = level.where(tiles.DOORS + tiles.SECRET) & (ceiling > door_tops)
    ceiling[doorways] = door_tops[doorways]
    sky[doorways] = False
    return ceiling, sky


def _needs_headroom(level: Level) -> bool:
    """Return whether an enemy would not fit under a ceiling, in a level that sets none."""
    kinds = (level.types[group.type] for group in level.enemies)
    return not level.areas and any(kind.lift + kind.height > ROOM_HEIGHT for kind in kinds)


def _leads_east_and_west(is_open: Mask) -> Mask:
    """Return where a cell has at least as many open neighbours east and west as north and south."""
    padded = np.pad(is_open, 1).astype(np.int8)
    east_west = padded[1:-1, :-2] + padded[1:-1, 2:]
    north_south = padded[:-2, 1:-1] + padded[2:, 1:-1]
    return east_west >= north_south
