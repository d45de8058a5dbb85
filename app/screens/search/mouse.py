"""Lets the mouse point at cells, zoom, drag the ends and draw walls."""

from typing import Literal

from app.screens.search.stepper import Stepper
from app.searches.race import LevelRace
from app.terminal.reports import Mouse
from core.geometry import Cell, centre_of
from widgets.search.drawing import cells_along

LEFT_BUTTON = 1

Drag = Literal["start", "goal", "wall", "floor"]


class Pointer:
    def __init__(self, stepper: Stepper) -> None:
        self._stepper = stepper
        self._drag: Drag | None = None

    def take(self, mouse: Mouse, column: int, row: int) -> bool:
        """Act on a report at a place in the picture. Return whether it was on a map."""
        stepper = self._stepper
        if mouse.kind in ("up", "down") or (mouse.kind == "move" and not mouse.button):
            self._drag = None
        if self._drag is None:
            under = [number for number, pane in stepper.panes.items() if pane.holds(column, row)]
            if not under:
                stepper.cursor = None
                return False
            stepper.selected = under[0]
        pane = stepper.panes.get(stepper.selected)
        if pane is None:  # A key has just chosen a search that has not been laid out yet.
            return False
        place = (column - pane.left, row - pane.top)
        pointed_at = stepper.view.cell_at(*place)
        cell = stepper.nearest_on_map(pointed_at)
        before = stepper.cursor or cell
        stepper.cursor = cell
        if mouse.kind in ("wheel-up", "wheel-down"):
            stepper.zoom_by(1 if mouse.kind == "wheel-up" else -1)
        elif mouse.kind == "down" and mouse.button == LEFT_BUTTON and cell == pointed_at:
            self._drag = self._drag_from(cell, place)
            if self._drag in ("wall", "floor"):
                self._drag_over(cell, cell)
        elif self._drag:
            self._drag_over(before, cell)
        return True

    def _drag_from(self, cell: Cell, place: tuple[int, int]) -> Drag:
        """Return what a drag does. Where cells share a character, an end is held by all of it."""
        race = self._stepper.race
        view = self._stepper.view
        if cell == race.goal or view.place_of(race.goal) == place:
            return "goal"
        if cell == race.start or view.place_of(race.start) == place:
            return "start"
        return "floor" if race.board.is_solid(cell) else "wall"

    def _drag_over(self, before: Cell, cell: Cell) -> None:
        race = self._stepper.race
        if not isinstance(race, LevelRace):
            return
        if self._drag == "start":
            race.move_ends(cell, race.goal)
        elif self._drag == "goal":
            race.move_ends(race.start, cell)
        else:  # A quick mouse skips cells, which would leave gaps in a wall.
            stroke = list(cells_along([centre_of(before), centre_of(cell)]))
            race.draw(stroke, solid=self._drag == "wall")
