"""Measures text as a terminal lays it out: a character takes no cell, one cell or two."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

# Persian, the Indic scripts and emoji are spelt with joiners, and Hebrew and Arabic with marks of
# direction. Python calls them unprintable, but they take no room and command nothing.
_JOINERS_AND_MARKS = "\u200c\u200d\u200e\u200f"
_ZERO_WIDTH_JOINER = "\u200d"
_WORD_JOINER = "\u2060"
_WORD = re.compile(r"[\S\xa0\u2007\u202f]+")  # A no-break space does not end a word.


def is_showable(text: str) -> bool:
    """Return whether the text is safe on a terminal, as joiners and no-break spaces are."""
    return text.isprintable() or all(map(_is_showable, text))


def _is_showable(character: str) -> bool:
    if character.isprintable() or character in _JOINERS_AND_MARKS:
        return True
    return unicodedata.category(character) == "Zs"


def _width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Mc", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in ("W", "F") else 1


@lru_cache(512)
def clusters(text: str) -> tuple[tuple[str, int], ...]:
    """Return each character, joined with the accents that ride on it, and its width."""
    found: list[tuple[str, int]] = []
    for character in text:
        # Terminals disagree on what these variation selectors do to the width.
        if "\ufe00" <= character <= "\ufe0f":
            continue
        if width := _width(character):
            found.append((character if _is_showable(character) else "?", width))
        elif found and _is_showable(character):
            base, base_width = found[-1]
            found[-1] = base + _sealed(character), base_width
    return tuple(found)


def _sealed(character: str) -> str:
    """Keep a zero-width joiner from pulling the next character into its own cell.

    rich and tmux give no width to whatever follows one, so an invisible character is put there.
    """
    return character + _WORD_JOINER if character == _ZERO_WIDTH_JOINER else character


def drawable(text: str) -> str:
    """Return the text in the form that terminals lay out as `cell_width` measures it.

    A control character becomes a question mark, so no text can send the terminal a command.
    """
    if text.isascii() and text.isprintable():
        return text
    return "".join(cluster for cluster, _ in clusters(text))


def cell_width(text: str) -> int:
    return len(text) if text.isascii() else sum(width for _, width in clusters(text))


def _pieces(text: str, width: int) -> Iterator[str]:
    """Cut the text into pieces that are at most this wide, never inside a character."""
    piece = ""
    room = width
    for cluster, size in clusters(text):
        if size > room and piece:
            yield piece
            piece = ""
            room = width
        piece += cluster
        room -= size
    yield piece


def fitted(text: str, width: int) -> str:
    """Return the text cut or padded to exactly this width."""
    start = text[:width] if text.isascii() else next(_pieces(text, width))
    return start + " " * (width - cell_width(start))


def elided(text: str, width: int) -> str:
    """Return the text, cut short with an ellipsis if it is wider than this."""
    if cell_width(text) <= width:
        return text
    if width < 1:
        return ""
    start = next(_pieces(text, width - 1))
    if cell_width(start) >= width:  # Not even its first character fits.
        start = ""
    return f"{start}…"


def words_of(text: str) -> list[str]:
    """Split the text at white space, but not at a no-break space."""
    return _WORD.findall(text)


def wrap(text: str, width: int) -> list[str]:
    """Break the text into lines at spaces, and inside a word only if it is longer than a line."""
    if cell_width(text) <= width:
        return [text] if text else []
    lines: list[str] = []
    for word in words_of(text):
        if lines and cell_width(lines[-1]) + 1 + cell_width(word) <= width:
            lines[-1] += f" {word}"
        else:
            lines += _pieces(word, width)
    return lines
