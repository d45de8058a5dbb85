"""Text as a terminal lays it out: in cells, of which a character takes none, one or two."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache


def _width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Mc", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in ("W", "F") else 1


@lru_cache(512)
def clusters(text: str) -> tuple[tuple[str, int], ...]:
    """Each character with the accents that ride on it, and its width."""
    found: list[tuple[str, int]] = []
    for character in text:
        if "\ufe00" <= character <= "\ufe0f":  # terminals disagree on what these do to the width
            continue
        if width := _width(character):
            found.append((character if character.isprintable() else "?", width))
        elif found and character.isprintable():
            found[-1] = found[-1][0] + character, found[-1][1]
    return tuple(found)


def cell_width(text: str) -> int:
    return len(text) if text.isascii() else sum(width for _, width in clusters(text))


def _pieces(text: str, width: int) -> Iterator[str]:
    piece, room = "", width
    for cluster, size in clusters(text):
        if size > room and piece:
            yield piece
            piece, room = "", width
        piece, room = piece + cluster, room - size
    yield piece


def fitted(text: str, width: int) -> str:
    """Cut or padded to exactly this width."""
    start = text[:width] if text.isascii() else next(_pieces(text, width))
    return start + " " * (width - cell_width(start))


def wrap(text: str, width: int) -> list[str]:
    """At spaces, and inside a word only when it is longer than a line."""
    if cell_width(text) <= width:
        return [text] if text else []
    lines: list[str] = []
    for word in text.split():
        if lines and cell_width(lines[-1]) + 1 + cell_width(word) <= width:
            lines[-1] += f" {word}"
        else:
            lines += _pieces(word, width)
    return lines
