"""Reads what a person wrote into the types that fields ask for, noting every problem."""

import math
from collections.abc import Collection, Mapping
from typing import Any

from msgspec import inspect

from core.base.codec import field_types
from levels.problems import MOST_SHOWN, KeyPath, Problem, shorten, unknown
from levels.toml.document import Document, plain_name
from levels.toml.limits import MAX_TEXT
from levels.toml.prose import as_typed, plain_line, prose_line

# The text under these keys is shown to people, so it is kept as it was typed.
PROSE_KEYS = frozenset(
    {"name", "hint", "message", "advice", "author", "ending", "credits", "levels"}
)
_HUGE = 1e18  # A whole number past this is not quoted in a message.


class _UnreadableError(Exception):
    """A value does not fit its field. With no text, the problem has been noted already."""


class Values:
    """A reader of one file's values. A method that cannot read one notes why, and returns None."""

    def __init__(self, tasks: Collection[str] = (), pathfinders: Collection[str] = ()) -> None:
        self.tasks = tasks  # An enemy type in this file may list these tasks.
        self.pathfinders = pathfinders  # It may name one of these.
        self.problems: list[Problem] = []
        self.plain_text: dict[str, str] = {}  # This becomes `Level.plain_text`.

    def fault(self, key: KeyPath, message: str, line: int | None = None) -> None:
        """Note a problem."""
        self.problems.append(Problem(message, key, line))

    @property
    def _has_room(self) -> bool:
        """Say whether one more problem would be shown. If not, no names are guessed."""
        return len(self.problems) <= MOST_SHOWN

    def table(self, key: KeyPath, value: Any, known: Collection[str] | None) -> dict[str, Any]:
        """Return a table with its keys in plain spelling. Unknown keys are noted and left out."""
        if not isinstance(value, dict):
            cure = f"write [{key[0]}] above its keys"
            self.fault(key, f"expected a table, found {_show(value)}; {cure}")
            return {}
        result = {}
        for written, item in value.items():
            name = plain_name(written)
            if name in result:
                self.fault((*key, name), "this key is given twice; remove one")
            elif known is None or name in known:
                result[name] = item
            elif self._has_room:
                self.fault((*key, name), unknown("key", name, known))
        return result

    def fields(
        self, key: KeyPath, table: dict[str, Any], hints: Mapping[str, inspect.Type]
    ) -> dict[str, Any]:
        """Return those of the table's values that have a type hint, and fit it."""
        result = {}
        for name, hint in hints.items():
            value = self.read((*key, name), table[name], hint) if name in table else None
            if value is not None:
                result[name] = value
        return result

    def name(self, key: KeyPath, value: Any, what: str, choices: Collection[str]) -> str | None:
        """Return the choice that the value names. A message calls each choice a `what`."""
        if not isinstance(value, str):
            self.fault(key, f'expected the {what} in quotes, such as "{next(iter(choices))}"')
            return None
        name = plain_name(value)
        if name in choices:
            return name
        if self._has_room:
            self.fault(key, unknown(what, name, choices))
        return None

    def read(self, key: KeyPath, value: Any, hint: inspect.Type) -> Any:
        """Return the value as the type that the hint describes."""
        try:
            return self._convert(key, value, hint)
        except _UnreadableError as error:
            if str(error):
                self.fault(key, str(error))
            return None

    def _convert(self, key: KeyPath, value: Any, hint: inspect.Type) -> Any:
        match hint:
            case inspect.UnionType():  # The other type is None, which a file says by omission.
                return self._convert(key, value, hint.types[0])
            case inspect.IntType() | inspect.FloatType():
                return _number(value, hint)
            case inspect.BoolType():
                return _boolean(value)
            case inspect.LiteralType():
                return self._literal(key, value, hint)
            case inspect.DictType():
                return {
                    name: self._convert((*key, name), item, hint.value_type)
                    for name, item in self.table(key, value, None).items()
                }
            case inspect.DataclassType():
                hints = field_types(hint.cls)
                table = self.table(key, value, hints)
                return hint.cls(**self.fields(key, table, hints))
            case inspect.VarTupleType():
                return self._list(key, value, hint.item_type)
            case inspect.TupleType():
                return self._fixed_list(key, value, hint.item_types)
        return self._text(key, value)

    def _literal(self, key: KeyPath, value: Any, hint: inspect.LiteralType) -> str:
        if type(value) is int:  # A person writes colors = 256 without quotes.
            value = _show(value)
        name = self.name(key, value, "value", [str(choice) for choice in hint.values])
        if name is None:
            raise _UnreadableError
        return name

    def _list(self, key: KeyPath, value: Any, item_hint: inspect.Type) -> tuple[Any, ...]:
        """Read a list of any length. A single item needs no brackets round it."""
        items = value if isinstance(value, list) else [value]
        if isinstance(item_hint, inspect.TupleType) and _is_pair(items):
            items = [items]
        return tuple(self._convert(key, item, item_hint) for item in items)

    def _fixed_list(
        self, key: KeyPath, value: Any, hints: tuple[inspect.Type, ...]
    ) -> tuple[Any, ...]:
        if not isinstance(value, list) or len(value) != len(hints):
            shape = "[x, y]" if len(hints) == 2 else f"a list of {len(hints)}"
            raise _UnreadableError(f"expected {shape}, found {_show(value)}")
        pairs = zip(value, hints, strict=True)
        return tuple(self._convert(key, item, hint) for item, hint in pairs)

    def _text(self, key: KeyPath, value: Any) -> str:
        if not isinstance(value, str):
            raise _UnreadableError(f'expected text in "quotes", found {_show(value)}')
        if len(value) > MAX_TEXT:
            raise _UnreadableError(f"over the limit of {MAX_TEXT} characters; shorten it")
        plain = plain_line(value)
        typed = as_typed(value)
        is_prose = bool(key) and key[-1] in PROSE_KEYS
        # Joiners do not count toward the limit, but real prose has fewer of them than letters.
        if not is_prose or not plain or len(typed) > 2 * MAX_TEXT:
            return plain
        prose = prose_line(typed)
        if prose != plain:
            self.plain_text[prose] = plain
        return prose


