"""These menus tell of finished runs: the summary of one, and the table of the best."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from app.descent.words import count_of_kills, name_of, outcome_of, share_line
from app.play.playback import Playback
from app.screens.descent.lines import boon_names, depth_track
from app.screens.descent.replay import RunReplayScreen
from app.screens.menus.menu import (
    FEWEST_LIST_ROWS,
    FRAME_COLUMNS,
    FRAME_ROWS,
    ROW_PADDING_COLUMNS,
    Choice,
    Menu,
    do_nothing,
)
from app.storage.descent_table import Result, Table, load_table
from app.storage.files import StorageError
from app.storage.replays import read_replay
from core.base.clock import minutes_and_seconds
from core.render.image import colours
from core.render.image.frame import Frame, Raster
from core.render.scene.last_look import LastLook
from core.world import World
from levels.descent import LAST_DEPTH
from widgets.base.text_panel import Line, Span, flow, paragraph

HEADINGS = {"won": "You have won the Descent", "died": "You died", "gave up": "You gave up"}
VICTORY = "The last of them falls, and there is no deeper to go."
COPIED = "Copied, if this terminal allows that. It is also printed when you quit."
OTHER_ROWS = FRAME_ROWS + 2  # The frame, the gap under the text, and the hints take these.
ROW_MARGINS = FRAME_COLUMNS + ROW_PADDING_COLUMNS
LEAST_OF_A_COLUMN = 20  # A column of the best runs is left out, rather than cut shorter than this.

Parts = dict[str, list[Line]]  # These are the pieces of a menu's text, in order, by their names.


class RunSummary(Menu):
    """How one run went. After a death it stands to one side, so that the killer can be seen."""

    NARROWEST = 48

    def __init__(
        self, result: Result, behind: World | None, ways_on: Sequence[Choice] = ()
    ) -> None:
        """`ways_on` are the choices that lead away from a run which has just ended."""
        heading = HEADINGS[result.outcome] if ways_on else f"A run of {result.date}"
        super().__init__(heading, behind=behind, escapes=not ways_on)
        self._result = result
        self._ways_on = ways_on
        table, self.notices = load_table()
        self._standing = _standing_of(result, table)
        self._shows_killer = bool(ways_on) and result.outcome == "died"
        self.set_class(self._shows_killer, "-aside")

    def body(self, width: int) -> Sequence[Line]:
        result = self._result
        course = result.course
        is_won = result.outcome == "won"
        track = depth_track(course.depth if is_won else course.depth - 1, ended=not is_won)
        figures = f"{minutes_and_seconds(result.ticks)}, {count_of_kills(result.kills)}"
        killer = f"{result.killer}." if result.killer else ""
        mind = f'Its mind: "{result.reason}"' if result.reason else ""
        parts: Parts = {
            "victory": paragraph(VICTORY if is_won else "", width, colours.YELLOW),
            "killer": paragraph(killer, width, colours.RED),
            "mind": paragraph(mind, width, colours.GREY),
            "gap": [[]] if is_won or killer else [],
            "depth": flow([[Span(f"Depth {course.depth} of {LAST_DEPTH}")], track], width),
            "figures": paragraph(f"{figures}, {name_of(result)}", width),
            "boons": boon_names(course.boons, width, "Boons:"),
            "standing": paragraph(self._standing, width, colours.YELLOW),
        }
        return _fitted(self, parts, ("gap", "mind", "victory", "boons", "standing"))

    def choices(self) -> Sequence[Choice]:
        choices = list(self._ways_on[:1])
        if path := self._result.replay_path:
            if self._result.outcome == "died":
                review = partial(self._watch, path, reviews_death=True)
                choices.append(Choice("See why you died", review, stays=True))
            watch = partial(self._watch, path, reviews_death=False)
            choices.append(Choice("Watch the replay", watch, stays=True))
        choices.append(Choice("Share this run", self._share, stays=True))
        return [*choices, *self._ways_on[1:]]

    def _watch(self, path: Path, *, reviews_death: bool) -> None:
        try:
            playback = Playback(read_replay(path, self.environment.repertoire))
        except StorageError as error:
            self.notices.append(str(error))
            return
        self.app.push_screen(RunReplayScreen(playback, reviews_death=reviews_death))

    def _share(self) -> None:
        self.app.push_screen(ShareMenu(self._result, self.behind))

    def picture_behind(self, raster: Raster) -> Frame:
        if not (self._shows_killer and self.behind):
            return super().picture_behind(raster)
        free_share = max(0.0, 1 - self.NARROWEST / raster.columns)
        look = LastLook(across=free_share / 2)
        return self.environment.renderer.view(self.behind, raster, bare=True, last_look=look)


def _fitted(menu: Menu, parts: Parts, spare: Sequence[str], rows_taken: int = 0) -> list[Line]:
    """Return the parts' lines. In a short window, the `spare` ones go in turn till the rest fit."""
    room = menu.app.size.height - OTHER_ROWS - FEWEST_LIST_ROWS - rows_taken
    for name in spare:
        if sum(map(len, parts.values())) > room:
            parts.pop(name, None)
    return [line for part in parts.values() for line in part]


