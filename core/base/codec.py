"""Turns dataclasses into JSON and back. Decoding checks each value against its field's type.

A missing field takes its default, so a field added with a default needs no migration.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar, cast, get_args, get_type_hints

import msgspec
from msgspec import inspect

T = TypeVar("T")

encode = msgspec.json.encode
to_plain = msgspec.to_builtins


class DataError(ValueError):
    """Stored data is not what it should be."""


@contextmanager
def _as_data_errors() -> Iterator[None]:
    """Turn whatever bad data makes the decoder, or a dataclass, raise into a `DataError`."""
    try:
        yield
    except msgspec.ValidationError as error:
        raise DataError(f"it holds something unexpected: {str(error)[:200]!a}") from error
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise DataError("it is not valid JSON") from error
    except (ArithmeticError, LookupError, ValueError) as error:
        raise DataError("its parts do not fit together") from error


def decode(kind: type[T], data: bytes | msgspec.Raw) -> T:
    with _as_data_errors():
        return msgspec.json.decode(data, type=kind)


def from_plain(kind: type[T], data: Any) -> T:
    """Build a checked value from dicts, lists and numbers, as `decode` does from JSON."""
    with _as_data_errors():
        return msgspec.convert(data, kind)


@cache
def field_types(kind: type) -> dict[str, inspect.Type]:
    """Return what each field of a dataclass may hold, with its bounds or its choices."""
    described = cast(inspect.DataclassType, inspect.type_info(kind))
    return {field.name: field.type for field in described.fields}


def choices_of(kind: type, name: str) -> tuple[Any, ...]:
    """Return the values of a `Literal` field, in the order in which they are written."""
    return get_args(get_type_hints(kind)[name])
