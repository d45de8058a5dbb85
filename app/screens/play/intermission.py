"""The intermission shows how a level went, with bars that fill as the player watches."""

from collections.abc import Sequence
from typing import NamedTuple

from app.model.run import Run
from app.play.progress import Finish
from app.screens.menus.menu import Choice, Menu, fact
from core.base.clock import minutes_and_seconds, ticks
from core.base.text import elided
from core.render.image import colours
from core.world import World
from widgets.base.text_panel import Line, Span, bar
from widgets.hud.vitals import large_text

FILL_TICKS = ticks(0.35)  # Each bar takes this long to fill, and the next one then starts.
BAR_COLUMNS = 20
FIGURE_COLUMNS = 18  # The bars start after these, or after the longest figure.


class _Measure(NamedTuple):
    """One of the results that make up the rank."""

    name: str
    figure: str
    mark: float  # This runs from 0 to 1, and is how far the bar fills.


class Intermission(Menu):
    NARROWEST = 60

    def __init__(self, run: Run, world: World, finish: Finish, choices: Sequence[Choice]) -> None:
        super().__init__("Level complete", choices, behind=world, escapes=False)
        self._title = run.title(world.level)
        self._measures = _measures(world, finish)
        self._rank = finish.summary.rank
        self._best = _best_time(run, finish)
        self._ticks_shown = 0

    def advance(self, ticks: int, now: float) -> None:
        if self._ticks_shown >= FILL_TICKS * len(self._measures):
            return
        self._ticks_shown += ticks
        # Only the body changes, and rebuilding the menu would also draw its picture again.
        body = self.body(self.text.size.width or self.NARROWEST)
        self.text.set_lines([*body, *self.text.lines[len(body) :]])

    def body(self, width: int) -> list[Line]:
        top, middle, bottom = large_text(self._rank, colours.YELLOW)
        return [
            [Span(elided(self._title, width), colours.AMBER)],
            [],
            *self._bars(),
            [*fact("", ""), *top],
            [*fact("Rank", ""), *middle],
            [*fact("", ""), *bottom],
            fact("Best", self._best),
        ]

    def _bars(self) -> list[Line]:
        longest_figure = max(len(measure.figure) for measure in self._measures)
        figure_width = max(FIGURE_COLUMNS, longest_figure + 1)
        lines: list[Line] = []
        for number, measure in enumerate(self._measures):
            progress = self._ticks_shown / FILL_TICKS - number
            share = measure.mark * max(0, min(1, progress))
            colour = colours.GREEN if share == 1 else colours.AMBER
            label = fact(measure.name, measure.figure.ljust(figure_width))
            lines.append([*label, *bar(share, BAR_COLUMNS, colour)])
        return lines


def _measures(world: World, finish: Finish) -> list[_Measure]:
    summary = finish.summary
    kills = f"{summary.kills} of {summary.enemies}"
    accuracy = f"{summary.accuracy:.0%}" if world.tally.shots else "no shots"
    time = minutes_and_seconds(summary.ticks)
    par = minutes_and_seconds(ticks(world.level.par))
    kills_mark, accuracy_mark, secrets_mark, time_mark = summary.marks
    return [
        _Measure("Kills", kills, kills_mark),
        _Measure("Accuracy", accuracy, accuracy_mark),
        _Measure("Secrets", f"{summary.secrets} of {summary.secrets_total}", secrets_mark),
        _Measure("Time", f"{time} (par {par})", time_mark),
    ]


def _best_time(run: Run, finish: Finish) -> str:
    """Return the record that still stands, or what became of this run's time."""
    if not finish.recorded:
        return "could not be saved" if run.scored else "not recorded: this run had help"
    if finish.to_beat:
        return f"{minutes_and_seconds(finish.to_beat.ticks)}, rank {finish.to_beat.rank}"
    return "this is your best time"
