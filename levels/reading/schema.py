"""Describes the tables of a level file, from the level's own dataclasses, and reads them."""

from collections.abc import Collection, Mapping
from dataclasses import MISSING, fields
from functools import cache
from typing import Any

from msgspec import Struct, inspect

from core.base.codec import field_types
from core.catalog.difficulty import DIFFICULTIES
from core.catalog.themes import GROUNDS, PROPS, THEMES
from core.catalog.weapons import WEAPONS
from core.level import Area, EnemyGroup, Level, Lift, PlacedPickup, PlacedProp, Switch
from core.play.pickups import PICKUPS
from core.trigger import ACTIONS, Trigger
from levels.problems import KeyPath
from levels.toml.document import plain_name
from levels.toml.values import Values

# These are the valid names of each kind of thing, such as "weapon" or "tag".
Choices = Mapping[str, Collection[str]]

# The lists are read in this order, so an entry may use the names given in the lists above it.
LISTS: dict[str, type] = {
    "areas": Area,
    "enemies": EnemyGroup,
    "pickups": PlacedPickup,
    "props": PlacedProp,
    "switches": Switch,
    "lifts": Lift,
    "triggers": Trigger,
}
BUILT_IN_CHOICES: Choices = {
    "theme": THEMES,
    "weapon": WEAPONS,
    "pickup": PICKUPS,
    "prop": PROPS,
    "ground": GROUNDS,
    "difficulty": DIFFICULTIES,
}
# The editor's forms show one of these under the row that is being changed.
ABOUT = {
    "name": "Its title, which is shown as it starts",
    "theme": "The look of its walls, floor and sky",
    "at": "Where it stands. A cell's centre ends in .5",
    "state": "Left out, it is asleep or strolling by chance",
    "hp": "Its health, in place of its type's. The difficulty scales it",
    "boss": "It has a health bar, and a boss exit waits for it",
    "deaf": "Shots and shouts do not wake it",
    "solid": "It blocks the way",
    "weapons": "What the player starts with. The last is in hand",
    "hint": "A line of advice, which is shown as the level starts",
    "exit": "What the exit waits for",
    "depth": "It shortens demons' cooldowns, and chooses the music",
    "chase": "How fast demons walk. With 0, they stay in place",
    "respawn": "The dead return, until the boss dies",
    "infighting": "Enemies' bolts and blasts hurt other types",
    "missiles": "Rockets, BFG shots and flames fly",
    "campaign_weapons": "The weapons have the campaign's figures. F7 changes them",
    "sandbox": "It is only for trying things out, so it needs no exit",
    "fair": "Mods must wait out cooldowns and windups",
    "par": "The seconds to beat, for the medal and the rank",
    "facing": "The way that it looks, in degrees: 0 is east, and 90 south",
    "count": "How many to scatter at random. Leave the position empty",
    "in": "The area whose random cells they take",
    "tag": "A name of your own, for triggers to use",
    "waiting": "Absent until a trigger spawns its tag",
    "on": "The difficulties that have it. Left out, all do",
    "max_alive": "Only so many are alive at once, and the rest wait their turn",
    "side": "Enemies of different sides fight on sight",
    "patrol": "The points that it walks round. Its type needs the patrol task",
    "toggles": "Cells that change between wall and floor",
    "light": "Its brightness, where 1 is the usual",
    "zone": "A letter of the zones map, in place of the corners",
    "ground": "Its floor, whatever the theme",
    "wait": "Seconds without the player, before it comes back",
    "move area": "The area whose floors move. Give one with a name first",
    "move to": "The height that they go to",
    "move seconds": "How long they take",
    "move floods": "The area's plain floor turns to water as it sets off",
    "message": "A line that the player is shown when it goes off",
    "when pickup": "The player takes a pickup of this type",
    "when switch": "The player presses the switch in this cell",
    "when time": "The level has lasted this many seconds",
    "when enter": "The player steps into this area. Give one with a name first",
    "when dead": "All with this tag are dead. Give an enemy a tag first",
    "when wounded": "All with this tag are down to half their HP",
    **{key: action.about for key, action in ACTIONS.items() if action.about},
    "repeat": "It fires every time, and not only once",
}
# The level makes up these kinds of name. Each has the list and the key that give one.
_WHERE_GIVEN = {"area": ("areas", "name"), "tag": ("enemies", "tag")}


