"""What a form shows for each field, and what is written for what the user enters."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import MISSING, dataclass
from typing import Any

from msgspec import inspect

from core.base.codec import to_plain
from core.catalog.enemy_type import EnemyType
from levels.editing.draft import Draft, EditError
from levels.editing.spots import bare_hint, entries_of, pair_hint
from levels.problems import KeyPath
from levels.reading.own_types import SPRITES
from levels.reading.schema import ABOUT, BUILT_IN_CHOICES, LISTS, PLAYER, SETTINGS, Field, fields_of
from levels.toml.document import plain_name
from levels.toml.writing import as_toml
from levels.tuning import TuningError, value_of

LEVEL: KeyPath = ()


@dataclass(frozen=True)
class Row:
    path: KeyPath
    label: str
    field: Field
    default: Any
    choices: tuple[str, ...]  # none, unless its value is one of these
    items: tuple[str, ...] = ()  # likewise, for the items of a list

    @property
    def about(self) -> str:
        return ABOUT.get(self.label, "")

    @property
    def hint(self) -> inspect.Type:
        return bare_hint(self.field.hint)

    @property
    def is_tick(self) -> bool:
        return isinstance(self.hint, inspect.BoolType) and self.default is False

    @property
    def takes(self) -> str:
        """What may be entered, in words."""
        match self.hint:
            case _ if pair_hint(self.hint):
                return "x, y"
            case inspect.IntType(ge=low, le=high) | inspect.FloatType(ge=low, le=high):
                return f"From {low:g} to {high:g}"
            case inspect.VarTupleType() | inspect.TupleType():
                return "A list, with commas"
            case inspect.DictType(value_type=inspect.DataclassType()):
                return "Such as flee = { hp_below = 0.5 }"
            case inspect.DictType():
                return "Such as attack = 20, wander = 1"
        return ""

    def text_of(self, value: Any) -> str:
        if value is None or value is MISSING:
            return ""
        if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
            return ", ".join(value)
        text = value if isinstance(value, str) else as_toml(value)
        return text[1:-1].strip() if isinstance(value, list | tuple | dict) else text

    def value_for(self, text: str) -> Any:
        hint, text = self.hint, text.strip()
        if not text or isinstance(hint, inspect.StrType | inspect.LiteralType):
            return text or None
        if isinstance(hint, inspect.VarTupleType | inspect.TupleType):
            if not pair_hint(hint):
                return [item.strip(' "') for item in text.strip("[]").split(",") if item.strip()]
            return _parsed(text if text.startswith("[[") else f"[{text}]")
        is_table = isinstance(hint, inspect.DictType) and not text.startswith("{")
        return _parsed(f"{{{text}}}" if is_table else text)


def _parsed(text: str) -> Any:
    try:
        return value_of(text)
    except TuningError as error:
        raise EditError(str(error)) from error


def rows_for(draft: Draft, path: KeyPath) -> list[Row]:
    """For the level's own settings, an entry of one of its lists, or one of its types."""
    choices = _choices(draft)
    if path == LEVEL:
        return [*_rows((), SETTINGS, choices), *_rows(("player",), PLAYER, choices)]
    if path[0] != "types":
        return list(_rows(path, fields_of(LISTS[str(path[0])]), choices))
    fields = {"base": Field("base", inspect.StrType(), None, "enemy type"), **fields_of(EnemyType)}
    del fields["id"]
    return list(_rows(path, fields, choices, to_plain(draft.level.types[str(path[1])])))


def _rows(
    path: KeyPath,
    fields: Mapping[str, Field],
    choices: Mapping[str, Collection[str]],
    defaults: Mapping[str, Any] | None = None,
    prefix: str = "",
) -> Iterator[Row]:
    for key, field in fields.items():
        hint, options = bare_hint(field.hint), tuple[str, ...]()
        if isinstance(hint, inspect.DataclassType):
            yield from _rows((*path, key), fields_of(hint.cls), choices, prefix=f"{key} ")
            continue
        if isinstance(hint, inspect.LiteralType):
            options = tuple(map(str, hint.values))
        elif isinstance(hint, inspect.BoolType):
            options = ("true", "false")
        elif field.names and isinstance(hint, inspect.StrType):
            options = tuple(choices[field.names])
        inner = getattr(hint, "item_type", None)
        items = choices[field.names] if inner and field.names else getattr(inner, "values", ())
        default = (defaults or {}).get(key, field.default)
        yield Row((*path, key), prefix + key, field, default, options, tuple(items))


def _choices(draft: Draft) -> dict[str, Collection[str]]:
    def given(name: str, key: str) -> list[str]:
        values = (t.get(key) for t in entries_of(draft.data, name) if isinstance(t, dict))
        return list(dict.fromkeys(plain_name(value) for value in values if isinstance(value, str)))

    own = {"area": given("areas", "name"), "tag": given("enemies", "tag"), "sprite": SPRITES}
    return {**BUILT_IN_CHOICES, **own, "enemy type": draft.level.types}


def enter(draft: Draft, row: Row, value: Any) -> str:
    """Writes it, and returns what the reader then says against it, if anything."""
    with draft.one_step():
        draft.put(row.path, value)
        if value is not None and row.path[0] == "triggers" and row.path[2] == "when":
            draft.put(row.path[:3], {row.path[3]: value})  # a trigger has one cause
        if value is not None and row.path[0] == "enemies" and row.path[2] in ("at", "in"):
            draft.put((*row.path[:2], "in" if row.path[2] == "at" else "at"), None)
    return next((f.message for f in draft.faults if f.key[: len(row.path)] == row.path), "")
