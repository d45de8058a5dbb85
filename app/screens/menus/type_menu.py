"""This menu edits an enemy type in words. Tuning and the editor's enemy designer both use it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from msgspec import inspect
from rich.text import Text
from textual.widgets import Input

from app.play.knobs import (
    HIGHEST_PRIORITY,
    Knob,
    condition_knobs,
    figure_knob,
    priority_knob,
    reordered,
)
from app.play.type_keys import NEW_CONDITIONS, PRIORITY_STEP, Guide
from app.screens.base import Handlers, Hint
from app.screens.menus import type_pickers
from app.screens.menus.menu import FRAME_COLUMNS, Choice, Menu, do_nothing
from app.screens.menus.search_menu import SearchMenu
from app.screens.menus.type_rows import NOTE_ROWS, Row, group_tabs, knob_texts, note_on, styled
from app.terminal.reports import Key, Report
from core.ai.words.names import task_title
from core.behaviour import Repertoire
from core.catalog.enemy_type import EnemyType
from core.world import World
from levels.editing.spots import bare_hint
from levels.toml.writing import as_toml
from levels.tuning import TuningError, tuned
from widgets.base.text_panel import Line, TextPanel

TASKS = "Tasks"  # This is the name of the first group.
LONGEST_NUMBER = 30  # This counts characters.
ACTIONS_BY_KEY = {
    "left": "less",
    "right": "more",
    "delete": "remove",
    "backspace": "remove",
    "tab": "next-group",
    "shift+tab": "previous-group",
}
REPEATING_ACTIONS = ("less", "more")  # These go on while their key is held.


class TypeMenu(Menu):
    """Each row is one value of the type, which the arrows step and Enter types or picks.

    A subclass gives the type as `kind`, and puts a changed one in force with `apply`.
    """

    NARROWEST = 78
    EXTRA_ROWS = NOTE_ROWS + 1
    GROUPS: ClassVar[Mapping[str, Mapping[str, Guide]]] = {}  # These follow the tasks.

    def __init__(
        self,
        heading: str,
        first: EnemyType,
        types: Sequence[str],
        repertoire: Repertoire,
        behind: World | None = None,
    ) -> None:
        """`first` is the type before any change, and `types` are those that it may summon."""
        super().__init__(heading, behind=behind, first=1)
        self.status = ""  # This is shown until the highlight moves.
        self._first_kind = first
        self._types = types
        self._repertoire = repertoire
        self._rows: list[Row] = []
        self._typing: Knob | None = None  # The text box is open for this knob.
        self._noted_row = 1
        self.followed_key = ""  # The highlight goes to this knob when the list is next built.
        self._note = TextPanel()
        self.entry = Input(compact=True, select_on_focus=True, max_length=LONGEST_NUMBER)
        self.entry.display = False

    @property
    def kind(self) -> EnemyType:
        """Return the type, with every change so far."""
        raise NotImplementedError

    def apply(self, kind: EnemyType) -> None:
        """Put a changed type in force, or raise `TuningError`."""
        raise NotImplementedError

    def standings(self) -> dict[str, str]:
        """Return what to write beside each task's priority."""
        return {task: self._repertoire.tasks[task].summary for task in self.kind.tasks}

    def remark_on(self, key: str) -> str:
        """Return what to write beside a figure in place of its unit, or an empty string."""
        return ""

    def more_hints(self) -> list[Hint]:
        """Return the hints for a subclass's own keys."""
        return []

    def on_mount(self) -> None:
        self.box.mount(self._note, self.entry, after=self.options)

    # What is shown

    @property
    def _row(self) -> Row:
        return self._rows[min(self.highlighted_row, len(self._rows) - 1)]

    def body(self, width: int) -> Sequence[Line]:
        return [group_tabs([TASKS, *self.GROUPS], self._row.group)] if self.GROUPS else []

    def hints(self) -> list[Hint]:
        if self._typing:
            return [Hint("Enter", "set", "choose"), Hint("Esc", "cancel", "back")]
        return [
            Hint("←→", "change"),
            Hint("Enter", "type or pick", "choose"),
            Hint("Del", "remove or reset", "remove"),
            *self.more_hints(),
            Hint("Esc", "back", "back"),
        ]

    def choices(self) -> Sequence[Choice]:
        self._rows = self._task_rows()
        for group, guides in self.GROUPS.items():
            self._rows.append(_heading_row(group))
            for key in guides:
                knob = figure_knob(self.kind, self._first_kind, key)
                self._rows.append(self._knob_row(group, knob, self.remark_on(key)))
        return [row.choice for row in self._rows]

    def row_text(self, number: int, text: str) -> Text:
        return styled(self._rows[number], text)

    def _task_rows(self) -> list[Row]:
        """Return each task with its conditions, and the rows that open the pickers."""
        kind = self.kind
        standings = self.standings()
        rows = [_heading_row(TASKS, "Tasks: it does the highest that it can")]
        for task in kind.task_order:
            summary = self._repertoire.tasks[task].summary
            priority = priority_knob(kind, self._first_kind, task, summary)
            rows.append(self._knob_row(TASKS, priority, standings.get(task, "")))
            for knob in condition_knobs(kind, self._first_kind, task):
                rows.append(self._knob_row(TASKS, knob))
        pickers = (
            ("Add a task…", self._offer_tasks, "A new task comes in above all the others."),
            ("Add a condition…", self._ask_which_to_limit, "Let a task run only at some times."),
            ("Reorder tasks…", self._ask_which_to_move, "Move a task above or below another."),
        )
        for label, act, about in pickers:
            rows.append(Row(TASKS, Choice(label, act, stays=True), about=about))
        return rows

    def _knob_row(self, group: str, knob: Knob, standing: str = "") -> Row:
        label, note = knob_texts(knob, standing, self.app.size.width)
        return Row(
            group, Choice(label, partial(self._open, knob), note, stays=True), knob, standing
        )

    def rebuild(self) -> None:
        top = self.options.scroll_y
        super().rebuild()
        self.options.scroll_to(y=top, animate=False, immediate=True)  # The list keeps still.
        # A task's row moves when its priority changes.
        for number, row in enumerate(self._rows):
            if row.knob and row.knob.key == self.followed_key:
                self.options.highlighted = number
        self.options.scroll_to_highlight()
        self.followed_key = ""
        self._noted_row = self.highlighted_row
        self._show_note()

    def on_option_list_option_highlighted(self) -> None:
        if self.highlighted_row != self._noted_row:
            self._noted_row = self.highlighted_row
            self.status = ""
            self._show_note()

    def _show_note(self) -> None:
        width = min(self.NARROWEST, self.app.size.width) - FRAME_COLUMNS
        lines = note_on(self._row, self.status, width)
        # The text box takes the place of the note's last row.
        self._note.set_lines(lines[:-1] if self._typing else lines)
        self.text.set_lines(self.text_lines(width))
        if self._rows[self.highlighted_row - 1].choice.is_heading:
            self.call_after_refresh(self._show_heading)

    def _show_heading(self) -> None:
        """Scroll to the heading above the highlighted row, since the highlight passes over it."""
        top = min(self.options.scroll_offset.y, self.highlighted_row - 1)
        self.options.scroll_to(y=top, animate=False)

    # Pickers

    def _offer(self, heading: str, choices: list[Choice]) -> None:
        if choices:
            self.app.push_screen(SearchMenu(heading, choices, behind=self.behind))

    def _offer_tasks(self) -> None:
        tasks = self._repertoire.tasks
        self.app.push_screen(type_pickers.TaskPicker(self.kind, tasks, self._add_task, self.behind))

    def _add_task(self, task: str) -> None:
        highest = max(self.kind.tasks.values(), default=0)
        self._set(f"tasks.{task}", min(HIGHEST_PRIORITY, highest + PRIORITY_STEP))

    def _ask_which_to_limit(self) -> None:
        choices = type_pickers.own_task_choices(self.kind, self._offer_conditions)
        self._offer("A condition on which task?", choices)

    def _offer_conditions(self, task: str) -> None:
        def add(name: str) -> None:
            self._set(f"when.{task}.{name}", NEW_CONDITIONS[name])

        choices = type_pickers.condition_choices(self.kind, task, add)
        self._offer(f"{task_title(task, self.kind)}, but only if", choices)

    def _ask_which_to_move(self) -> None:
        choices = type_pickers.own_task_choices(self.kind, self._offer_places)
        self._offer("Move which task?", choices)

    def _offer_places(self, task: str) -> None:
        def move(place: int) -> None:
            self._set("tasks", reordered(self.kind, task, place))
            self.followed_key = f"tasks.{task}"

        choices = type_pickers.place_choices(self.kind, task, move)
        self._offer(f"Where does {task_title(task, self.kind)} go?", choices)

    def _values_for(self, knob: Knob) -> list[Any]:
        """Return every value that a knob can have, if it is neither a number nor a list."""
        hint = bare_hint(knob.hint)
        if isinstance(hint, inspect.LiteralType):
            return list(hint.values)
        if isinstance(hint, inspect.BoolType):
            return [True, False]
        if knob.key == "pathfinder":
            return [None, *self._repertoire.pathfinders]
        # A file has no way to take a summons away from a base that has one.
        return [None, *self._types] if knob.first is None else list(self._types)

    def _open(self, knob: Knob) -> None:
        """Open a text box for a number, or else a list of what the knob can be."""
        change = partial(self._set, knob.key)
        if knob.is_number:
            self._start_typing(knob)
        elif knob.is_list:
            self.app.push_screen(type_pickers.TickMenu(knob.guide, knob.value, change, self.behind))
        elif isinstance(knob.value, bool):
            change(not knob.value)
        else:
            values = self._values_for(knob)
            choices = [Choice(knob.guide.text_of(one), partial(change, one)) for one in values]
            self._offer(knob.guide.name, choices)

    # Changes

    def _set(self, key: str, value: Any) -> bool:
        """Give a key of the type a new value, or none. Return False if the value is refused."""
        try:
            kind = self._with_value(key, value)
            if kind != self.kind:
                self.apply(kind)
        except TuningError as error:
            self.status = f"That cannot be: {error}."
            return False
        self.status = ""
        self.followed_key = key
        return True

    def _with_value(self, key: str, value: Any) -> EnemyType:
        if value is None and "." not in key:
            unset: dict[str, Any] = {key: None}
            return replace(self.kind, **unset)
        text = "" if value is None else as_toml(value)
        mods = self._repertoire
        return tuned(self.kind, key, text, self._types, mods.tasks, mods.pathfinders)

    def _step(self, direction: int) -> None:
        knob = self._row.knob
        if knob is None:
            return
        if knob.is_number:
            self._set(knob.key, knob.stepped_number(direction))
        elif knob.is_list:
            self._open(knob)
        else:
            self._set(knob.key, knob.stepped_choice(direction, self._values_for(knob)))

    def _remove(self) -> None:
        """Take a task or a condition away, or give a figure its first value again."""
        if knob := self._row.knob:
            self._set(knob.key, None if "." in knob.key else knob.first)

    def _start_typing(self, knob: Knob) -> None:
        self._typing = knob
        self.status = f"{knob.guide.name}: type a number from {knob.guide.bounds(knob.hint)}."
        self.entry.display = True
        self.entry.value = "" if knob.value is None else knob.guide.text_of(knob.value)
        self.set_focus(self.entry)

    def _accept_typing(self, knob: Knob) -> bool:
        """Set the number that was typed, and return False if it is refused."""
        if not self.entry.value.strip():
            self._remove()
            return True
        try:
            number = knob.guide.number_from(self.entry.value, knob.hint)
        except TuningError as error:
            self.status = f"That cannot be: {error}."
            return False
        return self._set(knob.key, number)

    def _stop_typing(self) -> None:
        self._typing = None
        self.status = ""
        self.entry.display = False
        self.set_focus(self.options)

    # Keys

    def _go_to_group(self, group: str) -> None:
        heading = next(number for number, row in enumerate(self._rows) if row.group == group)
        self.status = ""
        self.options.highlighted = heading + 1
        self.call_after_refresh(self.options.scroll_to, y=heading, animate=False)

    def _turn_group(self, direction: int) -> None:
        groups = [TASKS, *self.GROUPS]
        self._go_to_group(groups[(groups.index(self._row.group) + direction) % len(groups)])

    def handlers(self) -> Handlers:
        """Return what each of the menu's own actions does."""
        return {
            "less": partial(self._step, -1),
            "more": partial(self._step, 1),
            "remove": self._remove,
            "next-group": partial(self._turn_group, 1),
            "previous-group": partial(self._turn_group, -1),
            **{f"group {name}": partial(self._go_to_group, name) for name in [TASKS, *self.GROUPS]},
        }

    def intercept(self, report: Report) -> bool:
        if not isinstance(report, Key) or report.kind == "release":
            return False
        if self._typing:
            # Every other key belongs to the text box.
            return report.name in ("enter", "escape") and super().intercept(report)
        action = ACTIONS_BY_KEY.get(report.name) or self.environment.keymap.action_for(report)
        if action is None or action not in self.handlers():
            return super().intercept(report)
        if report.kind == "press" or action in REPEATING_ACTIONS:
            self.perform(action)
        return True

    def perform(self, action: str) -> None:
        if self._typing:
            if action == "back" or self._accept_typing(self._typing):
                self._stop_typing()
        elif handler := self.handlers().get(action):
            handler()
        else:
            super().perform(action)
        if self.app.screen is self:
            self.rebuild()


def _heading_row(group: str, label: str = "") -> Row:
    return Row(group, Choice(f"── {label or group}", do_nothing, stays=True, is_heading=True))
