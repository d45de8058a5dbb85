"""Turns a plan into map cells."""

import math
from dataclasses import dataclass, field
from itertools import accumulate

from core.base.rng import Rng
from core.catalog.themes import LIT_WALL
from core.geometry import SIDES, Cell
from core.level import Switch
from core.space import tiles
from levels.endless.room_graph import COLUMNS, ROWS, Link, RoomGraph
from levels.endless.shapes import (
    ARENA,
    CLOSET,
    KEG_MARK,
    PORCH,
    ROOMS,
    Shape,
    cells_of,
    reach_of,
    turned,
)

ROOM_WALLS = "#12"
EMBLEM = "4"
LAMP_OFFSET = 2  # lamps stand this far to each side of a wall's middle
WIDE_ARCH_CHANCE = 0.6
LIT_PASSAGE = 4  # a passage this long has lamps half way


@dataclass
class Room:
    centre: Cell
    shape: Shape
    free: list[Cell] = field(default_factory=list)  # floor that nothing stands on yet
    used_sides: list[Cell] = field(default_factory=list)

    def wall_middle(self, side: Cell) -> Cell:
        across, down = reach_of(self.shape)
        return self.centre[0] + side[0] * (across + 1), self.centre[1] + side[1] * (down + 1)


@dataclass
class Site:
    plan: RoomGraph
    key_colour: str
    rooms: dict[Cell, Room] = field(default_factory=dict)  # by plot, with the closets
    cells: dict[Cell, str] = field(default_factory=dict)
    switches: tuple[Switch, ...] = ()
    tells: list[Cell] = field(default_factory=list)  # the floor before each secret wall
    kegs: list[Cell] = field(default_factory=list)
    facing: float = 0.0

    @property
    def rows(self) -> tuple[str, ...]:
        width, height = (max(axis) + 1 for axis in zip(*self.cells, strict=True))
        return tuple(
            "".join(self.cells.get((x, y), tiles.WALL) for x in range(width)) for y in range(height)
        )

    def is_floor(self, cell: Cell) -> bool:
        return self.cells.get(cell, tiles.WALL) in tiles.OPEN


def carve(rng: Rng, plan: RoomGraph) -> Site:
    lock = rng.choice(list(tiles.LOCKS))
    site = Site(plan, tiles.LOCKS[lock])
    shapes = _choose_shapes(rng, plan)
    xs, ys = _centres(shapes, 0, COLUMNS), _centres(shapes, 1, ROWS)
    for plot, shape in shapes.items():
        site.rooms[plot] = room = Room((xs[plot[0]], ys[plot[1]]), shape)
        _build_room(site, room, rng.choice(ROOM_WALLS))
    gates = {"arch": tiles.FLOOR, "door": tiles.DOOR, "lock": lock, "switch": EMBLEM}
    shutters = []
    for link in plan.links:
        grand = link.outer == plan.plots[0] or rng.chance(WIDE_ARCH_CHANCE)
        gate = _dig(site, link, wide=link.gate == "arch" and grand)
        site.cells[gate] = gates.get(link.gate, tiles.SECRET)
        if link.gate == "switch":
            shutters.append(gate)
    if plan.switch:
        at = _mount(rng, site, site.rooms[plan.switch], tiles.SWITCH)
        site.switches = (Switch(at, tuple(shutters)),)
    _mount(rng, site, site.rooms[plan.exit], tiles.EXIT)
    porch = site.rooms[plan.plots[0]]
    site.cells[porch.centre] = tiles.START
    porch.free.remove(porch.centre)
    site.facing = math.degrees(math.atan2(porch.used_sides[0][1], porch.used_sides[0][0]))
    return site


