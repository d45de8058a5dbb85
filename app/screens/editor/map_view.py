"""Puts the editor's map together: tiles, ground, areas, an overlay, things and the cursor."""

from itertools import islice

from app.editing import entries
from app.editing.links import Link, links
from app.screens.editor.context import EditorContext
from core.geometry import Cell, cell_of
from core.render.image import colours
from core.render.image.frame import Frame
from core.render.maps.heights import LIFT
from levels.problems import KeyPath
from widgets.editor.ground_drawing import GroundDrawing
from widgets.editor.map_drawing import Look, MapDrawing, Viewport, thing_looks

MOST_LINKS = 300  # Any more lines than this would hide the map, and are left out.
FAULT = Look("!", colours.INK, colours.RED)
LIFT_LOOK = Look(LIFT, colours.AMBER)
WARNING = Look("?", colours.INK, colours.YELLOW)


class MapView:
    """It remembers the things and their links, so that painting a cell need not draw them again."""

    def __init__(self, editor: EditorContext) -> None:
        self._editor = editor
        self.viewport = Viewport()
        self._entries: object = None  # The places, links and things below were found for this.
        self._lifts_by_row: dict[int, list[Cell]] = {}
        self._places: dict[KeyPath, Cell] = {}
        self._links: list[Link] = []
        self._things_by_row: dict[int, list[tuple[Cell, Look]]] = {}
        self._layer: tuple[object, MapDrawing] | None = None  # It is kept with what it depends on.

    def frame(self, size: tuple[int, int]) -> Frame:
        editor = self._editor
        state = editor.state
        level = editor.draft.level
        self._follow_entries()
        self.viewport.follow(state.cursor, size)
        drawing = MapDrawing.of_tiles(self.viewport, level.rows)
        ground = GroundDrawing(self.viewport, level)
        ground.write(drawing.frame, state.layer)
        if state.layer != "floors":  # There, an area's name would hide heights.
            drawing.areas(area for area in level.areas if not area.zone)
        ground.shade(drawing.frame)
        cells = self.viewport.area.cells
        drawing.marks(editor.overlay.marks(level, state.cursor, editor.checker.result, cells))
        drawing.layer(self._things_layer())
        self._draw_problems(drawing)
        self._draw_picks(drawing)
        if state.anchor or state.lifted:
            drawing.selection(state.box)
        drawing.cursor(state.cursor, state.facing)
        return drawing.frame

    def _follow_entries(self) -> None:
        draft = self._editor.draft
        # Links lead to the middles of zones. They catch up once the painting of those is over.
        areas = None if self._editor.state.layer == "zones" else draft.level.areas
        if self._entries == (draft.entries_revision, areas):
            return
        self._entries = (draft.entries_revision, areas)
        self._lifts_by_row = {}
        for lift in draft.level.lifts:
            for cell in lift.at:
                self._lifts_by_row.setdefault(cell[1], []).append(cell)
        self._places = entries.places_of_entries(draft)
        self._links = list(links(draft.level))
        self._things_by_row = {}
        for cell, look in thing_looks(draft.level):
            self._things_by_row.setdefault(cell[1], []).append((cell, look))

    def _things_layer(self) -> MapDrawing:
        shown = self.viewport.area
        depends_on = (self._entries, shown, self.viewport.size)
        if self._layer is not None and self._layer[0] == depends_on:
            return self._layer[1]
        layer = MapDrawing.clear(self.viewport)
        near = (link for link in self._links if shown.holds(link[0]) or shown.holds(link[1]))
        for start, end in islice(near, MOST_LINKS):
            layer.link(start, end)
        for y in shown.spans[1]:
            for cell in self._lifts_by_row.get(y, ()):
                layer.badge(cell, LIFT_LOOK)
            for cell, look in self._things_by_row.get(y, ()):
                layer.write(cell, look)
        self._layer = (depends_on, layer)
        return layer

    def _draw_problems(self, drawing: MapDrawing) -> None:
        # Faults are listed before warnings, and must be drawn over them.
        for problem in reversed(self._editor.checker.result.problems):
            cell = entries.place_of(problem, self._places)
            if cell is not None:
                drawing.badge(cell, WARNING if problem.is_warning else FAULT)

    def _draw_picks(self, drawing: MapDrawing) -> None:
        """Number the chosen positions in their order, with the two digits that fit a cell."""
        picking = self._editor.state.picking
        if picking is None:
            return
        for number, point in enumerate(picking.chosen, 1):
            drawing.write(cell_of(point), Look(f"{number % 100:<2}", colours.INK, colours.CYAN))
