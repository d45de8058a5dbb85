"""Runs a program on a pseudo-terminal that answers like a real one, for tests and benchmarks."""

import base64
import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import termios
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

Images = Literal["", "kitty", "sixel"]

# The terminal reports cells of this many pixels.
CELL_WIDTH = 8
CELL_HEIGHT = 16
_QUESTION = re.compile(rb"\x1b\[(?:5n|c|\?u|\?2026\$p|>q|16t)|\x1b_G([^;]*);([^\x1b]*)\x1b\\")
_LONGEST_QUESTION = 300  # This many bytes are kept, in case a question is split between reads.


def _answers(releases: bool, images: Images, name: str) -> dict[bytes, bytes]:
    """Return the terminal's answer to each question. An empty answer is silence."""
    return {
        b"\x1b[5n": b"\x1b[0n",  # The terminal is well.
        b"\x1b[c": b"\x1b[?62;4c" if images == "sixel" else b"\x1b[?62c",
        b"\x1b[?2026$p": b"\x1b[?2026;2$y",  # It knows synchronized output.
        b"\x1b[?u": b"\x1b[?31u" if releases else b"",
        b"\x1b[>q": b"\x1bP>|%s\x1b\\" % name.encode() if name else b"",
        b"\x1b[16t": b"\x1b[6;%d;%dt" % (CELL_HEIGHT, CELL_WIDTH),
    }


class PtyChild:
    def __init__(
        self,
        command: Sequence[str],
        size: tuple[int, int],
        *,
        releases: bool = False,
        images: Images = "",
        name: str = "",
        variables: Mapping[str, str] | None = None,
        folder: str | None = None,
    ) -> None:
        """Start the command. With `releases`, the terminal claims the kitty keyboard protocol."""
        self._answers = _answers(releases, images, name)
        self._images = images
        self._unscanned = b""
        self.master, self.slave = os.openpty()
        self.resize(*size)
        self.modes_before = termios.tcgetattr(self.slave)
        self.started = time.monotonic()
        self.process = subprocess.Popen(
            command,
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env={
                **os.environ,
                "TERM": "xterm-256color",
                "COLORTERM": "truecolor",
                **(variables or {}),
            },
            cwd=folder,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def resize(self, columns: int, rows: int) -> None:
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def send(self, data: bytes) -> None:
        os.write(self.master, data)

    def read(self, timeout: float) -> bytes:
        """Return what the program has written, and answer any questions that are in it."""
        if not select.select([self.master], [], [], timeout)[0]:
            return b""
        data = os.read(self.master, 1 << 16)
        text = self._unscanned + data
        end = 0
        for question in _QUESTION.finditer(text):
            image_keys, payload = question.groups()
            if image_keys:
                self.send(self._take_image(image_keys, payload))
            else:
                self.send(self._answers[question[0]])
            end = question.end()
        self._unscanned = text[max(end, len(text) - _LONGEST_QUESTION) :]
        return data

    def _take_image(self, keys: bytes, payload: bytes) -> bytes:
        """Take a kitty graphics command as kitty would, and return the answer to it."""
        if self._images != "kitty":
            return b""
        if b"t=s" in keys:  # The terminal removes shared memory once it has read it.
            name = base64.b64decode(payload).decode().removeprefix("/")
            Path("/dev/shm", name).unlink(missing_ok=True)
        asked = re.search(rb"a=q.*?(i=\d+)", keys)
        return b"\x1b_G%s;OK\x1b\\" % asked[1] if asked else b""

    def hang_up(self) -> None:
        """Close the terminal, as closing its window would."""
        if self.master >= 0:
            os.close(self.master)
            os.close(self.slave)
            self.master = -1

    def close(self) -> None:
        self.process.send_signal(signal.SIGKILL)
        self.process.wait()
        self.hang_up()
