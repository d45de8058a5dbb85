"""The editor's two pictures: the map with its overlay, and the view from the cursor."""

import time

from app.editing import overlays, things
from app.editing.checker import CheckResult
from app.editing.heat_trial import HeatTrial
from app.editing.preview import preview_of
from app.editing.state import EditorState
from app.trials import heat
from core.geometry import cell_of, centre_of
from core.render.image import colours
from core.render.image.frame import Frame, Raster
from core.render.renderer import Renderer
from widgets.editor.map_drawing import MapDrawing, Viewport

QUICK_SECONDS, PAUSE_SECONDS = 0.06, 0.3  # a view that is slower to build waits for a pause
MOST_LINKS = 300


class EditorViews:
    def __init__(self, state: EditorState) -> None:
        self._state, self.window, self.overlay = state, Viewport(), "none"
        self.heat: HeatTrial | None = None
        self._world, self._built, self._cost = preview_of(state.draft), state.draft.revision, 0.0
        self._seen, self._changed_at = 0, 0.0
        self._watcher: overlays.Watcher | None = None
        self._reached: tuple[CheckResult, frozenset[int]] = CheckResult(), frozenset()
        self._study()

    def _study(self) -> None:
        draft = self._state.draft
        self._seen, self._changed_at = draft.revision, time.monotonic()
        self._grid, self._places = draft.level.grid(), things.places_of_entries(draft)
        self._links = list(things.links(draft.level))

    @property
    def is_behind(self) -> bool:
        """The view is of an earlier draft, and it is time to catch up."""
        paused = time.monotonic() - self._changed_at > PAUSE_SECONDS
        return self._built != self._state.draft.revision and (paused or self._cost < QUICK_SECONDS)

    def view(self, renderer: Renderer, raster: Raster) -> Frame:
        began, behind, state = time.monotonic(), self.is_behind, self._state
        if behind:
            self._world, self._built = preview_of(state.draft), state.draft.revision
        walls, player = self._world.grid.walls, self._world.player
        player.at = centre_of(
            (min(state.cursor[0], walls.width - 1), min(state.cursor[1], walls.height - 1))
        )
        player.angle = state.facing
        frame = renderer.view(self._world, raster, bare=True)
        self._cost = time.monotonic() - began if behind else self._cost
        return frame

    def plan(self, result: CheckResult, size: tuple[int, int]) -> Frame:
        state = self._state
        if self._seen != state.draft.revision:
            self._study()
        self.window.follow(state.cursor, size)
        plan, shown = MapDrawing(state.draft.level, self.window, size), self.window.area
        plan.areas()
        plan.marks(self._marks(result))
        plan.links(
            [link for link in self._links if shown.holds(link[0]) or shown.holds(link[1])][
                :MOST_LINKS
            ]
        )
        plan.things()
        for problem in reversed(result.problems):
            if cell := things.place_of(problem, self._places):
                mark, paper = ("?", colours.YELLOW) if problem.is_warning else ("!", colours.RED)
                plan.write(cell, mark, colours.INK, paper, side=1)
        for number, point in enumerate(state.picking.chosen if state.picking else (), 1):
            plan.write(cell_of(point), f"{number % 100:<2}", colours.INK, colours.CYAN)
        if state.anchor or state.lifted:
            plan.selection(state.box)
        plan.cursor(state.cursor, state.facing)
        return plan.frame

    def _marks(self, result: CheckResult) -> overlays.Marks:
        if self.overlay == "none":
            return {}
        cells, level = self.window.area.cells, self._state.draft.level
        if self.overlay == "heat":
            grades = self.heat.grades if self.heat else {}
            return {
                c: (heat.GRADES[grades[c]], heat.COLOURS[grades[c]]) for c in cells if c in grades
            }
        if self.overlay == "reach":
            if self._reached[0] is not result:
                self._reached = result, frozenset(result.reached)
            return overlays.reach(self._grid, self._reached[1], cells)
        last = self._watcher and overlays.watcher_at(level, cell_of(self._watcher.at))
        self._watcher = overlays.watcher_at(level, self._state.cursor) or last
        draw = overlays.senses if self.overlay == "senses" else overlays.footprint
        return draw(self._grid, self._watcher, cells) if self._watcher else {}

    @property
    def legend(self) -> str:
        whose = self._watcher and self._watcher.kind.the_name
        return {
            "reach": "Reach: x marks what the player cannot get to",
            "senses": f"Senses of {whose}: ' it sees, ) it hears"
            if whose
            else "Senses: go to an enemy",
            "footprint": f"Footprint of {whose}: x is too tight"
            if whose
            else "Footprint: go to an enemy",
            "heat": f"Harm, from 1 to 9: {self.heat.progress}"
            if self.heat
            else "Harm: mend the faults first",
        }.get(self.overlay, "")
