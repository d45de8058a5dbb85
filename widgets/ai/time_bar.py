"""The history as one line, marked with events. A click goes to that moment."""

from core.base.clock import TICK, ticks
from core.history.timeline import MARKED_EVENTS, Timeline
from core.render.image import colours
from widgets.base.text_panel import TRACK, Span, TextPanel

SHORTEST_SPAN = ticks(20)
MARKS = {
    "state": ("◆", colours.CYAN, "state"),
    "shot": ("'", colours.GREY, "shot"),
    "enemy_hit": ("•", colours.YELLOW, "hit"),
    "enemy_died": ("x", colours.GREEN, "kill"),
    "player_hit": ("!", colours.RED, "hurt"),
}
LEGEND_FROM = 130  # columns


class TimeBar(TextPanel):
    def show(self, timeline: Timeline, status: str, selected: int | None) -> None:
        behind = timeline.end - timeline.position
        when = f"-{behind * TICK:.2f} s" if behind else "now"
        head = Span(f"{status:<8}{when:>9} tick {timeline.world.tick:<6}", colours.AMBER)
        legend = [Span(f" {glyph} {label}", colour) for glyph, colour, label in MARKS.values()]
        legend = legend if self.size.width >= LEGEND_FROM else []
        width = max(1, self.size.width - len(head.text) - sum(len(span.text) for span in legend))
        per_cell = (max(SHORTEST_SPAN, timeline.end - timeline.start) + 1) / width

        def cell(position: int) -> int:
            return int((position - timeline.start) / per_cell)

        strongest = [-1] * width
        for chapter in timeline.chapters:
            for position, kind, enemy in chapter.marks:
                if kind != "state" or enemy == selected:
                    strongest[cell(position)] = max(
                        strongest[cell(position)], MARKED_EVENTS.index(kind)
                    )
        track = []
        for at, rank in enumerate(strongest):
            glyph, colour = ("━", colours.GREY) if at <= cell(timeline.end) else ("╌", TRACK)
            if at == cell(timeline.position):
                glyph, colour = "█", colours.AMBER
            elif rank >= 0:
                glyph, colour, _ = MARKS[MARKED_EVENTS[rank]]
            track.append(
                Span(glyph, colour, action=f"seek {timeline.start + round(at * per_cell)}")
            )
        self.set_lines([[head, *track, *legend]])
