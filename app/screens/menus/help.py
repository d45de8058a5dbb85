"""The help menu lists the keys, says how they behave here, and leads to the screen's signs."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from app.input.keymap import (
    ACTIONS,
    FIRST_AND_LAST_WEAPON,
    GENERAL_ACTIONS,
    PANEL_ACTIONS,
    STAGING,
    Keymap,
)
from app.screens.base import Handler
from app.screens.menus.glossary import GlossaryMenu
from app.screens.menus.menu import Choice, Menu, do_nothing
from app.screens.menus.signs import SignsMenu
from core.render.image import colours
from core.world import World
from widgets.base.text_panel import Line, Span, paragraph, width_of

LABEL_COLUMNS = 20
ENTRY_COLUMNS = 37  # Two entries fit side by side in a window of 80 columns.
OR = " or "  # This stands between keys that do the same.


class _Page(NamedTuple):
    keys: list[tuple[str, str]]  # Each pair is the captions of some keys, and what they do.
    advice: str


class HelpMenu(Menu):
    """It has two pages: one for playing or for watching a replay, and one for the AI panel."""

    NARROWEST = 78

    def __init__(
        self,
        behind: World | None,
        *,
        panel_keys: bool = False,
        replay: bool = False,
        show_tour: Handler | None = None,
    ) -> None:
        super().__init__("Help", behind=behind)
        self._shows_panel_keys = panel_keys
        self._is_replay = replay
        self._show_tour = show_tour

    def choices(self) -> Sequence[Choice]:
        if not self._shows_panel_keys:
            other_page = "Keys for the AI panel"
        elif self._is_replay:
            other_page = "Keys for watching"
        else:
            other_page = "Keys for playing"
        back = Choice("Back", do_nothing)
        turn = Choice(other_page, self._turn_page, stays=True)
        if not self._shows_panel_keys:
            return [
                Choice("What the signs on the screen mean", self._open_signs, stays=True),
                turn,
                back,
            ]
        tour = [Choice("Show the panel's tour again", self._show_tour)] if self._show_tour else []
        glossary = Choice("What the panel's words mean", self._open_glossary, stays=True)
        return [*tour, glossary, turn, back]

    def _open_signs(self) -> None:
        self.app.push_screen(SignsMenu(self.behind))

    def _open_glossary(self) -> None:
        self.app.push_screen(GlossaryMenu(self.behind))

    def _turn_page(self) -> None:
        self._shows_panel_keys = not self._shows_panel_keys
        self.options.highlighted = 0

    def body(self, width: int) -> Sequence[Line]:
        page = self._page()
        # The panel's page has more keys and choices, and no row to spare in a short window.
        gap: list[Line] = [] if self._shows_panel_keys else [[]]
        return [*_in_columns(page.keys, width), *gap, *paragraph(page.advice, width, colours.GREY)]

    def _page(self) -> _Page:
        keymap = self.environment.keymap
        if self._shows_panel_keys:
            return _panel_page(keymap, is_replay=self._is_replay)
        if self._is_replay:
            return _replay_page(keymap)
        return _Page(_playing_keys(keymap), self._keyboard_advice())

    def _keyboard_advice(self) -> str:
        sprint = self.environment.keymap.caption("sprint")
        if self.shell.connection.releases:
            return (
                "This terminal reports key releases, so hold any keys together. It may keep "
                f"Shift+click for itself: to click as you sprint, use {sprint}."
            )
        is_latched = self.environment.settings.walk == "latch"
        how_long = "until you stop it" if is_latched else "and a moment more"
        return (
            "This terminal cannot report key releases. Tap a turn key to aim finely, or hold it. "
            f"A walk goes on while you turn or fire, {how_long}; the opposite key stops it. "
            f"{sprint} sprints until you stop."
        )


def _in_columns(keys: Sequence[tuple[str, str]], width: int) -> list[Line]:
    """Return the actions with their keys, down one column and then down the next."""
    columns = max(1, width // ENTRY_COLUMNS)
    rows: list[list[Span]] = [[] for _ in range(math.ceil(len(keys) / columns))]
    for place, (captions, label) in enumerate(keys):
        column, row = divmod(place, len(rows))
        gap = max(column, column * ENTRY_COLUMNS - width_of(rows[row]))
        rows[row].append(Span(" " * gap + label.ljust(LABEL_COLUMNS)))
        for number, key in enumerate(captions.split(OR)):
            rows[row] += [Span(OR if number else "", colours.GREY), Span(key, colours.AMBER)]
    return list(rows)


def _panel_page(keymap: Keymap, *, is_replay: bool) -> _Page:
    map_key = keymap.caption("map")
    advice = f"{map_key} opens the large map. Click a tab, an enemy, a layer or a moment."
    actions = list(PANEL_ACTIONS)
    if is_replay:
        actions = [name for name in actions if name not in STAGING]
    else:
        advice += " That map, rewinding, slow motion, tuning and cheats give up the score."
    keys = [(keymap.captions(name, OR), PANEL_ACTIONS[name].label) for name in actions]
    return _Page(keys, advice)


def _replay_page(keymap: Keymap) -> _Page:
    arrows = {"left": "5 s back", "right": "5 s on", "up": "faster", "down": "slower"}
    keys = [("Space", "pause")]
    keys += [(keymap.caption_of_keys(key), label) for key, label in arrows.items()]
    for name in ("ai-panel", "map", "catalog", "look", "sound"):
        keys.append((keymap.captions(name, OR), GENERAL_ACTIONS[name].label))
    keys.append((keymap.captions("quit", OR), "quit"))
    return _Page(keys, "Click a moment on the timeline to go there.")


def _playing_keys(keymap: Keymap) -> list[tuple[str, str]]:
    def entry(action: str, mouse: str = "") -> tuple[str, str]:
        keys = keymap.captions(action, OR)
        return f"{keys}{OR}{mouse}" if mouse else keys, ACTIONS[action].label

    weapons = keymap.caption(*FIRST_AND_LAST_WEAPON, joint="-")
    return [
        *map(entry, ("forward", "back", "strafe-left", "strafe-right", "sprint")),
        *map(entry, ("turn-left", "turn-right", "turn-round", "look-up", "look-down")),
        entry("use"),
        entry("map"),
        entry("fire", mouse="click"),
        entry("reload"),
        (f"{weapons}{OR}wheel", "change weapon"),
        *map(entry, ("catalog", "ai-panel", "pause", "quick-save", "quick-load")),
        (keymap.captions("look", OR), "picture style"),
        entry("sound"),
        entry("quit"),
    ]
