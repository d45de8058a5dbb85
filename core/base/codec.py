"""Dataclasses to plain JSON data and back, driven by their type hints.

Decoding trusts nothing: every value is checked against its hint. A missing field takes its
default, so a field added with a default needs no migration.
"""

import dataclasses
import math
from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from core.base.bounds import Between

T = TypeVar("T")
LARGEST_FLOAT = 1e12
LARGEST_INT = 2**64
_PLAIN = frozenset((int, float, str, bool, NoneType))


class DataError(ValueError):
    """Stored data that is not what it should be."""


@cache
def stored_fields(kind: type) -> dict[str, Any]:
    hints = get_type_hints(kind, include_extras=True)
    return {field.name: hints[field.name] for field in dataclasses.fields(kind) if field.init}


@cache
def unwrap(hint: Any) -> tuple[Any, Between | None, bool]:
    """A hint's bare type, its bounds, and whether it may be None."""
    optional = get_origin(hint) in (Union, UnionType)
    if optional:
        (hint,) = (option for option in get_args(hint) if option is not NoneType)
    if get_origin(hint) is Annotated:
        return get_args(hint)[0], get_args(hint)[1], optional
    return hint, None, optional


def encode(value: Any, shared: Mapping[type, Callable[[Any], str]]) -> Any:
    """Values of the `shared` types are stored elsewhere, and only named here."""
    kind: type = type(value)
    if kind in _PLAIN:
        return value
    if kind is tuple or kind is list:
        return [item if type(item) in _PLAIN else encode(item, shared) for item in value]
    if kind is dict:
        return {key: encode(item, shared) for key, item in value.items()}
    if kind is bytearray:
        return value.hex()
    if kind in shared:
        return shared[kind](value)
    if isinstance(value, Enum):
        return value.value
    return {name: encode(getattr(value, name), shared) for name in stored_fields(kind)}


def decode(kind: type[T], data: Any, shared: Mapping[type, Mapping[str, Any]]) -> T:
    try:
        result: T = _decode(kind, data, shared)
    except DataError:
        raise
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        raise DataError(f"{kind.__name__} is malformed") from error
    return result


def _decode(hint: Any, data: Any, shared: Mapping[type, Mapping[str, Any]]) -> Any:
    hint, bounds, optional = unwrap(hint)
    if data is None and optional:
        return None
    if hint is int or hint is float:
        return _number(hint, bounds, data)
    if hint is bool or hint is str:
        return _expect(hint, data)
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Literal:
        return arguments[arguments.index(data)]
    if origin is dict:
        return {k: _decode(arguments[1], v, shared) for k, v in _expect(dict, data).items()}
    if origin is list or (origin is tuple and arguments[-1] is ...):
        return origin(_decode(arguments[0], item, shared) for item in _expect(list, data))
    if origin is tuple:
        pairs = zip(arguments, _expect(list, data), strict=True)
        return tuple(_decode(argument, item, shared) for argument, item in pairs)
    if hint is bytearray:
        return bytearray.fromhex(data)
    if hint in shared:
        return shared[hint][data]
    if issubclass(hint, Enum):
        return hint(data)
    fields = stored_fields(hint)
    return hint(**{k: _decode(fields[k], v, shared) for k, v in _expect(dict, data).items()})


def _expect(kind: type, data: Any) -> Any:
    if type(data) is not kind:
        raise DataError(f"expected {kind.__name__}, found {type(data).__name__}")
    return data


def _number(kind: type, bounds: Between | None, data: Any) -> Any:
    if not (kind is float and type(data) is int):
        _expect(kind, data)
    largest = LARGEST_INT if kind is int else LARGEST_FLOAT
    bounds = bounds or Between(-largest, largest)
    if not (math.isfinite(data) and bounds.low <= data <= bounds.high):
        raise DataError("a number is out of range")
    return kind(data)
