"""The settings screen, and the screen for rebinding keys."""

from collections.abc import Sequence
from functools import partial

from app.input.keymap import ACTIONS, caption
from app.model.settings import Settings
from app.runtime.looks import current_look
from app.screens.menus.menu import Choice, Menu, Question
from app.terminal.key_names import MODIFIERS, WHY_NO_MODIFIERS
from app.terminal.reports import Key, Report
from core.base.codec import choices_of
from core.render.image import colours
from core.world import World
from widgets.base.text_panel import Line, Span, paragraph
from widgets.display import samples

PICTURE_LABELS = {
    "cells": "Cells",
    "pixels": "Real pixels",
    "graphics": "Graphics",
    "colors": "Colours",
    "fov": "Field of view",
    "brightness": "Brightness",
    "crosshair": "Crosshair",
    "flashes": "Flashes, flicker, sway",
    "fps": "Frames a second",
}
LABELS = {
    "sound": "Sound",
    "volume": "Volume",
    "music": "Music",
    "music_volume": "Music volume",
    "turn_speed": "Turning speed",
    "mouse_look": "Mouse look",
    "mouse_sensitivity": "Mouse sensitivity",
    "layout": "Keyboard layout",
    "walk": "Walk on after a turn",
    "compass": "Compass",
}
WALKS: dict[object, str] = {"carry": "briefly", "latch": "until stopped"}
STEPS: dict[str, Sequence[float]] = {
    "fov": range(60, 111, 5),
    "brightness": range(50, 201, 10),
    "fps": (15, 20, 30, 60),
    "music_volume": range(0, 101, 10),
    "turn_speed": (50, 75, 100, 125, 150, 175, 200, 250, 300),
    "volume": range(0, 101, 10),
    "mouse_sensitivity": (0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0),
}


class _SettingsPage(Menu):
    """Its settings come first among its rows."""

    DIMS = False  # so that a change can be judged

    def __init__(self, heading: str, labels: dict[str, str], behind: World | None) -> None:
        super().__init__(heading, behind=behind)
        self._labels = labels

    def setting_rows(self) -> list[Choice]:
        rows = []
        for name, label in self._labels.items():
            value = getattr(self.environment.settings, name)
            shown = ("off", "on")[value] if isinstance(value, bool) else value
            shown = WALKS.get(shown, shown)
            rows.append(Choice(label, partial(self._cycle, name, 1), f"‹ {shown} ›", stays=True))
        return rows

    def hints(self) -> list[tuple[str, str, str]]:
        return [("↑↓", "move", ""), ("←→", "change", "choose"), ("Esc", "back", "back")]

    def intercept(self, report: Report) -> bool:
        row = self.options.highlighted or 0
        if isinstance(report, Key) and report.name in ("left", "right") and row < len(self._labels):
            if report.kind != "release":
                self._cycle(list(self._labels)[row], 1 if report.name == "right" else -1)
                self.rebuild()
            return True
        return super().intercept(report)

    def _cycle(self, name: str, direction: int) -> None:
        value = getattr(self.environment.settings, name)
        steps = list(STEPS.get(name) or choices_of(Settings, name) or (False, True))
        if value not in steps:  # a figure from the file, between two steps
            steps = sorted([*steps, value])
        self.shell.change_settings(**{name: steps[(steps.index(value) + direction) % len(steps)]})


class SettingsMenu(_SettingsPage):
    def __init__(self, behind: World | None) -> None:
        super().__init__("Settings", LABELS, behind)

    def choices(self) -> Sequence[Choice]:
        push = self.app.push_screen
        return [
            *self.setting_rows(),
            Choice("Picture…", lambda: push(PictureMenu(self.behind)), stays=True),
            Choice("Keys…", lambda: push(KeysMenu(self.behind)), stays=True),
            Choice("Done", lambda: None),
        ]


class PictureMenu(_SettingsPage):
    def __init__(self, behind: World | None) -> None:
        super().__init__("Picture", PICTURE_LABELS, behind)

    def body(self, width: int) -> Sequence[Line]:
        display = self.environment.display
        sheet = samples.cell_samples(display.cells)
        rows = zip(sheet.lines(), sheet.fg.tolist(), sheet.bg.tolist(), strict=True)
        return [
            *(list(map(Span, *row)) for row in rows if not display.ascii),
            *paragraph(samples.ADVICE * (not display.ascii), width, colours.GREY),
            [Span("Now: ", colours.GREY), Span(current_look(self.environment))],
        ]

    def choices(self) -> Sequence[Choice]:
        return [*self.setting_rows(), Choice("Done", lambda: None)]


class KeysMenu(Menu):
    def __init__(self, behind: World | None) -> None:
        super().__init__("Keys", behind=behind)
        self._rebinding: str | None = None
        self._adding = False  # rather than replacing

    def hints(self) -> list[tuple[str, str, str]]:
        return [("Enter", "replace", "choose"), ("+", "add a key", "add"), ("Esc", "back", "back")]

    def perform(self, action: str) -> None:
        if action != "add":
            super().perform(action)
        elif (row := self.options.highlighted or 0) < len(ACTIONS):
            self._rebinding, self._adding = list(ACTIONS)[row], True
            self.rebuild()

    def body(self, width: int) -> Sequence[Line]:
        if self._rebinding is None:
            return [[Span("Choose an action, then press its new key.", colours.GREY)]]
        which, label = "another" if self._adding else "a", ACTIONS[self._rebinding].label
        return [
            *paragraph(f"Press {which} key for: {label}", width, colours.AMBER),
            *paragraph(f"{WHY_NO_MODIFIERS}, or hold one with it.", width, colours.GREY),
        ]

    def choices(self) -> Sequence[Choice]:
        keymap = self.environment.keymap
        rows = [
            Choice(action.label, partial(self._begin, name), keymap.captions(name), stays=True)
            for name, action in ACTIONS.items()
        ]
        return [
            *rows,
            Choice("Reset all keys", self._ask_to_reset, stays=True),
        ]

    def _ask_to_reset(self) -> None:
        reset = partial(self.shell.change_settings, keys={})
        self.app.push_screen(Question("Forget every key you bound?", "Reset", reset, self.behind))

    def _begin(self, action: str) -> None:
        self._rebinding, self._adding = action, False

    def intercept(self, report: Report) -> bool:
        if self._rebinding is None or not isinstance(report, Key):
            if isinstance(report, Key) and report.name in ("+", "=") and report.kind == "press":
                self.perform("add")
                return True
            return super().intercept(report)
        if report.kind == "press" and report.name not in MODIFIERS:
            if report.name != "escape":
                own, keymap = self.environment.settings.keys, self.environment.keymap
                loser = keymap.action_for(report)
                if loser not in (None, self._rebinding):
                    self.notices = [
                        f"{caption(report.name)} no longer does: {ACTIONS[loser].label}"
                    ]
                others = {a: tuple(k for k in keys if k != report.name) for a, keys in own.items()}
                kept = keymap.keys[self._rebinding] if self._adding else []
                keys = tuple(dict.fromkeys([*kept, report.name]))
                self.shell.change_settings(keys=others | {self._rebinding: keys})
            self._rebinding = None
            self.rebuild()
        return True
