"""Editing the selected enemy's type, with its tasks' verdicts beside the figures."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual.widgets import Input

from app.play import actions
from app.play.knobs import CONDITIONS, PRIORITY_STEP, Knob, figure_knobs, task_knobs
from app.play.viewer import Viewer
from app.screens.menus.menu import Choice, Menu
from app.terminal.reports import Key, Report
from core.ai.why import explain
from core.base.text import fitted
from core.catalog.enemy_type import EnemyType
from core.render.image import colours
from core.render.image.frame import Frame, Raster
from levels.tuning import TuningError, tuned
from widgets.ai.mind import VERDICT_MARKS
from widgets.base.text_panel import Line, paragraph

NOTE_WIDTH = 41


class TuningMenu(Menu):
    NARROWEST, EXTRA_ROWS = 66, 1

    def __init__(self, viewer: Viewer, selected: int) -> None:
        self._viewer, self._selected = viewer, selected
        self._type_id = viewer.world.enemies[selected].type_id
        super().__init__(f"Tune every {self._kind.name}", behind=viewer.world)
        self._knobs: list[Knob | None] = []  # for each row
        self._typing: Knob | None = None
        self._said = "Each change takes effect at once."
        self.entry = Input(compact=True, select_on_focus=True)
        self.entry.display = False

    def on_mount(self) -> None:
        self.box.mount(self.entry, before=self.options)

    @property
    def _kind(self) -> EnemyType:
        return self._viewer.what_if.type_now(self._viewer.world, self._type_id)

    def picture_behind(self, raster: Raster) -> Frame:
        return self.environment.renderer.view(self._viewer.world, raster, bare=True)

    def body(self, width: int) -> Sequence[Line]:
        return paragraph(self._said, width, colours.CYAN)

    def hints(self) -> list[tuple[str, str, str]]:
        if self._typing:
            return [("Enter", "set", "choose"), ("Esc", "cancel", "back")]
        key = self.environment.keymap.caption
        return [
            ("←→", "change", ""),
            ("Enter", "type", "choose"),
            ("Del", "remove", "remove"),
            (key("undo"), "undo", "undo"),
            (key("rerun"), "run again", "rerun"),
            (key("keep-type"), "keep in a file", "keep-type"),
            ("Esc", "back", "back"),
        ]

    def choices(self) -> Sequence[Choice]:
        kind, world = self._kind, self._viewer.world
        verdicts = {v.key: v for v in explain(world, world.enemies[self._selected])}
        rows: list[tuple[Knob | None, Choice]] = []
        for task in kind.task_order:
            priority, *conditions = task_knobs(kind, task)
            verdict = verdicts.get(task)
            said = (
                f"{VERDICT_MARKS[verdict.status][0]} {verdict.reason or verdict.status}"
                if verdict
                else ""
            )
            rows.append(self._row(task, priority, said))
            rows += (self._row(f"  {knob.key.rpartition('.')[2]}", knob) for knob in conditions)
        rows.append((None, Choice("Add a task…", self._offer_tasks, stays=True)))
        rows.append((None, Choice("Add a condition…", self._offer_owners, stays=True)))
        rows += (self._row(knob.key, knob) for knob in figure_knobs(kind))
        self._knobs = [knob for knob, _ in rows]
        return [choice for _, choice in rows]

    def _row(self, label: str, knob: Knob, said: str = "") -> tuple[Knob, Choice]:
        value = f"‹ {knob.text or 'unset'} ›"
        note = fitted(f"{value:<7} {said}", NOTE_WIDTH)
        return knob, Choice(fitted(label, 16), partial(self._type_in, knob), note, stays=True)

    def _offer(self, heading: str, choices: Iterable[Choice]) -> None:
        if listed := list(choices):
            self.app.push_screen(Menu(heading, listed, behind=self._viewer.world))

    def _offer_tasks(self) -> None:
        kind, tasks = self._kind, self._viewer.world.repertoire.tasks
        first = str(min(1000, max(kind.tasks.values(), default=0) + PRIORITY_STEP))
        choices = (
            Choice(key, partial(self._set, f"tasks.{key}", first), fitted(task.summary, 52))
            for key, task in tasks.items()
            if key not in kind.tasks
        )
        self._offer("Add a task", choices)

    def _offer_owners(self) -> None:
        tasks = self._kind.task_order
        self._offer(
            "On which task?", (Choice(t, partial(self._offer_conditions, t)) for t in tasks)
        )

    def _offer_conditions(self, task: str) -> None:
        choices = (
            Choice(name, partial(self._set, f"when.{task}.{name}", first))
            for name, (_, first) in CONDITIONS.items()
        )
        self._offer(f"{task}, but only when", choices)

    def _set(self, key: str, text: str) -> bool:
        try:
            world = self._viewer.world
            kind = tuned(self._kind, key, text, world.types, world.repertoire.tasks)
        except TuningError as error:
            self._said = f"{key}: {error}"
            return False
        self._said = f"{key} = {text}" if text else f"{key} is gone"
        if kind != self._kind:
            self._viewer.tune(kind)
        self.choices()  # a task's row moves with its priority, and the highlight follows it
        keys = [knob and knob.key for knob in self._knobs]
        self.options.highlighted = keys.index(key) if key in keys else self.options.highlighted
        return True

    def _type_in(self, knob: Knob | None) -> None:
        self._typing, self.entry.display = knob, knob is not None
        if knob:
            self._said, self.entry.value = f"{knob.key} =", knob.text
        self.set_focus(self.entry if knob else self.options)

    def intercept(self, report: Report) -> bool:
        if not isinstance(report, Key) or report.kind == "release":
            return False
        if self._typing:
            return report.name in ("enter", "escape") and super().intercept(report)
        own = {"left": "less", "right": "more", "delete": "remove", "backspace": "remove"}
        action = own.get(report.name) or self.environment.keymap.action_for(report)
        if action not in (*own.values(), "undo", "rerun", "keep-type", "tune"):
            return super().intercept(report)
        if report.kind == "press" or action in ("less", "more"):
            self.perform(action)
        return True

    def perform(self, action: str) -> None:
        knob = self._knobs[self.options.highlighted or 0]
        if self._typing:
            if action == "back" or self._set(self._typing.key, self.entry.value):
                self._type_in(None)
        elif action in ("less", "more"):
            types = list(self._viewer.world.types)
            if knob and (text := knob.stepped(1 if action == "more" else -1, types)):
                self._set(knob.key, text)
        elif action == "remove":
            if knob:
                self._set(knob.key, "")
        elif action in ("undo", "keep-type"):
            self._said = self._viewer.undo() if action == "undo" else self._viewer.keep_type()
        elif action in ("rerun", "tune"):
            self.leave()
            actions.perform(self._viewer, action)
        else:
            super().perform(action)
        if self.app.screen is self:
            self.rebuild()