def require_format(document: Document, newest: int) -> None:
    """Refuse a file of a newer format for that alone, since its other keys would only be noise."""
    values = Values()
    written = values.table((), document.data, None).get("format", 1)
    version = values.read(("format",), written, inspect.IntType(ge=1, le=1000))
    if version is not None and version > newest:
        cure = "it is from a newer Hellcast, so upgrade"
        values.fault(("format",), f"this version reads format {newest}, not {version}; {cure}")
    if values.problems:
        raise document.error(values.problems)


def _is_pair(items: list[Any]) -> bool:
    return len(items) == 2 and not any(isinstance(item, list) for item in items)


def _show(value: Any) -> str:
    """Describe a value briefly, for a message."""
    if isinstance(value, int) and abs(value) > _HUGE:
        return "a huge number"
    if isinstance(value, list):
        return f"a list of {len(value)}"
    if isinstance(value, dict):
        return f"a table of {len(value)}"
    if isinstance(value, str):
        return f'"{shorten(value)}"'
    return shorten(value).lower()


def _boolean(value: Any) -> bool:
    if not isinstance(value, bool):
        raise _UnreadableError(f"expected true or false, without quotes, found {_show(value)}")
    return value


def _number(value: Any, hint: inspect.IntType | inspect.FloatType) -> Any:
    low = hint.ge or 0
    high = hint.le or 0
    span = f"from {low:.10g} to {high:.10g}"
    if type(value) not in (int, float):
        raise _UnreadableError(f"expected a number {span}, without quotes, found {_show(value)}")
    if isinstance(value, float) and not math.isfinite(value):
        raise _UnreadableError(f"{value} is not finite; use a number {span}")
    if not low <= value <= high:
        raise _UnreadableError(f"{_show(value)} is out of range; use a number {span}")
    if isinstance(hint, inspect.FloatType):
        return float(value)
    if value != int(value):
        raise _UnreadableError(f"{value} is not a whole number; use one {span}")
    return int(value)
