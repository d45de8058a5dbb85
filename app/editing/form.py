"""What a form shows for each field, and what is written for what the user enters."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import MISSING, dataclass, replace
from typing import Any

from msgspec import inspect

from app.editing.labels import key_of, label_of
from app.editing.weapon_keys import ABOUT_WEAPON_KEYS
from app.play.knobs import guide_to
from app.play.type_keys import CONDITIONS, GROUPS, PERCENT, Guide
from core.ai.words.names import task_title
from core.base.codec import to_plain
from core.catalog.arsenal import WeaponChanges, arsenal_with, figures_of
from core.catalog.enemy_type import EnemyType, When
from levels.editing import heights, zones
from levels.editing.draft import Draft, EditError
from levels.editing.spots import bare_hint, entries_of, pair_hint
from levels.problems import KeyPath
from levels.reading.layers import zone_boxes
from levels.reading.own_types import SPRITES, weapon_changes_of
from levels.reading.schema import (
    ABOUT,
    BUILT_IN_CHOICES,
    LISTS,
    PLAYER,
    SANDBOX,
    SETTINGS,
    Field,
    fields_of,
)
from levels.reading.weapons import AS_IN_CAMPAIGN, read_weapons
from levels.toml.document import plain_name
from levels.toml.values import Values
from levels.toml.writing import as_toml
from levels.tuning import TuningError, value_of

LEVEL: KeyPath = ()  # This is the path of the form for the level's own settings.

# These keys mean something else in these lists than they do elsewhere.
_ABOUT_IN_LIST: dict[object, dict[str, str]] = {
    "weapons": ABOUT_WEAPON_KEYS,
    "player": {"facing": "The way that the player looks at first: 0 is east, and 90 south"},
    "enemies": {"type": "Which enemy it is. K, on the map, designs one of your own"},
    "pickups": {"type": "What the player gets from it"},
    "props": {"type": "What it looks like"},
    "switches": {"at": "The cell of its T"},
    "lifts": {
        "at": "Its cells, which have one height",
        "to": "The height that it goes to, when the player steps on",
        "speed": "How far it rises or sinks in a second",
    },
    "triggers": {
        "delay": "It goes off this many seconds after its cause",
        "below": "For a wounded cause: the share of their HP that they must be down to",
    },
    "areas": {
        "from": "One corner. An area with a zone has no corners",
        "to": "The opposite corner. An area with a zone has no corners",
        "name": "Triggers and enemies refer to it by this",
        "height": "How far its ceiling is above its highest floor. Floors are painted, with F2",
        "sky": "Whether it is open to the sky. Left out, the theme decides",
        "flicker": "Whether its light flickers",
        "theme": "Its look, in place of the level's",
    },
}
# A blank row leaves a type its base's pathfinder, so taking that away is a choice of its own.
NO_PATHFINDER = '""'

Names = Mapping[str, Collection[str]]  # These go by what they are the names of, such as "tag".


@dataclass(frozen=True)
class Row:
    """One field of a form."""

    path: KeyPath
    label: str
    field: Field
    default: Any
    choices: tuple[str, ...]  # If there are any, the value must be one of them.
    items: tuple[str, ...] = ()  # If there are any, the value is a list of some of them.
    guide: Guide | None = None  # Only the rows of an enemy type have a guide and a group.
    group: str = ""

    @property
    def key(self) -> str:
        return key_of(self.path)

    @property
    def about(self) -> str:
        if about := _ABOUT_IN_LIST.get(self.path[0], {}).get(self.key):
            return about
        return self.guide.about.removesuffix(".") if self.guide else ABOUT.get(self.key, "")

    @property
    def is_picked(self) -> bool:
        """Whether its value is chosen in a menu of its own, and never typed."""
        is_table = isinstance(self.hint, inspect.DictType)
        return self.guide is not None and (is_table or bool(self.items))

    @property
    def _is_percentage(self) -> bool:
        return self.guide is not None and self.guide.unit == PERCENT

    def words_for(self, choice: str) -> str:
        """Return one of the row's choices as its list shows it."""
        if self.guide is None:
            return choice
        if choice == NO_PATHFINDER:
            return self.guide.text_of(None)
        return self.guide.text_of({"true": True, "false": False}.get(choice, choice))

    @property
    def hint(self) -> inspect.Type:
        return bare_hint(self.field.hint)

    @property
    def is_tick(self) -> bool:
        """Whether it is a yes or no that is off unless the file gives it."""
        return isinstance(self.hint, inspect.BoolType) and self.default is False

    @property
    def takes(self) -> str:
        """What may be entered, in words."""
        match self.hint:
            case _ if self.is_picked:
                return "Enter opens a list"
            case _ if self.guide and self.guide.bounds(self.hint):
                return f"From {self.guide.bounds(self.hint)}"
            case _ if pair_hint(self.hint):
                return "Type x, y"
            case inspect.IntType(ge=low, le=high) | inspect.FloatType(ge=low, le=high):
                return f"From {low:g} to {high:g}"
            case inspect.VarTupleType() | inspect.TupleType():
                return "A list, with commas"
        return ""

    def text_of(self, value: Any) -> str:
        """Return a value as the user would type it, with no quotes or outer brackets."""
        if value is None or value is MISSING:
            return ""
        if value == "" and self.field.names == "pathfinder":
            return NO_PATHFINDER
        if isinstance(value, str):
            return value
        if self.guide and self._is_percentage and type(value) in (int, float):
            return self.guide.text_of(value)
        if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
            return ", ".join(value)
        if isinstance(value, list | tuple | dict):
            return as_toml(value)[1:-1].strip()
        return as_toml(value)

    def value_for(self, text: str) -> Any:
        """Return the value that typed text stands for, which is None if it is blank.

        Raise `EditError` if it stands for none.
        """
        hint = self.hint
        text = text.strip()
        if not text:
            return None
        if text == NO_PATHFINDER and self.field.names == "pathfinder":
            return ""
        if text == "true" and self.field.takes_true:
            return True
        if isinstance(hint, inspect.StrType | inspect.LiteralType):
            return text
        if self.guide and self._is_percentage:
            try:
                return self.guide.number_from(text, hint)
            except TuningError as error:
                raise EditError(str(error)) from error
        if pair_hint(hint):
            return _parsed(text if text.startswith("[[") else f"[{text}]")
        if isinstance(hint, inspect.VarTupleType | inspect.TupleType):
            items = text.strip("[]").split(",")
            return [item.strip(' "') for item in items if item.strip()]
        if isinstance(hint, inspect.DictType) and not text.startswith("{"):
            return _parsed("{" + text + "}")
        return _parsed(text)