def _standing_of(result: Result, table: Table) -> str:
    place = table.place_of(result)
    if result.is_assisted:
        return "Assisted, so it ranks below every fair run"
    if place is None:
        return "It could not be added to your best runs"
    if len(table.runs) == 1:
        return "Your first run"
    if place == 1:
        return "Your best run"
    return f"Number {place} of your {len(table.runs)} runs"


class ShareMenu(Menu):
    NARROWEST = 78

    def __init__(self, result: Result, behind: World | None) -> None:
        super().__init__("Share this run", behind=behind)
        self._result = result
        self._is_copied = False

    def body(self, width: int) -> Sequence[Line]:
        result = self._result
        play = f"hellcast play --descent --seed {result.course.seed}"
        if result.difficulty != "normal":
            play += f" --difficulty {result.difficulty}"
        parts: Parts = {
            "line": paragraph(share_line(result), width, colours.YELLOW),
            "advice": [[], *paragraph("Anyone can play the same run:", width, colours.GREY)],
            "play": paragraph(play, width),
        }
        if path := result.replay_path:
            parts["verify"] = [
                [],
                *paragraph("hellcast replay --verify checks yours:", width, colours.GREY),
                *paragraph(str(path), width),
            ]
        news_rows = len(paragraph(COPIED, width)) if self._is_copied else 0
        return _fitted(self, parts, ("verify", "advice", "play", "line"), news_rows)

    def choices(self) -> Sequence[Choice]:
        return [Choice("Copy the line", self._copy, stays=True), Choice("Back", do_nothing)]

    def _copy(self) -> None:
        line = share_line(self._result)
        self.app.copy_to_clipboard(line)
        self.environment.parting_lines.append(line)
        self._is_copied = True
        self.announce(COPIED)


class BestRuns(Menu):
    NARROWEST = 60

    def __init__(self, behind: World | None) -> None:
        super().__init__("Best runs", behind=behind)
        self._table, self.notices = load_table()

    def choices(self) -> Sequence[Choice]:
        runs = self._table.best_first()
        if not runs:
            return [Choice("None yet: finish a run", do_nothing)]
        rows = _rows(runs, self.app.size.width - ROW_MARGINS)
        return [
            Choice(row, partial(self._open, result), stays=True)
            for row, result in zip(rows, runs, strict=True)
        ]

    def _open(self, result: Result) -> None:
        self.app.push_screen(RunSummary(result, self.behind))


def _rows(runs: Sequence[Result], width: int) -> list[str]:
    """Return a table of the runs, with as many of its columns as fit the width."""
    columns: list[tuple[Iterable[str], Callable[[str, int], str]]] = [
        (map(str, range(1, len(runs) + 1)), str.rjust),
        (map(outcome_of, runs), str.ljust),
        ((minutes_and_seconds(run.ticks) for run in runs), str.rjust),
        ((count_of_kills(run.kills) for run in runs), str.rjust),
        (map(_note, runs), str.ljust),
    ]
    rows = [""] * len(runs)
    for column, justify in columns:
        cells = list(column)
        size = max(map(len, cells))
        if len(rows[0]) + min(size, LEAST_OF_A_COLUMN) > width:
            break
        rows = [f"{row}{justify(cell, size)}  " for row, cell in zip(rows, cells, strict=True)]
    return [row.rstrip() for row in rows]


def _note(result: Result) -> str:
    """Return which run it was. Any assist comes first, since a narrow window cuts the end."""
    return f"assisted, {name_of(result)}" if result.is_assisted else name_of(result)
