"""Reads and runs a user's Python file, and says where it went wrong."""

import ast
import os
import re
import sys
import tokenize
import traceback
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from app.model.errors import ScriptError
from app.scripting import clock
from app.scripting.clock import OutOfTime, OverdueError, call_within
from levels.problems import printable, shorten

MAX_BYTES = 4 * 1024 * 1024
LONGEST_MESSAGE = 300  # An exception's text is cut to this many characters.
_OUT_OF_TIME = "__out_of_time__"  # A user's module knows `OutOfTime` by this name.

# These are the real paths of the files whose top level is running now.
_loading: ContextVar[tuple[str, ...]] = ContextVar("loading", default=())


class Source(NamedTuple):
    """Carries a Python file's text, so that another machine need not have the file."""

    encoded_path: bytes  # A file's name need not be UTF-8, as JSON's text must be.
    text: str
    task_name: str = ""  # If this is set, the file is a mod whose one task goes by this name.

    @property
    def path(self) -> Path:
        return Path(os.fsdecode(self.encoded_path))

    @property
    def name(self) -> str:
        """Return the path for messages and tracebacks, with any control character spelt out."""
        return printable(os.fsdecode(self.encoded_path))


def read_source(path: str | os.PathLike[str]) -> Source:
    name = printable(os.fspath(path))
    try:
        if Path(path).stat().st_size > MAX_BYTES:
            raise ScriptError(f"{name}: over the limit of 4 MB; load large data from another file")
        with tokenize.open(path) as file:
            source = Source(os.fsencode(path), file.read(MAX_BYTES))
    except OSError as error:
        raise ScriptError(f"{name}: {error.strerror}; give the path of a Python file") from error
    except (SyntaxError, UnicodeError) as error:
        raise ScriptError(f"{name}: it is not UTF-8 text; save it as that") from error
    if os.path.realpath(path) in _loading.get():
        raise ScriptError(
            f"loading {name} would load it again without end; "
            'put this call under `if __name__ == "__main__":`'
        )
    return source


def run_source(source: Source, role: str, builtins: dict[str, Any] | None = None) -> ModuleType:
    """Run the file as a new module. `role` is "agent" or "mod", for messages."""
    path = source.path.absolute()
    module = ModuleType(f"hellcast_script_{path.stem}")
    module.__file__ = str(path)
    setattr(module, _OUT_OF_TIME, OutOfTime)
    if builtins is not None:
        vars(module)["__builtins__"] = builtins
    sys.modules[module.__name__] = module  # Dataclasses and pickle look for it there.
    entered = _loading.set((*_loading.get(), os.path.realpath(path)))
    try:
        call_within(clock.LOAD_SECONDS, exec, _compile(source), vars(module))
    except (Exception, SystemExit) as error:
        raise ScriptError(describe(source, role, error)) from error
    finally:
        _loading.reset(entered)
    return module


@lru_cache(32)
def _compile(source: Source) -> CodeType:
    """Compile the file so that no `except:` in it can swallow `OutOfTime` and carry on."""
    tree = ast.parse(source.text, source.name)
    catch_alls = [node for node in ast.walk(tree) if _catches_everything(node)]
    if not catch_alls:  # Text may nest more deeply than a tree can, so it is preferred.
        return compile(source.text, source.name, "exec")
    for statement in catch_alls:
        assert isinstance(statement, ast.Try)
        pass_it_on = ast.ExceptHandler(ast.Name(_OUT_OF_TIME, ast.Load()), None, [ast.Raise()])
        statement.handlers.insert(0, ast.fix_missing_locations(pass_it_on))
    return compile(tree, source.name, "exec")


def _catches_everything(node: ast.AST) -> bool:
    return isinstance(node, ast.Try) and any(
        handler.type is None or "BaseException" in ast.unparse(handler.type)
        for handler in node.handlers
    )


def describe(source: Source, role: str, error: BaseException, line: int | None = None) -> str:
    """Describe an error by the last line of the file that it passed through, or else by `line`."""
    for frame, frame_line in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_filename == source.name:
            line = frame_line or frame.f_code.co_firstlineno
    if isinstance(error, OverdueError):
        loading = error.seconds == clock.LOAD_SECONDS
        return f"{_place(source, line)}: {_too_slow(role, loading)}"
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename == source.name:
        line = error.lineno
        message = error.msg
        if "U+00A0" in message:  # Code that is copied from a web page or a PDF often has these.
            message += ", a no-break space; type an ordinary space in its place"
    fault = type(error).__name__
    if message:
        fault += f": {shorten(message, LONGEST_MESSAGE)}"
    return f"{_place(source, line)}: {printable(fault)}"


def describe_end(source: Source, role: str, stack_dump: str, *, loading: bool = False) -> str:
    """Describe the sudden end of a process that was running this file."""
    place = _place(source, line_in_dump(source, stack_dump))
    if "Timeout (" in stack_dump:
        return f"{place}: {_too_slow(role, loading)}"
    return f"{place}: the {role} ended its process"


def line_in_dump(source: Source, stack_dump: str) -> int | None:
    """Return the line of this file that was running when `faulthandler` wrote a dump, or None."""
    name = source.name.encode("ascii", "backslashreplace").decode()
    # Each thread's innermost call comes first, and the main thread comes last.
    for thread in reversed(stack_dump.split("\n\n")):
        found = re.search(rf'File "{re.escape(name)}", line (\d+)', thread)
        if found:
            return int(found[1])
    return None


def _place(source: Source, line: int | None) -> str:
    return f"{source.name}:{line}" if line else source.name


def _too_slow(role: str, loading: bool) -> str:
    if loading:
        return f"the {role} did not finish loading within {clock.LOAD_SECONDS:g} s"
    return f"the {role} did not return within {clock.TURN_SECONDS:g} s"
