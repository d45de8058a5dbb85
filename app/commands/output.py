"""Lines for a person or a pipe. Neither a reader that has gone nor a strange name is a fault."""

import errno
import io
import os
import sys
from contextlib import suppress
from typing import TextIO

from levels.problems import printable


def prepare_streams() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def say(line: str) -> bool:
    """False once nobody is reading."""
    return write(printable(line) + "\n")


def complain(*lines: str) -> None:
    with suppress(OSError):
        _write(sys.stderr, "".join(f"{printable(line)}\n" for line in lines))


def write(text: str) -> bool:
    """For text that is known to hold no escape codes."""
    return _write(sys.stdout, text)


def _write(stream: TextIO | None, text: str) -> bool:
    if stream is None:
        return False
    try:
        stream.write(text)
        stream.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # or it fails again at exit
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows' word for a closed pipe
            raise
        return False
    return True