def _parsed(text: str) -> Any:
    try:
        return value_of(text)
    except TuningError as error:
        raise EditError(str(error)) from error


def rows_for(draft: Draft, path: KeyPath) -> list[Row]:
    """Return the rows for the level's settings, an entry of a list, a weapon or an own type."""
    names = _names_in(draft)
    if path == LEVEL:
        settings = SETTINGS | {
            key: Field(key, inspect.BoolType(), default=False, names=None)
            for key in (SANDBOX, AS_IN_CAMPAIGN)
        }
        return [*_rows(LEVEL, settings, names), *_rows(("player",), PLAYER, names)]
    if path[0] == "weapons":
        inherited = _inherited_figures(draft, str(path[1]))
        return list(_rows(path, fields_of(WeaponChanges), names, inherited))
    if path[0] == "areas":
        fields = fields_of(LISTS["areas"])
        zone = Field("zone", fields["zone"].hint, None, "zone")
        return list(_rows(path, fields | {"zone": zone}, names))
    if path[0] != "types":
        return list(_rows(path, fields_of(LISTS[str(path[0])]), names))
    return _type_rows(draft.level.types[str(path[1])], path, names)


def _inherited_figures(draft: Draft, name: str) -> dict[str, Any]:
    """Return the figures that a weapon would have if the level had no table for it."""
    top = {AS_IN_CAMPAIGN: draft.get((AS_IN_CAMPAIGN,)) is True}
    changes = read_weapons(Values(), top, weapon_changes_of(draft.catalog))
    return figures_of(arsenal_with(changes)[name])


def _type_rows(kind: EnemyType, path: KeyPath, names: Names) -> list[Row]:
    """Return the rows of an enemy type, named and grouped as they are in tuning."""
    fields = {"base": Field("base", inspect.StrType(), None, "enemy type"), **fields_of(EnemyType)}
    plain_rows = {row.key: row for row in _rows(path, fields, names, to_plain(kind))}
    rows = []
    for group, keys in GROUPS.items():
        for key in keys:
            guide = guide_to(key, kind)
            rows.append(replace(plain_rows[key], label=guide.name, guide=guide, group=group))
    return rows


def picked_in_words(row: Row, kind: EnemyType) -> str:
    """Return what a type has for a row that is picked from a menu."""
    key = str(row.path[-1])
    if key == "tasks":
        return ", ".join(task_title(task, kind) for task in kind.task_order) or "none"
    if key == "when":
        clauses = [
            f"{task_title(task, kind)} if {CONDITIONS[name].name} {CONDITIONS[name].amount(value)}"
            for task, when in kind.when.items()
            for name, value in _given_conditions(when).items()
        ]
        return ", ".join(clauses) or "none"
    return guide_to(key, kind).text_of(getattr(kind, key))


def _given_conditions(when: When) -> dict[str, Any]:
    return {name: value for name, value in to_plain(when).items() if value is not None}


def write_tasks(draft: Draft, kind: EnemyType) -> None:
    """Give one of the level's own types this type's tasks and conditions, as one step."""
    path = ("types", kind.id)
    with draft.one_step():
        if kind.tasks != draft.level.types[kind.id].tasks:
            _write_priorities(draft, (*path, "tasks"), kind)
        # The draft is asked again, because a new task brings the conditions that the base gives it.
        old_conditions = draft.level.types[kind.id].when
        for task in sorted({*old_conditions, *kind.when}):
            when = kind.when.get(task, When())
            if task not in kind.tasks:
                draft.put((*path, "when", task), None)
            elif when != old_conditions.get(task):
                draft.put((*path, "when", task), _given_conditions(when))


