"""Runs another Python process that answers questions, with a line of JSON each way.

`multiprocessing`, and the pools built on it, do not fit. They may import the user's own script
again, cannot be started from another pool's worker, and leave a child's own children running.
"""

import faulthandler
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from app.scripting.clock import dump_and_exit_after, last_resort
from app.scripting.process_group import GRACE_SECONDS, ProcessGroup

# A child leaves Ctrl+C to its parent, and is not stopped for using the terminal from outside the
# foreground group. Our own folder comes first on its path, so that no user's file can shadow it.
_BOOTSTRAP = """
import importlib, signal, sys
for name in ("SIGINT", "SIGTTIN", "SIGTTOU"):
    if hasattr(signal, name):
        signal.signal(getattr(signal, name), signal.SIG_IGN)
module, root, *folders = sys.argv[1:]
del sys.argv[1:]
sys.path = [root, *sys.path, *folders]
importlib.import_module(module).main()
"""
_ROOT = str(Path(__file__).parents[2])
_ANSWER_MARK = b"="  # It tells an answer from the stack dump that a dying child writes.
_DEPTH_VARIABLE = "_HELLCAST_DEPTH"

_to_parent: int | None = None  # In a child, this is the file that its answers go to.


class ChildGoneError(Exception):
    """The child ended without answering. The text is its stack dump, if it left one."""


class Terminated(BaseException):
    """Unwinds a child whose parent has asked it to end."""


def depth() -> int:
    """Return how many of Hellcast's child processes lie between the user's program and here."""
    return int(os.environ.get(_DEPTH_VARIABLE, 0))


class Child:
    """Talks to one child process. One thread may ask while another interrupts or closes it."""

    def __init__(self, module: str, *, quiet: bool = False, path: Sequence[str] = ()) -> None:
        """Start `main()` of a module, which may also import from the folders in `path`.

        What the child prints goes to stderr or, if it is `quiet`, nowhere.
        """
        variables = {
            "PYTHONHASHSEED": "0",
            "OPENBLAS_NUM_THREADS": "1",
            _DEPTH_VARIABLE: str(depth() + 1),
        }
        self._group = ProcessGroup(
            [sys.executable, "-P", "-c", _BOOTSTRAP, module, _ROOT, *path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quiet else None,
            env=os.environ | variables,
        )
        self._process = self._group.process
        assert self._process.stdin and self._process.stdout
        self._questions = self._process.stdin
        self._answers = self._process.stdout
        self._busy = False
        self._kill_at: float | None = None
        self._closing = threading.Lock()
        self._closed = False

    def ask(self, question: Any) -> Any:
        """Wait for the answer and return it, or raise `ChildGoneError`."""
        data = msgspec.json.encode(question) + b"\n"
        stack_dump = b""
        self._busy = True
        with suppress(OSError, ValueError):  # The pipe is broken, or another thread has closed it.
            self._questions.write(data)
            self._questions.flush()
            for line in self._answers:
                if line.startswith(_ANSWER_MARK):
                    self._busy = False
                    return msgspec.json.decode(line.removeprefix(_ANSWER_MARK))
                stack_dump += line
        raise ChildGoneError(stack_dump.decode("ascii", "replace"))

    def interrupt(self) -> None:
        """Ask the child to end, without waiting for it."""
        if self._kill_at is not None:
            return
        self._kill_at = time.monotonic() + GRACE_SECONDS
        # On Windows this kills it, so an idle child is left to notice that its input has closed.
        if sys.platform != "win32" or self._busy:
            self._process.terminate()

    def close(self) -> None:
        """Let the child end by itself, and then kill whatever is left of it and its children."""
        with self._closing:
            if self._closed:
                return
            self._closed = True
            try:
                self._let_it_end()
            finally:
                self._group.kill()
                self._answers.close()

    def _let_it_end(self) -> None:
        self.interrupt()
        assert self._kill_at is not None
        with suppress(OSError):
            self._questions.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(self._kill_at - time.monotonic())


def serve(answer: Callable[[Any], Any]) -> None:
    """In the child, answer questions until the parent has gone or asks it to end."""
    global _to_parent
    questions, answers = _take_pipes()
    _to_parent = answers
    faulthandler.enable(answers)
    set_kill_timer = partial(dump_and_exit_after, file=answers)
    with suppress(Terminated, BrokenPipeError):
        signal.signal(signal.SIGTERM, _unwind_once)
        try:
            for line in os.fdopen(questions, "rb", closefd=False):
                if not line.endswith(b"\n"):  # The parent went while it was asking.
                    break
                with last_resort(set_kill_timer):
                    reply = answer(msgspec.json.decode(line))
                sys.stdout.flush()
                # The first line break ends any trail.
                _write_all(answers, b"\n" + _ANSWER_MARK + msgspec.json.encode(reply) + b"\n")
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)  # Nothing may cut `atexit` short.


def leave_trail(mark: str) -> None:
    """In a child, add to the text of the `ChildGoneError` that its sudden end would raise."""
    if _to_parent is not None:
        _write_all(_to_parent, mark.encode("ascii"))


def _take_pipes() -> tuple[int, int]:
    """Move the pipes from stdin and stdout, where a user's code would reach them by accident."""
    questions = os.dup(0)
    answers = os.dup(1)
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(2, 1)

    def leave_parent() -> None:
        # A pool's worker that kept the pipes open would hide this process's end from the parent.
        os.dup2(nothing, questions)
        os.dup2(nothing, answers)
        if signal.getsignal(signal.SIGTERM) is _unwind_once:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)

    if sys.platform != "win32":
        os.register_at_fork(after_in_child=leave_parent)
    return questions, answers


def _unwind_once(*_: object) -> None:
    signal.signal(signal.SIGTERM, lambda *_: None)  # Being told again must not cut the clean-up.
    raise Terminated


def _write_all(file: int, data: bytes) -> None:
    while data:
        written = os.write(file, data)
        data = data[written:]
