"""History as rows, to click on: its events, an earlier future's, and what enemies were doing."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from msgspec import Struct
from textual import events

from core.ai.signs import roster_order
from core.base.clock import TICK, ticks
from core.base.text import fitted
from core.enemy import State
from core.history.futures import Future, Futures
from core.history.timeline import MARKED_EVENTS, Timeline
from core.render.image import colours
from widgets.base.text_panel import TRACK, Line, Span, TextPanel, flow, width_of

SHORTEST_SPAN = ticks(10)
HEAD = 18  # columns before the track
MARKS = {
    "state": ("◆", colours.CYAN, "state"),
    "shot": ("'", colours.GREY, "shot"),
    "enemy_hit": ("•", colours.YELLOW, "hit"),
    "enemy_died": ("x", colours.GREEN, "kill"),
    "player_hit": ("!", colours.RED, "hurt"),
}
LEGEND_FROM = 130  # columns
TALL, STRIPS_WHEN_TALL = 44, 3  # rows of the window; enemies that get a strip


class _Scale(Struct, frozen=True):
    start: int
    per_cell: float
    width: int

    def cell(self, position: int) -> int:
        return max(0, min(self.width - 1, int((position - self.start) / self.per_cell)))


class TimeBar(TextPanel):
    _scale = _Scale(0, 1, 1)
    _row_enemies: tuple[int | None, ...] = ()

    def show(
        self, timeline: Timeline, status: str, selected: int | None, futures: Futures | None
    ) -> None:
        legend = [Span(f" {glyph} {label}", colour) for glyph, colour, label in MARKS.values()]
        legend = legend if self.size.width >= LEGEND_FROM else []
        width = max(1, self.size.width - HEAD - width_of(legend))
        futures = futures if futures and futures.position > timeline.start else None
        length = max(timeline.end, futures.position if futures else 0) - timeline.start
        self._scale = _Scale(timeline.start, (max(SHORTEST_SPAN, length) + 1) / width, width)

        behind = timeline.end - timeline.position
        when = f"-{behind * TICK:.2f} s" if behind else f"{timeline.world.tick * TICK:.1f} s"
        marks = (mark for chapter in timeline.chapters for mark in chapter.marks)
        track = self._track(marks, selected, timeline.start, timeline.end, timeline.position)
        rows: list[Line] = [[Span(f"{status:<8}{when:>9} ", colours.AMBER), *track, *legend]]
        if futures:
            track = self._track(futures.before.marks, selected, futures.fork, futures.position)
            rows.append([Span("before ".rjust(HEAD), colours.GREY), *track])
        shown = self._stripped(timeline, selected)
        self._row_enemies = (*[None] * len(rows), *shown)
        rows += (self._strip(timeline, enemy, selected=enemy == selected) for enemy in shown)
        self.set_lines([*rows, *(_comparison(futures, self.size.width) if futures else ())])

    def _stripped(self, timeline: Timeline, selected: int | None) -> list[int]:
        if selected is None:
            return []
        if self.app.size.height < TALL:
            return [selected]
        first = [enemy.id for enemy in roster_order(timeline.world)[:STRIPS_WHEN_TALL]]
        return first if selected in first else [*first[:-1], selected]

    def _track(
        self,
        marks: Iterable[tuple[int, str, int | None]],
        selected: int | None,
        start: int,
        end: int,
        position: int | None = None,
    ) -> list[Span]:
        cell, strongest = self._scale.cell, dict[int, int]()
        for at, kind, enemy in marks:
            if kind != "state" or enemy == selected:
                strongest[cell(at)] = max(strongest.get(cell(at), 0), MARKED_EVENTS.index(kind))
        cells = [("╌", TRACK)] * self._scale.width
        cells[cell(start) : cell(end) + 1] = [("━", colours.GREY)] * (cell(end) + 1 - cell(start))
        for at, rank in strongest.items():
            cells[at] = MARKS[MARKED_EVENTS[rank]][:2]
        if position is not None:
            cells[cell(position)] = "█", colours.AMBER
        return [Span(glyph * len(list(run)), colour) for (glyph, colour), run in groupby(cells)]

    def _strip(self, timeline: Timeline, enemy: int, *, selected: bool) -> Line:
        """Each cell shows what took most of its time: the state by its colour, the task by name."""
        scale, spent = (
            self._scale,
            [Counter[tuple[State | None, str]]() for _ in range(self._scale.width)],
        )
        for chapter in timeline.chapters:
            activities = chapter.activities.get(enemy, [])
            ends = [
                *(activity.position for activity in activities[1:]),
                chapter.start + chapter.charted,
            ]
            for (start, state, task), end in zip(activities, ends, strict=False):
                first, last = scale.cell(start), scale.cell(end - 1)
                for cell in range(first, last + 1):
                    spent[cell][state, task] += (end - start) // (last + 1 - first)
        name = f"{'▸' if selected else ' '}#{enemy} {timeline.world.enemies[enemy].type.name}"
        spans = [Span(fitted(name, HEAD - 1) + " ", colours.WHITE if selected else colours.GREY)]
        tops = (max(cell, key=cell.__getitem__) if cell else (None, "") for cell in spent)
        for number, ((state, task), run) in enumerate(groupby(tops)):
            width = len(list(run))
            if state is None:
                spans.append(Span(fitted("dead" if task else "", width), colours.GREY))
                continue
            label = f"{task} ({state})" if width >= len(task) + len(state) + 4 else task
            paper = colours.dim(colours.STATE_COLOURS[state], 0.9 if number % 2 else 0.72)
            spans.append(Span(fitted(label, width), colours.INK, paper))
        return spans

    def on_click(self, event: events.Click) -> None:
        offset, scale = event.get_content_offset(self), self._scale
        if offset is None or offset.y >= len(self._row_enemies):
            return
        if 0 <= offset.x - HEAD < scale.width:
            position = scale.start + round((offset.x - HEAD + 0.5) * scale.per_cell)
            self.post_message(self.Clicked(f"seek {position}"))
        if (enemy := self._row_enemies[offset.y]) is not None:
            self.post_message(self.Clicked(f"select {enemy}"))


def _comparison(futures: Futures, width: int) -> list[Line]:
    before, after = futures.before, futures.after
    parting = [Span("no difference", colours.GREY)]
    if futures.divergence:
        position, what = futures.divergence
        said = f"they part at +{(position + 1 - futures.fork) * TICK:.2f} s: {what}"
        parting = [Span(said, colours.CYAN, action=f"seek {position + 1}")]
    return flow(
        [
            [Span("HP lost ", colours.GREY), Span(f"{_harm(before)} → {_harm(after)}")],
            [Span("kills ", colours.GREY), Span(f"{before.kills} → {after.kills}")],
            parting,
        ],
        width,
    )


def _harm(future: Future) -> str:
    return f"{future.hp_lost}{' (dead)' * (future.outcome == 'dead')}"
