"""These hints stand under the view. The most useful come first, as a narrow window cuts the end."""

from functools import lru_cache

from app.input.keymap import FIRST_AND_LAST_WEAPON, STAGING, Keymap
from app.play.debugger import Debugger
from app.screens.base import Hint
from widgets.base.text_panel import Line, key_hints

# With the AI panel open, these hints end the line at any width, as they lead to all the others.
WAYS_OUT = ("help", "ai-panel")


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


def watching_hints(keymap: Keymap) -> list[Hint]:
    """Return the hints for a game that the bot or an agent plays."""
    return [
        _clickable(keymap, "ai-panel", "AI and rewind"),
        _clickable(keymap, "catalog", "catalog"),
        _clickable(keymap, "map", "map"),
        _clickable(keymap, "help", "help"),
        _clickable(keymap, "pause", "menu"),
        _clickable(keymap, "quit", "quit"),
    ]


def playing_panel_hints(keymap: Keymap, debugger: Debugger) -> list[Hint]:
    """Return the hints for a game whose AI panel is open."""
    return [
        *_panel_hints(keymap, debugger),
        *(_clickable(keymap, action, action) for action in STAGING),
    ]


def replay_hints(keymap: Keymap) -> list[Hint]:
    return [
        Hint("Space", "pause", "freeze"),
        Hint(keymap.caption_of_keys("left", "right"), "5 s"),
        Hint(keymap.caption_of_keys("up", "down"), "speed"),
        _clickable(keymap, "step-back", "back"),
        _clickable(keymap, "step", "step"),
        _clickable(keymap, "ai-panel", "AI"),
        _clickable(keymap, "quit", "quit"),
    ]


def replay_panel_hints(keymap: Keymap, debugger: Debugger) -> list[Hint]:
    """Return the hints for a replay whose AI panel is open."""
    return [
        *_panel_hints(keymap, debugger),
        _clickable(keymap, "quit", "quit"),
    ]


def _panel_hints(keymap: Keymap, debugger: Debugger) -> list[Hint]:
    labels = {
        # The two labels are equally long, so the next hint stays under the pointer.
        "freeze": "run   " if debugger.frozen else "freeze",
        "next-enemy": "enemy",
        "next-page": "page",
        "rewind": "rewind",
        "tune": "tune",
        "map": "map",
        "step": "step",
        "search": "search",
        "step-back": "back",
        "skip": "skip",
        "slower": "slow",
        "faster": "fast",
        "rerun": "again",
        "watch": "watching" if debugger.watching else "watch",
        "layers": "layers",
        "help": "help",
        "ai-panel": "close",
    }
    return [_clickable(keymap, action, label) for action, label in labels.items()]


def tour_hints(keymap: Keymap, *, is_last: bool) -> list[Hint]:
    return [
        _clickable(keymap, "next-page", "finish" if is_last else "next"),
        Hint("Esc", "skip", "end-tour"),
    ]


def touring_bar_hints(keymap: Keymap) -> list[Hint]:
    """Return what the key bar says while the tour's card has the hints that matter."""
    return [
        Hint("Any other key", "ends the tour", "end-tour"),
        _clickable(keymap, "help", "help"),
        _clickable(keymap, "ai-panel", "close"),
    ]


@lru_cache(4)
def one_line(hints: tuple[Hint, ...], width: int, always: tuple[str, ...] = ()) -> list[Line]:
    """Return one line: as many of the first hints as fit, and then those for `always`."""
    last = [hint for hint in hints if hint.action in always]
    first = [hint for hint in hints if hint.action not in always]
    while first and len(key_hints([*first, *last], width)) > 1:
        first.pop()
    return key_hints([*first, *last], width)[:1]


def _clickable(keymap: Keymap, action: str, label: str) -> Hint:
    return Hint(keymap.caption(action), label, action)
