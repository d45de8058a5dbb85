"""Changes to a part of the map, and to the things that stand on it."""

from collections.abc import Iterable, Iterator
from dataclasses import MISSING

from core.geometry import Cell
from core.level import MAX_SIDE, Area
from core.space import tiles
from core.space.grid import flood
from core.space.relief import UNDRAWN
from levels.editing import heights
from levels.editing.draft import Draft, EditError
from levels.editing.spots import Spot, shifted
from levels.problems import KeyPath
from levels.reading.layers import LAYERS
from levels.reading.schema import LISTS, fields_of

STANDING = ("enemies", "pickups", "props")  # The entries of these lists stand at their `at`.
_ROOM_TILES = tiles.OPEN + tiles.PIT + tiles.SLANT  # A fill of floors or zones spreads over these.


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


def draw(draft: Draft, cells: Iterable[Cell], tile: str) -> None:
    """Paint a line of cells. Each that is cut out of a wall takes the highest floor beside it.

    So a door, a window or a passage from a raised room does not begin as a hole.
    """
    with draft.one_step():
        line = list(cells)
        walls = [cell for cell in line if not draft.has_floor(cell)]
        draft.paint((cell, tile) for cell in line)
        for cell in filter(draft.has_floor, walls):
            notch = max(heights.notches_beside(draft, cell), default=0)
            if notch and draft.layer_at("floors", cell) == UNDRAWN:
                draft.paint_layer("floors", [(cell, heights.character_of(notch))])


def paint_layer(draft: Draft, name: str, cells: Iterable[Cell], character: str) -> None:
    """Paint cells of the floors or the zones. Walls get no height, which would never be seen."""
    if name == "floors" and character != UNDRAWN:
        cells = filter(draft.has_floor, cells)
    draft.paint_layer(name, ((cell, character) for cell in cells))


def fill_layer(draft: Draft, name: str, cell: Cell, character: str) -> None:
    """Paint a cell of a layer and those like it, as far as the walls, doors and windows."""
    old = draft.layer_at(name, cell)
    tile = tile_at(draft, cell)
    spreads_over = _ROOM_TILES if tile in _ROOM_TILES else tile

    def is_alike(other: Cell) -> bool:
        if not draft.level.is_on_map(other):
            return False
        return tile_at(draft, other) in spreads_over and draft.layer_at(name, other) == old

    paint_layer(draft, name, flood(cell, is_alike), character)


def rectangle(draft: Draft, box: Area, tile: str) -> None:
    """Paint every cell of a box. A level has one start, so that goes only in the last corner."""
    if tile == tiles.START or box.first == box.last:
        draw(draft, [box.last], tile)
    else:
        draft.paint((cell, tile) for cell in box.cells)


def room(draft: Draft, box: Area) -> None:
    """Paint floor with a wall round it. The start stays, as do the wall's doors and windows."""
    xs, ys = box.spans

    def tile_for(cell: Cell) -> str:
        old = tile_at(draft, cell)
        is_edge = cell[0] in (xs[0], xs[-1]) or cell[1] in (ys[0], ys[-1])
        belongs_in_wall = old == tiles.WINDOW or old not in tiles.SEE_THROUGH
        if old == tiles.START or (is_edge and belongs_in_wall):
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
    """Move a box's cells, with their floors and zones, and every position that lies in the box.

    The cells leave wall behind. If the box is one cell and things stand on it, only they move.
    """
    require_on_grid(box, by)
    spots = [spot for spot in draft.spots if box.holds(spot.cell)]
    if box.first == box.last:
        standing = [spot for spot in spots if spot.list_name in STANDING and spot.key == "at"]
        if standing:
            _shift(draft, standing, by)
            return
        spots = [spot for spot in spots if spot.list_name != "areas"]
    goals = {(x, y): (x + by[0], y + by[1]) for x, y in box.cells}
    left_behind = [(cell, tiles.WALL) for cell in goals]
    put_down = [(goal, tile_at(draft, cell)) for cell, goal in goals.items()]
    layers = {
        name: [(goal, draft.layer_at(name, cell)) for cell, goal in goals.items()]
        for name in LAYERS
    }
    with draft.one_step():
        draft.paint(left_behind + put_down)
        for name, carried in layers.items():
            draft.paint_layer(name, [(cell, UNDRAWN) for cell in goals] + carried)
        _shift(draft, spots, by)


def require_on_grid(box: Area, by: Cell) -> None:
    """Raise `EditError` if a box that was moved this far would lose some of its cells."""
    xs, ys = box.spans
    if min(xs[0] + by[0], ys[0] + by[1]) < 0:
        raise EditError("That is off the top or the left of the map; resize it first")
    if max(xs[-1] + by[0], ys[-1] + by[1]) >= MAX_SIDE:
        raise EditError(f"That does not fit; a map has at most {MAX_SIDE} cells each way")


def resize(draft: Draft, left: int, top: int, right: int, bottom: int) -> None:
    """Add cells on each side, or cut them if a number is negative. All else moves with the map."""
    old = draft.level.rows
    xs = range(-left, len(old[0]) + right)
    ys = range(-top, len(old) + bottom)
    if not (0 < len(xs) <= MAX_SIDE and 0 < len(ys) <= MAX_SIDE):
        raise EditError(f"A map is from 1 to {MAX_SIDE} cells each way")
    rows = ["".join(tile_at(draft, (x, y)) for x in xs) for y in ys]
    layers = {name: _reframed(draft.drawn(name), xs, ys) for name in LAYERS if draft.drawn(name)}
    with draft.one_step():
        draft.set_rows(rows)
        for name, drawn in layers.items():
            draft.set_layer(name, drawn)
        _shift(draft, draft.spots, (left, top))


def _reframed(drawn: tuple[str, ...], xs: range, ys: range) -> list[str]:
    """Return the part of a layer in these columns and rows, which may begin before its own."""
    margin = UNDRAWN * max(0, -xs.start)
    new_rows = [UNDRAWN * len(xs)] * max(0, -ys.start)
    kept = [margin + row[max(0, xs.start) :] for row in drawn[max(0, ys.start) :]]
    return [row[: len(xs)] or UNDRAWN for row in new_rows + kept][: len(ys)] or [UNDRAWN]


def remove(draft: Draft, spot: Spot) -> None:
    """Remove one position, or its whole entry if the entry cannot do without it.

    A lift is one thing, and goes whole.
    """
    is_item_of_list = isinstance(spot.path[-1], int)
    if spot.list_name == "lifts" or spot.key == "zone":
        is_needed = True
    elif spot.key == "at":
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
