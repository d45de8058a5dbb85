"""Every action and its keys, in one table."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from app.terminal.reports import Key
from core.catalog.weapons import WEAPON_ORDER
from core.command import WEAPON_ACTIONS


class Action(Struct, frozen=True):
    label: str
    keys: tuple[str, ...]  # on a QWERTY keyboard


def _actions(*rows: tuple[str, str, str]) -> dict[str, Action]:
    return {name: Action(label, tuple(keys.split())) for name, label, keys in rows}


PLAY_ACTIONS = _actions(
    ("forward", "walk forward", "w up"),
    ("back", "walk back", "s down"),
    ("strafe-left", "strafe left", "a"),
    ("strafe-right", "strafe right", "d"),
    ("turn-left", "turn left", "left j"),
    ("turn-right", "turn right", "right l"),
    ("turn-round", "turn about", "q"),
    ("look-up", "look up", "i"),
    ("look-down", "look down", "k"),
    ("fire", "fire", "space"),
    ("use", "use", "e"),
    ("reload", "reload", "r"),
    ("sprint", "sprint", "x shift"),
    *((action, WEAPON_ORDER[key - 1], str(key)) for action, key in WEAPON_ACTIONS.items()),
)
FIRST_AND_LAST_WEAPON = ("weapon1", f"weapon{len(WEAPON_ORDER)}")
GENERAL_ACTIONS = _actions(
    ("ai-panel", "AI panel", "f3 `"),
    ("catalog", "catalog", "f2 c"),
    ("map", "map", "m"),
    ("look", "next look", "f4"),
    ("help", "help", "f1 ?"),
    ("pause", "pause", "escape p"),
    ("quick-save", "quick save", "f5"),
    ("quick-load", "quick load", "f9"),
    ("reload-level", "reload a changed level", "f6"),
    ("sound", "sound on or off", "n"),
    ("quit", "save and quit", "ctrl+q ctrl+c"),
)
PANEL_ACTIONS = _actions(
    ("next-enemy", "next enemy", "tab"),
    ("previous-enemy", "previous enemy", "shift+tab"),
    ("pick-enemy", "enemy at crosshair", "t"),
    ("freeze", "freeze or run", "f"),
    ("step-back", "one tick back", ","),
    ("step", "one tick on", "."),
    ("rewind", "one second back", "[ pageup"),
    ("skip", "one second on", "] pagedown"),
    ("slower", "slower", "-"),
    ("faster", "faster", "= +"),
    ("watch", "freeze on change", "b"),
    ("layers", "map layers", "o"),
    ("tune", "tune its type", "u"),
    ("undo", "undo a tuning", "z"),
    ("rerun", "same inputs again", "/"),
    ("keep-type", "keep type in a file", "ctrl+s"),
    ("spawn", "spawn an enemy", "g"),
    ("noise", "make a noise", "h"),
    ("cloak", "cloak on or off", "v"),
    ("god", "god mode", "y"),
)
STAGING = ("spawn", "noise", "cloak", "god")  # they change the world, so a replay has none
ACTIONS = PLAY_ACTIONS | GENERAL_ACTIONS | PANEL_ACTIONS

# A preset moves each key to whatever is in its place.
LAYOUTS = {
    "qwerty": "-=qwertyuiop[]asdfghjkl;'zxcvbnm,./",
    "azerty": ")=azertyuiop^$qsdfghjklmùwxcvbn,;:!",
    "dvorak": "[]',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz",
    "colemak": "-=qwfpgjluy;[]arstdhneio'zxcvbkm,./",
}
_AZERTY_DIGITS = dict(zip("123456789", "&é\"'(-è_ç", strict=True))  # as typed without Shift
_CAPTIONS = {
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "escape": "Esc",
    "pageup": "PgUp",
    "pagedown": "PgDn",
}


class Keymap:
    def __init__(self, layout: str, own: Mapping[str, Sequence[str]]) -> None:
        moved = dict(zip(LAYOUTS["qwerty"], LAYOUTS[layout], strict=True))
        taken = {key for keys in own.values() for key in keys}
        self.keys: dict[str, list[str]] = {}
        for name, action in ACTIONS.items():
            keys = [moved.get(key, key) for key in action.keys]
            if layout == "azerty":
                keys += [_AZERTY_DIGITS[key] for key in action.keys if key in _AZERTY_DIGITS]
            self.keys[name] = list(own.get(name, [key for key in keys if key not in taken]))
        self._actions = {key: name for name, keys in self.keys.items() for key in keys}
        self._actions.setdefault("ctrl+c", "quit")  # whatever is rebound, there is a way out

    def action_for(self, key: Key) -> str | None:
        """Shift sprints, so with it held, "!" still draws weapon 1."""
        names = (key.name, key.code, key.place) if len(key.name) == 1 else (key.name,)
        return next((self._actions[name] for name in names if name in self._actions), None)

    def caption(self, *actions: str, joint: str = "") -> str:
        """The first key of each action."""
        names = [caption(self.keys[a][0]) if self.keys[a] else "(none)" for a in actions]
        return (joint or " " * any(len(name) > 1 for name in names)).join(names)

    def captions(self, action: str) -> str:
        return " ".join(map(caption, self.keys[action])) or "(none)"


def caption(key: str) -> str:
    return _CAPTIONS.get(key, key.title() if len(key.title()) == len(key) else key)