def _write_priorities(draft: Draft, path: KeyPath, kind: EnemyType) -> None:
    """Write the priorities one by one if the file has them, which keeps its comments."""
    written = draft.get(path)
    if not (isinstance(written, dict) and kind.tasks):
        draft.put(path, {task: kind.tasks[task] for task in kind.task_order})
        return
    for task, priority in kind.tasks.items():
        draft.put((*path, task), priority)
    for task in draft.level.types[kind.id].tasks.keys() - kind.tasks.keys():
        draft.put((*path, task), None)


def _rows(
    path: KeyPath,
    fields: Mapping[str, Field],
    names: Names,
    defaults: Mapping[str, Any] | None = None,
) -> Iterator[Row]:
    """Yield a row for each field. A field that is a table gives a row for each of its own."""
    for key, field in fields.items():
        hint = bare_hint(field.hint)
        if isinstance(hint, inspect.DataclassType):
            yield from _rows((*path, key), fields_of(hint.cls), names)
            continue
        default = defaults.get(key, field.default) if defaults else field.default
        choices = _allowed(hint, field, names)
        items: tuple[str, ...] = ()
        if isinstance(hint, inspect.VarTupleType):
            items = _allowed(hint.item_type, field, names)
        yield Row((*path, key), label_of((*path, key)), field, default, choices, items)


def _allowed(hint: inspect.Type, field: Field, names: Names) -> tuple[str, ...]:
    """Return all the values of a type, or nothing if they cannot be listed."""
    if isinstance(hint, inspect.LiteralType):
        return tuple(map(str, hint.values))
    if isinstance(hint, inspect.BoolType):
        return ("true", "false")
    if isinstance(hint, inspect.StrType) and field.names:
        return (*names[field.names], *(["true"] if field.takes_true else []))
    return ()


def _names_in(draft: Draft) -> Names:
    pathfinders = draft.repertoire.pathfinders
    return {
        **BUILT_IN_CHOICES,
        "area": _given_names(draft, "areas", "name"),
        "tag": _given_names(draft, "enemies", "tag"),
        "zone": zones.drawn_letters(draft),
        "sprite": SPRITES,
        "pathfinder": [NO_PATHFINDER, *pathfinders] if pathfinders else [],
        "enemy type": draft.level.types,
    }


def _given_names(draft: Draft, list_name: str, key: str) -> list[str]:
    """Return the different names that the entries of a list give under a key."""
    names = []
    for table in entries_of(draft.data, list_name):
        if isinstance(table, dict) and isinstance(table.get(key), str):
            names.append(plain_name(table[key]))
    return list(dict.fromkeys(names))


def enter(draft: Draft, path: KeyPath, value: Any) -> str:
    """Write a field's value, and return what the reader then says against it, if anything."""
    with draft.one_step():
        _give_corners_first(draft, path, value)
        draft.put(path, value)
        if value is not None:
            _clear_rivals(draft, path, value)
        _keep_move_whole(draft, path, value)
    for fault in draft.faults:
        if fault.key[: len(path)] == path:
            return fault.message
    return ""


def _give_corners_first(draft: Draft, path: KeyPath, value: Any) -> None:
    """Make an area the box round its zone, if it is losing the zone or being given a corner."""
    if path[0] != "areas":
        return
    loses_zone = path[-1] == "zone" and value is None
    gains_corner = path[-1] in ("from", "to") and value is not None
    entry = path[:2]
    letter = draft.get((*entry, "zone"))
    if letter is None or not (loses_zone or gains_corner):
        return
    corners = zone_boxes(draft.level.zones).get(str(letter), ((0, 0), (0, 0)))
    for key, corner in zip(("from", "to"), corners, strict=True):
        if draft.get((*entry, key)) is None:
            draft.put((*entry, key), list(corner))
    draft.put((*entry, "zone"), None)


def _keep_move_whole(draft: Draft, path: KeyPath, value: Any) -> None:
    """Give a trigger's move a height when it gets an area, and remove it when it loses that."""
    if path[0] != "triggers" or path[2:] != ("move", "area"):
        return
    move = path[:3]
    if value is None:
        draft.put(move, None)
    elif draft.get((*move, "to")) is None:
        cells = list(filter(draft.has_floor, draft.level.cells_in(value)))
        draft.put((*move, "to"), heights.other_height(draft, cells) if cells else 0)


def _clear_rivals(draft: Draft, path: KeyPath, value: Any) -> None:
    """Remove the fields that may not be given together with the one that was just written."""
    match path:
        case ("triggers", number, "when", cause):
            draft.put(("triggers", number, "when"), {cause: value})
        case ("areas", number, "zone"):
            draft.put(("areas", number, "from"), None)
            draft.put(("areas", number, "to"), None)
        case ("enemies", number, "at"):
            draft.put(("enemies", number, "in"), None)
        case ("enemies", number, "in"):
            draft.put(("enemies", number, "at"), None)
