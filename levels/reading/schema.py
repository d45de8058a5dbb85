"""The tables of a level file, taken from the level's own dataclasses, and how each is read."""

from collections.abc import Collection, Mapping
from dataclasses import fields
from functools import cache
from typing import Any

from msgspec import Struct, inspect

from core.base.codec import field_types
from core.catalog.themes import PROPS, THEMES
from core.catalog.weapons import WEAPONS
from core.level import Area, EnemyGroup, Level, PlacedPickup, PlacedProp, Switch
from core.play.pickups import PICKUPS
from core.trigger import ACTIONS, Trigger
from levels.problems import KeyPath
from levels.toml.document import plain_name
from levels.toml.values import Values

Choices = Mapping[str, Collection[str]]  # by what they are the names of

LISTS: dict[str, type] = {
    "areas": Area,
    "enemies": EnemyGroup,
    "pickups": PlacedPickup,
    "props": PlacedProp,
    "switches": Switch,
    "triggers": Trigger,
}
BUILT_IN_CHOICES: Choices = {"theme": THEMES, "weapon": WEAPONS, "pickup": PICKUPS, "prop": PROPS}
# For the editor's forms, where a key's name is not enough.
ABOUT = {
    "at": "A cell's centre ends in .5",
    "state": "Left out, it is asleep or strolling by chance",
    "hp": "Before the difficulty scales it",
    "boss": "It has a health bar, and a boss exit waits for it",
    "deaf": "Shots and shouts do not wake it",
    "solid": "It blocks the way",
    "weapons": "The last is in hand",
    "hint": "Shown on entering",
    "exit": "What the exit waits for",
    "depth": "It shortens demons' cooldowns, and chooses the music",
    "chase": "Demons' base speed",
    "respawn": "The dead return, until the boss dies",
    "infighting": "Enemies' bolts and blasts hurt other types",
    "missiles": "Rockets, BFG shots and flames fly",
    "par": "Seconds, for the rank",
    "facing": "Degrees: 0 is east, and 90 south",
    "count": "At random cells; leave `at` empty",
    "in": "The area whose random cells they take",
    "tag": "A name of your own, for triggers to use",
    "waiting": "Absent until a trigger spawns its tag",
    "max_alive": "The rest of its type wait their turn",
    "side": "Enemies of different sides fight on sight",
    "patrol": "Its type needs the patrol task",
    "toggles": "Cells that change between wall and floor",
    "light": "1 is the usual",
    "when enter": "The player steps into this area. Give one with a name first",
    "when dead": "All with this tag are dead. Give an enemy a tag first",
    "when wounded": "All with this tag are down to half their HP",
    **{key: action.about for key, action in ACTIONS.items() if action.about},
    "repeat": "It fires every time, and not only once",
    "base": "The type that it starts from",
    "tasks": "Each one's priority; the highest that can, runs",
}
_WHERE_GIVEN = {"area": 'an [[areas]] entry name = "', "tag": 'an [[enemies]] entry tag = "'}


class Field(Struct, frozen=True):
    name: str
    hint: inspect.Type
    default: Any  # MISSING where a file must give it
    names: str | None  # what its text is the name of


@cache
def fields_of(record: type) -> dict[str, Field]:
    """By the key that a file gives each."""
    return {
        field.metadata.get("key", field.name): Field(
            field.name, field_types(record)[field.name], field.default, field.metadata.get("names")
        )
        for field in fields(record)
    }


def _of_level(keys: str) -> dict[str, Field]:
    return {key: fields_of(Level)[key] for key in keys.split()}


SETTINGS = _of_level("name hint theme exit depth chase respawn infighting missiles par")
PLAYER = _of_level("facing weapons")


def read_fields(
    values: Values,
    key: KeyPath,
    table: Mapping[str, Any],
    wanted: Mapping[str, Field],
    choices: Choices,
) -> dict[str, Any]:
    """Those that are given and sound, by the names of their fields."""
    read = {
        field.name: _read(values, (*key, name), table[name], field, choices)
        for name, field in wanted.items()
        if name in table
    }
    return {name: value for name, value in read.items() if value is not None}


def _read(values: Values, key: KeyPath, value: Any, field: Field, choices: Choices) -> Any:
    if isinstance(field.hint, inspect.DataclassType):
        inner, faults = fields_of(field.hint.cls), len(values.problems)
        read = read_fields(values, key, values.table(key, value, inner), inner, choices)
        return field.hint.cls(**read) if len(values.problems) == faults else None
    if field.names is None:
        return values.read(key, value, field.hint)
    if isinstance(field.hint, inspect.VarTupleType):
        names = values.read(key, value, field.hint) or ()
        return tuple(filter(None, (_name(values, key, n, field.names, choices) for n in names)))
    return _name(values, key, value, field.names, choices)


def _name(values: Values, key: KeyPath, value: Any, what: str, choices: Choices) -> str | None:
    if choices[what]:
        return values.name(key, value, what, choices[what])
    cure = f"give {_WHERE_GIVEN[what]}{plain_name(str(value))[:40]}"
    values.fault(key, f'the level has no such {what}; {cure}"')
    return None
