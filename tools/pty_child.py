"""Runs a program on a pseudo-terminal that answers like a real one. For tests and the benchmark."""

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

_QUESTION = re.compile(rb"\x1b\[(?:5n|c|\?u|\?2026\$p)")
_ANSWERS = {b"\x1b[5n": b"\x1b[0n", b"\x1b[c": b"\x1b[?62c", b"\x1b[?2026$p": b"\x1b[?2026;2$y"}
_LONGEST_QUESTION = 9


class PtyChild:
    def __init__(
        self,
        command: Sequence[str],
        size: tuple[int, int],
        *,
        releases: bool = False,
        variables: Mapping[str, str] | None = None,
    ) -> None:
        """With `releases`, it claims the kitty keyboard protocol."""
        self._answers = _ANSWERS | {b"\x1b[?u": b"\x1b[?31u" if releases else b""}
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
            self.send(self._answers[question[0]])
            end = question.end()
        self._unscanned = text[max(end, len(text) - _LONGEST_QUESTION) :]
        return data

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
