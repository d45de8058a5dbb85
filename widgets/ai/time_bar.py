"""The time bar shows history as rows to click on.

The first row marks events. Beneath it come the events of an earlier future, if one is being
compared, and a strip for each of a few enemies, which shows what it was doing.
"""

import math
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct
from textual import events

from core.ai.signs import roster_order
from core.ai.words.names import enemy_name
from core.base.clock import TICK, ticks
from core.base.text import elided, fitted
from core.history.differences import differences
from core.history.futures import Futures
from core.history.timeline import MARKED_EVENTS, Timeline
from core.render.image import colours
from widgets.ai.strip import StateAndTask, strip
from widgets.base.text_panel import TRACK, Line, Span, TextPanel, width_of

# The bar spans a multiple of this, so that what it shows keeps still as the history grows.
SPAN_STEP_TICKS = ticks(10)
LABEL_COLUMNS = 18  # These come before the track on every row.
LEGEND_FROM_COLUMNS = 130
TALL_WINDOW_ROWS = 44  # From this height, several enemies have a strip.
STRIPS_WHEN_TALL = 3


class Marker(NamedTuple):
    """Says how one kind of event is drawn on the track, and named in the legend."""

    glyph: str
    colour: int
    label: str


MARKERS = {
    "state": Marker("◆", colours.CYAN, "state"),
    "shot": Marker("'", colours.GREY, "shot"),
    "enemy_hit": Marker("•", colours.YELLOW, "hit"),
    "enemy_died": Marker("x", colours.GREEN, "kill"),
    "player_hit": Marker("!", colours.RED, "hurt"),
}

Mark = tuple[int, str, int | None]  # A mark is an event's position, its kind and its enemy.
NOT_YET: StateAndTask = (None, "")


class _Scale(Struct, frozen=True):
    """Converts between positions in the history and cells of the track."""

    start: int
    ticks_per_cell: int
    width: int

    @classmethod
    def covering(cls, start: int, end: int, width: int) -> "_Scale":
        """Return a scale that holds a history. As old history goes, it moves by whole cells."""
        span = SPAN_STEP_TICKS * max(1, math.ceil((end - start) / SPAN_STEP_TICKS))
        ticks_per_cell = math.ceil(span / max(1, width - 1))
        return cls(start - start % ticks_per_cell, ticks_per_cell, width)

    def cell_at(self, position: int) -> int:
        cell = (position - self.start) // self.ticks_per_cell
        return max(0, min(self.width - 1, cell))

    def position_at(self, cell: int) -> int:
        return self.start + round((cell + 0.5) * self.ticks_per_cell)


class TimeBar(TextPanel):
    """A click on a track goes to that moment, and a click on a strip also selects its enemy."""

    _scale = _Scale(0, 1, 1)
    _enemy_by_row: tuple[int | None, ...] = ()
    _rows: list[Line]  # These are the tracks and strips. The first lacks its clock.
    _rows_made_from: object = None

    def show(
        self,
        timeline: Timeline,
        status: str,
        selected: int | None,
        futures: Futures | None,
        *,
        is_frozen: bool,
    ) -> None:
        if futures and futures.position <= timeline.start:
            futures = None  # The comparison has scrolled out of the history.
        legend = _legend() if self.size.width >= LEGEND_FROM_COLUMNS else []
        width = max(1, self.size.width - LABEL_COLUMNS - width_of(legend))
        end = max(timeline.end, futures.position) if futures else timeline.end
        self._scale = _Scale.covering(timeline.start, end, width)
        enemies = self._enemies_with_strips(timeline, selected)

        # Going through the history is slow, and in play it shows nothing new within one cell.
        moment = timeline.position
        if not (is_frozen or futures):
            moment = self._scale.cell_at(moment)
        facts = (id(timeline.chapters[-1]), id(futures), self._scale, moment, selected, enemies)
        if facts != self._rows_made_from:
            self._rows_made_from = facts
            self._make_rows(timeline, enemies, selected, futures)

        track, *others = self._rows
        rows: list[Line] = [[_clock(timeline, status), *track, *legend], *others]
        if futures:
            rows += _comparison(futures, self.size.width)
        self.set_lines(rows)

    def _make_rows(
        self, timeline: Timeline, enemies: list[int], selected: int | None, futures: Futures | None
    ) -> None:
        marks = (mark for chapter in timeline.chapters for mark in chapter.marks)
        self._rows = [self._track(marks, selected, timeline.start, timeline.end, timeline.position)]
        if futures:
            track = self._track(futures.before.marks, selected, futures.fork, futures.position)
            self._rows.append([Span("before ".rjust(LABEL_COLUMNS), colours.GREY), *track])
        self._enemy_by_row = (None,) * len(self._rows) + tuple(enemies)
        for enemy in enemies:
            self._rows.append(self._strip(timeline, enemy, is_selected=enemy == selected))

    def _enemies_with_strips(self, timeline: Timeline, selected: int | None) -> list[int]:
        if selected is None:
            return []
        if self.app.size.height < TALL_WINDOW_ROWS:
            return [selected]
        enemies = [enemy.id for enemy in roster_order(timeline.world)[:STRIPS_WHEN_TALL]]
        if selected not in enemies:
            enemies[-1] = selected
        return enemies

    def _track(
        self,
        marks: Iterable[Mark],
        selected: int | None,
        start: int,
        end: int,
        playhead: int | None = None,
    ) -> list[Span]:
        """Return a line that is solid from `start` to `end`, and carries the events' markers."""
        scale = self._scale
        cells = [("╌", TRACK)] * scale.width
        for cell in range(scale.cell_at(start), scale.cell_at(end) + 1):
            cells[cell] = ("━", colours.GREY)
        for cell, marker in _strongest_markers(marks, selected, scale).items():
            cells[cell] = (marker.glyph, marker.colour)
        if playhead is not None:
            cells[scale.cell_at(playhead)] = ("█", colours.AMBER)
        return [Span(glyph * len(list(run)), colour) for (glyph, colour), run in groupby(cells)]

    def _strip(self, timeline: Timeline, enemy: int, *, is_selected: bool) -> Line:
        """Return one enemy's past, with each state as a colour and each task by name."""
        pointer = "▸" if is_selected else " "
        body = timeline.world.enemies[enemy]
        name = elided(pointer + enemy_name(body), LABEL_COLUMNS - 1)
        label = Span(fitted(name, LABEL_COLUMNS), colours.WHITE if is_selected else colours.GREY)
        return [label, *strip(_main_activities(timeline, enemy, self._scale), body.type)]

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y >= len(self._enemy_by_row):
            return
        cell = offset.x - LABEL_COLUMNS
        if 0 <= cell < self._scale.width:
            self.post_message(self.Clicked(f"seek {self._scale.position_at(cell)}"))
        enemy = self._enemy_by_row[offset.y]
        if enemy is not None:
            self.post_message(self.Clicked(f"select {enemy}"))


