"""Holds what the user has chosen on the search screen: the pace, the pane, the cursor, the view."""

from app.searches.race import LevelRace, Race
from core.geometry import Cell
from core.navigation.study.record import SearchRecord
from widgets.search.view import Box, Pane, Size, View, arrange

SPEEDS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 20_000)  # These are steps a second.
USUAL_SECONDS = 30  # The first speed plays a whole search in at most about this time.
SLOWEST_FIRST_SPEED = 10
BEATS_PER_SECOND = 60


class Stepper:
    def __init__(self, race: Race) -> None:
        self.race = race
        race.work()  # On most maps this finds the routes, which the first view should hold.
        graph = race.board.graph
        self.view = View((graph.width, graph.height))
        self.panes: dict[int, Pane] = {}  # These go by the number of the search that each shows.
        self.selected = 0
        self.is_solo = False  # The selected search has the whole picture.
        self.cursor: Cell | None = None
        self.is_playing = False
        self.notice = ""
        cells = race.last_position if race.is_complete else int((~graph.walls.mask).sum())
        enough = max(SLOWEST_FIRST_SPEED, cells / USUAL_SECONDS)
        self.speed = next((speed for speed in SPEEDS if speed >= enough), SPEEDS[-1])
        self._part_step = 0.0
        self._laid_out: object = None
        self._has_zoomed = False
        self._awaits_routes = not race.is_complete

    @property
    def record(self) -> SearchRecord:
        return self.race.records[self.selected]

    @property
    def can_edit(self) -> bool:
        return isinstance(self.race, LevelRace)

    @property
    def focus(self) -> Cell:
        """Return the cell that is described: the cursor's, or else the one that was closed last."""
        return self.cursor or self._latest_cell()

    def _latest_cell(self) -> Cell:
        taken = min(self.race.position, len(self.record.steps))
        return self.record.steps[taken - 1].cell if taken else self.race.start

    # Time

    def advance(self, beats: int) -> None:
        self.race.work()
        if self._awaits_routes and self.race.is_complete:
            self._awaits_routes = False
            if self.cursor is None and not self._has_zoomed:
                self.fit()
        if not self.is_playing:
            return
        steps, self._part_step = divmod(self._part_step + beats * self.speed / BEATS_PER_SECOND, 1)
        self.race.go_by(int(steps))
        self._follow()
        if self.race.is_at_end:
            self.is_playing = False

    def play_or_pause(self) -> None:
        if self.race.is_at_end:
            self.race.go_to(0)
        self.is_playing = not self.is_playing

    def go_by(self, steps: int) -> None:
        self.go_to(self.race.position + steps)

    def go_to(self, position: int) -> None:
        self.is_playing = False
        self.race.go_to(position)
        self._follow()

    def change_speed(self, direction: int) -> None:
        index = SPEEDS.index(self.speed) + direction
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, index))]

    def _follow(self) -> None:
        """Keep the search in view, if the user has zoomed in and is not watching one cell."""
        if self._has_zoomed and self.cursor is None:
            self.view.reveal(self._latest_cell(), margin=1)

    # The view

    def lay_out(self, size: Size) -> None:
        """Divide a picture of this size among the searches that are shown."""
        count = len(self.race.records)
        shown = [self.selected] if self.is_solo else list(range(count))
        if (size, shown) == self._laid_out:
            return
        self._laid_out = (size, shown)
        boxes = self._boxes()
        panes = arrange(len(shown), size, boxes)
        self.panes = dict(zip(shown, panes, strict=True))
        self.view.size = (panes[0].columns, panes[0].rows)
        if self._has_zoomed:
            self.view.reveal(self.focus)
        else:
            self.view.frame(boxes)

    def _boxes(self) -> list[Box]:
        """Return what is worth showing, the most first: the map, all that is seen, the routes."""
        race = self.race
        map_size = self.view.map_size
        routes = [race.start, race.goal]
        seen = list(routes)
        for record in race.records:
            routes += record.route
            seen += record.corners()
        boxes = [Box.round(seen, map_size), Box.round(routes, map_size)]
        return [Box(0, 0, *map_size), *boxes] if self.can_edit else boxes

    def zoom_by(self, levels: int) -> None:
        self._has_zoomed = True
        self.view.zoom_by(levels, self.focus)

    def fit(self) -> None:
        self._has_zoomed = False
        self._laid_out = None

    def select_next(self, direction: int) -> None:
        self.selected = (self.selected + direction) % len(self.race.records)
        self._follow()

    def toggle_solo(self) -> None:
        self.is_solo = not self.is_solo

    def move_cursor(self, across: int, down: int) -> None:
        """Move the cursor. Where cells share a character, it moves by whole characters."""
        zoom = self.view.zoom
        x, y = self.focus
        self.cursor = self.nearest_on_map(
            (x + across * zoom.columns.denominator, y + down * zoom.rows.denominator)
        )
        self.view.reveal(self.cursor)

    def hide_cursor(self) -> None:
        self.cursor = None
        self._follow()

    def nearest_on_map(self, cell: Cell) -> Cell:
        width, height = self.view.map_size
        return max(0, min(width - 1, cell[0])), max(0, min(height - 1, cell[1]))

    # Changing the problem

    def place_start(self) -> None:
        self._move_ends(self.focus, self.race.goal)

    def place_goal(self) -> None:
        self._move_ends(self.race.start, self.focus)

    def _move_ends(self, start: Cell, goal: Cell) -> None:
        self.cursor = self.focus
        if isinstance(self.race, LevelRace) and not self.race.move_ends(start, goal):
            self.notice = "An end must be on an open cell."

    def toggle_wall(self) -> None:
        race = self.race
        if not isinstance(race, LevelRace):
            return
        self.cursor = self.focus
        if self.cursor in (race.start, race.goal):
            self.notice = "An end cannot be a wall. The arrows move the cursor."
        race.draw([self.cursor], solid=not race.board.is_solid(self.cursor))

    def reset(self) -> None:
        if isinstance(self.race, LevelRace):
            self.race.reset()
            self.notice = "The walls and the ends are as they were at first."
