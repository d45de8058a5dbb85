"""A form for any table of a level file. A type's form has its sheet and portrait beside it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from app.editing.form import Row, enter, picked_in_words, rows_for
from app.model.run import new_run
from app.play.knobs import guide_to
from app.play.places import Game
from app.play.session import Session
from app.screens.base import BaseScreen
from app.screens.editor.tasks_menu import TasksMenu
from app.screens.menus.type_pickers import TickMenu
from app.terminal.reports import Key, Report
from core.base.clock import TICK
from core.catalog.difficulty import DIFFICULTIES
from core.catalog.enemy_type import EnemyType
from core.render.image import colours
from levels.arena import arena_for
from levels.editing.draft import Draft, EditError
from levels.editing.spots import entries_of, pair_hint
from levels.problems import KeyPath, printable
from widgets.base.text_panel import Line, Span, TextPanel, key_hints, paragraph
from widgets.catalog.inspector import Inspector
from widgets.catalog.stats import Conditions
from widgets.editor.field_row import Dropdown, FieldRow, Opener

KEYS = {
    "escape": "done",
    "down": "next",
    "tab": "next",
    "up": "previous",
    "shift+tab": "previous",
    "f2": "pick",
    "f5": "fight",
    "ctrl+z": "undo",
    "ctrl+y": "redo",
    "ctrl+s": "save",
}
_KEYS_OF_OPEN_LIST = ("up", "down", "escape")
NOTE_ROWS = 3  # The note always takes this many rows, and one more in a type's form.


class _FormField:
    """Joins a row of the form to its widget."""

    def __init__(self, draft: Draft, row: Row) -> None:
        self._draft = draft
        self.row = row
        self._written = self._text_in_draft()  # The widget showed this when it was last written.
        default = printable(row.text_of(row.default))
        choices = [printable(choice) for choice in row.choices]
        self.widget = FieldRow(
            row.label,
            self._written,
            default,
            choices,
            is_tick=row.is_tick,
            is_picked=row.is_picked,
            words_for=row.words_for,
        )

    def _text_in_draft(self) -> str:
        value = self._draft.get(self.row.path)
        text = printable(self.row.text_of(value))
        if self.row.is_tick and text != "true":
            return ""
        return text

    @property
    def is_changed(self) -> bool:
        """Whether the widget holds something that the draft does not."""
        return self.widget.text != self._written

    def write(self) -> str:
        """Write the widget's value, and return any complaint about it. Raise `EditError`."""
        text = self.widget.text
        # A character that was spelt out to be shown, such as a line break, becomes itself again.
        for character in set(self.row.text_of(self._draft.get(self.row.path))):
            text = text.replace(printable(character), character)
        complaint = enter(self._draft, self.row.path, self.row.value_for(text))
        self._written = self.widget.text
        return complaint

    def reread(self) -> None:
        """Show the draft's value, in place of anything that was typed."""
        self._written = self._text_in_draft()
        self.widget.show(self._written)

    def describe(self, kind: EnemyType) -> None:
        """Show what depends on the type as a whole: the unit, and what was picked in a menu."""
        self.widget.show_unit(guide_to(str(self.row.path[-1]), kind).unit)
        if isinstance(self.widget.entry, Opener):
            words = printable(picked_in_words(self.row, kind))
            self.widget.entry.update(Text(words), layout=False)


