"""How a level went. Its bars fill as the player watches."""

from collections.abc import Sequence

from app.model.run import Run
from app.play.progress import Finish
from app.screens.menus.menu import Choice, Menu, fact
from core.base.clock import minutes_and_seconds, ticks
from core.render.image import colours
from core.world import World
from widgets.base.text_panel import Line, Span, bar
from widgets.hud.vitals import large

FILL_TICKS = ticks(0.35)  # for each bar, one after another
BAR_WIDTH, FIGURE_WIDTH = 20, 18


class Intermission(Menu):
    NARROWEST = 60

    def __init__(self, run: Run, world: World, finish: Finish, choices: Sequence[Choice]) -> None:
        super().__init__("Level complete", choices, behind=world, escapes=False)
        self._run, self._world, self._finish, self._shown_for = run, world, finish, 0

    def advance(self, ticks: int, now: float) -> None:
        if self._shown_for < FILL_TICKS * len(self._measures()):
            self._shown_for += ticks
            lines = self.body(self.NARROWEST)
            self.text.set_lines([*lines, *self.text.lines[len(lines) :]])

    def _measures(self) -> list[tuple[str, str, float]]:
        result, world = self._finish.summary, self._world
        of = "" if result.kills > result.enemies else f" of {result.enemies}"
        time, par = map(minutes_and_seconds, (result.ticks, ticks(world.level.par)))
        figures = {
            "Kills": f"{result.kills}{of}",
            "Accuracy": f"{result.accuracy:.0%}" if world.tally.shots else "no shots",
            "Secrets": f"{result.secrets} of {result.secrets_total}",
            "Time": f"{time} (par {par})",
        }
        return [(*row, mark) for row, mark in zip(figures.items(), result.marks, strict=True)]

    def body(self, width: int) -> list[Line]:
        run, finish = self._run, self._finish
        lines: list[Line] = [[Span(run.title(self._world.level), colours.AMBER)], []]
        for number, (name, figure, mark) in enumerate(self._measures()):
            share = mark * max(0, min(1, self._shown_for / FILL_TICKS - number))
            colour = colours.GREEN if share == 1 else colours.AMBER
            lines.append([*fact(name, figure.ljust(FIGURE_WIDTH)), *bar(share, BAR_WIDTH, colour)])
        if not finish.recorded:
            best = "could not be saved" if run.scored else "not recorded: this run had help"
        elif finish.to_beat:
            best = f"{minutes_and_seconds(finish.to_beat.ticks)}, rank {finish.to_beat.rank}"
        else:
            best = "this is your best time"
        letter = large(finish.summary.rank, colours.YELLOW)
        names = ("", "Rank", "")
        lines += ([*fact(name, ""), *row] for name, row in zip(names, letter, strict=True))
        return [*lines, fact("Best", best)]
