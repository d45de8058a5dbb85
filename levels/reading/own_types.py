"""Reads the `[types.NAME]` tables of a level or a pack."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from core.base.codec import field_types
from core.catalog import CATALOG
from core.catalog.arsenal import WeaponChanges
from core.catalog.enemy_type import EYE_HEIGHT, FAMILIES, EnemyType, When, fills_one_cell
from core.render.scene.looks import MONSTERS
from levels.problems import KeyPath, shorten, unknown
from levels.toml.document import plain_name
from levels.toml.values import Values

MAX_TYPES = 200
MAX_NAME = 40  # This counts characters.
TYPE_KEYS = {name: hint for name, hint in field_types(EnemyType).items() if name != "id"}
SPRITES = sorted(name.lower() for name in MONSTERS)


class PackTypes(dict[str, EnemyType]):
    """The catalog with a pack's types, and the rest of what the pack hands down to its levels."""

    def __init__(
        self,
        types: Mapping[str, EnemyType],
        plain_text: dict[str, str],
        weapon_changes: dict[str, WeaponChanges],
    ) -> None:
        super().__init__(types)
        self.plain_text = plain_text
        self.weapon_changes = weapon_changes


def weapon_changes_of(catalog: Mapping[str, EnemyType]) -> dict[str, WeaponChanges]:
    """Return the changes to the weapons that come with a catalog. Only a pack's has any."""
    return catalog.weapon_changes if isinstance(catalog, PackTypes) else {}


def read_types(
    values: Values, written: Any, catalog: Mapping[str, EnemyType]
) -> dict[str, EnemyType]:
    """Return the catalog with the file's own types added."""
    types = dict(catalog)
    if isinstance(catalog, PackTypes):
        values.plain_text |= catalog.plain_text
    tables = values.table(("types",), written, None)
    if len(tables) > MAX_TYPES:
        values.fault(("types",), f"over the limit of {MAX_TYPES} types; remove some")
        return types
    waiting = {
        name: values.table(("types", name), table, ["base", *TYPE_KEYS])
        for name, table in tables.items()
    }
    names = list(dict.fromkeys([*catalog, *waiting]))
    bases = {
        name: _base_of(values, name, table, names, is_new=name not in catalog)
        for name, table in waiting.items()
    }

    def is_ready(name: str) -> bool:
        overrides_catalog = bases[name] == name and name in catalog
        return overrides_catalog or bases[name] not in waiting

    while waiting:
        ready = [name for name in waiting if is_ready(name)]
        if not ready:
            ready = [next(iter(waiting))]
            message = "its bases go in a circle; start from a catalog type"
            values.fault(("types", ready[0], "base"), message)
        for name in ready:
            # A faulty type still gets a row, so that its uses are not reported as well.
            base = types.get(bases[name] or "", CATALOG["imp"])
            types[name] = derive(values, name, base, waiting.pop(name), names)
    return types


def changed_types(
    types: Mapping[str, EnemyType], catalog: Mapping[str, EnemyType]
) -> list[EnemyType]:
    """Return the types that the catalog lacks, or has in another form."""
    return [kind for kind in types.values() if kind != catalog.get(kind.id)]


def _base_of(
    values: Values, name: str, table: dict[str, Any], choices: list[str], *, is_new: bool
) -> str | None:
    """Return the name of the type that this one starts from, or None if that is faulty."""
    key = ("types", name)
    if not 0 < len(name) <= MAX_NAME or not name.isprintable():
        values.fault(key, f"a type's name is 1 to {MAX_NAME} printable characters; rename it")
    if "base" in table:
        return values.name((*key, "base"), table["base"], "enemy type", choices)
    if is_new:
        values.fault(key, 'a new type needs a base; add one, such as base = "imp"')
        return None
    return name


def derive(
    values: Values, name: str, base: EnemyType, table: dict[str, Any], types: Collection[str]
) -> EnemyType:
    """Return the base with the table's changes. `types` are the names that it may summon."""
    key: KeyPath = ("types", name)
    changes = values.fields(key, table, TYPE_KEYS)
    if "sprite" in changes:
        sprite = values.name((*key, "sprite"), changes["sprite"], "sprite", SPRITES)
        changes["sprite"] = sprite.upper() if sprite else base.sprite
    _drop_unknown_tasks(values, key, changes)
    if "pathfinder" in changes:
        changes["pathfinder"] = _pathfinder(values, key, changes["pathfinder"])
    if "summons" in changes:
        changes["summons"] = values.name((*key, "summons"), changes["summons"], "enemy type", types)
    changes["when"] = _merged_conditions(base, changes)
    _check_glyphs(values, key, changes)
    kind = replace(base, id=name, **(_defaults(name, base, changes) | changes))
    if kind.lift + kind.height < EYE_HEIGHT:
        message = f"a level shot would pass over it; make lift + height at least {EYE_HEIGHT}"
        values.fault((*key, "height"), message)
    return kind


def _drop_unknown_tasks(values: Values, key: KeyPath, changes: dict[str, Any]) -> None:
    for part in ("tasks", "when"):
        for task in list(changes.get(part, ())):
            if task not in values.tasks:
                cure = "for a mod's task, give --mod FILE"
                values.fault((*key, part), f"{unknown('task', task, values.tasks)}; {cure}")
                del changes[part][task]


def _pathfinder(values: Values, key: KeyPath, written: str) -> str | None:
    """Return the pathfinder that a type names. An empty name takes its base's away."""
    name = plain_name(written)
    if not name or name in values.pathfinders:
        return name or None
    message = f'unknown pathfinder "{shorten(name)}"'
    if values.pathfinders:
        message = unknown("pathfinder", name, values.pathfinders)
    values.fault((*key, "pathfinder"), f"{message}; for a mod's pathfinder, give --mod FILE")
    return None


def _merged_conditions(base: EnemyType, changes: dict[str, Any]) -> dict[str, When]:
    """A base's conditions go with its tasks, and are replaced one task at a time."""
    tasks = changes.get("tasks", base.tasks)
    conditions = {task: when for task, when in base.when.items() if task in tasks}
    conditions |= changes.get("when", {})
    return {task: when for task, when in conditions.items() if when != When()}


def _check_glyphs(values: Values, key: KeyPath, changes: dict[str, Any]) -> None:
    if not all(map(fills_one_cell, changes.get("faces", ()))):
        values.fault((*key, "faces"), 'each face is one narrow character, as in ["o", "O", "@"]')
    glyphs = changes.get("glyphs")
    if glyphs is not None and not (glyphs and all(map(fills_one_cell, glyphs))):
        values.fault((*key, "glyphs"), 'give one or more narrow characters, such as "#"')


def _defaults(name: str, base: EnemyType, changes: dict[str, Any]) -> dict[str, Any]:
    """Return the values that a type does not take from its base, even where it gives none."""
    defaults: dict[str, Any] = {}
    if name != base.id:
        defaults |= {"name": name.replace("_", " "), "debut": 0, "advice": ""}
    if "family" in changes:
        defaults |= FAMILIES[changes["family"]]
    return defaults
