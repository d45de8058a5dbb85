"""This menu binds keys to actions."""

from collections.abc import Sequence
from functools import partial

from app.input.keymap import ACTIONS
from app.screens.base import Hint
from app.screens.menus.menu import Choice, Menu, Question
from app.terminal.key_names import MODIFIERS, WHY_NO_MODIFIERS
from app.terminal.reports import Key, Report
from core.render.image import colours
from core.world import World
from widgets.base.text_panel import Line, Span, paragraph

ADD_KEYS = ("+", "=")  # On many keyboards these are one key, with and without Shift.


class KeysMenu(Menu):
    """Every action with its keys. Once an action is chosen, the next key pressed is bound to it."""

    def __init__(self, behind: World | None) -> None:
        super().__init__("Keys", behind=behind)
        self._awaiting: str | None = None  # This action is waiting for its new key.
        self._keeps_old_keys = False

    def body(self, width: int) -> Sequence[Line]:
        if self._awaiting is None:
            return [[Span("Choose an action, then press its new key.", colours.GREY)]]
        which = "another" if self._keeps_old_keys else "a"
        request = f"Press {which} key for: {ACTIONS[self._awaiting].label}"
        return [
            *paragraph(request, width, colours.AMBER),
            *paragraph(f"{WHY_NO_MODIFIERS}, or hold one with it.", width, colours.GREY),
        ]

    def choices(self) -> Sequence[Choice]:
        keymap = self.environment.keymap
        choices = []
        for name, action in ACTIONS.items():
            replace_keys = partial(self._await_key, name, keep_old_keys=False)
            keys = keymap.captions(name, joint=" or ")
            choices.append(Choice(action.label, replace_keys, keys, stays=True))
        choices.append(Choice("Reset all keys", self._ask_to_reset, stays=True))
        return choices

    def hints(self) -> list[Hint]:
        return [
            Hint("Enter", "replace", "choose"),
            Hint("+", "add a key", "add"),
            Hint("Esc", "back", "back"),
        ]

    def intercept(self, report: Report) -> bool:
        if not isinstance(report, Key):
            return super().intercept(report)
        if self._awaiting is not None:
            self._take_key(self._awaiting, report)
            return True
        if report.name in ADD_KEYS and report.kind == "press":
            self.perform("add")
            return True
        return super().intercept(report)

    def perform(self, action: str) -> None:
        if action != "add":
            super().perform(action)
        elif self.highlighted_row < len(ACTIONS):
            self._await_key(list(ACTIONS)[self.highlighted_row], keep_old_keys=True)
            self.rebuild()

    def _await_key(self, action: str, *, keep_old_keys: bool) -> None:
        self._awaiting = action
        self._keeps_old_keys = keep_old_keys

    def _take_key(self, action: str, key: Key) -> None:
        """Bind the key that was waited for. Esc gives up, and a modifier alone is ignored."""
        if key.kind != "press" or key.name in MODIFIERS:
            return
        if key.name != "escape":
            self._bind(action, key)
        self._awaiting = None
        self.rebuild()

    def _bind(self, action: str, key: Key) -> None:
        """Give the key to this action, and take it away from any other."""
        keymap = self.environment.keymap
        old_action = keymap.action_for(key)
        if old_action is not None and old_action != action:
            name = keymap.caption_of_keys(key.name)
            self.notices = [f"{name} no longer does: {ACTIONS[old_action].label}"]

        bindings = {}
        for other_action, keys in self.environment.settings.keys.items():
            bindings[other_action] = tuple(other for other in keys if other != key.name)
        new_keys = list(keymap.keys[action]) if self._keeps_old_keys else []
        if key.name not in new_keys:
            new_keys.append(key.name)
        bindings[action] = tuple(new_keys)
        self.shell.change_settings(keys=bindings)

    def _ask_to_reset(self) -> None:
        reset = partial(self.shell.change_settings, keys={})
        self.app.push_screen(Question("Forget every key you bound?", "Reset", reset, self.behind))