class FormScreen(BaseScreen):
    """Each value is written to the draft as the user leaves its row.

    A value that cannot be written holds the form where it is, until it is mended or dropped.
    """

    AUTO_FOCUS = None

    def __init__(
        self,
        draft: Draft,
        path: KeyPath,
        title: str,
        *,
        pick: Callable[[Row], object],
        save: Callable[[], object],
        first: KeyPath = (),
    ) -> None:
        """`pick` and `save` are called once the form has closed. `first` is the row to start on."""
        super().__init__()
        self._draft = draft
        self._path = path
        self._pick = pick
        self._save = save
        self.fields = [_FormField(draft, row) for row in rows_for(draft, path)]
        wanted = (field for field in self.fields if field.row.path == first)
        self._first = next(wanted, self.fields[0])
        self._title = TextPanel([[Span(printable(title), colours.AMBER)]], id="form-title")
        self._note = TextPanel(id="form-note")
        self._key_bar = TextPanel(id="key-bar")
        self.inspector = Inspector(id="inspector") if path[:1] == ("types",) else None
        self._complaint = ""
        self._is_stuck = False  # Something that was typed could not be written.
        self._seconds = 0.0  # The portrait has been moving for this long.
        self._actions: dict[str, Callable[[], None]] = {
            "next": partial(self._move, 1),
            "previous": partial(self._move, -1),
            "undo": partial(self._travel, draft.undo),
            "redo": partial(self._travel, draft.redo),
            "pick": self._pick_on_map,
            "fight": self._fight,
            "save": self._leave_and_save,
            "done": self.leave,
        }

    def compose(self) -> ComposeResult:
        yield self._title
        with Horizontal():
            yield VerticalScroll(*self._field_widgets(), can_focus=False, id="fields")
            if self.inspector:
                yield self.inspector
        yield self._note
        yield self._key_bar

    def _field_widgets(self) -> list[Widget]:
        """Return the rows' widgets, with a heading before each group."""
        widgets: list[Widget] = []
        group = ""
        for field in self.fields:
            if field.row.group != group:
                group = field.row.group
                widgets.append(Static(f"── {group}", classes="group"))
            widgets.append(field.widget)
        return widgets

    def on_mount(self) -> None:
        self._first.widget.entry.focus()

    @property
    def _current(self) -> _FormField:
        around = self.focused.ancestors if self.focused else ()
        return next((field for field in self.fields if field.widget in around), self._first)

    @property
    def _kind(self) -> EnemyType | None:
        """The type that is being designed, if this is a type's form."""
        return self._draft.level.types.get(str(self._path[1])) if self.inspector else None

    # Writing to the draft

    def on_descendant_focus(self) -> None:
        self._write_and_show()

    def on_select_changed(self) -> None:
        self._write_and_show()

    def on_checkbox_changed(self) -> None:
        self._write_and_show()

    def on_input_submitted(self) -> None:
        self.perform("next")

    def on_opener_pressed(self) -> None:
        self._write_and_show()
        row = self._current.row
        kind = self._kind
        if self._is_stuck or kind is None or row.guide is None or self.app.screen is not self:
            return
        menu: BaseScreen
        if row.items:
            ticked = getattr(kind, str(row.path[-1]))
            menu = TickMenu(row.guide, ticked, partial(self._write_list, row))
        else:
            menu = TasksMenu(self._draft, kind.id)
        self.app.push_screen(menu)

    def _write_list(self, row: Row, items: list[str]) -> None:
        try:
            self._complaint = enter(self._draft, row.path, items)
        except EditError as error:
            self._complaint = f"{row.label}: {error}"

    def on_screen_resume(self) -> None:
        self.redraw()

    def _write_and_show(self) -> None:
        # A message may arrive after the form has closed, when its path may mean something else.
        if self.is_active:
            self._write()
            self.redraw()

    def _write(self) -> None:
        """Write each changed value. One that is refused stays in its widget, to be mended."""
        if not self.ready:
            return  # A list has no value until it is mounted.
        changed = [field for field in self.fields if field.is_changed]
        refusals = []
        if changed or self._is_stuck:
            self._complaint = ""
        for field in changed:
            try:
                complaint = field.write()
            except EditError as error:
                refusals.append(f"{field.row.label}: {error}")
            else:
                self._complaint = f"{field.row.label}: {complaint}" if complaint else ""
        self._is_stuck = bool(refusals)
        if refusals:
            self._complaint = refusals[0]
        if changed:
            # One value can clear another, as a trigger's new cause clears the old one.
            for field in self.fields:
                if not field.is_changed:
                    field.reread()

    def _reread(self) -> None:
        self._complaint = ""
        self._is_stuck = False
        for field in self.fields:
            field.reread()
        self.redraw()

    def autosave(self) -> None:
        self._write()

    def close(self) -> None:
        self._write()
        if self._is_stuck:
            message = f"what was typed in the form was left out. {self._complaint}"
            self.environment.exit_messages.append(message)

    # Drawing

    def redraw(self) -> None:
        current = self._current
        for field in self.fields:
            field.widget.set_class(field is current, "-current")
        width = self.app.size.width - 2  # The panels have a column of padding on each side.
        self._note.set_lines(self._note_on(current.row, width))
        self._key_bar.set_lines(key_hints(self.legible(self._hints_for(current.row)), width))
        kind = self._kind
        if self.inspector and kind:
            for field in self.fields:
                field.describe(kind)
            level = self._draft.level
            conditions = Conditions(
                DIFFICULTIES["normal"], level.depth, level.chase, level.arsenal()
            )
            tasks = self._draft.repertoire.tasks
            self.inspector.show(kind, level.types.values(), conditions, tasks, None)
            self.inspector.forget_portraits()

    def _note_on(self, row: Row, width: int) -> list[Line]:
        """Return any complaint, and then what the row means and what it takes."""
        items = "" if row.guide else ", ".join(row.items)
        takes = f"{row.takes}, of: {items}" if items else row.takes
        parts = (row.about, takes, self._origin_of(row))
        advice = ". ".join(part for part in parts if part)
        lines = paragraph(printable(self._complaint), width, colours.AMBER)
        lines += paragraph(printable(advice), width, colours.GREY)
        rows = NOTE_ROWS + 1 if self.inspector else NOTE_ROWS
        blank_rows: list[Line] = [[]] * rows
        return (lines + blank_rows)[:rows]

    def _origin_of(self, row: Row) -> str:
        """Return a row's key as a file writes it, and any figure that a type's base has for it."""
        key = row.key.replace(" ", ".")
        base = self._draft.level.types.get(str(self._draft.get((*self._path, "base"))))
        if base is None or base is self._kind or not (row.guide and row.guide.bounds(row.hint)):
            return f"In a file: {key}"
        first = guide_to(key, base).amount(getattr(base, key))
        return f"First value, from {base.the_name}: {first}. In a file: {key}"

    def _hints_for(self, row: Row) -> list[tuple[str, str, str]]:
        if self._is_stuck:
            return [("Enter", "try again", "next"), ("Esc", "drop what was typed", "done")]
        hints = [("↑↓", "move", "next"), ("Enter", "choose", "")]
        if pair_hint(row.hint):
            hints.append(("F2", "pick on the map", "pick"))
        if self.inspector:
            hints.append(("F5", "fight it", "fight"))
        hints.append(("Esc", "done", "done"))
        return hints

    def advance(self, ticks: int, now: float) -> None:
        self._seconds += ticks * TICK

    def draw(self) -> None:
        if self.inspector:
            self.inspector.draw_portraits(self.environment.renderer, self._seconds)

    # Keys

    def intercept(self, report: Report) -> bool:
        if not isinstance(report, Key) or report.kind == "release":
            return False
        entry = self._current.widget.entry
        action = KEYS.get(report.name)
        if isinstance(entry, Dropdown) and entry.expanded:
            if action is None or report.name in _KEYS_OF_OPEN_LIST:
                return False
            entry.accept()
        elif isinstance(entry, Dropdown) and report.text.isalnum():
            entry.action_show_overlay()  # The letter goes on to the list, as the start of a search.
        if action is None:
            return False
        self.perform(action)
        return True

    def perform(self, action: str) -> None:
        if self._is_stuck and action in ("done", "undo"):
            self._reread()
            return
        self._write_and_show()
        if not self._is_stuck:
            self._actions[action]()

    def _move(self, rows: int) -> None:
        place = (self.fields.index(self._current) + rows) % len(self.fields)
        self.set_focus(self.fields[place].widget.entry)

    def _travel(self, undo_or_redo: Callable[[], bool]) -> None:
        """Undo or redo, and close the form if its path may now lead to nothing or to another."""
        siblings = self._count_siblings()
        undo_or_redo()
        is_gone = bool(self._path) and self._draft.get(self._path) is None
        if is_gone or self._count_siblings() != siblings:
            self.leave()
        else:
            self._reread()

    def _count_siblings(self) -> int:
        """Return the length of the list that the form's entry is in."""
        return len(entries_of(self._draft.data, str(self._path[0]))) if self._path else 0

    def _pick_on_map(self) -> None:
        row = self._current.row
        if pair_hint(row.hint):
            self.leave()
            self._pick(row)

    def _leave_and_save(self) -> None:
        self.leave()
        self._save()

    def _fight(self) -> None:
        """Fight the type that is being designed, in an arena."""
        kind = self._kind
        if kind is None:
            return
        own = self._draft.level
        if any(printable(name) != name for name in own.types):
            self._complaint = "First rename the type that has a control character in its name"
            self.redraw()
            return
        arena = arena_for(kind, own.depth, own.types)
        level = replace(arena, chase=own.chase, weapon_changes=own.weapon_changes)
        session = Session.starting(new_run("practice", level), level, self._draft.repertoire)
        self.shell.visit(Game(session, debug=True, from_editor=True, practice_fight=True))
