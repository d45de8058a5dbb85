"""Checks what a program passes to the public interface, and turns faults into `HellcastError`."""

import operator
import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from numbers import Real
from typing import Any

from app.model.errors import HellcastError, UsageError
from app.scripting.mods import read_mod
from app.scripting.source import Source, read_source
from app.storage.files import StorageError
from levels.problems import BadFileError, printable, unknown

File = str | os.PathLike[str]
LOWEST_SEED = -(2**63)
HIGHEST_SEED = 2**64 - 1


@contextmanager
def public_errors() -> Iterator[None]:
    """Raise private errors as `HellcastError`, with text that is safe to print."""
    try:
        yield
    except (UsageError, BadFileError, StorageError) as error:
        lines = map(printable, str(error).split("\n"))
        raise HellcastError("\n".join(lines)) from None


def quoted(value: Any) -> str:
    """Return the start of a value's `repr`, for a message."""
    return printable(repr(value)[:40])


def whole(name: str, value: Any, low: int, high: int) -> int:
    """Return any kind of integer, numpy's included, as an `int` between the bounds."""
    if _is_integer(value) and low <= operator.index(value) <= high:
        return operator.index(value)
    error = HellcastError if _is_integer(value) else TypeError
    raise error(f"{name} is {quoted(value)}; give a whole number from {low} to {high}")


def real(name: str, value: Any, low: int, high: int) -> float:
    """Return any kind of real number, numpy's included, as a `float` between the bounds."""
    is_number = issubclass(type(value), Real)
    if is_number and low <= value <= high:
        return float(value)
    raise HellcastError(f"{name} is {quoted(value)}; give a number from {low} to {high}")


def one_of(name: str, value: Any, choices: Collection[str]) -> str:
    """Return the choice that a value names, in any case."""
    choice = str(value).lower()
    if choice not in choices:
        raise HellcastError(printable(unknown(name, str(value), choices)))
    return choice


def as_list(value: Any) -> list[Any]:
    """Return the items of a collection, or else the one value. Text counts as one value."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        return list(value)
    return [value]


def level_name(level: Any) -> str:
    """Return a campaign number or a path as the command line would give it."""
    if isinstance(level, str | os.PathLike):
        return str(os.fspath(level))
    if not _is_integer(level):
        raise TypeError(f"level is {quoted(level)}; give a campaign number, or a file's path")
    return str(operator.index(level))


def path_of(name: str, file: Any, kind: str = "a Python file") -> str:
    if not isinstance(file, str | os.PathLike):
        raise TypeError(f"{name} is {quoted(file)}; give the path of {kind}")
    return str(os.fspath(file))


def source_of(name: str, file: Any) -> Source:
    return read_source(path_of(name, file))


def sources_of(mods: File | Iterable[File] | None) -> tuple[Source, ...]:
    """Read one mod, several or none."""
    if mods is None or (isinstance(mods, str) and not mods):
        return ()
    return tuple(read_mod(path_of("a mod", mod)) for mod in as_list(mods))


def _is_integer(value: Any) -> bool:
    return hasattr(value, "__index__") and not isinstance(value, bool)
