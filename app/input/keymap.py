"""The table of every action and its keys, and the keymap that a player's settings make of it."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from app.terminal.reports import Key
from core.catalog.weapons import WEAPON_ORDER
from core.command import WEAPON_ACTIONS


class Action(Struct, frozen=True):
    """Holds what the help calls an action, and its usual keys on a QWERTY keyboard."""

    label: str
    keys: tuple[str, ...]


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
    ("next-page", "next page", "enter"),
    ("previous-page", "previous page", "backspace"),
    ("freeze", "freeze or run", "f"),
    ("step-back", "one tick back", ","),
    ("step", "one tick on", "."),
    ("rewind", "one second back", "[ pageup"),
    ("skip", "one second on", "] pagedown"),
    ("slower", "slower", "-"),
    ("faster", "faster", "= +"),
    ("watch", "freeze on change", "b"),
    ("layers", "map layers", "o"),
    ("search", "show its search", "; *"),
    ("tune", "tune its type", "u"),
    ("undo", "undo a tuning", "z"),
    ("rerun", "same inputs again", "/"),
    ("keep-type", "keep type in a file", "ctrl+s"),
    ("spawn", "spawn an enemy", "g"),
    ("noise", "make a noise", "h"),
    ("cloak", "cloak on or off", "v"),
    ("god", "god mode", "y"),
)
# These actions change the world, so they are not offered in a replay.
STAGING = ("spawn", "noise", "cloak", "god")
ACTIONS = PLAY_ACTIONS | GENERAL_ACTIONS | PANEL_ACTIONS

# Each row lists the same physical keys, so that an action keeps its place in every layout.
LAYOUTS = {
    "qwerty": "-=qwertyuiop[]asdfghjkl;'zxcvbnm,./",
    "azerty": ")=azertyuiop^$qsdfghjklmùwxcvbn,;:!",
    "dvorak": "[]',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz",
    "colemak": "-=qwfpgjluy;[]arstdhneio'zxcvbkm,./",
}
# On AZERTY the digits need Shift, so what their keys type without it draws weapons too.
_AZERTY_DIGITS = dict(zip("123456789", "&é\"'(-è_ç", strict=True))
_UNBOUND = "(none)"
_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
_CAPTIONS = {
    **_ARROWS,
    "escape": "Esc",
    "pageup": "PgUp",
    "pagedown": "PgDn",
}


class Keymap:
    """The keys in force: a layout's usual ones, with the user's `own` for some actions."""

    def __init__(
        self, layout: str, own: Mapping[str, Sequence[str]], *, in_ascii: bool = False
    ) -> None:
        """In ASCII, an arrow would be drawn as another key, so the captions avoid them."""
        self._in_ascii = in_ascii
        taken = {key for keys in own.values() for key in keys}
        self.keys: dict[str, list[str]] = {}
        for name, action in ACTIONS.items():
            if name in own:
                self.keys[name] = list(own[name])
            else:
                usual = _keys_in_layout(action, layout)
                self.keys[name] = [key for key in usual if key not in taken]
        self._actions = {key: name for name, keys in self.keys.items() for key in keys}
        # Whatever is rebound, there is a way out.
        self._actions.setdefault("ctrl+c", "quit")

    def action_for(self, key: Key) -> str | None:
        """Return the action that a key is bound to, or None."""
        names = [key.name]
        if len(key.name) == 1:
            # Shift sprints, so with it held, "!" must still draw weapon 1.
            names += [key.code, key.place]
        for name in names:
            if name in self._actions:
                return self._actions[name]
        return None

    def caption(self, *actions: str, joint: str = "") -> str:
        """Return the first key of each action, as in "WASD". Longer names get spaces between."""
        names = []
        for action in actions:
            keys = self.keys[action]
            if self._in_ascii:  # A letter is shorter than the word for an arrow.
                keys = sorted(keys, key=lambda key: key in _ARROWS)
            names.append(self.caption_of_keys(keys[0]) if keys else _UNBOUND)
        if not joint and any(len(name) > 1 for name in names):
            joint = " "
        return joint.join(names)

    def caption_of_keys(self, *keys: str) -> str:
        """Return the names of keys that go together, as in "←→", or "Left/Right" in ASCII."""
        if self._in_ascii:
            return "/".join(key.title() if key in _ARROWS else caption(key) for key in keys)
        return "".join(map(caption, keys))

    def captions(self, action: str, joint: str = " ") -> str:
        """Return all the keys of one action, as in "F2 C"."""
        return joint.join(map(self.caption_of_keys, self.keys[action])) or _UNBOUND


def _keys_in_layout(action: Action, layout: str) -> list[str]:
    moved = dict(zip(LAYOUTS["qwerty"], LAYOUTS[layout], strict=True))
    keys = [moved.get(key, key) for key in action.keys]
    if layout == "azerty":
        keys += [_AZERTY_DIGITS[key] for key in action.keys if key in _AZERTY_DIGITS]
    return keys


def caption(key: str) -> str:
    """Return a key's name as it is shown to the player."""
    if key in _CAPTIONS:
        return _CAPTIONS[key]
    capitalised = key.title()
    # The capital of "ß" is "Ss", which is not what the key says.
    return capitalised if len(capitalised) == len(key) else key
