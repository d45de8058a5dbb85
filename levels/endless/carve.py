"""Turns a graph of rooms into the cells of a map."""

import math
from dataclasses import dataclass, field

from core.base.rng import Rng
from core.catalog.themes import LIT_WALL
from core.geometry import SIDES, Cell
from core.level import Switch
from core.space import tiles
from levels.endless.room_graph import COLUMNS, ROWS, Link, Plot, RoomGraph
from levels.endless.shapes import (
    ARENA,
    CLOSET,
    KEG_MARK,
    ROOMS,
    START_ROOM,
    Shape,
    cells_of,
    half_size,
    transposed,
)

ROOM_WALLS = "#12"  # Each room has walls of one of these.
EMBLEM = "4"  # It marks the middle of each wall.
LAMP_OFFSET = 2  # Lamps stand this many cells to each side of a wall's middle.
LIT_PASSAGE = 4  # A passage this many cells long has lamps half way.
WIDE_ARCH_CHANCE = 0.6  # This is the chance that an arch is three cells wide, and not one.
TRANSPOSE_CHANCE = 0.5  # This is the chance that a room's shape is turned on its side.
LANE_MARGIN = 4  # A room needs this many cells beyond its halves: a centre, two walls and a gap.

Side = Cell  # This is a step of one cell, as in `SIDES`.


@dataclass
class Room:
    centre: Cell
    shape: Shape
    free: list[Cell] = field(default_factory=list)  # Nothing stands on these floor cells yet.
    doorways: list[Side] = field(default_factory=list)  # The first is the room's entrance.

    def wall_middle(self, side: Side) -> Cell:
        x, y = self.centre
        across, down = half_size(self.shape)
        return x + side[0] * (across + 1), y + side[1] * (down + 1)


@dataclass
class Layout:
    """A generated map, and what the later steps need to know about it."""

    graph: RoomGraph
    key_colour: str
    rooms: dict[Plot, Room] = field(default_factory=dict)  # The closets are among them.
    cells: dict[Cell, str] = field(default_factory=dict)  # Any other cell is wall.
    switches: tuple[Switch, ...] = ()
    before_secrets: list[Cell] = field(default_factory=list)  # Each is floor, by a secret wall.
    kegs: list[Cell] = field(default_factory=list)
    facing: float = 0.0  # The player starts at this angle, in degrees.

    @property
    def rows(self) -> tuple[str, ...]:
        width = max(x for x, _ in self.cells) + 1
        height = max(y for _, y in self.cells) + 1
        return tuple("".join(self.tile((x, y)) for x in range(width)) for y in range(height))

    def tile(self, cell: Cell) -> str:
        return self.cells.get(cell, tiles.WALL)

    def is_floor(self, cell: Cell) -> bool:
        return self.tile(cell) in tiles.OPEN

    def fill(self, cells: list[Cell], tile: str) -> None:
        for cell in cells:
            self.cells[cell] = tile


def carve(rng: Rng, graph: RoomGraph) -> Layout:
    """Build the rooms, dig the ways between them, and place the switch, the exit and the start."""
    lock = rng.choice(list(tiles.LOCKS))
    layout = Layout(graph, key_colour=tiles.LOCKS[lock])
    shapes = _choose_shapes(rng, graph)
    xs = _lane_centres(shapes, axis=0, lanes=COLUMNS)
    ys = _lane_centres(shapes, axis=1, lanes=ROWS)
    for (column, row), shape in shapes.items():
        room = Room((xs[column], ys[row]), shape)
        layout.rooms[column, row] = room
        _build_room(layout, room, wall=rng.choice(ROOM_WALLS))
    switched_walls = _dig_links(rng, layout, lock)
    if graph.switch:
        switch = _set_in_wall(rng, layout, layout.rooms[graph.switch], tiles.SWITCH)
        layout.switches = (Switch(switch, switched_walls),)
    _set_in_wall(rng, layout, layout.rooms[graph.exit], tiles.EXIT)
    _place_start(layout, layout.rooms[graph.start])
    return layout


def _choose_shapes(rng: Rng, graph: RoomGraph) -> dict[Plot, Shape]:
    deck = list(rng.shuffled(ROOMS))  # Shapes are dealt in turn, so that neighbours differ.
    shapes = {}
    for number, plot in enumerate(graph.plots):
        shape = deck[number % len(deck)]
        shapes[plot] = transposed(shape) if rng.chance(TRANSPOSE_CHANCE) else shape
    shapes[graph.start] = START_ROOM
    if graph.has_boss:
        shapes[graph.exit] = ARENA
    for plot in graph.closets:
        shapes[plot] = CLOSET
    return shapes


