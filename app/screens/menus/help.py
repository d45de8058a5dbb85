"""The help menu lists the keys, and says how they behave in this terminal."""

from collections.abc import Sequence
from typing import NamedTuple

from app.input.keymap import (
    FIRST_AND_LAST_WEAPON,
    GENERAL_ACTIONS,
    PANEL_ACTIONS,
    STAGING,
    Keymap,
)
from app.screens.base import Handler
from app.screens.menus.glossary import GlossaryMenu
from app.screens.menus.menu import Choice, Menu, do_nothing
from core.render.image import colours
from core.world import World
from widgets.base.text_panel import Line, Span, flow, paragraph

KEY_COLUMNS = 15
LABEL_COLUMNS = 19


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
            return [back, turn]
        tour = [Choice("Show the panel's tour again", self._show_tour)] if self._show_tour else []
        glossary = Choice("What the panel's words mean", self._open_glossary, stays=True)
        return [*tour, glossary, turn, back]

    def _open_glossary(self) -> None:
        self.app.push_screen(GlossaryMenu(self.behind))

    def _turn_page(self) -> None:
        self._shows_panel_keys = not self._shows_panel_keys
        self.options.highlighted = 0

    def body(self, width: int) -> Sequence[Line]:
        page = self._page()
        items = [
            [Span(f"{keys:>{KEY_COLUMNS}} ", colours.AMBER), Span(label.ljust(LABEL_COLUMNS))]
            for keys, label in page.keys
        ]
        # The panel's page has more keys and choices, and no row to spare in a short window.
        gap: list[Line] = [] if self._shows_panel_keys else [[]]
        return [*flow(items, width), *gap, *paragraph(page.advice, width, colours.GREY)]

    def _page(self) -> _Page:
        keymap = self.environment.keymap
        if self._shows_panel_keys:
            return _panel_page(keymap, is_replay=self._is_replay)
        if self._is_replay:
            return _replay_page(keymap)
        advice = "An amber ! means an attack is coming: step away or aside."
        return _Page(_playing_keys(keymap), f"{advice} {self._keyboard_advice()}")

    def _keyboard_advice(self) -> str:
        sprint = self.environment.keymap.caption("sprint")
        if self.shell.connection.releases:
            return (
                "This terminal reports key releases, so hold any keys together. It may keep "
                f"Shift+click for itself: to click as you sprint, use {sprint}."
            )
        is_latched = self.environment.settings.walk == "latch"
        how_long = "until you stop it" if is_latched else "and for a moment after"
        return (
            "This terminal cannot report key releases. Tap a turn key to aim finely, tap fast to "
            f"turn further, or hold it. A walk carries on while you turn or fire, {how_long}; "
            f"the opposite key stops it at once. {sprint} sprints until you stop."
        )


def _panel_page(keymap: Keymap, *, is_replay: bool) -> _Page:
    map_key = keymap.caption("map")
    advice = f"{map_key} opens the large map. Click a tab, an enemy, a layer or a moment."
    actions = list(PANEL_ACTIONS)
    if is_replay:
        actions = [name for name in actions if name not in STAGING]
    else:
        advice += " That map, rewinding, slow motion, tuning and cheats give up the score."
    keys = [(keymap.captions(name), PANEL_ACTIONS[name].label) for name in actions]
    return _Page(keys, advice)


def _replay_page(keymap: Keymap) -> _Page:
    keys = [("Space", "pause"), ("← / →", "5 s back, on"), ("↑ / ↓", "faster, slower")]
    for name in ("ai-panel", "map", "catalog", "look", "sound"):
        keys.append((keymap.captions(name), GENERAL_ACTIONS[name].label))
    keys.append((keymap.captions("quit"), "quit"))
    return _Page(keys, "Click a moment on the timeline to go there.")


def _playing_keys(keymap: Keymap) -> list[tuple[str, str]]:
    def keys(*actions: str) -> str:
        return " / ".join(map(keymap.captions, actions))

    weapons = keymap.caption(*FIRST_AND_LAST_WEAPON, joint="-")
    return [
        (keys("forward", "back"), "walk"),
        (keys("strafe-left", "strafe-right"), "strafe"),
        (keys("turn-left", "turn-right"), "turn"),
        (keys("turn-round"), "turn about"),
        (keys("look-up", "look-down"), "look up, down"),
        (f"{keys('fire')}, click", "fire"),
        (f"{weapons}, wheel", "weapon"),
        (keys("use"), "use"),
        (keys("reload"), "reload"),
        (keys("sprint"), "sprint"),
        (keys("map"), "map"),
        (keys("catalog"), "catalog"),
        (keys("look"), "picture style"),
        (keys("pause"), "pause"),
        (keys("sound"), "sound on, off"),
        (keys("ai-panel"), "AI panel"),
        (keys("quick-save", "quick-load"), "quick save, load"),
        (keys("quit"), "save and quit"),
    ]
