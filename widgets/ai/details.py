"""The AI panel's details are pages under a row of tabs. Only the open page is written."""

from collections.abc import Sequence

from core.enemy import Enemy
from core.render.image import colours
from core.world import World
from widgets.ai import pages
from widgets.ai.pages import Entry
from widgets.ai.roster import roster_lines
from widgets.base.text_panel import Line, Span, TextPanel, width_of

PAGES = ("tasks", "senses", "route", "history", "enemies", "cost")
TAB_BAND = 0x26232E
PADDED_TABS_FROM_COLUMNS = 46

_ABOUT_ONE_ENEMY = {
    "tasks": pages.tasks_page,
    "senses": pages.senses_page,
    "route": pages.route_page,
    "history": pages.history_page,
}


class Details(TextPanel):
    """A page that is too long for its rows is cut into parts, which are turned like pages."""

    def __init__(self) -> None:
        super().__init__()
        self.page = PAGES[0]
        self._part = 0
        self._part_count = 1

    def open(self, page: str) -> None:
        self.page = page
        self._part = 0
        self._part_count = 1

    def turn(self, direction: int) -> None:
        """Go to the next (1) or the previous (-1) part of this page, or else to another page."""
        if 0 <= self._part + direction < self._part_count:
            self._part += direction
        else:
            self.open(PAGES[(PAGES.index(self.page) + direction) % len(PAGES)])

    def show(self, world: World, enemy: Enemy | None, costs: Sequence[tuple[str, str]]) -> None:
        width, height = self.size
        rows = max(1, height - 1)
        parts = in_parts(self._entries(world, enemy, costs, rows), rows)
        self._part_count = len(parts)
        self._part = min(self._part, len(parts) - 1)

        lines = parts[self._part]
        has_more = self._part + 1 < len(parts)
        if self.page == "tasks" and enemy and not has_more:
            timers = pages.timer_lines(enemy, width)
            gap: list[Line] = [[]] if len(lines) + len(timers) < rows else []
            lines = [*lines, *gap, *timers]
        # The number of lines stays the same, so that only those which change are repainted.
        lines = lines[:rows] + [[] for _ in range(rows - len(lines))]
        if has_more:
            lines[-1] = [Span("▼ more: turn the page, or click", colours.AMBER, action="next-page")]
        self.set_lines([_tabs(self.page, width), *lines])

    def _entries(
        self, world: World, enemy: Enemy | None, costs: Sequence[tuple[str, str]], rows: int
    ) -> list[Entry]:
        width = self.size.width
        if self.page == "cost":
            return pages.cost_page(costs, width)
        if enemy is None:
            return []
        if self.page == "enemies":
            return [roster_lines(world, enemy.id, width, rows)]
        return _ABOUT_ONE_ENEMY[self.page](world, enemy, width)


def in_parts(entries: Sequence[Entry], rows: int) -> list[list[Line]]:
    """Share whole entries out among parts. If there are several, each leaves its last row free."""
    if sum(map(len, entries)) > rows:
        rows -= 1
    parts: list[list[Line]] = [[]]
    for entry in entries:
        if parts[-1] and len(parts[-1]) + len(entry) > rows:
            parts.append([])
        parts[-1] += entry
    return parts


def _tabs(open_page: str, width: int) -> Line:
    """Return the row of tabs. The open one is dark on light, which shows without colour too."""
    is_padded = width >= PADDED_TABS_FROM_COLUMNS
    tabs = []
    for page in PAGES:
        name = f" {page.title()} " if is_padded else page.title()
        if page == open_page:
            tabs.append(Span(name, colours.INK, colours.AMBER, f"page {page}"))
        else:
            tabs.append(Span(name, colours.GREY, TAB_BAND, f"page {page}"))
        if not is_padded:
            tabs.append(Span(" ", bg=TAB_BAND))
    return [*tabs, Span(" " * (width - width_of(tabs)), bg=TAB_BAND)]
