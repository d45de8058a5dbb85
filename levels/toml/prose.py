"""The two readings of a string in a file: cleaned, and as it was typed.

Pasting brings no-break spaces and zero-width characters. They are cleaned out of a file, so that
its syntax, keys and map read as they look. In prose, such as a name or a message, they are part of
the spelling, so each string also remembers how it was typed.
"""

import re
import unicodedata
from typing import Any

from levels.problems import printable, spell_out
from levels.toml.limits import STRING_OR_COMMENT

_STRAY = re.compile("[\u200b\u2060\ufeff]")  # Even prose loses these, which spell nothing.
_JOINER = re.compile("[\u200c\u200d]")
# This is all white space but the no-break, thin and wide spaces that a writer picks on purpose.
_ORDINARY_SPACE = re.compile(r"[^\S\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]+")


class CleanedString(str):
    """A string that cleaning changed. Its value is the cleaned text."""

    typed: str


def clean(text: str) -> str:
    """Return the text with ordinary spaces for no-break ones, and no zero-width characters."""
    return _JOINER.sub("", _STRAY.sub("", text)).replace("\xa0", " ")


def clean_outside_strings(text: str) -> str:
    """Return TOML text that is cleaned, but for the joiners and no-break spaces in its strings."""
    text = _STRAY.sub("", text)
    parts = []
    position = 0
    for match in STRING_OR_COMMENT.finditer(text):
        parts.append(clean(text[position : match.start()]))
        parts.append(match[0])
        position = match.end()
    parts.append(clean(text[position:]))
    return "".join(parts)


def remember_typing(cleaned: Any, typed: Any) -> Any:
    """Return the cleaned data, with a `CleanedString` wherever the typed data differs from it."""
    if cleaned == typed or type(cleaned) is not type(typed):
        return cleaned
    if isinstance(cleaned, str):
        string = CleanedString(cleaned)
        string.typed = typed
        return string
    if isinstance(cleaned, list) and len(cleaned) == len(typed):
        return list(map(remember_typing, cleaned, typed))
    if isinstance(cleaned, dict):
        typed = {clean(key): item for key, item in typed.items()}
        return {key: remember_typing(item, typed.get(key)) for key, item in cleaned.items()}
    return cleaned


def as_typed(value: Any) -> Any:
    """Return a string of a document as it was typed. Any other value is returned as it is."""
    return value.typed if isinstance(value, CleanedString) else value


def prose_line(text: str) -> str:
    """Return the text as one line that is safe to show, with its joiners and special spaces."""
    line = _ORDINARY_SPACE.sub(" ", text).strip()
    return printable(unicodedata.normalize("NFC", line))


def plain_line(text: str) -> str:
    """Return the text as one line, with ordinary spaces and nothing invisible.

    Score keys and fingerprints are made from this, so what it returns must never change.
    """
    return spell_out(unicodedata.normalize("NFC", " ".join(text.split())))
