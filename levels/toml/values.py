"""Reads what a person wrote into the types that fields ask for, noting every fault."""

import math
import unicodedata
from collections.abc import Collection, Mapping
from typing import Any

from msgspec import inspect

from core.base.codec import field_types
from levels.problems import MOST_SHOWN, KeyPath, Problem, printable, shorten, unknown
from levels.toml.document import MAX_TEXT, plain_name


class _UnreadableError(Exception):
    pass


class Values:
    """Methods return None for what they cannot read, having noted why in `problems`."""

    def __init__(self, tasks: Collection[str] = ()) -> None:
        self.tasks = tasks  # the keys that a type may list
        self.problems: list[Problem] = []

    def fault(self, key: KeyPath, message: str, line: int | None = None) -> None:
        self.problems.append(Problem(message, key, line))

    @property
    def swamped(self) -> bool:
        return len(self.problems) > MOST_SHOWN

    def table(self, key: KeyPath, value: Any, known: Collection[str] | None) -> dict[str, Any]:
        """A table with its keys in plain spelling. Unknown keys are reported and left out."""
        if not isinstance(value, dict):
            self.fault(
                key, f"expected a table, found {_show(value)}; write [{key[0]}] above its keys"
            )
            return {}
        result = {}
        for written, item in value.items():
            name = plain_name(written)
            if name in result:
                self.fault((*key, name), "this key is given twice; remove one")
            elif known is None or name in known:
                result[name] = item
            elif not self.swamped:
                self.fault((*key, name), unknown("key", name, known))
        return result

    def fields(
        self, key: KeyPath, table: dict[str, Any], hints: Mapping[str, inspect.Type]
    ) -> dict[str, Any]:
        """Those of the table's values that have a hint, and fit it."""
        read = {n: self.read((*key, n), table[n], hint) for n, hint in hints.items() if n in table}
        return {name: value for name, value in read.items() if value is not None}

    def name(self, key: KeyPath, value: Any, what: str, choices: Collection[str]) -> str | None:
        if not isinstance(value, str):
            self.fault(key, f'expected the {what} in quotes, such as "{next(iter(choices))}"')
        elif plain_name(value) in choices:
            return plain_name(value)
        elif not self.swamped:
            self.fault(key, unknown(what, plain_name(value), choices))
        return None

    def read(self, key: KeyPath, value: Any, hint: inspect.Type) -> Any:
        try:
            return self._read(key, value, hint)
        except _UnreadableError as error:
            if str(error):
                self.fault(key, str(error))
            return None

    def _read(self, key: KeyPath, value: Any, hint: inspect.Type) -> Any:
        match hint:
            case inspect.UnionType():  # a file leaves out what is None
                return self._read(key, value, hint.types[0])
            case inspect.IntType() | inspect.FloatType():
                return _number(value, hint)
            case inspect.LiteralType():
                written = _show(value) if type(value) is int else value
                if (name := self.name(key, written, "value", [*map(str, hint.values)])) is None:
                    raise _UnreadableError
                return name
            case inspect.DictType():
                table = self.table(key, value, None)
                return {n: self._read((*key, n), v, hint.value_type) for n, v in table.items()}
            case inspect.DataclassType():
                hints = field_types(hint.cls)
                return hint.cls(**self.fields(key, self.table(key, value, hints), hints))
            case inspect.VarTupleType():
                items = value if isinstance(value, list) else [value]
                if isinstance(hint.item_type, inspect.TupleType) and _is_pair(items):
                    items = [items]
                return tuple(self._read(key, item, hint.item_type) for item in items)
            case inspect.TupleType(item_types=kinds):
                if not isinstance(value, list) or len(value) != len(kinds):
                    shape = "[x, y]" if len(kinds) == 2 else f"a list of {len(kinds)}"
                    raise _UnreadableError(f"expected {shape}, found {_show(value)}")
                return tuple(self._read(key, *pair) for pair in zip(value, kinds, strict=True))
            case inspect.BoolType():
                if not isinstance(value, bool):
                    wanted = "true or false, without quotes"
                    raise _UnreadableError(f"expected {wanted}, found {_show(value)}")
                return value
        return _text(value)


def _is_pair(items: list[Any]) -> bool:
    return len(items) == 2 and not any(isinstance(item, list) for item in items)


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise _UnreadableError(f'expected text in "quotes", found {_show(value)}')
    if len(value) > MAX_TEXT:
        raise _UnreadableError(f"over the limit of {MAX_TEXT} characters; shorten it")
    return printable(unicodedata.normalize("NFC", " ".join(value.split())))


def _show(value: Any) -> str:
    if isinstance(value, int) and abs(value) > 1e18:
        return "a huge number"
    if isinstance(value, list | dict):
        return f"a {'list' if isinstance(value, list) else 'table'} of {len(value)}"
    return f'"{shorten(value)}"' if isinstance(value, str) else shorten(value).lower()


def _number(value: Any, hint: inspect.IntType | inspect.FloatType) -> Any:
    kind, low, high = (
        int if isinstance(hint, inspect.IntType) else float,
        hint.ge or 0,
        hint.le or 0,
    )
    span = f"from {low:.10g} to {high:.10g}"
    if type(value) not in (int, float):
        raise _UnreadableError(f"expected a number {span}, without quotes, found {_show(value)}")
    if isinstance(value, float) and not math.isfinite(value):
        raise _UnreadableError(f"{value} is not finite; use a number {span}")
    if not low <= value <= high:
        raise _UnreadableError(f"{_show(value)} is out of range; use a number {span}")
    if kind is int and value != int(value):
        raise _UnreadableError(f"{value} is not a whole number; use one {span}")
    return kind(value)
