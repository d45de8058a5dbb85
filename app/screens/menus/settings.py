"""These menus change the settings: one for sound and controls, and one for the picture."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import Struct

from app.model.settings import Settings
from app.runtime.looks import current_look
from app.screens.base import Hint
from app.screens.menus.keys import KeysMenu
from app.screens.menus.menu import FRAME_COLUMNS, Choice, Menu, do_nothing
from app.terminal.reports import Key, Report
from core.base.codec import choices_of
from core.render.image import colours
from core.render.image.frame import Frame
from core.world import World
from widgets.base.text_panel import Line, Span, paragraph
from widgets.display import samples

DIRECTIONS = {"left": -1, "right": 1}
ABOUT_ROWS = 2  # A description always takes this many rows, so that the box stays still.
# This says what each row is for, by its label.
ABOUT = {
    "Sound": "Turning this off silences the music too.",
    "Volume": "This is how loud the sound effects are.",
    "Music": "Turn this off to hear only the sound effects.",
    "Music volume": "This is how loud the music is.",
    "Turning speed": "This is how fast the keys turn you, as a percentage.",
    "Mouse look": "Moving the mouse turns you. Rest it at the window's edge to keep turning.",
    "Mouse sensitivity": "This is how far a move of the mouse turns you, with Mouse look on.",
    "Keyboard layout": (
        "Choose yours, and the keys keep the places that W, A, S and D have on QWERTY."
    ),
    "Walk on after a turn": (
        "In some terminals, a turn or a shot hides the held key. You then walk on for this long."
    ),
    "Compass": "An arrow at the top right points the way to your goal, and says how far it is.",
    "Race your best run": (
        "On a level that you have finished, a harmless ghost runs your fastest route."
    ),
    "Picture…": "Change how the view is drawn, its brightness and the crosshair.",
    "Keys…": "Choose your own key for any action.",
    "Cells": "These blocks make up the view. Choose the finest whose face above is whole.",
    "Real pixels": (
        "A true image is sharper than cells. It needs a terminal with kitty graphics or sixel."
    ),
    "Graphics": (
        "Sprites are the full art. Glyphs draw with letters and lines, and ascii suits any font."
    ),
    "Colours": "Change this only if the colours look wrong, as they may over ssh.",
    "Field of view": "More degrees show more to each side, and make everything smaller.",
    "Brightness": "Raise this if dark rooms are hard to see.",
    "Crosshair": "This marks where you aim. It turns to a red × when a shot would hit.",
    "Flashes, flicker, sway": "Turn this off to keep the light and the view steady.",
    "Frames a second": (
        "Fewer frames are easier on a slow computer or link. The game runs at the same speed."
    ),
    "Done": "Each change is saved as you make it.",
}


class SettingRow(Struct, frozen=True):
    """One setting, and the values that the arrows step it through."""

    name: str  # This is a field of `Settings`.
    label: str
    values: Sequence[Any]
    captions: Mapping[Any, str] = {}  # A value without a caption is shown as it is.

    def value_in(self, settings: Settings) -> Any:
        return getattr(settings, self.name)

    def caption(self, settings: Settings) -> str:
        value = self.value_in(settings)
        return self.captions.get(value, str(value))

    def stepped(self, settings: Settings, direction: int) -> Any:
        """Return the next or the previous value, going round at either end."""
        current = self.value_in(settings)
        values = list(self.values)
        if current not in values:  # The settings file may hold a number between two steps.
            values = sorted([*values, current])
        return values[(values.index(current) + direction) % len(values)]


def _switch(name: str, label: str) -> SettingRow:
    return SettingRow(name, label, (False, True), {False: "off", True: "on"})


def _one_of(name: str, label: str, **captions: str) -> SettingRow:
    """Return the row of a setting whose type lists its values."""
    return SettingRow(name, label, choices_of(Settings, name), captions)


GENERAL_ROWS = (
    _switch("sound", "Sound"),
    SettingRow("volume", "Volume", range(0, 101, 10)),
    _switch("music", "Music"),
    SettingRow("music_volume", "Music volume", range(0, 101, 10)),
    SettingRow("turn_speed", "Turning speed", (50, 75, 100, 125, 150, 175, 200, 250, 300)),
    _switch("mouse_look", "Mouse look"),
    SettingRow("mouse_sensitivity", "Mouse sensitivity", (0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0)),
    _one_of("layout", "Keyboard layout"),
    _one_of("walk", "Walk on after a turn", carry="briefly", latch="until stopped"),
    _switch("compass", "Compass"),
    _switch("ghost", "Race your best run"),
)
PICTURE_ROWS = (
    _one_of("cells", "Cells"),
    _one_of("pixels", "Real pixels"),
    _one_of("graphics", "Graphics"),
    _one_of("colors", "Colours"),
    SettingRow("fov", "Field of view", range(60, 111, 5)),
    SettingRow("brightness", "Brightness", range(50, 201, 10)),
    _one_of("crosshair", "Crosshair"),
    _switch("flashes", "Flashes, flicker, sway"),
    SettingRow("fps", "Frames a second", (15, 20, 30, 60)),
)


class _SettingsPage(Menu):
    """A menu whose first rows are settings, which the left and right arrows change."""

    DIMS = False  # The picture stays as it is in play, so that a change to it can be judged.

    def __init__(self, heading: str, rows: Sequence[SettingRow], behind: World | None) -> None:
        super().__init__(heading, behind=behind)
        self._rows = rows

    def setting_choices(self) -> list[Choice]:
        choices = []
        for row in self._rows:
            note = f"‹ {row.caption(self.environment.settings)} ›"
            choices.append(Choice(row.label, partial(self._step, row, 1), note, stays=True))
        return choices

    def footnote(self, width: int) -> Sequence[Line]:
        about = ABOUT[self._listed[self.highlighted_row].label]
        blank_rows: list[Line] = [[]] * ABOUT_ROWS
        lines = paragraph(about, width, colours.CYAN)
        return lines + blank_rows[len(lines) :]

    def on_option_list_option_highlighted(self) -> None:
        self.show_footer(min(self.app.size.width, self.NARROWEST) - FRAME_COLUMNS)

    def hints(self) -> list[Hint]:
        return [Hint("↑↓", "move"), Hint("←→", "change", "choose"), Hint("Esc", "back", "back")]

    def intercept(self, report: Report) -> bool:
        on_a_setting = self.highlighted_row < len(self._rows)
        if not (on_a_setting and isinstance(report, Key) and report.name in DIRECTIONS):
            return super().intercept(report)
        if report.kind != "release":
            self._step(self._rows[self.highlighted_row], DIRECTIONS[report.name])
            self.rebuild()
        return True

    def _step(self, row: SettingRow, direction: int) -> None:
        value = row.stepped(self.environment.settings, direction)
        self.shell.change_settings(**{row.name: value})


class SettingsMenu(_SettingsPage):
    def __init__(self, behind: World | None) -> None:
        super().__init__("Settings", GENERAL_ROWS, behind)

    def choices(self) -> Sequence[Choice]:
        push = self.app.push_screen
        return [
            *self.setting_choices(),
            Choice("Picture…", lambda: push(PictureMenu(self.behind)), stays=True),
            Choice("Keys…", lambda: push(KeysMenu(self.behind)), stays=True),
            Choice("Done", do_nothing),
        ]


class PictureMenu(_SettingsPage):
    """The picture's settings, under a sample of each kind of cell to judge the font by."""

    def __init__(self, behind: World | None) -> None:
        super().__init__("Picture", PICTURE_ROWS, behind)

    def body(self, width: int) -> Sequence[Line]:
        display = self.environment.display
        lines: list[Line] = []
        if not display.ascii:
            lines += _as_lines(samples.cell_samples(display.cells))
        lines.append([Span("Now: ", colours.GREY), Span(current_look(self.environment))])
        return lines

    def choices(self) -> Sequence[Choice]:
        return [*self.setting_choices(), Choice("Done", do_nothing)]


def _as_lines(frame: Frame) -> list[Line]:
    """Return a frame that is all text as lines for a panel, with a span for each cell."""
    lines: list[Line] = []
    for row in range(frame.rows):
        cells = zip(frame.texts(row), frame.fg[row].tolist(), frame.bg[row].tolist(), strict=True)
        lines.append([Span(text, fg, bg) for text, fg, bg in cells])
    return lines
