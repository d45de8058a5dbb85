"""A menu for reading, which takes as many pages as the window's height calls for."""

from collections.abc import Mapping, Sequence

from app.screens.base import Hint
from app.screens.menus.menu import FRAME_COLUMNS, Choice, Menu, do_nothing
from app.terminal.reports import Key, Report
from core.render.image import colours
from core.world import World
from widgets.ai.details import in_parts
from widgets.ai.pages import Entry
from widgets.base.text_panel import Line, heading

OTHER_ROWS = 7  # The box's border, its choices, its hints and the gaps take these.
PAGE_TURNS = {"left": -1, "right": 1, "pageup": -1, "pagedown": 1}


class PagedMenu(Menu):
    NARROWEST = 80

    def __init__(self, subject: str, behind: World | None) -> None:
        super().__init__(subject, behind=behind)
        self._subject = subject
        self._pages: list[list[Line]] = [[]]
        self._page = 0

    def sections(self, width: int) -> Mapping[str, Sequence[Entry]]:
        """Return the entries of each section, by its title."""
        raise NotImplementedError

    def choices(self) -> Sequence[Choice]:
        back = Choice("Back", do_nothing)
        if len(self._pages) == 1:
            return [back]
        return [Choice("Next page", self._next_page, stays=True), back]

    def hints(self) -> list[Hint]:
        turning = [Hint("←→", "page")] if len(self._pages) > 1 else []
        return [*turning, *super().hints()]

    def _next_page(self) -> None:
        self._page += 1

    def rebuild(self) -> None:
        window = self.app.size
        width = min(window.width, self.NARROWEST) - FRAME_COLUMNS
        self._pages = self._paginated(width, window.height - OTHER_ROWS)
        self._page %= len(self._pages)
        number = f", {self._page + 1} of {len(self._pages)}" if len(self._pages) > 1 else ""
        self.set_heading(self._subject + number)
        super().rebuild()

    def _paginated(self, width: int, rows: int) -> list[list[Line]]:
        entries = []
        for title, (first, *rest) in self.sections(width).items():
            section = [[heading(title, width, colours.CYAN), *first], *rest]
            if sum(map(len, section)) <= rows:  # A section that fits on a page is not split.
                section = [[line for entry in section for line in entry]]
            entries += section
        return in_parts(entries, rows + 1)

    def body(self, width: int) -> Sequence[Line]:
        """Return the open page, made as tall as the tallest, so that the box stays still."""
        lines = self._pages[self._page]
        return lines + [[] for _ in range(max(map(len, self._pages)) - len(lines))]

    def intercept(self, report: Report) -> bool:
        if isinstance(report, Key) and report.kind != "release" and report.name in PAGE_TURNS:
            self._page += PAGE_TURNS[report.name]
            self.rebuild()
            return True
        return super().intercept(report)