def _choose_shapes(rng: Rng, plan: RoomGraph) -> dict[Cell, Shape]:
    deck = list(rng.shuffled(ROOMS))  # dealt in turn, so that neighbours differ
    shapes = {plot: deck[number % len(deck)] for number, plot in enumerate(plan.plots)}
    shapes = {plot: turned(shape) if rng.chance(0.5) else shape for plot, shape in shapes.items()}
    shapes[plan.plots[0]] = PORCH
    if plan.has_boss:
        shapes[plan.exit] = ARENA
    return shapes | dict.fromkeys(plan.closets, CLOSET)


def _centres(shapes: dict[Cell, Shape], axis: int, lanes: int) -> list[int]:
    """Each lane of plots is as wide as its widest room with its walls, and a cell to spare."""
    widths = [
        max((2 * reach_of(s)[axis] + 4 for plot, s in shapes.items() if plot[axis] == n), default=0)
        for n in range(lanes)
    ]
    return [end - width // 2 - 1 for end, width in zip(accumulate(widths), widths, strict=True)]


def _build_room(site: Site, room: Room, wall: str) -> None:
    (x, y), (across, down) = room.centre, reach_of(room.shape)
    for dy in range(-down - 1, down + 2):
        for dx in range(-across - 1, across + 2):
            site.cells[x + dx, y + dy] = wall
    for (dx, dy), tile in cells_of(room.shape):
        site.cells[x + dx, y + dy] = {tiles.WALL: wall, KEG_MARK: tiles.FLOOR}.get(tile, tile)
        if tile == tiles.FLOOR:
            room.free.append((x + dx, y + dy))
        elif tile == KEG_MARK:
            site.kegs.append((x + dx, y + dy))
    for side in SIDES:
        middle = room.wall_middle(side)
        site.cells[middle] = EMBLEM
        if side[1] if across >= down else side[0]:  # the two longer walls
            offset = min(LAMP_OFFSET, across, down)
            for flank in _flanks(middle, side, offset):
                site.cells[flank] = LIT_WALL


def _flanks(cell: Cell, side: Cell, offset: int = 1) -> list[Cell]:
    return [(cell[0] + side[1] * n, cell[1] + side[0] * n) for n in (offset, -offset)]


def _dig(site: Site, link: Link, *, wide: bool) -> Cell:
    """Cut a straight way between two rooms, and return the cell where its gate goes."""
    side = (link.inner[0] - link.outer[0], link.inner[1] - link.outer[1])
    back = (-side[0], -side[1])
    outer, inner = site.rooms[link.outer], site.rooms[link.inner]
    outer.used_sides.append(side)
    inner.used_sides.append(back)
    gate, end = outer.wall_middle(side), inner.wall_middle(back)
    length = abs(end[0] - gate[0]) + abs(end[1] - gate[1])
    for step in range(length + 1):
        cell = (gate[0] + side[0] * step, gate[1] + side[1] * step)
        site.cells |= dict.fromkeys([cell, *(_flanks(cell, side) if wide else ())], tiles.FLOOR)
        if step == length // 2 and length >= LIT_PASSAGE:
            site.cells |= dict.fromkeys(_flanks(cell, side, 2 if wide else 1), LIT_WALL)
    if link.gate == "secret":
        site.tells.append((gate[0] + back[0], gate[1] + back[1]))
    return gate


def _mount(rng: Rng, site: Site, room: Room, tile: str) -> Cell:
    """Set an exit or a switch in a wall: facing the way in if it can, else in a far corner."""
    entrance = room.used_sides[0]
    opposite = (-entrance[0], -entrance[1])
    blank = [side for side in (opposite, *rng.shuffled(SIDES)) if side not in room.used_sides]
    if blank:
        cell = room.wall_middle(blank[0])
    else:
        floor = sorted(room.free, key=lambda at: math.dist(at, room.centre), reverse=True)
        beside = ((x + dx, y + dy) for x, y in floor for dx, dy in SIDES)
        cell = next(at for at in beside if site.cells[at] in ROOM_WALLS)
    site.cells[cell] = tile
    return cell
