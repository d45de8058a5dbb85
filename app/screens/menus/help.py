"""The keys, and how they behave in this terminal."""

from collections.abc import Sequence

from app.input.keymap import FIRST_AND_LAST_WEAPON, GENERAL_ACTIONS, PANEL_ACTIONS, STAGING
from app.screens.menus.menu import Choice, Menu
from core.render.image import colours
from core.world import World
from widgets.base.text_panel import Line, Span, flow, paragraph

COLUMN = 35


class HelpMenu(Menu):
    NARROWEST = 78

    def __init__(
        self, behind: World | None, *, panel_keys: bool = False, replay: bool = False
    ) -> None:
        super().__init__("Help", behind=behind)
        self._panel_keys, self._replay = panel_keys, replay

    def choices(self) -> Sequence[Choice]:
        plain = "Keys for watching" if self._replay else "Keys for playing"
        other = plain if self._panel_keys else "Keys for the AI panel"
        return [Choice("Back", lambda: None), Choice(other, self._turn_page, stays=True)]

    def _turn_page(self) -> None:
        self._panel_keys = not self._panel_keys

    def body(self, width: int) -> Sequence[Line]:
        plain_page = self._replay_page if self._replay else self._play_page
        keys, advice = self._panel_page() if self._panel_keys else plain_page()
        items = [
            [Span(f"{key:>15} ", colours.AMBER), Span(label.ljust(COLUMN - 16))]
            for key, label in keys
        ]
        return [*flow(items, width), [], *paragraph(advice, width, colours.GREY)]

    def _panel_page(self) -> tuple[list[tuple[str, str]], str]:
        keymap = self.environment.keymap
        advice = (
            f"{keymap.caption('map')} enlarges the map, twice. Click an enemy in "
            "the roster or on the map, a layer in the legend, or a moment on the timeline."
        )
        if not self._replay:
            advice += (
                f" After a rewind, {keymap.caption('freeze')} plays on from there. Rewinding, slow "
                "motion, the large map and staging each give up this attempt's score."
            )
        actions = [name for name in PANEL_ACTIONS if not (self._replay and name in STAGING)]
        return [(keymap.captions(name), PANEL_ACTIONS[name].label) for name in actions], advice

    def _replay_page(self) -> tuple[list[tuple[str, str]], str]:
        keymap = self.environment.keymap
        general = ("ai-panel", "map", "catalog", "look", "sound")
        keys = [
            ("Space", "pause"),
            ("← / →", "5 s back, on"),
            ("↑ / ↓", "faster, slower"),
            *((keymap.captions(name), GENERAL_ACTIONS[name].label) for name in general),
            (keymap.captions("quit"), "quit"),
        ]
        return keys, "Click a moment on the timeline to go there."

    def _play_page(self) -> tuple[list[tuple[str, str]], str]:
        keymap = self.environment.keymap

        def pair(one: str, other: str) -> str:
            return f"{keymap.captions(one)} / {keymap.captions(other)}"

        keys = [
            (pair("forward", "back"), "walk"),
            (pair("strafe-left", "strafe-right"), "strafe"),
            (pair("turn-left", "turn-right"), "turn"),
            (keymap.captions("turn-round"), "turn about"),
            (pair("look-up", "look-down"), "look up, down"),
            (f"{keymap.captions('fire')}, click", "fire"),
            (f"{keymap.caption(*FIRST_AND_LAST_WEAPON, joint='-')}, wheel", "weapon"),
            (keymap.captions("use"), "use"),
            *(
                (keymap.captions(name), name)
                for name in ("reload", "sprint", "map", "catalog", "look", "pause", "sound")
            ),
            (keymap.captions("ai-panel"), "AI panel"),
            (pair("quick-save", "quick-load"), "quick save, load"),
            (keymap.captions("quit"), "save and quit"),
        ]
        advice = "An amber ! means an attack is coming: step away or aside. "
        if self.shell.connection.releases:
            return keys, advice + (
                "This terminal reports key releases, so hold any keys together. It may keep "
                f"Shift+click for itself: to click as you sprint, use {keymap.caption('sprint')}."
            )
        latched = self.environment.settings.walk == "latch"
        return keys, advice + (
            "This terminal cannot report key releases. Tap a turn key to aim finely, tap fast to "
            "turn further, or hold it. A walk carries on while you turn or fire"
            f"{', until you stop it' if latched else ', and for a moment after'}; the opposite key "
            f"stops it at once. {keymap.caption('sprint')} sprints until you stop."
        )