def _legend() -> Line:
    return [Span(f" {marker.glyph} {marker.label}", marker.colour) for marker in MARKERS.values()]


def _clock(timeline: Timeline, status: str) -> Span:
    """Return the pace of time, and either the level's time or how far back the view is."""
    ticks_behind = timeline.end - timeline.position
    if ticks_behind:
        time = f"-{ticks_behind * TICK:.2f} s"
    else:
        time = f"{timeline.world.tick * TICK:.1f} s"
    # A long time takes room from the status, so that the track does not move.
    status = fitted(status, LABEL_COLUMNS - len(time) - 2)
    return Span(f"{status} {time} ", colours.AMBER)


def _strongest_markers(
    marks: Iterable[Mark], selected: int | None, scale: _Scale
) -> dict[int, Marker]:
    """Return the marker of the most important event in each cell that has any."""
    ranks: dict[int, int] = {}
    for position, kind, enemy in marks:
        if kind == "state" and enemy != selected:
            continue
        cell = scale.cell_at(position)
        ranks[cell] = max(ranks.get(cell, 0), MARKED_EVENTS.index(kind))
    return {cell: MARKERS[MARKED_EVENTS[rank]] for cell, rank in ranks.items()}


def _main_activities(timeline: Timeline, enemy: int, scale: _Scale) -> list[StateAndTask]:
    """Return, for each cell of the track, what the enemy spent most of that time doing."""
    ticks_spent: list[dict[StateAndTask, int]] = [{} for _ in range(scale.width)]
    for chapter in timeline.chapters:
        activities = chapter.activities.get(enemy, [])
        ends = [activity.position for activity in activities[1:]]
        ends.append(chapter.start + chapter.charted)
        for (start, state, task), end in zip(activities, ends, strict=False):
            cells = ticks_spent[scale.cell_at(start) : scale.cell_at(end - 1) + 1]
            for spent in cells:
                spent[state, task] = spent.get((state, task), 0) + (end - start) // len(cells)
    return [max(spent, key=spent.__getitem__) if spent else NOT_YET for spent in ticks_spent]


def _comparison(futures: Futures, width: int) -> list[Line]:
    """Return what differed most, as much more as fits beside it, and where the futures part."""
    clauses = differences(futures)
    if not clauses and futures.divergence is None:
        return [[Span("Nothing has come out differently.", colours.GREY)], []]
    first, *others = clauses or ["it has come to much the same"]
    verdict = [Span(elided(_sentence(first), width), colours.AMBER)]
    for clause in others:
        more = Span(f" {_sentence(clause)}")
        if width_of([*verdict, more]) <= width:
            verdict.append(more)
    if futures.divergence is None:
        return [verdict, []]
    position, difference = futures.divergence
    seconds = (position + 1 - futures.fork) * TICK
    text = f"First change, {seconds:.2f} s in: {difference}."
    return [verdict, [Span(elided(text, width), colours.CYAN, action=f"seek {position + 1}")]]


def _sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."
