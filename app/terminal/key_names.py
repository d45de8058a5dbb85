"""The names of keys, by the numbers and letters that terminals send for them."""

BY_FINAL = {
    "A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end",
    "P": "f1", "Q": "f2", "R": "f3", "S": "f4", "M": "enter", "Z": "shift+tab",
}  # fmt: skip
BY_TILDE = {
    1: "home", 2: "insert", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end",
    **{code: f"f{n}" for n, code in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)},
}  # fmt: skip
_KEYPAD = (
    *"0123456789./*-+", "enter", "=", ",", "left", "right", "up", "down",
    "pageup", "pagedown", "home", "end", "insert", "delete",
)  # fmt: skip
BY_CODE = {
    8: "backspace", 9: "tab", 10: "enter", 13: "enter", 27: "escape", 32: "space", 127: "backspace",
    **dict(enumerate(_KEYPAD, 57399)),
    **dict(enumerate(("shift", "ctrl", "alt", "super"), 57441)),
    **dict(enumerate(("shift", "ctrl", "alt", "super"), 57447)),
}  # fmt: skip
BY_WINDOWS_KEY = {
    8: "backspace", 9: "tab", 13: "enter", 16: "shift", 17: "ctrl", 18: "alt",
    27: "escape", 32: "space",
    **dict(enumerate(("pageup", "pagedown", "end", "home", "left", "up", "right", "down"), 33)),
    45: "insert", 46: "delete",
    **{code: chr(code).lower() for code in (*range(48, 58), *range(65, 91))},
    **{96 + digit: str(digit) for digit in range(10)},
    **{111 + n: f"f{n}" for n in range(1, 13)},
}  # fmt: skip
MODIFIERS = ("ctrl", "alt", "super")
WHY_NO_MODIFIERS = (
    "Ctrl and Alt cannot be bound alone: most terminals do not report them, and they change "
    "every other key that is held. Choose another key"
)
NAMED = frozenset(
    name for table in (BY_FINAL, BY_TILDE, BY_CODE) for name in table.values()
).difference(MODIFIERS)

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
    """The one name of the key that types it, in any terminal."""
    lower = character.lower()
    return LATIN_AT_SAME_PLACE.get(lower, lower) if len(lower) == 1 else character  # İ makes two


def why_unusable(name: str, *, full_keyboard: bool) -> str | None:
    """Why a key of this name will never arrive, if it will not."""
    modifier, _, key = name.partition("+")
    if name == "ctrl+z":
        return "it suspends the game"
    if full_keyboard or modifier not in MODIFIERS or key in _SENT_WITH_MODIFIERS:
        return None
    if modifier == "ctrl" and len(key) == 1 and key in "abcdefgklnopqrstuvwxy":
        return None
    return "this terminal does not report it"


_SENT_WITH_MODIFIERS = {*BY_FINAL.values(), *BY_TILDE.values()} - {"enter", "shift+tab"}
