"""This menu edits the selected enemy's type, with its tasks' verdicts beside the figures."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from textual.widgets import Input

from app.play.knobs import CONDITIONS, PRIORITY_STEP, Knob, figure_knobs, task_knobs
from app.play.viewer import Viewer
from app.screens.base import Handlers, Hint
from app.screens.menus.menu import Choice, Menu
from app.screens.menus.search_menu import SearchMenu
from app.terminal.reports import Key, Report
from core.ai.why import explain
from core.base.text import elided, fitted
from core.catalog.enemy_type import EnemyType
from core.render.image import colours
from core.render.image.frame import Frame, Raster
from levels.tuning import TuningError, tuned
from widgets.ai.pages import VERDICT_MARKS
from widgets.base.text_panel import Line, paragraph

# Labels and notes have fixed widths, so that the box keeps its size as the values change.
LABEL_COLUMNS = 16
NOTE_COLUMNS = 41
VALUE_COLUMNS = 7
SUMMARY_COLUMNS = 52
HIGHEST_PRIORITY = 1000

ACTIONS_BY_KEY = {"left": "less", "right": "more", "delete": "remove", "backspace": "remove"}
REPEATING_ACTIONS = ("less", "more")  # These go on while their key is held.


class _Row(NamedTuple):
    choice: Choice
    knob: Knob | None = None  # A row that adds a task or a condition has none.


class TuningMenu(Menu):
    """Each row is one value of the type, which the arrows step and Enter opens for typing."""

    NARROWEST = 66
    EXTRA_ROWS = 1
    DIMS = False

    def __init__(self, viewer: Viewer, selected: int) -> None:
        self._viewer = viewer
        self._selected = selected
        self._type_id = viewer.world.enemies[selected].type_id
        super().__init__(f"Tune every {self._kind.name}", behind=viewer.world)
        self._rows: list[_Row] = []
        self._typing: Knob | None = None  # The text box is open for this knob.
        self._status = "Each change takes effect at once."
        self.entry = Input(compact=True, select_on_focus=True)
        self.entry.display = False

    def on_mount(self) -> None:
        self.box.mount(self.entry, before=self.options)

    @property
    def _kind(self) -> EnemyType:
        """The type, with every change so far."""
        return self._viewer.what_if.type_now(self._viewer.world, self._type_id)

    def picture_behind(self, raster: Raster) -> Frame:
        # An undo can take a replay back to its recording, which is another world.
        self.behind = self._viewer.world
        return super().picture_behind(raster)

    def body(self, width: int) -> Sequence[Line]:
        return paragraph(self._status, width, colours.CYAN)

    def hints(self) -> list[Hint]:
        if self._typing:
            return [Hint("Enter", "set", "choose"), Hint("Esc", "cancel", "back")]
        key = self.environment.keymap.caption
        return [
            Hint("←→", "change"),
            Hint("Enter", "type", "choose"),
            Hint("Del", "remove", "remove"),
            Hint(key("undo"), "undo", "undo"),
            Hint(key("rerun"), "run again", "rerun"),
            Hint(key("keep-type"), "keep in a file", "keep-type"),
            Hint("Esc", "back", "back"),
        ]

    def choices(self) -> Sequence[Choice]:
        self._rows = self._current_rows()
        return [row.choice for row in self._rows]

    def _current_rows(self) -> list[_Row]:
        """Return each task with its conditions, the two rows that add more, and the figures."""
        kind = self._kind
        verdicts = self._verdicts()
        rows = []
        for task in kind.task_order:
            priority, *conditions = task_knobs(kind, task)
            rows.append(self._knob_row(task, priority, verdicts.get(task, "")))
            for knob in conditions:
                condition = knob.key.rpartition(".")[2]
                rows.append(self._knob_row(f"  {condition}", knob))
        rows.append(_Row(Choice("Add a task…", self._offer_tasks, stays=True)))
        rows.append(_Row(Choice("Add a condition…", self._ask_which_task, stays=True)))
        rows += [self._knob_row(knob.key, knob) for knob in figure_knobs(kind)]
        return rows

    def _verdicts(self) -> dict[str, str]:
        """Return, for each task, whether the selected enemy can run it now, and why not."""
        world = self._viewer.world
        return {
            verdict.key: f"{VERDICT_MARKS[verdict.status]} {verdict.reason or verdict.status}"
            for verdict in explain(world, world.enemies[self._selected])
        }

    def _knob_row(self, name: str, knob: Knob, verdict: str = "") -> _Row:
        value = f"‹ {knob.text or 'unset'} ›".ljust(VALUE_COLUMNS)
        label = fitted(name, LABEL_COLUMNS)
        note = fitted(f"{value} {verdict}", NOTE_COLUMNS)
        return _Row(Choice(label, partial(self._start_typing, knob), note, stays=True), knob)

    def _offer(self, heading: str, choices: list[Choice]) -> None:
        if choices:
            self.app.push_screen(SearchMenu(heading, choices, behind=self._viewer.world))

    def _offer_tasks(self) -> None:
        """List the tasks that the type lacks. The chosen one comes in above all the others."""
        priorities = self._kind.tasks
        priority = min(HIGHEST_PRIORITY, max(priorities.values(), default=0) + PRIORITY_STEP)
        choices = []
        for key, task in self._viewer.world.repertoire.tasks.items():
            if key not in priorities:
                add = partial(self._set, f"tasks.{key}", str(priority))
                choices.append(Choice(key, add, elided(task.summary, SUMMARY_COLUMNS)))
        self._offer("Add a task", choices)

    def _ask_which_task(self) -> None:
        tasks = self._kind.task_order
        choices = [Choice(task, partial(self._offer_conditions, task)) for task in tasks]
        self._offer("On which task?", choices)

    def _offer_conditions(self, task: str) -> None:
        choices = [
            Choice(name, partial(self._set, f"when.{task}.{name}", first_value))
            for name, (_, first_value) in CONDITIONS.items()
        ]
        self._offer(f"{task}, but only when", choices)

    def _set(self, key: str, text: str) -> bool:
        """Give a key of the type a new value, or none. Return False if the value is refused."""
        world = self._viewer.world
        try:
            kind = tuned(self._kind, key, text, world.types, world.repertoire.tasks)
        except TuningError as error:
            self._status = f"{key}: {error}"
            return False
        self._status = f"{key} = {text}" if text else f"{key} is gone"
        if kind != self._kind:
            self._viewer.tune(kind)
        self._highlight(key)
        return True

    def _highlight(self, key: str) -> None:
        """Follow a knob to its row, because a task's row moves when its priority changes."""
        self._rows = self._current_rows()
        for number, row in enumerate(self._rows):
            if row.knob and row.knob.key == key:
                self.options.highlighted = number

    def _start_typing(self, knob: Knob) -> None:
        self._typing = knob
        self._status = f"{knob.key} ="
        self.entry.display = True
        self.entry.value = knob.text
        self.set_focus(self.entry)

    def _stop_typing(self) -> None:
        self._typing = None
        self.entry.display = False
        self.set_focus(self.options)

    def intercept(self, report: Report) -> bool:
        if not isinstance(report, Key) or report.kind == "release":
            return False
        if self._typing:
            # Every other key belongs to the text box.
            return report.name in ("enter", "escape") and super().intercept(report)
        action = ACTIONS_BY_KEY.get(report.name) or self.environment.keymap.action_for(report)
        if action is None or action not in self._handlers():
            return super().intercept(report)
        if report.kind == "press" or action in REPEATING_ACTIONS:
            self.perform(action)
        return True

    def _handlers(self) -> Handlers:
        return {
            "less": partial(self._step, -1),
            "more": partial(self._step, 1),
            "remove": self._remove,
            "undo": self._undo,
            "keep-type": self._keep_type,
            "rerun": self._rerun,
            "tune": self.leave,
        }

    def perform(self, action: str) -> None:
        if self._typing:
            if action == "back" or self._set(self._typing.key, self.entry.value):
                self._stop_typing()
        elif handler := self._handlers().get(action):
            handler()
        else:
            super().perform(action)
        if self.app.screen is self:
            self.rebuild()

    def _step(self, direction: int) -> None:
        knob = self._rows[self.highlighted_row].knob
        if knob and (text := knob.stepped(direction, list(self._viewer.world.types))):
            self._set(knob.key, text)

    def _remove(self) -> None:
        if knob := self._rows[self.highlighted_row].knob:
            self._set(knob.key, "")

    def _undo(self) -> None:
        self._status = self._viewer.undo()

    def _keep_type(self) -> None:
        self._status = self._viewer.keep_type()

    def _rerun(self) -> None:
        self.leave()
        self._viewer.rerun()
