"""Holds all that a search did, so that it can be shown as it stood after any number of steps.

A step expands one cell. That closes the cell, and offers each neighbour a way through it.
"""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from core.geometry import Cell, Point

NEVER = np.iinfo(np.int32).max  # This is the step at which an untouched cell opens or closes.
TIE = 1e-9  # Two lengths that are this near differ only by rounding.

Outcome = Literal["found", "unreachable", "approach", "over budget", "direct", "fault"]


class Node(NamedTuple):
    """What a search believes about one cell."""

    cell: Cell
    g: float | None  # This is the length of the way from the start, or None if none is known.
    h: float  # This is the estimate of the way that is left.
    parent: Cell | None  # The way from the start arrives from this cell.


class SearchRecord:
    """It grows while its search runs, and `outcome` is None until that has ended."""

    def __init__(self, name: str, width: int, height: int) -> None:
        self.name = name
        self.steps: list[Node] = []
        self.outcome: Outcome | None = None
        self.route: list[Cell] = []
        # Only an enemy's own search has these: its route from where it stood, before and after
        # smoothing.
        self.unsmoothed: list[Point] = []
        self.smoothed: list[Point] = []
        self.fault = ""
        # These give, by row and column, how many steps it took to open and to close each cell.
        self.opened_at = np.full((height, width), NEVER, np.int32)
        self.closed_at = np.full((height, width), NEVER, np.int32)
        self._offers: dict[Cell, list[tuple[int, Node]]] = {}

    def offer(self, node: Node) -> None:
        """Note that the latest step has opened a cell, or has found it a shorter way."""
        offers = self._offers.setdefault(node.cell, [])
        if not offers:
            x, y = node.cell
            self.opened_at[y, x] = len(self.steps)
        offers.append((len(self.steps), node))

    def expand(self, node: Node) -> None:
        """Note the next step. A cell that is expanded twice keeps its first place in the order."""
        if node.cell not in self._offers:
            self.offer(node)
        self.steps.append(node)
        x, y = node.cell
        if self.closed_at[y, x] == NEVER:
            self.closed_at[y, x] = len(self.steps)

    @property
    def last_position(self) -> int:
        """How many steps there are to show. Smoothing counts as one more."""
        return len(self.steps) + 1 if self.smoothed else len(self.steps)

    def has_ended(self, position: int) -> bool:
        return self.outcome is not None and position >= len(self.steps)

    def upcoming(self, position: int) -> Node | None:
        """Return the node that is expanded after this many steps, or None if there is none."""
        return self.steps[position] if position < len(self.steps) else None

    def node_at(self, cell: Cell, position: int) -> Node | None:
        """Return what was believed of a cell after this many steps, or None if it was unseen."""
        offers = self._offers.get(cell, [])
        count = bisect_right(offers, position, key=lambda offer: offer[0])
        return offers[count - 1][1] if count else None

    def order_of(self, cell: Cell, position: int) -> int | None:
        """Return the step that closed a cell, or None if that was not among this many."""
        order = int(self.closed_at[cell[1], cell[0]])
        return order if order <= position else None

    def way_back(self, cell: Cell, position: int) -> Iterator[Cell]:
        """Yield a cell that has been seen, and then each parent in turn, back to the start."""
        node = self.node_at(cell, position)
        while node is not None:
            yield node.cell
            node = None if node.parent is None else self.node_at(node.parent, position)

    def open_nodes(self, position: int) -> list[Node]:
        """Return the cells that were open after this many steps, the longest waiting first."""
        rows, columns = np.nonzero((self.opened_at <= position) & (self.closed_at > position))
        order = np.argsort(self.opened_at[rows, columns], kind="stable")
        cells = zip(columns[order].tolist(), rows[order].tolist(), strict=True)
        nodes = (self.node_at(cell, position) for cell in cells)
        return [node for node in nodes if node is not None]

    def corners(self) -> list[Cell]:
        """Return two opposite corners of the box round every cell seen, or none if none was."""
        rows, columns = np.nonzero(self.opened_at != NEVER)
        if not rows.size:
            return []
        return [(int(columns.min()), int(rows.min())), (int(columns.max()), int(rows.max()))]

    def counts(self, position: int) -> tuple[int, int]:
        """Return how many cells were open, and how many closed, after this many steps."""
        closed = int(np.count_nonzero(self.closed_at <= position))
        seen = int(np.count_nonzero(self.opened_at <= position))
        return seen - closed, closed
