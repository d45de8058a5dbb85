"""A keyboard's bytes and numbers become `Key` reports here, in each of the ways that they come.

A sequence's parameters are a list of fields, and each field is a list of numbers.
"""

import unicodedata

from msgspec.structs import replace

from app.terminal import key_names
from app.terminal.reports import Key, KeyKind
from core.base.text import is_showable

Fields = list[list[int]]

# These are the bits of a sequence's modifiers. The lock keys' bits are higher, and are ignored.
SHIFT = 1
ALT = 2
CTRL = 4
SUPER = 8
_KINDS: dict[int, KeyKind] = {2: "repeat", 3: "release"}

# These are the bits of a key's state in the Windows input mode.
WINDOWS_ALT_GR = 0x01
WINDOWS_CTRL = 0x0C
WINDOWS_SHIFT = 0x10


def number_at(fields: Fields, field: int, part: int = 0) -> int:
    """Return one number of a sequence's parameters, or 0 if it was left out."""
    if field < len(fields) and part < len(fields[field]):
        return fields[field][part]
    return 0


def character_of(code: int) -> str:
    """Return the character with this code, or nothing for a surrogate or a private key's code."""
    is_usable = code < 0xD800 or 0xF900 <= code < 0x110000
    return chr(code) if is_usable else ""


def typed_keys(character: str) -> list[Key]:
    """Return the key, if there is one, that sends this character alone."""
    code = ord(character)
    if code < 128 and code in key_names.BY_CODE:
        text = " " if character == " " else ""
        return [Key(key_names.BY_CODE[code], text=text)]
    if 1 <= code <= 26:
        letter = chr(ord("a") + code - 1)
        return [Key(f"ctrl+{letter}")]
    if is_showable(character):
        return [Key(key_names.name_of(character), text=character)]
    return []


def named_keys(name: str | None, fields: Fields, *, lasting: bool) -> list[Key]:
    """Return the key, if it has a name, of a sequence such as an arrow's or a function key's."""
    if not name:
        return []
    return [_key(name, _modifiers(fields), _kind(fields), "", lasting)]


def kitty_keys(fields: Fields, *, lasting: bool) -> list[Key]:
    """Return the keys in a sequence of the kitty keyboard protocol.

    Its fields are the key's codes, the modifiers with the kind of event, and the text.
    """
    code = number_at(fields, 0)
    shifted_code = number_at(fields, 0, 1)
    us_layout_code = number_at(fields, 0, 2)
    text_codes = fields[2] if len(fields) > 2 else []
    if code == 0:  # A dead key or an input method has sent text, and no key will be released.
        characters = "".join(_printable(text_code) for text_code in text_codes)
        return [key for character in characters for key in typed_keys(character)]

    text = _printable(text_codes[0] if text_codes else shifted_code)
    place = _printable(us_layout_code) if code > 127 else ""
    name = key_names.BY_CODE.get(code) or _letter_name(_printable(code), place)
    if not name:
        return []
    key = _key(name, _modifiers(fields), _kind(fields), text, lasting)
    return [replace(key, place=place)]


class WindowsKeyboard:
    """This reads the Windows input mode, in which a repeat looks like another press."""

    def __init__(self) -> None:
        self._held: set[int] = set()

    def keys(self, virtual_key: int, code: int, is_down: bool, state: int) -> list[Key]:
        kind = self._note(virtual_key, is_down)
        text = _printable(code)
        name = key_names.BY_WINDOWS_KEY.get(virtual_key) or key_names.name_of(text)
        if is_down and not name:
            return []

        modifiers = 0
        if state & WINDOWS_SHIFT:
            modifiers |= SHIFT
        if state & WINDOWS_CTRL and not state & WINDOWS_ALT_GR:  # AltGr also reports Ctrl.
            modifiers |= CTRL
        key = _key(name or "?", modifiers, kind, text, lasting=True)
        if virtual_key in key_names.BY_WINDOWS_KEY:
            return [replace(key, code=key.identity)]
        # Punctuation's character changes with Shift, so only its number matches press to release.
        return [replace(key, code=f"key {virtual_key}")]

    def _note(self, virtual_key: int, is_down: bool) -> KeyKind:
        if not is_down:
            self._held.discard(virtual_key)
            return "release"
        if virtual_key in self._held:
            return "repeat"
        self._held.add(virtual_key)
        return "press"


def _letter_name(character: str, place: str) -> str:
    """Name a key by its own character, or by its place if that is not a Latin letter."""
    name = key_names.name_of(character)
    is_foreign = name.isalpha() and not unicodedata.name(name, "").startswith("LATIN")
    if place and (is_foreign or not name):
        return place
    return name


def _printable(code: int) -> str:
    character = character_of(code)
    return character if is_showable(character) else ""


def _modifiers(fields: Fields) -> int:
    return max(0, number_at(fields, 1) - 1)  # A terminal adds one to the bits.


def _kind(fields: Fields) -> KeyKind:
    return _KINDS.get(number_at(fields, 1, 1), "press")


def _key(code: str, modifiers: int, kind: KeyKind, text: str, lasting: bool) -> Key:
    """Return a key under the name that it is bound by while these modifiers are held."""
    name = code
    is_modifier = code == "shift" or code in key_names.MODIFIERS
    types_a_symbol = text.isascii() and text.strip() != "" and not text.isalpha()
    if modifiers & (CTRL | ALT | SUPER) and not is_modifier:
        name = f"ctrl+{code}" if modifiers & CTRL else f"alt+{code}"
        text = ""
    elif modifiers & SHIFT and code == "tab":
        name = "shift+tab"
    elif len(code) == 1 and types_a_symbol:
        name = text  # It is bound as "?", and not as Shift and "/".
    return Key(name, kind, "" if name == code else code, text, lasting=lasting)
