"""Keeps several searches at the same step, and runs them again when their map or ends change."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from app.searches.board import Board, LevelBoard
from core.behaviour import Pathfinder
from core.geometry import Cell
from core.navigation.study.record import SearchRecord
from core.navigation.study.retrace import retrace_exploration
from core.navigation.study.textbook import ALGORITHMS, run_textbook

END = 10**9  # This position is past the end of every search, however the map is changed.
# Each search takes this many steps on a beat, so that a huge map does not hold up the keys.
STEPS_PER_BEAT = 1200


class Race:
    """Searches that are shown side by side. `position` is how many steps each has taken."""

    def __init__(self, title: str, board: Board, start: Cell, goal: Cell) -> None:
        self.title = title
        self.board = board
        self.start = start
        self.goal = goal
        self.records: list[SearchRecord] = []
        self.summaries: dict[str, str] = {}  # These say how the mods' pathfinders choose, by name.
        self.note = ""  # This says anything else that is needed to understand the picture.
        self.bodies: list[Cell] = []  # Other enemies stand in these cells.
        self._wanted = 0

    @property
    def is_complete(self) -> bool:
        """Say whether every search has been run to its end, however much of it is shown."""
        return all(record.outcome for record in self.records)

    @property
    def last_position(self) -> int:
        """Return the furthest position that can be shown yet."""
        running = [len(record.steps) for record in self.records if record.outcome is None]
        if running:
            return max(0, min(running) - 1)
        return max(record.last_position for record in self.records)

    @property
    def position(self) -> int:
        return min(self._wanted, self.last_position)

    @property
    def is_at_end(self) -> bool:
        return self.is_complete and self.position == self.last_position

    def go_to(self, position: int) -> None:
        """Show this many steps. Once at the end, it stays there when the searches change."""
        self._wanted = max(0, position)
        if self.is_at_end:
            self._wanted = END

    def go_by(self, steps: int) -> None:
        self.go_to(self.position + steps)

    def work(self, steps: int | None = STEPS_PER_BEAT) -> None:
        """Run each search that has not ended for this many more steps, or with None to its end."""


class LevelRace(Race):
    """A race on a level, whose walls and ends the user can move."""

    board: LevelBoard

    def __init__(
        self,
        title: str,
        board: LevelBoard,
        ends: tuple[Cell, Cell],
        names: Sequence[str],
        pathfinders: Mapping[str, Pathfinder],
    ) -> None:
        """Each of the `names` is a textbook search, or one of the `pathfinders`."""
        super().__init__(title, board, *ends)
        self.summaries = {name: finder.summary for name, finder in pathfinders.items()}
        self._first_ends = ends
        self._names = names
        self._pathfinders = pathfinders
        self._restart()

    def _restart(self) -> None:
        graph = self.board.graph
        self.records = [SearchRecord(name, graph.width, graph.height) for name in self._names]
        self._runs = [self._run(record) for record in self.records]

    def _run(self, record: SearchRecord) -> Iterator[None]:
        problem = (self.board.graph, self.start, self.goal)
        if record.name in ALGORITHMS:
            yield from run_textbook(ALGORITHMS[record.name], *problem, record)
        else:
            exploration = self._pathfinders[record.name].explore(*problem)
            yield from retrace_exploration(exploration, *problem, record)

    def work(self, steps: int | None = STEPS_PER_BEAT) -> None:
        for run in self._runs:
            for _ in islice(run, steps):
                pass

    def move_ends(self, start: Cell, goal: Cell) -> bool:
        """Move the ends, unless either would be in a wall. Return whether they are there now."""
        if not (self.board.graph.is_open(start) and self.board.graph.is_open(goal)):
            return False
        if (start, goal) != (self.start, self.goal):
            self.start = start
            self.goal = goal
            self._restart()
        return True

    def draw(self, cells: Sequence[Cell], *, solid: bool) -> None:
        """Turn cells into walls or into floor. The ends are left as they are."""
        changed = [
            cell
            for cell in cells
            if cell not in (self.start, self.goal) and self.board.is_solid(cell) != solid
        ]
        if changed:
            self.board.draw(changed, solid=solid)
            self._restart()

    def reset(self) -> None:
        """Put the walls and the ends back as they were at first."""
        self.board.reset()
        self.start, self.goal = self._first_ends
        self._restart()
