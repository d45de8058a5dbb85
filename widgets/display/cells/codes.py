"""Escape codes and characters, written by the thousand straight to their places in a buffer."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.render.image.frame import LAST_PLAIN, Cells
from widgets.display.cells.palette import Colors

Places = NDArray[np.intp]
Words = NDArray[np.unsignedinteger]


class Buffer:
    def __init__(self, length: int) -> None:
        self.bytes = np.empty(length + 8, np.uint8)  # with room for the last word to spill

    def put(self, starts: Places, words: Words) -> None:
        """A word can start at any byte."""
        overlapping = np.ndarray(len(self.bytes) - 7, words.dtype, self.bytes, strides=(1,))
        overlapping[starts] = words

    def put_characters(self, starts: Places, glyphs: Cells, longest: int) -> None:
        """Before all else, and last bytes first: a short one spills onto what follows it."""
        words = _utf8()[0].take(glyphs)
        for offset in reversed(range(longest)):
            shifted = words >> 8 * offset if offset else words
            self.bytes[offset:][starts] = shifted.astype(np.uint8)


class Codes(NamedTuple):
    """Each is its first four bytes and one last word, which overlap, and then maybe a tail."""

    lengths: Places
    firsts: Words
    lasts: Words
    tails: tuple[Places, Words] | None = None  # lengths; and words, padded on the left

    def numbered(self, numbers: NDArray[np.integer]) -> "Codes":
        at = numbers.astype(np.intp, copy=False)
        return Codes(self.lengths.take(at), self.firsts.take(at), self.lasts.take(at))

    def write(self, buffer: Buffer, ends: Places) -> None:
        buffer.put(ends - self.lengths, self.firsts)
        if self.tails:
            buffer.put(ends - 8, self.tails[1])
            ends = ends - self.tails[0]
        buffer.put(ends - self.lasts.itemsize, self.lasts)


def character_lengths(glyphs: Cells) -> Places:
    return _utf8()[1].take(glyphs).astype(np.intp)


def to_rows(rows: Places, most: int) -> Codes:
    """To the start of each, counting from 1."""
    return _table("\x1b[{}H", 1 << most.bit_length(), 4).numbered(rows)


def forward(columns: Places, most: int) -> Codes:
    return _table("\x1b[{}C", 1 << most.bit_length(), 4).numbered(columns)


def set_colours(colours: Cells, colors: Colors, *, background: bool) -> Codes:
    if colors == "16":
        numbers = colours + np.where(colours < 8, 30, 82) + 10 * background
        return _table("\x1b[{}m", 108, 4).numbered(numbers)
    lead = "\x1b[48" if background else "\x1b[38"
    if colors == "256":
        return _table(lead + ";5;{}m", 256, 8).numbered(colours)
    wide = colours.astype(np.intp)
    lengths, firsts, lasts, _ = _table(lead + ";2;{};", 256, 8).numbered(wide >> 16 & 255)
    wide &= 0xFFFF
    tail_lengths, tails = (table.take(wide) for table in _green_and_blue())
    longer = tail_lengths.astype(np.intp)
    return Codes(lengths + longer, firsts, lasts, (longer, tails))


def _words(texts: Iterable[str], size: int) -> Words:
    return np.frombuffer("".join(texts).encode(), f"<u{size}")


@cache
def _table(pattern: str, count: int, size: int) -> Codes:
    texts = list(map(pattern.format, range(count)))
    firsts = _words((text[:4] for text in texts), 4)
    lasts = _words((text[-size:].rjust(size, "\0") for text in texts), size)
    return Codes(np.array(list(map(len, texts)), np.intp), firsts, lasts)


@cache
def _green_and_blue() -> tuple[NDArray[np.uint8], Words]:
    greens, blues = [f"{n};" for n in range(256)], [f"{n}m" for n in range(256)]
    green, blue = (_words((text.rjust(8, "\0") for text in part), 8) for part in (greens, blues))
    lengths = np.array(list(map(len, blues)), np.uint8)
    words = (green[:, None] >> 8 * lengths | blue).astype("<u8", copy=False)
    return (lengths[:, None] + lengths).ravel(), words.ravel()


@cache
def _utf8() -> tuple[Cells, NDArray[np.uint8]]:
    """Each character's bytes, and how many they are."""
    words, lengths = np.empty(LAST_PLAIN + 1, "<u4"), np.empty(LAST_PLAIN + 1, np.uint8)
    starts = (0, 0x80, 0x800, 0x10000, LAST_PLAIN + 1)
    for length, start, end in zip((1, 2, 3, 4), starts, starts[1:], strict=False):
        text = np.arange(start, end, dtype="<u4").tobytes().decode("utf-32-le", "surrogatepass")
        encoded = text.encode("utf-8", "surrogatepass") + bytes(3)
        words[start:end] = np.ndarray(end - start, "<u4", encoded, strides=(length,))
        lengths[start:end] = length
    return words, lengths
