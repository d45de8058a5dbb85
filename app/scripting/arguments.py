"""Checks what a program passes in, and gives every fault one public face."""

import operator
import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from app.model.errors import HellcastError, UsageError
from app.scripting.source import Source, read_source
from app.storage.files import StorageError
from levels.problems import BadFileError, unknown

File = str | os.PathLike[str]
LOWEST_SEED, HIGHEST_SEED = -(2**63), 2**64 - 1


@contextmanager
def public_errors() -> Iterator[None]:
    try:
        yield
    except (UsageError, BadFileError, StorageError) as error:
        raise HellcastError(str(error)) from None


def whole(name: str, value: Any, low: int, high: int) -> int:
    cure = f"{name} is {repr(value)[:40]}; give a whole number from {low} to {high}"
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(cure)
    if not low <= operator.index(value) <= high:
        raise HellcastError(cure)
    return operator.index(value)


def one_of(name: str, value: Any, choices: Collection[str]) -> str:
    if str(value).lower() not in choices:
        raise HellcastError(unknown(name, str(value), choices))
    return str(value).lower()


def level_name(level: Any) -> str:
    """As the command line would have it."""
    if isinstance(level, str | os.PathLike):
        return str(os.fspath(level))
    if isinstance(level, bool) or not hasattr(level, "__index__"):
        raise TypeError(f"level is {repr(level)[:40]}; give a campaign number, or a file's path")
    return str(operator.index(level))


def source_of(name: str, file: Any) -> Source:
    if not isinstance(file, str | os.PathLike):
        raise TypeError(f"{name} is {repr(file)[:40]}; give the path of a Python file")
    return read_source(file)


def sources_of(mods: File | Iterable[File] | None) -> list[Source]:
    listed = (
        mods if isinstance(mods, Iterable) and not isinstance(mods, str) else filter(None, [mods])
    )
    return [source_of("a mod", mod) for mod in listed]
