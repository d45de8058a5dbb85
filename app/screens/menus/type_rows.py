"""Writes the rows of a menu that edits an enemy type, and the note on the highlighted one."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.text import Text

from app.play.knobs import Knob
from app.screens.menus.menu import Choice
from core.base.text import cell_width, elided, fitted
from core.render.image import colours
from levels.toml.writing import as_toml
from widgets.base.text_panel import Line, Span, heading, paragraph

# Labels and notes are padded, so that the box keeps its size as the values change.
LABEL_COLUMNS = 22
NOTE_COLUMNS = 47
WIDE_NOTE_COLUMNS = 60
WIDE_WINDOW_COLUMNS = 120  # From this width, a window has room for wide notes.
FIGURE_COLUMNS = 8
NOTE_ROWS = 3  # The note always takes this many rows, under its rule.


class Row(NamedTuple):
    """One row of the menu. A group's heading, and a row that opens a picker, have no knob."""

    group: str
    choice: Choice
    knob: Knob | None = None
    about: str = ""  # This explains a row that has no knob, or says how a task stands.


def knob_texts(knob: Knob, standing: str, window_columns: int) -> tuple[str, str]:
    """Return a knob's label and its note. `standing` says whether a task can run just now."""
    columns = WIDE_NOTE_COLUMNS if window_columns >= WIDE_WINDOW_COLUMNS else NOTE_COLUMNS
    guide = knob.guide
    label = f"  if {guide.name}" if knob.key.startswith("when.") else guide.name
    value = f"‹ {guide.text_of(knob.value)} ›".ljust(FIGURE_COLUMNS)
    change = ""
    if knob.value != knob.first:
        change = " new" if knob.first is None and "." in knob.key else f" was {_first(knob)}"
    change = elided(change, NOTE_COLUMNS // 2)
    room = columns - cell_width(change)
    note = f"{value} {standing or guide.unit_of(knob.value)}"
    if cell_width(note) > room:
        note = note.partition(" (now ")[0]  # Half of a figure would mislead.
    note = elided(note, room)
    # Only a long note widens the box, which would otherwise hide more of the picture.
    note = fitted(note, max(cell_width(note), NOTE_COLUMNS - cell_width(change)))
    return fitted(elided(label, LABEL_COLUMNS), LABEL_COLUMNS), note + change


def _first(knob: Knob) -> str:
    return knob.guide.text_of(knob.first)


def styled(row: Row, text: str) -> Text:
    """Return a row as the list shows it. Headings and changed values stand out."""
    is_changed = row.knob is not None and row.knob.value != row.knob.first
    style = "bold" if row.choice.is_heading or is_changed else ""
    return Text.assemble((text, style), no_wrap=True)


def group_tabs(groups: Iterable[str], current: str) -> Line:
    """Return the groups' names on one line, where a click goes to that group."""
    spans = []
    for group in groups:
        action = f"group {group}"
        if group == current:
            spans.append(Span(f"[{group}]", colours.AMBER, action=action))
        else:
            spans.append(Span(f" {group} ", colours.GREY, action=action))
    return spans


def note_on(row: Row, status: str, width: int) -> list[Line]:
    """Return what a row does, its range, its first value and how a file writes it."""
    knob = row.knob
    title = elided(_in_a_file(knob), width - 1) if knob else row.choice.label
    lines = paragraph(status, width, colours.AMBER)
    lines += paragraph(knob.guide.about if knob else row.about, width)
    if knob:
        lines += paragraph(_range_and_first(knob), width, colours.GREY)
        # What was cut short in the row is given whole, if there is room.
        if row.about and row.about not in row.choice.note and row.about not in knob.guide.about:
            lines += paragraph(row.about, width, colours.GREY)
    blank_rows: list[Line] = [[]] * NOTE_ROWS
    return [heading(title, width), *(lines + blank_rows)[:NOTE_ROWS]]


def _in_a_file(knob: Knob) -> str:
    if knob.value is None:
        return f"In a file: {knob.key}"
    return f"In a file: {knob.key} = {as_toml(knob.value)}"


def _range_and_first(knob: Knob) -> str:
    bounds = knob.guide.bounds(knob.hint)
    first = f"First value: {knob.guide.amount(knob.first)}."
    if knob.first is None and "." in knob.key:
        first = "It did not have this at first."
    return f"{first} From {bounds}." if bounds else first
