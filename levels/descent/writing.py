"""Writes a finished site as the text of a level file."""

from collections import defaultdict
from collections.abc import Iterator
from string import ascii_letters
from typing import NamedTuple

from core.catalog.themes import LIT_WALL
from core.geometry import SIDES, Cell, Point
from core.level import KEG, MAX_AREAS
from core.space import tiles
from core.space.relief import NOTCHES, NOTCHES_PER_UNIT, UNDRAWN
from levels.descent.errors import NoFitError
from levels.descent.patches import bounds, cells_of, grown, moved, patch_of, pieces, rectangles
from levels.descent.site import Doorway, Room, Site, Spot, Table
from levels.toml.writing import as_toml, pairs_of

LIFT_SPEED = 2.0


class _Look(NamedTuple):
    """The cells that agree in all of this can share an area."""

    theme: str
    ground: str | None
    ceiling: int
    has_sky: bool
    light: int
    flickers: bool


def level_text(site: Site, settings: Table) -> str:
    """Return the level file, whose top keys are `settings`."""
    return _Writer(site).text(settings)


class _Writer:
    """Moves the site to the map's corner and down to 0, and turns notches into heights."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._spots: dict[Cell, Spot] = {}
        self._rooms: dict[Cell, Room] = {}
        for room in site.rooms.values():
            slants = {cell: _slant_at(room, cell) for cell in cells_of(room.slants)}
            self._spots |= room.spots | slants
            self._rooms |= dict.fromkeys(room.spots | slants, room)
        for doorway in site.doorways:
            self._spots |= dict.fromkeys(doorway.cells, _threshold_of(doorway))
            self._rooms |= dict.fromkeys(doorway.cells, _roofed_side(doorway))
        self._left, self._top, self._width, self._height = bounds(grown(patch_of(self._spots)))
        self._lowest = min(min(spot.floor, _first_floor(spot)) for spot in self._spots.values())
        if max(spot.highest for spot in self._spots.values()) - self._lowest >= len(NOTCHES):
            raise NoFitError

    def text(self, settings: Table) -> str:
        site = self._site
        tiles_at = site.walls | {cell: spot.tile for cell, spot in self._spots.items()}
        tiles_at |= {cell: site.place.lamp for cell, tile in tiles_at.items() if tile == LIT_WALL}
        tiles_at[site.start] = tiles.START
        floors = {
            cell: NOTCHES[_first_floor(spot) - self._lowest] for cell, spot in self._spots.items()
        }
        zones, areas = self._areas()
        lines = pairs_of(settings)
        lines += self._layer("map", tiles_at, tiles.WALL)
        lines += self._layer("floors", floors, UNDRAWN)
        lines += self._layer("zones", zones, UNDRAWN)
        lists = {
            "areas": areas,
            "lifts": list(self._lifts()),
            "enemies": [one | {"at": self._point(one["at"])} for one in site.enemies],
            "pickups": [one | {"at": self._point(one["at"])} for one in site.pickups],
            "props": list(self._props()),
            "triggers": [self._trigger(one) for one in site.triggers],
        }
        for name, entries in lists.items():
            lines += [f"{name} = [", *(f"    {as_toml(entry)}," for entry in entries), "]"]
        for name, table in site.types.items():
            lines += [f"[types.{name}]", *pairs_of(table)]
        return "\n".join(lines) + "\n"

    def _layer(self, name: str, drawn: dict[Cell, str], blank: str) -> list[str]:
        columns = range(self._left, self._left + self._width)
        rows = range(self._top, self._top + self._height)
        text = ["".join(drawn.get((x, y), blank) for x in columns) for y in rows]
        return [f'{name} = """', *text, '"""']

    def _areas(self) -> tuple[dict[Cell, str], list[Table]]:
        """Return the zones and the areas. The most ragged get the letters, and the rest boxes."""
        cells_by_look = defaultdict[_Look, list[Cell]](list)
        for cell, spot in self._spots.items():
            room = self._rooms[cell]
            if spot.tile not in tiles.WALLS + tiles.SWITCH:
                light = (spot.has_sky, spot.light, room.flickers)
                cells_by_look[_Look(room.theme, spot.ground, spot.ceiling, *light)].append(cell)
        boxes = {look: list(rectangles(patch_of(cells))) for look, cells in cells_by_look.items()}
        zones: dict[Cell, str] = {}
        areas = []
        for number, look in enumerate(sorted(boxes, key=lambda look: -len(boxes[look]))):
            if number < len(ascii_letters):
                zones |= dict.fromkeys(cells_by_look[look], ascii_letters[number])
                areas.append(
                    {"zone": ascii_letters[number]} | self._look(look, cells_by_look[look])
                )
                continue
            for (left, top), (right, bottom) in boxes[look]:
                cells = [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]
                areas.append(self._corners(cells[0], cells[-1]) | self._look(look, cells))
        for name, patch in self._site.named.items():
            areas += [{"name": name} | self._corners(*corners) for corners in rectangles(patch)]
        if len(areas) > MAX_AREAS:
            raise NoFitError
        return zones, areas

    def _look(self, look: _Look, cells: list[Cell]) -> Table:
        highest = max(self._spots[cell].highest for cell in cells)
        return {
            "theme": look.theme,
            "ground": look.ground,
            "height": (look.ceiling - highest) / NOTCHES_PER_UNIT,
            "sky": look.has_sky,
            "light": look.light / 100,
            "flicker": look.flickers or None,
        }

    def _lifts(self) -> Iterator[Table]:
        for room in self._site.rooms.values():
            lifts = [cell for cell, spot in room.spots.items() if spot.use == "lift"]
            for piece in pieces(patch_of(lifts)):
                cells = cells_of(piece)
                top = self._level(self._spots[cells[0]].highest)
                yield {"at": list(map(self._cell, cells)), "to": top, "speed": LIFT_SPEED}

    def _props(self) -> Iterator[Table]:
        places = defaultdict[tuple[str, bool], list[Point]](list)
        for cell, spot in self._spots.items():
            if spot.prop:
                places[spot.prop, spot.is_solid and spot.prop != KEG].append(self._point(cell))
        for (prop, is_solid), points in places.items():
            yield {"type": prop, "at": points, "solid": is_solid or None}

    def _trigger(self, trigger: Table) -> Table:
        written = dict(trigger)
        if "switch" in trigger["when"]:
            written["when"] = {"switch": self._cell(trigger["when"]["switch"])}
        if "open" in trigger:
            written["open"] = list(map(self._cell, trigger["open"]))
        if "move" in trigger:
            written["move"] = trigger["move"] | {"to": self._level(trigger["move"]["to"])}
        return written

    def _corners(self, first: Cell, last: Cell) -> Table:
        return {"from": self._cell(first), "to": self._cell(last)}

    def _cell(self, cell: Cell) -> Cell:
        return cell[0] - self._left, cell[1] - self._top

    def _point(self, cell: Cell) -> Point:
        x, y = self._cell(cell)
        return x + 0.5, y + 0.5

    def _level(self, floor: int) -> float:
        return (floor - self._lowest) / NOTCHES_PER_UNIT


def _first_floor(spot: Spot) -> int:
    return spot.floor if spot.starts_at is None else spot.starts_at


def _slant_at(room: Room, cell: Cell) -> Spot:
    """Return a slant that carries on the floor beside it. By a pool, it is a dry corner."""
    around = [room.spots[one] for way in SIDES if (one := moved(cell, way)) in room.spots]
    lowest = min(around, key=lambda spot: spot.floor)
    return lowest._replace(tile=tiles.SLANT, prop="", lift_to=None, starts_at=None, rises_to=None)


def _roofed_side(doorway: Doorway) -> Room:
    return doorway.second if doorway.first.has_sky else doorway.first


def _threshold_of(doorway: Doorway) -> Spot:
    ceiling = doorway.floor + doorway.height
    return Spot(doorway.floor, doorway.tile, ceiling=ceiling)
