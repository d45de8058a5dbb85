"""The editor's cursor, brush and selection, and what keys and the mouse do with them."""

import math
from dataclasses import dataclass, field

from core.geometry import Cell, Point, cell_of, centre_of
from core.level import MAX_SIDE, Area
from core.space import tiles
from levels.editing import shapes
from levels.editing.draft import Draft, EditError
from levels.editing.spots import Spot
from levels.problems import KeyPath

TOOLS = ("select", "pencil", "rectangle", "room", "fill", "move")  # for the mouse


@dataclass
class Picking:
    """Positions are being chosen on the map, for a field of a form."""

    path: KeyPath
    several: bool
    whole: bool  # cells, and not their centres
    chosen: list[Point] = field(default_factory=list)


class EditorState:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.cursor: Cell = next(iter(draft.level.cells(tiles.START)), (0, 0))
        self.facing = math.radians(draft.level.facing)
        self.brush, self.tool, self.pen_down = tiles.WALL, "select", False
        self.anchor: Cell | None = None  # the selection's other corner
        self.lifted: tuple[Area, Cell] | None = None  # what is being moved, and where it was held
        self.picking: Picking | None = None
        self._clip: shapes.Clip | None = None

    @property
    def box(self) -> Area:
        """The selection, or else the cursor's cell."""
        if self.lifted:
            (box, _), (dx, dy) = self.lifted, self._carried()
            return Area(*((x + dx, y + dy) for x, y in (box.first, box.last)))  # type: ignore[arg-type]
        return Area(self.anchor or self.cursor, self.cursor)

    def _carried(self) -> Cell:
        held = self.lifted[1] if self.lifted else self.cursor
        return self.cursor[0] - held[0], self.cursor[1] - held[1]

    def go(self, cell: Cell) -> None:
        """It may go past the map's right and bottom, which then grows to hold what is drawn."""
        before = self.cursor
        self.cursor = max(0, min(MAX_SIDE - 1, cell[0])), max(0, min(MAX_SIDE - 1, cell[1]))
        if self.pen_down:
            line = (
                [self.cursor] if self.brush == tiles.START else shapes.stroke(before, self.cursor)
            )
            self.draft.paint((one, self.brush) for one in line)

    def cancel(self) -> bool:
        """False if there was nothing to let go of."""
        busy = bool(self.anchor or self.lifted or self.pen_down or self.picking)
        self.anchor, self.lifted, self.pen_down, self.picking = None, None, False, None
        self.draft.end_step()
        return busy

    def paint(self, tile: str) -> None:
        self.brush = tile
        shapes.rectangle(self.draft, self.box, tile)
        self.anchor = None

    def pencil(self) -> None:
        if self.pen_down:
            self.cancel()
        else:
            self.draft.begin_step()
            self.pen_down, self.anchor = True, None
            self.go(self.cursor)

    def select(self) -> None:
        self.anchor = None if self.anchor else self.cursor

    def room(self) -> None:
        if min(map(len, self.box.spans)) < 3:
            raise EditError("Select 3 x 3 cells or more first: V, then the arrows")
        shapes.room(self.draft, self.box)
        self.anchor = None

    def fill(self) -> None:
        shapes.fill(self.draft, self.cursor, self.brush)

    def copy(self) -> None:
        self._clip, self.anchor = shapes.copy(self.draft, self.box), None

    def paste(self) -> None:
        if self._clip is None:
            raise EditError("Nothing has been copied: V selects, and C copies")
        shapes.paste(self.draft, self._clip, self.cursor)

    def move(self) -> None:
        """Lift, or put down."""
        if self.lifted is None:
            self.lifted, self.anchor = (self.box, self.cursor), None
        else:
            box, by, self.lifted = self.lifted[0], self._carried(), None
            shapes.move(self.draft, box, by)

    def spots_here(self) -> list[Spot]:
        """What stands at the cursor comes first, then what points at it, then the areas over it."""
        spots = [s for s in self.draft.spots if s.cell == self.cursor and s.path[0] != "areas"]
        corners: dict[KeyPath, list[Spot]] = {}
        for spot in (spot for spot in self.draft.spots if spot.path[0] == "areas"):
            corners.setdefault(spot.entry, []).append(spot)
        over = [c[0] for c in corners.values() if Area(c[0].cell, c[-1].cell).holds(self.cursor)]
        return [*sorted(spots, key=lambda spot: spot.key != "at"), *reversed(over)]

    def pick(self) -> None:
        """Add the cursor's cell or the selection to those chosen, or take it out again."""
        if picking := self.picking:
            for cell in self.box.cells if picking.several else [self.cursor]:
                others = [one for one in picking.chosen if picking.several and cell_of(one) != cell]
                new = len(others) == len(picking.chosen) or not picking.several
                picking.chosen = others + [cell if picking.whole else centre_of(cell)] * new
            self.anchor = None

    def finish_picking(self) -> None:
        if picking := self.picking:
            if not (picking.several and picking.chosen):
                self.pick()
            self.picking, chosen = None, [list(point) for point in picking.chosen]
            one = not picking.several or (len(chosen) == 1 and picking.path[-1] == "at")
            self.draft.put(picking.path, chosen[0] if one else chosen)

    def press(self, cell: Cell) -> None:
        """The mouse's button has gone down."""
        held = self.box if self.anchor and self.box.holds(cell) else Area(cell, cell)
        self.anchor, self.pen_down = None, False
        self.go(cell)
        if self.picking or self.lifted:
            self.pick()
        elif self.tool == "move":
            self.lifted = held, cell
        elif self.tool in ("pencil", "fill"):
            getattr(self, self.tool)()
        else:
            self.anchor = cell

    def release(self) -> None:
        if self.lifted:
            self.move()
        elif self.pen_down:
            self.pencil()
        elif self.anchor and self.tool == "rectangle":
            self.paint(self.brush)
        elif self.anchor == self.cursor:
            self.anchor = None
        elif self.anchor and self.tool == "room":
            self.room()