def _lane_centres(shapes: dict[Plot, Shape], axis: int, lanes: int) -> list[int]:
    """Return the middle cell of each column or row of plots. Each fits its widest room."""
    centres = []
    end = 0
    for lane in range(lanes):
        halves = [half_size(shape)[axis] for plot, shape in shapes.items() if plot[axis] == lane]
        width = 2 * max(halves) + LANE_MARGIN if halves else 0
        end += width
        centres.append(end - width // 2 - 1)
    return centres


def _build_room(layout: Layout, room: Room, wall: str) -> None:
    x, y = room.centre
    across, down = half_size(room.shape)
    for dy in range(-down - 1, down + 2):
        for dx in range(-across - 1, across + 2):
            layout.cells[x + dx, y + dy] = wall
    for (dx, dy), tile in cells_of(room.shape):
        cell = (x + dx, y + dy)
        if tile == KEG_MARK:
            layout.cells[cell] = tiles.FLOOR
            layout.kegs.append(cell)
        elif tile != tiles.WALL:
            layout.cells[cell] = tile
        if tile == tiles.FLOOR:
            room.free.append(cell)
    _decorate_walls(layout, room)


def _decorate_walls(layout: Layout, room: Room) -> None:
    """Put an emblem in the middle of each wall, and lamps beside it on the two longer ones."""
    across, down = half_size(room.shape)
    for side in SIDES:
        middle = room.wall_middle(side)
        layout.cells[middle] = EMBLEM
        runs_across = side[0] == 0
        if runs_across == (across >= down):
            layout.fill(_flanks(middle, side, min(LAMP_OFFSET, across, down)), LIT_WALL)


def _flanks(cell: Cell, side: Side, offset: int) -> list[Cell]:
    """Return the two cells at this distance to the left and right, for one who faces that side."""
    x, y = cell
    dx = side[1] * offset
    dy = side[0] * offset
    return [(x + dx, y + dy), (x - dx, y - dy)]


def _opposite(side: Side) -> Side:
    return -side[0], -side[1]


def _stepped(cell: Cell, side: Side, steps: int = 1) -> Cell:
    return cell[0] + side[0] * steps, cell[1] + side[1] * steps


def _dig_links(rng: Rng, layout: Layout, lock: str) -> tuple[Cell, ...]:
    """Dig every passage and put its gate in. Return the walls that the switch opens."""
    gate_tiles = {
        "arch": tiles.FLOOR,
        "door": tiles.DOOR,
        "lock": lock,
        "switch": EMBLEM,
        "secret": tiles.SECRET,
    }
    switched_walls = []
    for link in layout.graph.links:
        may_be_wide = link.outer == layout.graph.start or rng.chance(WIDE_ARCH_CHANCE)
        gate = _dig(layout, link, wide=may_be_wide and link.gate == "arch")
        layout.cells[gate] = gate_tiles[link.gate]
        if link.gate == "switch":
            switched_walls.append(gate)
    return tuple(switched_walls)


def _dig(layout: Layout, link: Link, *, wide: bool) -> Cell:
    """Cut a straight passage between two rooms, and return the cell where its gate goes."""
    side = (link.inner[0] - link.outer[0], link.inner[1] - link.outer[1])
    back = _opposite(side)
    outer = layout.rooms[link.outer]
    inner = layout.rooms[link.inner]
    outer.doorways.append(side)
    inner.doorways.append(back)
    gate = outer.wall_middle(side)
    end = inner.wall_middle(back)
    length = abs(end[0] - gate[0]) + abs(end[1] - gate[1])
    for step in range(length + 1):
        cell = _stepped(gate, side, step)
        layout.cells[cell] = tiles.FLOOR
        if wide:
            layout.fill(_flanks(cell, side, 1), tiles.FLOOR)
    if length >= LIT_PASSAGE:
        half_way = _stepped(gate, side, length // 2)
        layout.fill(_flanks(half_way, side, 2 if wide else 1), LIT_WALL)
    if link.gate == "secret":
        layout.before_secrets.append(_stepped(gate, back))
    return gate


def _set_in_wall(rng: Rng, layout: Layout, room: Room, tile: str) -> Cell:
    """Set an exit or a switch in a wall: opposite the entrance if it can be, or else elsewhere."""
    sides = (_opposite(room.doorways[0]), *rng.shuffled(SIDES))
    blank_sides = [side for side in sides if side not in room.doorways]
    cell = room.wall_middle(blank_sides[0]) if blank_sides else _corner_wall(layout, room)
    layout.cells[cell] = tile
    return cell


def _corner_wall(layout: Layout, room: Room) -> Cell:
    """Return a plain wall cell beside the floor that is farthest from the room's centre."""
    floor = sorted(room.free, key=lambda cell: math.dist(cell, room.centre), reverse=True)
    beside = (_stepped(cell, side) for cell in floor for side in SIDES)
    return next(cell for cell in beside if layout.cells[cell] in ROOM_WALLS)


def _place_start(layout: Layout, room: Room) -> None:
    layout.cells[room.centre] = tiles.START
    room.free.remove(room.centre)
    dx, dy = room.doorways[0]
    layout.facing = math.degrees(math.atan2(dy, dx))
