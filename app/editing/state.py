"""The editor's cursor, brush and selection, and what keys and the mouse do with them."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from msgspec import inspect

from core.geometry import Cell, Point, cell_of, centre_of
from core.level import MAX_SIDE, Area
from core.space import tiles
from core.space.relief import UNDRAWN
from levels.editing import clipboard, heights, shapes
from levels.editing.draft import Draft, EditError
from levels.editing.spots import Spot, pair_hint, zone_areas_in
from levels.problems import KeyPath

Tool = Literal["select", "pencil", "rectangle", "room", "fill", "move"]  # These are the mouse's.
TOOLS: tuple[Tool, ...] = get_args(Tool)
LayerName = Literal["map", "floors", "zones"]
LAYER_NAMES: tuple[LayerName, ...] = get_args(LayerName)
SMALLEST_ROOM = 3  # A room needs this many cells each way, to have floor between its walls.


@dataclass
class Picking:
    """Positions that are being chosen on the map, for one field of an entry."""

    path: KeyPath
    takes_several: bool
    takes_cells: bool  # The field holds whole cells, and not their centres.
    chosen: list[Point]
    returns_to_form: bool
    # The path counts entries, so it may lead to another one once the draft's entries have changed.
    entries_revision: int


class Lifted(NamedTuple):
    """A part of the map that is being carried."""

    box: Area
    held_at: Cell  # The cursor was here when it was lifted.


class EditorState:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.cursor: Cell = next(iter(draft.level.cells(tiles.START)), (0, 0))
        self.facing = math.radians(draft.level.facing)
        self.layer: LayerName = "map"  # The brush paints on this one.
        self._brushes = {"map": tiles.WALL, "floors": heights.character_of(1), "zones": "a"}
        self.tool: Tool = "select"
        self.pen_down = False
        self.anchor: Cell | None = None  # This is the corner of the selection opposite the cursor.
        self.lifted: Lifted | None = None
        self._picking: Picking | None = None
        self._clip: clipboard.Clip | None = None

    # The layers

    @property
    def brush(self) -> str:
        """The character that is painted. Each layer remembers its own."""
        return self._brushes[self.layer]

    @brush.setter
    def brush(self, character: str) -> None:
        self._brushes[self.layer] = character

    @property
    def next_layer(self) -> LayerName:
        return LAYER_NAMES[(LAYER_NAMES.index(self.layer) + 1) % len(LAYER_NAMES)]

    def brush_for(self, typed: str) -> str | None:
        """Return what a typed character paints on this layer, or None if it paints nothing.

        Floors and zones use every letter, as the commands do, so theirs are chosen from a list.
        """
        if len(typed) != 1 or not typed.isascii():
            return None
        if self.layer == "map":
            return typed.upper() if typed.upper() in tiles.ALL else None
        if typed in (UNDRAWN, "0"):
            return UNDRAWN
        if typed.isdigit() and self.layer == "floors":
            return typed
        return None

    # The cursor and the selection

    @property
    def box(self) -> Area:
        """What is being carried, or else the selection, or else the cursor's cell."""
        if self.lifted is None:
            return Area(self.anchor or self.cursor, self.cursor)
        dx, dy = self._carried_by(self.lifted)
        first = self.lifted.box.first
        last = self.lifted.box.last
        return Area((first[0] + dx, first[1] + dy), (last[0] + dx, last[1] + dy))

    def _carried_by(self, lifted: Lifted) -> Cell:
        return self.cursor[0] - lifted.held_at[0], self.cursor[1] - lifted.held_at[1]

    @property
    def is_on_switch(self) -> bool:
        return shapes.tile_at(self.draft, self.cursor) == tiles.SWITCH

    def spots_here(self) -> list[Spot]:
        """Return what is at the cursor. An area of a zone is given by its `zone`."""
        letter = self.draft.layer_at("zones", self.cursor)
        areas = [entry for entry, own in zone_areas_in(self.draft.data) if own == letter]
        of_zones = [Spot((*entry, "zone"), self.cursor) for entry in reversed(areas)]
        return self.draft.spots.at(self.cursor) + of_zones

    def entries_here(self) -> list[KeyPath]:
        return list(dict.fromkeys(spot.entry for spot in self.spots_here()))

    def go(self, cell: Cell) -> None:
        """Move the cursor, and draw on the way if the pencil is down.

        It may go past the right and the bottom of the map, which grows to hold what is drawn.
        """
        before = self.cursor
        self.cursor = (_clamped(cell[0]), _clamped(cell[1]))
        if not self.pen_down:
            return
        start = self.cursor if self.brush == tiles.START else before
        cells = shapes.stroke(start, self.cursor)
        if self.layer == "map":
            shapes.draw(self.draft, cells, self.brush)
        else:
            shapes.paint_layer(self.draft, self.layer, cells, self.brush)

    def go_by(self, dx: int, dy: int) -> None:
        self.go((self.cursor[0] + dx, self.cursor[1] + dy))

    def select(self) -> None:
        """Start a selection at the cursor, or drop the one that there is."""
        self.anchor = None if self.anchor else self.cursor

    def cancel(self) -> bool:
        """Stop selecting, carrying, drawing and picking. Return False if none was going on."""
        was_busy = bool(self.anchor or self.lifted or self.pen_down or self.picking)
        self.anchor = None
        self.lifted = None
        self.stop_picking()
        self.lift_pen()
        return was_busy

    # Drawing

    def paint(self, character: str) -> None:
        """Paint the selection or the cursor's cell, and make the character the brush."""
        self.brush = character
        if self.layer == "map":
            shapes.rectangle(self.draft, self.box, character)
        else:
            if self.layer == "floors" and character != UNDRAWN:
                heights.floor_cells(self.draft, self.box.cells)  # This refuses a box of wall.
            shapes.paint_layer(self.draft, self.layer, self.box.cells, character)
        self.anchor = None

    def choose_brush(self, character: str) -> None:
        """Change the brush, and take up the pencil if the mouse's tool has no use for one."""
        self.brush = character
        if self.tool in ("select", "move", "room"):
            self.tool = "pencil"

    def lower_pen(self) -> None:
        """Draw from here on. Everything until the pencil is lifted is undone as one step."""
        self.draft.begin_step()
        self.pen_down = True
        self.anchor = None
        self.go(self.cursor)

    def lift_pen(self) -> None:
        self.pen_down = False
        self.draft.end_step()

    def room(self) -> None:
        xs, ys = self.box.spans
        if min(len(xs), len(ys)) < SMALLEST_ROOM:
            raise EditError("Select 3 x 3 cells or more first: V, then the arrows")
        shapes.room(self.draft, self.box)
        self.anchor = None

    def fill(self) -> None:
        if self.layer == "map":
            shapes.fill(self.draft, self.cursor, self.brush)
        else:
            shapes.fill_layer(self.draft, self.layer, self.cursor, self.brush)

    def copy(self) -> clipboard.Clip:
        self._clip = clipboard.copy(self.draft, self.box)
        self.anchor = None
        return self._clip

    def paste(self) -> clipboard.Clip:
        if self._clip is None:
            raise EditError("Nothing has been copied: V selects, and C copies")
        clipboard.paste(self.draft, self._clip, self.cursor)
        return self._clip

    def move(self) -> None:
        """Lift the selection, or put down what is being carried."""
        lifted = self.lifted
        if lifted is None:
            self.lifted = Lifted(self.box, self.cursor)
            self.anchor = None
        else:
            self.lifted = None
            shapes.move(self.draft, lifted.box, self._carried_by(lifted))

    # Picking positions

    @property
    def picking(self) -> Picking | None:
        """The picking that is going on. It ends by itself when any entry changes."""
        if self._picking and self._picking.entries_revision == self.draft.entries_revision:
            return self._picking
        return None

    def start_picking(
        self, path: KeyPath, hint: inspect.Type, *, returns_to_form: bool = False
    ) -> None:
        """Begin to choose the positions of the field at `path`, whose type is `hint`."""
        pair = pair_hint(hint)
        takes_cells = pair is not None and isinstance(pair.item_types[0], inspect.IntType)
        self.cancel()
        self._picking = Picking(
            path=path,
            takes_several=_is_place_of_thing(path) or isinstance(hint, inspect.VarTupleType),
            takes_cells=takes_cells,
            chosen=[spot.at for spot in self.draft.spots if spot.path[: len(path)] == path],
            returns_to_form=returns_to_form,
            entries_revision=self.draft.entries_revision,
        )

    def stop_picking(self) -> None:
        self._picking = None

    def pick(self) -> None:
        """Add the cursor's cell or the selection to those chosen, or take it out again."""
        picking = self.picking
        if picking is None:
            return
        if picking.takes_several:
            cells = self.box.cells
        else:
            cells = [self.cursor]
            picking.chosen = []
        toggled = set(cells)
        had = {cell_of(point) for point in picking.chosen}
        picking.chosen = [point for point in picking.chosen if cell_of(point) not in toggled]
        for cell in cells:
            if cell not in had:
                picking.chosen.append(cell if picking.takes_cells else centre_of(cell))
        self.anchor = None

    def finish_picking(self, picking: Picking) -> list[float] | list[list[float]]:
        """End the picking, and return the field's new value. With none chosen, it is the cursor."""
        if not (picking.takes_several and picking.chosen):
            self.pick()
        self.stop_picking()
        chosen = [list(point) for point in picking.chosen]
        is_one_place = len(chosen) == 1 and _is_place_of_thing(picking.path)
        if is_one_place or not picking.takes_several:
            return chosen[0]
        return chosen

    # The mouse

    def press(self, cell: Cell) -> None:
        """Start the tool's work, as the mouse's button goes down on a cell."""
        is_in_selection = self.anchor is not None and self.box.holds(cell)
        held = self.box if is_in_selection else Area(cell, cell)
        self.anchor = None
        self.lift_pen()
        self.go(cell)
        if self.picking or self.lifted:
            self.pick()
        elif self.tool == "move":
            self.lifted = Lifted(held, cell)
        elif self.tool == "pencil":
            self.lower_pen()
        elif self.tool == "fill":
            self.fill()
        else:
            self.anchor = cell

    def release(self) -> None:
        """Finish the tool's work, as the mouse's button comes up."""
        if self.lifted:
            self.move()
        elif self.pen_down:
            self.lift_pen()
        elif self.anchor and self.tool == "rectangle":
            self.paint(self.brush)
        elif self.anchor == self.cursor:
            self.anchor = None
        elif self.anchor and self.tool == "room":
            self.room()


def _is_place_of_thing(path: KeyPath) -> bool:
    """Say whether this is a thing's `at`, which a file may give as one position or as a list."""
    return path[0] in shapes.STANDING and path[-1] == "at"


def _clamped(coordinate: int) -> int:
    return max(0, min(MAX_SIDE - 1, coordinate))
