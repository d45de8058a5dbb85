"""Changes to a part of the map, and to the things that stand on it."""

from collections.abc import Iterable, Iterator
from dataclasses import MISSING

from core.geometry import Cell
from core.level import MAX_SIDE, Area
from core.space import tiles
from core.space.grid import flood
from levels.editing.draft import Draft, EditError
from levels.editing.spots import Spot, shifted
from levels.problems import KeyPath
from levels.reading.schema import LISTS, fields_of

STANDING = ("enemies", "pickups", "props")  # The entries of these lists stand at their `at`.


def tile_at(draft: Draft, cell: Cell) -> str:
    """Return a cell's tile. Everything off the map is wall."""
    x, y = cell
    return draft.level.rows[y][x] if draft.level.is_on_map(cell) else tiles.WALL


def stroke(start: Cell, end: Cell) -> Iterator[Cell]:
    """Yield the cells of a line. It takes no diagonal step, which would leave a gap in a wall."""
    x, y = start
    width = abs(end[0] - x)
    height = abs(end[1] - y)
    yield start
    while (x, y) != end:
        is_further_across = abs(end[0] - x) * height > abs(end[1] - y) * width
        if is_further_across or y == end[1]:
            x += 1 if end[0] > x else -1
        else:
            y += 1 if end[1] > y else -1
        yield x, y


def rectangle(draft: Draft, box: Area, tile: str) -> None:
    """Paint every cell of a box. A level has one start, so that goes only in the last corner."""
    cells = [box.last] if tile == tiles.START else box.cells
    draft.paint((cell, tile) for cell in cells)


def room(draft: Draft, box: Area) -> None:
    """Paint floor with a wall round it. The start stays, and so do doors and exits in the wall."""
    xs, ys = box.spans

    def tile_for(cell: Cell) -> str:
        old = tile_at(draft, cell)
        is_edge = cell[0] in (xs[0], xs[-1]) or cell[1] in (ys[0], ys[-1])
        if old == tiles.START or (is_edge and old not in tiles.SEE_THROUGH):
            return old
        return tiles.WALL if is_edge else tiles.FLOOR

    draft.paint((cell, tile_for(cell)) for cell in box.cells)


def fill(draft: Draft, cell: Cell, tile: str) -> None:
    """Paint a cell and all the cells of the same tile that are joined to it."""
    old = tile_at(draft, cell)

    def is_alike(other: Cell) -> bool:
        return draft.level.is_on_map(other) and tile_at(draft, other) == old

    cells = [cell] if tile == tiles.START else flood(cell, is_alike)
    draft.paint((one, tile) for one in cells)


def move(draft: Draft, box: Area, by: Cell) -> None:
    """Move a box's cells, which leave wall behind, and every position that lies in the box.

    If the box is one cell and things stand on it, only they are moved.
    """
    require_on_grid(box, by)
    spots = [spot for spot in draft.spots if box.holds(spot.cell)]
    if box.first == box.last:
        standing = [spot for spot in spots if spot.list_name in STANDING and spot.key == "at"]
        if standing:
            _shift(draft, standing, by)
            return
        spots = [spot for spot in spots if spot.list_name != "areas"]
    left_behind = [(cell, tiles.WALL) for cell in box.cells]
    put_down = [((x + by[0], y + by[1]), tile_at(draft, (x, y))) for x, y in box.cells]
    with draft.one_step():
        draft.paint(left_behind + put_down)
        _shift(draft, spots, by)


def require_on_grid(box: Area, by: Cell) -> None:
    """Raise `EditError` if a box that was moved this far would lose some of its cells."""
    xs, ys = box.spans
    if min(xs[0] + by[0], ys[0] + by[1]) < 0:
        raise EditError("That is off the top or the left of the map; resize it first")
    if max(xs[-1] + by[0], ys[-1] + by[1]) >= MAX_SIDE:
        raise EditError(f"That does not fit; a map has at most {MAX_SIDE} cells each way")


def resize(draft: Draft, left: int, top: int, right: int, bottom: int) -> None:
    """Add cells on each side, or cut them if a number is negative. Things move with the map."""
    old = draft.level.rows
    xs = range(-left, len(old[0]) + right)
    ys = range(-top, len(old) + bottom)
    if not (0 < len(xs) <= MAX_SIDE and 0 < len(ys) <= MAX_SIDE):
        raise EditError(f"A map is from 1 to {MAX_SIDE} cells each way")
    rows = ["".join(tile_at(draft, (x, y)) for x in xs) for y in ys]
    with draft.one_step():
        draft.set_rows(rows)
        _shift(draft, draft.spots, (left, top))


def remove(draft: Draft, spot: Spot) -> None:
    """Remove one position, or its whole entry if the entry cannot do without it."""
    is_item_of_list = isinstance(spot.path[-1], int)
    if spot.key == "at":
        is_needed = not is_item_of_list or len(draft.get(spot.path[:-1])) == 1
    else:
        field = fields_of(LISTS[spot.list_name])[spot.key]
        is_needed = not is_item_of_list and field.default is MISSING
    draft.put(spot.entry if is_needed else spot.path, None)


def _shift(draft: Draft, spots: Iterable[Spot], by: Cell) -> None:
    """Move positions. A coordinate that does not change keeps the way that it is written."""
    coordinates: dict[KeyPath, float] = {}
    for spot in spots:
        for axis, coordinate in enumerate(shifted(spot.at, by)):
            if by[axis]:
                coordinates[*spot.path, axis] = coordinate
    draft.put_all(coordinates)
