"""Runs a program on a pseudo-terminal that answers like a real one. For tests and the benchmark."""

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

CELL = (8, 16)
_QUESTION = re.compile(rb"\x1b\[(?:5n|c|\?u|\?2026\$p|>q|16t)|\x1b_G([^;]*);([^\x1b]*)\x1b\\")
_ANSWERS = {b"\x1b[5n": b"\x1b[0n", b"\x1b[c": b"\x1b[?62c", b"\x1b[?2026$p": b"\x1b[?2026;2$y"}
_LONGEST_QUESTION = 300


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
        """With `releases`, it claims the kitty keyboard protocol."""
        self._answers = _ANSWERS | {b"\x1b[?u": b"\x1b[?31u" if releases else b""}
        self._answers[b"\x1b[>q"] = b"\x1bP>|%s\x1b\\" % name.encode() if name else b""
        self._answers[b"\x1b[16t"] = b"\x1b[6;%d;%dt" % CELL[::-1]
        if images == "sixel":
            self._answers[b"\x1b[c"] = b"\x1b[?62;4c"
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
        if not select.select([self.master], [], [], timeout)[0]:
            return b""
        data = os.read(self.master, 1 << 16)
        text, end = self._unscanned + data, 0
        for question in _QUESTION.finditer(text):
            self.send(
                self._take_image(*question.groups()) if question[1] else self._answers[question[0]]
            )
            end = question.end()
        self._unscanned = text[max(end, len(text) - _LONGEST_QUESTION) :]
        return data

    def _take_image(self, keys: bytes, payload: bytes) -> bytes:
        if self._images != "kitty":
            return b""
        if b"t=s" in keys:
            Path("/dev/shm", base64.b64decode(payload).decode()[1:]).unlink(missing_ok=True)
        asked = re.search(rb"a=q.*?(i=\d+)", keys)
        return b"\x1b_G%s;OK\x1b\\" % asked[1] if asked else b""

    def hang_up(self) -> None:
        """What closing the window does."""
        if self.master >= 0:
            os.close(self.master)
            os.close(self.slave)
            self.master = -1

    def close(self) -> None:
        self.process.send_signal(signal.SIGKILL)
        self.process.wait()
        self.hang_up()
