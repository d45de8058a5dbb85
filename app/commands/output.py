"""Prints for a person or a pipe. Users' text is escaped, and a closed pipe is no error."""

import errno
import io
import os
import sys
from contextlib import AbstractContextManager, redirect_stdout, suppress
from typing import TextIO

from levels.problems import printable


def prepare_streams() -> None:
    """Have stdout spell out any character that its encoding lacks, as stderr does."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def mods_print_to_stderr() -> AbstractContextManager[object]:
    """Keep what a mod prints out of the command's result, which may be JSON."""
    return redirect_stdout(sys.stderr)


def say(line: str) -> bool:
    """Print a line on stdout, and return whether anybody is still reading."""
    return write(printable(line) + "\n")


def complain(*lines: str) -> None:
    """Print lines on stderr."""
    with suppress(OSError):
        _write(sys.stderr, "".join(f"{printable(line)}\n" for line in lines))


def write(text: str) -> bool:
    """Print text that holds nothing of a user's unescaped. It returns what `say` does."""
    return _write(sys.stdout, text)


def _write(stream: TextIO | None, text: str) -> bool:
    if stream is None:
        return False
    try:
        stream.write(text)
        stream.flush()
    except OSError as error:
        # Python flushes the stream again as it exits, and that would fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # A closed pipe gives EINVAL on Windows.
            raise
        return False
    return True
