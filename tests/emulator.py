"""A terminal's screen, as pyte reads it."""

import re

import pyte

# pyte would print the tails of these: the keyboard protocol, queries, and images.
_UNKNOWN = re.compile(rb"\x1b\[(?:[<>?]\d*[uq]|\?\d+\$p|\?[\d;]+S)|\x1b[_P][^\x1b]*\x1b\\")
_COLOURS = re.compile(rb"\x1b\[[\d;]*m")


class Emulator:
    def __init__(self, columns, rows, colours=True):
        """Colours are most of a picture's bytes, so it is much quicker without them."""
        self._keeps_colours = colours
        self.screen = pyte.Screen(columns, rows)
        self._stream, self._held = pyte.ByteStream(self.screen), b""

    def feed(self, data):
        data, self._held = self._held + data, b""
        if unfinished := re.search(rb"\x1b(?:\[[ -?]*|[_P][^\x1b]*\x1b?)?\Z", data):
            data, self._held = data[: unfinished.start()], unfinished[0]
        if not self._keeps_colours:
            data = _COLOURS.sub(b"", data)
        self._stream.feed(_UNKNOWN.sub(b"", data))

    @property
    def text(self):
        # pyte's own `display` measures every character, which takes many times as long.
        columns = range(self.screen.columns)
        rows = (self.screen.buffer[row] for row in range(self.screen.lines))
        return "\n".join("".join([cells[column].data for column in columns]) for cells in rows)

    def cell(self, column, row):
        return self.screen.buffer[row][column]
