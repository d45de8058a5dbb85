"""The tally counts up a finished level's figures one after another, and hands out the medals."""

import numpy as np

from app.model.medals import MEDALS, Medal, medals_on_offer
from app.play.progress import Finish
from app.screens.menus.medal_row import draw_medal_row, medal_column
from app.screens.menus.menu import fact
from core.base.clock import minutes_and_seconds, ticks
from core.base.text import wrap
from core.render.image import colours
from core.render.image.lettering import lettering
from core.render.posters.medals import DESIGNS, LARGE_ROWS, SMALL_ROWS
from core.render.posters.poster import BLANK, Area, Poster
from core.world import World
from widgets.base.text_panel import Line, Span

COUNT_TICKS = ticks(0.6)  # Each figure takes this long to count up, and the next one then starts.
TALLY_TICKS = COUNT_TICKS * len(MEDALS)
LETTER_ROWS = 3  # Large figures and the rank are this tall.
# Under the medals come their names, the figures and a remark. Large figures have a line under them.
SMALL_TALLY_ROWS = SMALL_ROWS + 3
LARGE_TALLY_ROWS = LARGE_ROWS + 3 + LETTER_ROWS


class Tally:
    def __init__(self, world: World, finish: Finish, *, is_scored: bool) -> None:
        self._world = world
        self._finish = finish
        self._is_scored = is_scored
        self._on_offer = medals_on_offer(finish.summary)
        earlier = finish.earlier.medals_on(world.level) if finish.earlier else ()
        self._won_before = [medal for medal in earlier if medal in self._on_offer]

    def awarded(self, ticks_shown: int) -> list[Medal]:
        """Return the medals that this attempt won, if their figures have been counted by now."""
        if not self._finish.recorded:
            return []
        counted = MEDALS[: ticks_shown // COUNT_TICKS]
        return [medal for medal in counted if medal in self._finish.medals]

    def draw(self, page: Poster, area: Area, ticks_shown: int, *, as_text: bool) -> None:
        """Draw the medals over their figures, large if the area has `LARGE_TALLY_ROWS`."""
        is_large = area.rows >= LARGE_TALLY_ROWS
        medals = area._replace(rows=LARGE_ROWS if is_large else SMALL_ROWS)
        won = [*self._won_before, *self.awarded(ticks_shown)]
        draw_medal_row(page, medals, won, as_text=as_text)
        for number, medal in enumerate(MEDALS):
            share = min(1.0, ticks_shown / COUNT_TICKS - number)
            if share < 0:
                break
            column = medal_column(area, medal)
            figure, words = self._figure(medal, share)
            row = medals.rows + 1
            if is_large:
                _write_large(page, column, row, figure, colours.WHITE, as_text=as_text)
                page.caption(column, row + LETTER_ROWS, words, colours.GREY)
            else:
                page.caption(column, row, _on_one_line(figure, words, column), colours.WHITE)
            if share == 1:
                page.caption(column, area.rows - 1, *self._remark(medal))

    def lines(self) -> list[Line]:
        """Return the whole tally as text, for a window that is too short for its picture."""
        lines: list[Line] = []
        for medal in MEDALS:
            figure = " ".join(self._figure(medal, 1.0))
            remark, colour = self._remark(medal)
            lines.append([*fact(DESIGNS[medal].name, f"{figure:14} "), Span(remark, colour)])
        if not self._finish.recorded:
            lines.append([Span(*self._best_time())])
        return lines

    def _figure(self, medal: Medal, share: float) -> tuple[str, str]:
        """Return a medal's figure, counted this share of the way up, and the words after it."""
        if medal not in self._on_offer:
            return "-", ""
        summary = self._finish.summary
        match medal:
            case "time":
                return minutes_and_seconds(int(summary.ticks * share)), f"of {self._par}"
            case "kills":
                return f"{int(summary.kills * share)}", f"of {summary.enemies}"
            case "secrets":
                return f"{int(summary.secrets * share)}", f"of {summary.secrets_total}"
            case "unhurt":
                return f"{int(self._world.tally.damage_taken * share)}", "HP lost"

    @property
    def _par(self) -> str:
        return minutes_and_seconds(ticks(self._world.level.par))

    def _remark(self, medal: Medal) -> tuple[str, int]:
        """Return what became of a medal or, if it is still to be won, how to win it."""
        if medal not in self._on_offer:
            return "none here", colours.GREY
        is_earned = medal in self._finish.medals
        if medal in self._won_before:
            return ("won again", colours.GREEN) if is_earned else ("won before", colours.GREY)
        if is_earned and self._finish.recorded:
            return "new medal", colours.YELLOW
        if is_earned:
            return "goal met", colours.GREY
        goals = {
            "time": f"par {self._par}",
            "kills": "kill all",
            "secrets": "find all",
            "unhurt": "lose none",
        }
        return goals[medal], colours.GREY

    def draw_rank(self, page: Poster, area: Area, *, as_text: bool) -> None:
        """Draw the rank in a large letter, over the accuracy and the best time."""
        summary = self._finish.summary
        _write_large(page, area, 0, summary.rank, colours.YELLOW, as_text=as_text)
        page.caption(area, LETTER_ROWS, f"Rank {summary.rank}", colours.YELLOW)
        accuracy = f"{summary.accuracy:.0%} of shots hit" if self._world.tally.shots else "No shots"
        page.caption(area, LETTER_ROWS + 1, accuracy, colours.GREY)
        best, colour = self._best_time()
        for row, line in enumerate(wrap(best, area.columns - 1), LETTER_ROWS + 2):
            page.caption(area, row, line, colour)

    def _best_time(self) -> tuple[str, int]:
        """Return the record that still stands, or what became of this run's time."""
        finish = self._finish
        if not finish.recorded:
            why = "It could not be saved" if self._is_scored else "No medals: this run had help"
            return why, colours.AMBER
        if finish.earlier is None:
            return "Your best time", colours.GREEN
        record = minutes_and_seconds(finish.earlier.ticks)
        if finish.summary.ticks < finish.earlier.ticks:
            return f"Your best time, down from {record}", colours.GREEN
        return f"Best {record}, rank {finish.earlier.rank}", colours.GREY


def _on_one_line(figure: str, words: str, column: Area) -> str:
    """Return a figure with its words, or alone if they would run into the next column."""
    line = f"{figure} {words}".rstrip()
    return line if len(line) < column.columns else figure


def _write_large(
    page: Poster, area: Area, row: int, text: str, colour: int, *, as_text: bool
) -> None:
    """Write a text in the middle of an area, in letters that are `LETTER_ROWS` tall if they fit."""
    letters = lettering(text, bold=text.isalpha())
    width = letters.shape[1]
    if as_text or width > area.columns:
        page.caption(area, row + LETTER_ROWS - 1, text, colour)
        return
    dots = np.where(letters, colour, BLANK).astype(np.uint32)
    page.stamp_in_blocks(dots, area.left + (area.columns - width) // 2, 2 * (area.top + row) + 1)