class Field(Struct, frozen=True):
    """One field of a dataclass, as a level file gives it."""

    name: str
    hint: inspect.Type
    default: Any  # It is MISSING where a file must give the field.
    names: str | None  # If its text is the name of something, this is the key of `Choices` for it.

    @property
    def takes_true(self) -> bool:
        """Say whether `true` may stand in place of a name, to mean all that it could name."""
        types = self.hint.types if isinstance(self.hint, inspect.UnionType) else ()
        return self.names is not None and any(isinstance(one, inspect.BoolType) for one in types)


@cache
def fields_of(record: type) -> dict[str, Field]:
    """Return the fields of a dataclass, by the keys that a file gives them."""
    hints = field_types(record)
    result = {}
    for field in fields(record):
        key = field.metadata.get("key", field.name)
        names = field.metadata.get("names")
        result[key] = Field(field.name, hints[field.name], field.default, names)
    return result


def _level_fields(keys: str) -> dict[str, Field]:
    return {key: fields_of(Level)[key] for key in keys.split()}


SETTINGS = _level_fields("name hint theme exit depth chase respawn infighting missiles fair par")
PLAYER = _level_fields("facing weapons")
SANDBOX = "sandbox"  # A file with this key is meant to have no exit. It changes no rule.


def read_fields(
    values: Values,
    key: KeyPath,
    table: Mapping[str, Any],
    wanted: Mapping[str, Field],
    choices: Choices,
) -> dict[str, Any]:
    """Return the wanted values that the table gives and that are sound, by their fields' names."""
    result = {}
    for name, field in wanted.items():
        if name in table:
            value = _read_field(values, (*key, name), table[name], field, choices)
            if value is not None:
                result[field.name] = value
    return result


def _read_field(values: Values, key: KeyPath, value: Any, field: Field, choices: Choices) -> Any:
    hint = field.hint.types[0] if isinstance(field.hint, inspect.UnionType) else field.hint
    if isinstance(hint, inspect.DataclassType):
        return _read_record(values, key, value, hint.cls, choices)
    if field.names is None:
        return values.read(key, value, field.hint)
    if isinstance(value, bool) and field.takes_true:
        return value or None
    if isinstance(field.hint, inspect.VarTupleType):
        items = values.read(key, value, field.hint) or ()
        names = [_read_name(values, key, item, field.names, choices) for item in items]
        return tuple(name for name in names if name)
    return _read_name(values, key, value, field.names, choices)


def _read_record(values: Values, key: KeyPath, value: Any, record: type, choices: Choices) -> Any:
    """Read a table inside an entry, such as a trigger's `when`. Any problem makes it None."""
    problems_before = len(values.problems)
    wanted = fields_of(record)
    table = values.table(key, value, wanted)
    for name, field in wanted.items():
        if field.default is MISSING and name not in table and isinstance(value, dict):
            values.fault(key, f'"{name}" is missing; add {name} = ... inside the braces')
    read = read_fields(values, key, table, wanted, choices)
    return record(**read) if len(values.problems) == problems_before else None


def _read_name(values: Values, key: KeyPath, value: Any, what: str, choices: Choices) -> str | None:
    if choices[what]:
        return values.name(key, value, what, choices[what])
    entries, entry_key = _WHERE_GIVEN[what]
    name = plain_name(str(value))[:40]
    cure = f'give an [[{entries}]] entry {entry_key} = "{name}"'
    values.fault(key, f"the level has no such {what}; {cure}")
    return None
