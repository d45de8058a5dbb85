"""A terminal's screen, as pyte reads it."""

import re

import pyte

# pyte would print the tails of these: the keyboard protocol, queries, and images.
_UNKNOWN = re.compile(rb"\x1b\[(?:[<>?]\d*[uq]|\?\d+\$p|\?[\d;]+S)|\x1b[_P][^\x1b]*\x1b\\")


class Emulator:
    def __init__(self, columns, rows):
        self.screen = pyte.Screen(columns, rows)
        self._stream, self._held = pyte.ByteStream(self.screen), b""

    def feed(self, data):
        data, self._held = self._held + data, b""
        if unfinished := re.search(rb"\x1b(?:\[[ -?]*|[_P][^\x1b]*\x1b?)?\Z", data):
            data, self._held = data[: unfinished.start()], unfinished[0]
        self._stream.feed(_UNKNOWN.sub(b"", data))

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def cell(self, column, row):
        return self.screen.buffer[row][column]
