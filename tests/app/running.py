"""The real command on a pseudo-terminal, read through a terminal emulator."""

import sys
import termios
import time
from contextlib import contextmanager

from tests.emulator import Emulator
from tools.pty_child import PtyChild

PATIENCE = 20  # seconds; only ever used up by a failing test


class Running:
    def __init__(self, child, size):
        self.child = child
        self.terminal = Emulator(*size, colours=False)
        self.output = b""
        self.send = child.send

    def wait(self, done, what="it"):
        deadline = time.monotonic() + PATIENCE
        while not done():
            assert time.monotonic() < deadline, f"waited in vain for {what}:\n{self.terminal.text}"
            self.read()

    def read(self):
        data = b""
        while len(data) < 20_000 and (more := self.child.read(0.01)):
            data += more
        self.output += data
        self.terminal.feed(data)

    def see(self, text):
        self.wait(lambda: text in self.terminal.text, repr(text))

    def resize(self, columns, rows):
        self.terminal.screen.resize(rows, columns)
        self.child.resize(columns, rows)

    def finish(self):
        self.wait(lambda: self.child.process.poll() is not None, "the exit")
        self.read()
        return self.child.process.returncode

    @property
    def restored(self):
        pairs = [
            (b"[?1049h", b"[?1049l"),
            (b"[?25l", b"[?25h"),
            (b"[>31u", b"[<u"),
            (b"[?7l", b"[?7h"),
        ]
        pairs += [(b"[?%dh" % mode, b"[?%dl" % mode) for mode in (1000, 1003, 1004, 2004, 9001)]
        undone = all(self.output.rfind(off) > self.output.rfind(on) for on, off in pairs)
        return undone and termios.tcgetattr(self.child.slave) == self.child.modes_before


@contextmanager
def hellcast(*arguments, size=(80, 24), program=("-m", "app"), **how):
    child = PtyChild([sys.executable, *program, *map(str, arguments)], size, **how)
    try:
        yield Running(child, size)
    finally:
        child.close()
