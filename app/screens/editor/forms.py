"""A form for any table of a level file. A type's has its sheet and portrait beside it."""

from collections.abc import Callable
from dataclasses import replace

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Checkbox, Input, Select

from app.editing.form import Row, enter, rows_for
from app.model.run import new_run
from app.play.places import Game
from app.play.session import Session
from app.screens.base import BaseScreen
from app.terminal.reports import Key, Report
from core.base.clock import TICK
from core.catalog.difficulty import DIFFICULTIES
from core.catalog.enemy_type import EnemyType
from core.render.image import colours
from levels.arena import arena_for
from levels.editing.draft import Draft, EditError
from levels.editing.spots import pair_hint
from levels.problems import KeyPath, printable
from widgets.base.text_panel import Span, TextPanel, key_hints, paragraph
from widgets.catalog.inspector import Inspector
from widgets.catalog.stats import Conditions
from widgets.editor.field_row import FieldRow

KEYS = {
    "escape": "done", "down": "next", "tab": "next", "up": "previous", "shift+tab": "previous",
    "f2": "pick", "f5": "fight", "ctrl+z": "undo", "ctrl+y": "redo", "ctrl+s": "save",
}  # fmt: skip
NOTE_ROWS = 3


class FormScreen(BaseScreen):
    """Each value is written as the user leaves its row."""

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
        super().__init__()
        self._draft, self._path, self._pick, self._save = draft, path, pick, save
        self._rows = {self._widget_for(row): row for row in rows_for(draft, path)}
        self._first = next(
            (w for w, row in self._rows.items() if row.path == first), next(iter(self._rows))
        )
        self._title = TextPanel([[Span(printable(title), colours.AMBER)]], id="form-title")
        self._note, self._key_bar = TextPanel(id="form-note"), TextPanel(id="key-bar")
        self.inspector = Inspector(id="inspector") if path[:1] == ("types",) else None
        self._complaint, self._seconds = "", 0.0
        self._shown: dict[FieldRow, str] = {}

    def _widget_for(self, row: Row) -> FieldRow:
        text, default = row.text_of(self._draft.get(row.path)), row.text_of(row.default)
        text = text or (default if isinstance(row.default, dict) else "")  # to change, not retype
        return FieldRow(row.label, printable(text), default, row.choices, is_tick=row.is_tick)

    def compose(self) -> ComposeResult:
        yield self._title
        yield Horizontal(
            VerticalScroll(*self._rows, can_focus=False, id="fields"),
            *filter(None, [self.inspector]),
        )
        yield from (self._note, self._key_bar)

    def on_mount(self) -> None:
        self._shown = {widget: widget.text for widget in self._rows}
        self._first.entry.focus()

    @property
    def _current(self) -> FieldRow:
        around = self.focused.ancestors if self.focused else ()
        return next((widget for widget in around if isinstance(widget, FieldRow)), self._first)

    @property
    def _kind(self) -> EnemyType | None:
        return self._draft.level.types.get(str(self._path[1])) if self.inspector else None

    def on_descendant_focus(self, _: events.DescendantFocus) -> None:
        self._write()

    def on_select_changed(self, _: Select.Changed) -> None:
        self._write()

    def on_checkbox_changed(self, _: Checkbox.Changed) -> None:
        self._write()

    def on_input_submitted(self, _: Input.Submitted) -> None:
        self.perform("next")

    def _write(self) -> bool:
        """False if something that was typed could not be written."""
        changed = [widget for widget, text in self._shown.items() if widget.text != text]
        written = True
        for widget in changed:
            row, self._shown[widget] = self._rows[widget], widget.text
            try:
                said = enter(self._draft, row, row.value_for(widget.text))
            except EditError as error:
                said, written = str(error), False
            self._complaint = f"{row.label}: {said}" if said else ""
        if changed and written:
            self._reread()
        self.redraw()
        return written

    def _reread(self) -> None:
        for widget, row in self._rows.items():
            value = self._draft.get(row.path)
            if value is not None or not isinstance(row.default, dict):
                widget.show(printable(row.text_of(value)))
            self._shown[widget] = widget.text

    def redraw(self) -> None:
        row, width, level = self._rows[self._current], self.app.size.width - 2, self._draft.level
        for widget, own in self._rows.items():
            widget.set_class(own is row, "-current")
        listed = self._draft.repertoire.tasks if row.label == "tasks" else row.items
        advice = ". ".join(filter(None, (row.about, row.takes, ", ".join(listed))))
        note = [
            *paragraph(self._complaint, width, colours.AMBER),
            *paragraph(advice, width, colours.GREY),
        ]
        self._note.set_lines([*note, *[[]] * NOTE_ROWS][: NOTE_ROWS + bool(self.inspector)])
        hints = [("↑↓", "move", "next"), ("Enter", "choose", "")]
        hints += [("F2", "pick on the map", "pick")] * bool(pair_hint(row.hint))
        hints += [("F5", "fight it", "fight")] * bool(self.inspector)
        self._key_bar.set_lines(key_hints([*hints, ("Esc", "done", "done")], width))
        if self.inspector and (kind := self._kind):
            at = Conditions(DIFFICULTIES["normal"], level.depth, level.chase)
            self.inspector.show(kind, level.types.values(), at, self._draft.repertoire.tasks, None)
            self.inspector.forget_portraits()

    def advance(self, ticks: int, now: float) -> None:
        self._seconds += ticks * TICK

    def draw(self) -> None:
        if self.inspector:
            self.inspector.perform(self.environment.renderer, self._seconds)

    def autosave(self) -> None:
        self._write()

    close = autosave

    def intercept(self, report: Report) -> bool:
        entry = self._current.entry
        if (
            not isinstance(report, Key)
            or report.name not in KEYS
            or (isinstance(entry, Select) and entry.expanded)
        ):
            return False
        if report.kind != "release":
            # After the keys that are still on their way to the row.
            entry.call_later(self.call_later, self.perform, KEYS[report.name])
        return True

    def perform(self, action: str) -> None:
        if self.app.screen is not self or not self._write():
            return
        widgets, row = list(self._rows), self._rows[self._current]
        if action in ("next", "previous"):
            place = widgets.index(self._current) + (1 if action == "next" else -1)
            self.set_focus(widgets[place % len(widgets)].entry)
        elif action in ("undo", "redo"):
            getattr(self._draft, action)()
            self._complaint = ""
            self.leave() if self._path and self._draft.get(self._path) is None else self._reread()
        elif action == "fight" and (kind := self._kind):
            own = self._draft.level
            level = replace(arena_for(kind, own.depth, own.types), chase=own.chase)
            session = Session.starting(new_run("practice", level), level, self._draft.repertoire)
            self.shell.visit(Game(session, debug=True, from_editor=True))
        elif action == "pick" and pair_hint(row.hint):
            self.leave()
            self._pick(row)
        elif action in ("done", "save"):
            self.leave()
            if action == "save":
                self._save()
