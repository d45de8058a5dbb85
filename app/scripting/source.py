"""A user's Python file: reading it, running it, and saying where it went wrong."""

import sys
import tokenize
import traceback
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from app.model.errors import ScriptError
from levels.problems import printable, shorten

MAX_BYTES = 4 * 1024 * 1024


class Source(NamedTuple):
    """The text travels with it, so that another machine need not have the file."""

    path: str
    text: str


def read_source(path: str | PathLike[str]) -> Source:
    try:
        if Path(path).stat().st_size > MAX_BYTES:
            raise ScriptError(f"{path}: over the limit of 4 MB; load large data from another file")
        with tokenize.open(path) as file:
            return Source(str(path), file.read(MAX_BYTES))
    except OSError as error:
        raise ScriptError(f"{path}: {error.strerror}; give the path of a Python file") from error
    except (SyntaxError, UnicodeError) as error:
        raise ScriptError(f"{path}: it is not UTF-8 text; save it as that") from error


def run_source(source: Source) -> ModuleType:
    """Afresh each time. It may import the files beside it, though none can shadow ours."""
    path = Path(source.path).absolute()
    module = ModuleType(f"hellcast_script_{path.stem}")
    module.__file__, sys.modules[module.__name__] = str(path), module  # dataclasses look there
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    try:
        exec(compile(source.text, source.path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise ScriptError(describe(source, error)) from error
    return module


def describe(source: Source, error: BaseException, line: int | None = None) -> str:
    """By the last line of the file that it passed through, or else the one given."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [at for frame, at in frames if frame.f_code.co_filename == source.path]
    line, said = lines[-1] if lines else line, str(error)
    if isinstance(error, SyntaxError) and error.filename == source.path:
        line, said = error.lineno, error.msg
    place = f"{source.path}:{line}" if line else source.path
    return printable(f"{place}: {type(error).__name__}: {shorten(said, 300)}".removesuffix(": "))
