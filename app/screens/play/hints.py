"""These hints stand under the view. The most useful come first, as a narrow window cuts the end."""

from app.input.keymap import FIRST_AND_LAST_WEAPON, STAGING, Keymap
from app.play.debugger import Debugger
from app.screens.base import Hint


def playing_hints(keymap: Keymap) -> list[Hint]:
    key = keymap.caption
    return [
        Hint(key("forward", "strafe-left", "back", "strafe-right"), "move"),
        Hint(key("turn-left", "turn-right"), "turn"),
        Hint(key("fire"), "fire"),
        _clickable(keymap, "ai-panel", "AI"),
        _clickable(keymap, "catalog", "catalog"),
        _clickable(keymap, "map", "map"),
        _clickable(keymap, "help", "help"),
        _clickable(keymap, "pause", "menu"),
        Hint(key("use"), "use"),
        Hint(key("reload"), "reload"),
        Hint(key("sprint"), "sprint"),
        Hint(key(*FIRST_AND_LAST_WEAPON, joint="-"), "weapon"),
        _clickable(keymap, "quit", "save and quit"),
    ]


def playing_panel_hints(keymap: Keymap, debugger: Debugger) -> list[Hint]:
    """Return the hints for a game whose AI panel is open."""
    return [
        *_panel_hints(keymap, debugger),
        _clickable(keymap, "ai-panel", "close"),
        _clickable(keymap, "help", "help"),
        *(_clickable(keymap, action, action) for action in STAGING),
    ]


def replay_hints(keymap: Keymap) -> list[Hint]:
    return [
        Hint("Space", "pause", "freeze"),
        Hint("←→", "5 s"),
        Hint("↑↓", "speed"),
        _clickable(keymap, "step-back", "back"),
        _clickable(keymap, "step", "step"),
        _clickable(keymap, "ai-panel", "AI"),
        _clickable(keymap, "quit", "quit"),
    ]


def replay_panel_hints(keymap: Keymap, debugger: Debugger) -> list[Hint]:
    """Return the hints for a replay whose AI panel is open."""
    return [
        *_panel_hints(keymap, debugger),
        _clickable(keymap, "ai-panel", "AI"),
        _clickable(keymap, "quit", "quit"),
    ]


def _panel_hints(keymap: Keymap, debugger: Debugger) -> list[Hint]:
    labels = {
        # The two labels are equally long, so the next hint stays under the pointer.
        "freeze": "run   " if debugger.frozen else "freeze",
        "step-back": "back",
        "step": "step",
        "rewind": "-1s",
        "skip": "+1s",
        "slower": "slow",
        "faster": "fast",
        "next-enemy": "select",
        "watch": "watching" if debugger.watching else "watch",
        "map": "map",
        "layers": "layers",
        "tune": "tune",
        "rerun": "again",
    }
    return [_clickable(keymap, action, label) for action, label in labels.items()]


def _clickable(keymap: Keymap, action: str, label: str) -> Hint:
    return Hint(keymap.caption(action), label, action)
