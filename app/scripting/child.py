"""Another Python that answers questions, a line of JSON each way.

Unlike `multiprocessing`, it never imports the user's own script again, and can be started from any
thread or worker.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

import msgspec

# Ctrl+C is the parent's to deal with, during the imports too. The folder that holds our packages
# comes first, so that no file of the user's can shadow them.
_START = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); "
    "sys.path.insert(0, sys.argv[1]); __import__(sys.argv[2], fromlist='_').main()"
)
_ROOT = str(Path(__file__).parents[2])


class ChildGoneError(Exception):
    """Its text is whatever the child wrote to its report on the way."""


class Child:
    def __init__(self, module: str, *, quiet: bool = False) -> None:
        """What the child prints goes to stderr or, if it is `quiet`, nowhere."""
        handle, self._report = tempfile.mkstemp(prefix="hellcast-")
        os.close(handle)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, _ROOT, module, self._report],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quiet else None,
            env={**os.environ, "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"},
        )

    def ask(self, question: Any) -> Any:
        into, out = self._process.stdin, self._process.stdout
        assert into and out
        with suppress(OSError, ValueError):
            into.write(msgspec.json.encode(question) + b"\n")
            into.flush()
            if (line := out.readline()).endswith(b"\n"):
                return msgspec.json.decode(line)
        self._process.kill()
        report = Path(self._report)
        raise ChildGoneError(report.read_text("utf-8", "replace") if report.exists() else "")

    def interrupt(self) -> None:
        """From any thread. It has time to end its own children."""
        self._process.terminate()

    def close(self) -> None:
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self._process.kill()
        with suppress(OSError), self._process:
            pass
        Path(self._report).unlink(missing_ok=True)


def report_file() -> BinaryIO:
    """In the child."""
    return Path(sys.argv[3]).open("wb")


def serve(answer: Callable[[Any], Any]) -> None:
    """In the child, until the parent goes. User code cannot reach the pipes by accident."""
    with (
        os.fdopen(os.dup(0), "rb") as questions,
        os.fdopen(os.dup(1), "wb", buffering=0) as answers,
    ):
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        with suppress(BrokenPipeError):
            for line in questions:
                data = msgspec.json.encode(answer(msgspec.json.decode(line))) + b"\n"
                sys.stdout.flush()
                while data:
                    data = data[answers.write(data) :]
