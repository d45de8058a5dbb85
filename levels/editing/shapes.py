"""Changes to a part of the map, and to the things that stand on it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from core.geometry import Cell
from core.level import MAX_SIDE, Area
from core.space import tiles
from core.space.grid import flood
from levels.editing.draft import Draft, EditError
from levels.editing.spots import Spot
from levels.problems import KeyPath

STANDING = ("enemies", "pickups", "props")  # the lists whose entries are things at `at`


@dataclass(frozen=True)
class Clip:
    rows: tuple[str, ...]
    things: tuple[tuple[str, dict[str, Any]], ...]  # each one's list, and its table
    corner: Cell  # where it was taken from


def tile_at(draft: Draft, cell: Cell) -> str:
    (x, y), rows = cell, draft.level.rows
    return rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[0]) else tiles.WALL


def stroke(start: Cell, end: Cell) -> Iterator[Cell]:
    """With no diagonal steps, so that a wall has no leak and a passage no pinch."""
    (x, y), (across, down) = start, (end[0] - start[0], end[1] - start[1])
    yield start
    while (x, y) != end:
        if abs(end[0] - x) * abs(down) > abs(end[1] - y) * abs(across) or y == end[1]:
            x += 1 if end[0] > x else -1
        else:
            y += 1 if end[1] > y else -1
        yield x, y


def rectangle(draft: Draft, box: Area, tile: str) -> None:
    draft.paint((cell, tile) for cell in ([box.last] if tile == tiles.START else box.cells))


def room(draft: Draft, box: Area) -> None:
    """Floor, with a wall round it. The start, and any door or exit already in that wall, stay."""
    xs, ys = box.spans

    def tile(cell: Cell) -> str:
        old, edge = tile_at(draft, cell), cell[0] in (xs[0], xs[-1]) or cell[1] in (ys[0], ys[-1])
        if old == tiles.START or (edge and old not in tiles.SEE_THROUGH):
            return old
        return tiles.WALL if edge else tiles.FLOOR

    draft.paint((cell, tile(cell)) for cell in box.cells)


def fill(draft: Draft, cell: Cell, tile: str) -> None:
    old, rows = tile_at(draft, cell), draft.level.rows

    def alike(other: Cell) -> bool:
        return (
            0 <= other[1] < len(rows)
            and 0 <= other[0] < len(rows[0])
            and tile_at(draft, other) == old
        )

    draft.paint((one, tile) for one in ([cell] if tile == tiles.START else flood(cell, alike)))


def copy(draft: Draft, box: Area) -> Clip:
    xs, ys = box.spans
    rows = tuple("".join(tile_at(draft, (x, y)) for x in xs) for y in ys)
    things = tuple(
        (str(spot.path[0]), draft.get(spot.entry) | {"at": list(spot.at)})
        for spot in _standing_in(draft, box)
    )
    return Clip(
        tuple(row.replace(tiles.START, tiles.FLOOR) for row in rows), things, (xs[0], ys[0])
    )


def paste(draft: Draft, clip: Clip, corner: Cell) -> None:
    dx, dy = corner[0] - clip.corner[0], corner[1] - clip.corner[1]
    with draft.one_step():
        draft.paint(
            ((corner[0] + x, corner[1] + y), tile)
            for y, row in enumerate(clip.rows)
            for x, tile in enumerate(row)
        )
        for name in {name for name, _ in clip.things}:
            tables = (table for own, table in clip.things if own == name)
            moved = (t | {"at": [t["at"][0] + dx, t["at"][1] + dy]} for t in tables)
            draft.add(name, *({k: v for k, v in t.items() if k != "count"} for t in moved))


def move(draft: Draft, box: Area, by: Cell) -> None:
    """Its cells, which leave wall, and every position in it. One cell moves only its things."""
    single = box.first == box.last
    spots = _standing_in(draft, box) if single else [s for s in draft.spots if box.holds(s.cell)]
    if min(min(span) + step for span, step in zip(box.spans, by, strict=True)) < 0:
        raise EditError("That is off the top or the left of the map; resize it first")
    with draft.one_step():
        if not (single and spots):
            taken = [((x + by[0], y + by[1]), tile_at(draft, (x, y))) for x, y in box.cells]
            draft.paint([*((cell, tiles.WALL) for cell in box.cells), *taken])
        _shift(draft, spots, by)


def resize(draft: Draft, left: int, top: int, right: int, bottom: int) -> None:
    """Cells to add on each side, or to cut if negative. Everything keeps its place on the map."""
    old = draft.level.rows
    xs, ys = range(-left, len(old[0]) + right), range(-top, len(old) + bottom)
    if not (0 < len(xs) <= MAX_SIDE and 0 < len(ys) <= MAX_SIDE):
        raise EditError(f"A map is from 1 to {MAX_SIDE} cells each way")
    with draft.one_step():
        draft.set_rows(["".join(tile_at(draft, (x, y)) for x in xs) for y in ys])
        _shift(draft, draft.spots if left or top else [], (left, top))


def take_away(draft: Draft, spot: Spot) -> None:
    """One position of several, or else its whole entry."""
    several = len(spot.path) > 3 and isinstance(spot.path[-1], int)
    last_place = spot.key == "at" and len(draft.get(spot.path[:3])) == 1
    optional = spot.key in ("teleport", "open", "close", "patrol")
    path: KeyPath = spot.path if (several and not last_place) or optional else spot.entry
    draft.put(path, None)


def _standing_in(draft: Draft, box: Area) -> list[Spot]:
    return [s for s in draft.spots if s.path[0] in STANDING and s.key == "at" and box.holds(s.cell)]


def _shift(draft: Draft, spots: list[Spot], by: Cell) -> None:
    draft.put_all(
        {
            (*spot.path, axis): round(spot.at[axis] + by[axis], 9)
            for spot in spots
            for axis in (0, 1)
            if by[axis]
        }
    )
