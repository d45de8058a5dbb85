"""Keys get their names here, from the numbers and letters that terminals send for them."""

import string
from collections.abc import Iterable


def _numbered(first_code: int, names: Iterable[str]) -> dict[int, str]:
    return dict(enumerate(names, first_code))


_FUNCTION_KEYS = [f"f{number}" for number in range(1, 13)]

# The key of this table is the last character of a sequence.
BY_FINAL = {
    "A": "up",
    "B": "down",
    "C": "right",
    "D": "left",
    "H": "home",
    "F": "end",
    "P": "f1",
    "Q": "f2",
    "R": "f3",
    "S": "f4",
    "M": "enter",
    "Z": "shift+tab",
}
# The key of this one is the number in a sequence that ends with a tilde.
BY_TILDE = {
    **_numbered(1, ["home", "insert", "delete", "end", "pageup", "pagedown", "home", "end"]),
    **_numbered(11, _FUNCTION_KEYS[:5]),
    **_numbered(17, _FUNCTION_KEYS[5:10]),
    **_numbered(23, _FUNCTION_KEYS[10:]),
}
# The key of this one is a character's code, or a private code of the kitty keyboard protocol.
BY_CODE = {
    8: "backspace",
    9: "tab",
    10: "enter",
    13: "enter",
    27: "escape",
    32: "space",
    127: "backspace",
    # These are on the keypad.
    **_numbered(57399, [*"0123456789./*-+", "enter", "=", ","]),
    **_numbered(57417, ["left", "right", "up", "down", "pageup", "pagedown", "home", "end"]),
    **_numbered(57425, ["insert", "delete"]),
    # These are the modifiers on the left, and then on the right.
    **_numbered(57441, ["shift", "ctrl", "alt", "super"]),
    **_numbered(57447, ["shift", "ctrl", "alt", "super"]),
}
# The key of this one is a virtual key's code on Windows.
BY_WINDOWS_KEY = {
    8: "backspace",
    9: "tab",
    13: "enter",
    **_numbered(16, ["shift", "ctrl", "alt"]),
    27: "escape",
    32: "space",
    **_numbered(33, ["pageup", "pagedown", "end", "home", "left", "up", "right", "down"]),
    45: "insert",
    46: "delete",
    **_numbered(48, string.digits),
    **_numbered(65, string.ascii_lowercase),
    **_numbered(96, string.digits),  # These are on the keypad.
    **_numbered(112, _FUNCTION_KEYS),
}

MODIFIERS = ("ctrl", "alt", "super")
WHY_NO_MODIFIERS = (
    "Ctrl and Alt cannot be bound alone: most terminals do not report them, and they change "
    "every other key that is held. Choose another key"
)
_SENT_AS_SEQUENCES = frozenset([*BY_FINAL.values(), *BY_TILDE.values()])
NAMED = _SENT_AS_SEQUENCES.union(BY_CODE.values()).difference(MODIFIERS)
# Any terminal can send these with a modifier, and these letters with Ctrl.
_SENT_WITH_MODIFIERS = _SENT_AS_SEQUENCES - {"enter", "shift+tab"}
_SENT_WITH_CTRL = frozenset("abcdefgklnopqrstuvwxy")

# Where a terminal sends only the letter, these layouts say which key it came from.
_LATIN = "qwertyuiop[]asdfghjkl;'zxcvbnm,."
_LAYOUTS = (
    "йцукенгшщзхъфывапролджэячсмитьбю",
    "йцукенгшщзхїфівапролджєячсмитьбю",
    ";ςερτυθιοπ[]ασδφγηξκλ;'ζχψωβνμ,.",
    "/'קראטוןםפ[]שדגכעיחלךף,זסבהנמצתץ",
    "ضصثقفغعهخحجدشسيبلاتنمكطئءؤر ىةوز",
)
LATIN_AT_SAME_PLACE = {
    letter: latin
    for layout in _LAYOUTS
    for letter, latin in zip(layout, _LATIN, strict=True)
    if not letter.isascii()
}


def name_of(character: str) -> str:
    """Return the name of the key that types a character. It is the same in any terminal."""
    lower = character.lower()
    if len(lower) != 1:  # The lower case of İ is two characters.
        return character
    return LATIN_AT_SAME_PLACE.get(lower, lower)


def why_unusable(name: str, *, full_keyboard: bool) -> str | None:
    """Return why a key of this name will never arrive, or None if it can."""
    modifier, _, key = name.partition("+")
    if name == "ctrl+z":
        return "it suspends the game"
    if full_keyboard or modifier not in MODIFIERS or key in _SENT_WITH_MODIFIERS:
        return None
    if modifier == "ctrl" and key in _SENT_WITH_CTRL:
        return None
    return "this terminal does not report it"
