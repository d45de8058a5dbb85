"""Makes what the search screen shows: its title, the maps, the sentences, the legend and keys."""

from app.screens.base import Hint
from app.screens.search.stepper import Stepper
from app.searches import words
from core.base.text import cell_width, elided, wrap
from core.navigation.study.record import SearchRecord
from core.render.image import colours
from core.render.image.frame import Frame
from levels.problems import printable
from widgets.base.text_panel import Line, Span, bar, flow, key_hints, paragraph, width_of
from widgets.search import marks
from widgets.search.drawing import Subject, draw_search
from widgets.search.view import ARROWS, Pane, Size

SEEK = "seek "  # A click on the bar asks for this action, followed by a position.
HEADING_PAPER = 0x26232E
MOST_SENTENCES = 6  # With more searches than this, only the selected one is explained.
FAULT_ROWS = 3  # A fault is cut to this many rows here, and printed whole on leaving.
SHORTEST_BAR = 8


def title(stepper: Stepper, width: int) -> Line:
    """Return the name, the step, a bar that a click seeks along, and the pace."""
    race = stepper.race
    total = f"{race.last_position:,}"
    step = f"{race.position:,}".rjust(len(total))
    more = "" if race.is_complete else "…"
    pace = f"▶ {stepper.speed:,}/s" if stepper.is_playing else f"paused, {stepper.speed:,}/s"
    name = elided(printable(race.title), width // 3)
    left = [Span(name, colours.AMBER), Span(f"  step {step} of {total}{more} ")]
    right = Span(f" {pace:<14}", colours.GREY, action="play")
    room = width - width_of([*left, right])
    if room < SHORTEST_BAR:
        return left
    filled = bar(race.position / max(1, race.last_position), room, colours.CYAN)
    characters = [span._replace(text=character) for span in filled for character in span.text]
    seeks = [
        span._replace(action=f"{SEEK}{round(race.last_position * column / (room - 1))}")
        for column, span in enumerate(characters)
    ]
    return [*left, *seeks, right]


def maps(stepper: Stepper, size: Size) -> Frame:
    """Return the picture of every search that is shown, each under its heading."""
    race = stepper.race
    board = race.board
    stepper.lay_out(size)
    subject = Subject(
        board.grid, board.graph, race.start, race.goal, race.bodies, race.position, stepper.cursor
    )
    frame = Frame.blank(*size)
    for number, pane in stepper.panes.items():
        if pane.top + pane.rows > frame.rows:  # The window has no room for so many.
            continue
        record = race.records[number]
        drawn = draw_search(subject, record, stepper.view)
        place = slice(pane.top, pane.top + pane.rows), slice(pane.left, pane.left + pane.columns)
        frame.glyph[place] = drawn.glyph
        frame.fg[place] = drawn.fg
        frame.bg[place] = drawn.bg
        is_selected = number == stepper.selected and len(race.records) > 1
        _draw_heading(frame, pane, record, race.position, is_selected=is_selected)
    return frame


def _draw_heading(
    frame: Frame, pane: Pane, record: SearchRecord, position: int, *, is_selected: bool
) -> None:
    row = pane.top - 1
    pointer = "▸" if is_selected else " "
    name = elided(pointer + words.title_of(record), pane.columns)
    frame.write(pane.left, row, name.ljust(pane.columns), colours.AMBER, HEADING_PAPER)
    room = pane.columns - cell_width(name) - 1
    tally = next((text for text in words.tallies(record, position) if len(text) <= room), "")
    ink = colours.WHITE if record.has_ended(position) else colours.GREY
    frame.write(pane.left + pane.columns - len(tally), row, tally, ink, HEADING_PAPER)


def sentences(stepper: Stepper, width: int, *, is_tall: bool) -> list[Line]:
    """Return what each search does next, and then what is known of the cell in focus."""
    race = stepper.race
    records = race.records
    if stepper.is_solo or len(records) > MOST_SENTENCES:
        records = [stepper.record]
    indent = max(cell_width(words.title_of(record)) for record in records) + 1
    lines: list[Line] = []
    for record in records:
        rows = 2 if len(records) == 1 else 1
        if record.fault and record.has_ended(race.position):
            rows = FAULT_ROWS
        sentence = words.sentence(race, record)
        rivals = words.rivals(record, race.position) if len(records) == 1 else ""
        if rivals and indent + cell_width(sentence) <= width:
            lines += _titled(record, sentence, indent, width, 1)
            lines.append([Span(elided(" " * indent + rivals, width), colours.GREY)])
        else:
            lines += _titled(record, sentence, indent, width, rows)

    cell = stepper.focus
    for record in records if is_tall else [stepper.record]:
        facts = f"{words.cell_text(cell)} {words.cell_facts(race, record, cell)}"
        lines += _titled(record, facts, indent, width, 1, colours.CYAN)
    if race.board.graph.ground is not None:
        lines.append([Span(elided(words.ground_facts(race, cell), width), colours.CYAN)])
    if race.note:
        lines += paragraph(printable(race.note), width, colours.GREY)
    return lines


def _titled(
    record: SearchRecord, text: str, indent: int, width: int, rows: int, ink: int = colours.WHITE
) -> list[Line]:
    """Return a text after a search's title, on exactly this many rows."""
    room = max(1, width - indent)
    wrapped = [*wrap(text, room), *[""] * rows]
    texts = [*wrapped[: rows - 1], elided(" ".join(wrapped[rows - 1 :]).strip(), room)]
    titles = [words.title_of(record), *[""] * (rows - 1)]
    title_ink = colours.AMBER if ink == colours.WHITE else colours.GREY
    return [
        [Span(title.ljust(indent), title_ink), Span(line, ink)]
        for title, line in zip(titles, texts, strict=True)
    ]


def legend(stepper: Stepper, width: int) -> Line:
    """Return the marks that are on the maps now, or else a notice."""
    if stepper.notice:
        return [Span(stepper.notice, colours.YELLOW)]
    race = stepper.race
    position = race.position
    entries = [(marks.OPEN, "open")]
    if stepper.view.level >= ARROWS:
        entries.append((marks.CLOSED._replace(glyph="←"), "closed, facing its parent"))
    else:
        entries.append((marks.CLOSED, "closed"))
    if any(record.upcoming(position) for record in race.records):
        entries.append((marks.NEXT, "next"))
    if any(record.route and record.has_ended(position) for record in race.records):
        entries.append((marks.ROUTE, "route"))
    if stepper.record.smoothed and race.is_at_end:
        entries.append((marks.SMOOTHED, "smoothed"))
        entries.append((marks.CORNER, "corner"))
    if race.board.graph.ground is not None and stepper.view.level >= ARROWS:
        entries.append((marks.LEDGE, "ledge"))
    if race.bodies:
        entries.append((marks.BODY, "enemy"))
    if stepper.view.zoom.rows >= 1 and (stepper.cursor or not race.is_at_end):
        entries.append((marks.WAY_BACK._replace(glyph=" "), "way back"))
    items: list[Line] = [[Span(*mark), Span(f" {label}", colours.GREY)] for mark, label in entries]
    zoom = stepper.view.zoom
    if zoom.rows < 1:
        scale = f"a character is {zoom.columns.denominator}×{zoom.rows.denominator} cells"
        items.append([Span(scale, colours.GREY)])
    for mark, label in ((marks.START, "start"), (marks.GOAL, "goal")):
        items.append([Span(*mark), Span(f" {label}", colours.GREY)])
    return flow(items, width)[0]


def hints(stepper: Stepper, width: int, *, is_root: bool) -> Line:
    """Return as many keys as fit on one line, the most needed first."""
    wanted = [
        Hint("Space", "pause" if stepper.is_playing else "play", "play"),
        Hint(", .", "step", "step"),
        Hint("End", "finish", "last"),
        Hint("I O", "zoom", "zoom-in"),
    ]
    if stepper.can_edit:
        wanted.append(Hint("S G W", "edit", "help"))
    wanted.append(Hint("Arrows", "point", "right"))
    if len(stepper.race.records) > 1:
        solo = Hint("Enter", "all" if stepper.is_solo else "alone", "solo")
        # Where the maps are too small to read, the way to a larger one must not be cut off.
        is_needed = stepper.is_solo or stepper.view.level < ARROWS
        wanted.insert(3 if is_needed else len(wanted), solo)
        wanted.append(Hint("Tab", "next search", "next"))
    wanted.append(Hint("- =", "speed", "faster"))
    always = [Hint("F1", "help", "help"), Hint("Esc", "quit" if is_root else "back", "leave")]
    while wanted and len(key_hints([*wanted, *always], width)) > 1:
        wanted.pop()
    return key_hints([*wanted, *always], width)[0]
