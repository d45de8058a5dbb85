"""Reads a level's `[types.NAME]` tables."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from core.base.codec import field_types
from core.catalog import CATALOG
from core.catalog.enemy_type import EYE_HEIGHT, FAMILIES, EnemyType, When, fills_one_cell
from core.render.scene.looks import MONSTERS
from levels.problems import KeyPath, printable, unknown
from levels.toml.values import Values

MAX_TYPES = 200
MAX_NAME = 40
TYPE_KEYS = {name: hint for name, hint in field_types(EnemyType).items() if name != "id"}
SPRITES = sorted(name.lower() for name in MONSTERS)


def read_types(
    values: Values, written: Any, catalog: Mapping[str, EnemyType]
) -> dict[str, EnemyType]:
    """The catalog, with the file's own types added."""
    types = dict(catalog)
    tables = values.table(("types",), written, None)
    if len(tables) > MAX_TYPES:
        values.fault(("types",), f"over the limit of {MAX_TYPES} types; remove some")
        return types
    waiting = {n: values.table(("types", n), t, ["base", *TYPE_KEYS]) for n, t in tables.items()}
    names = [*dict.fromkeys([*catalog, *waiting])]
    bases = {
        name: _base_of(values, name, table, names, is_new=name not in catalog)
        for name, table in waiting.items()
    }
    while waiting:
        ready = [n for n in waiting if bases[n] not in waiting or (bases[n] == n and n in catalog)]
        if not ready:
            ready = [next(iter(waiting))]
            values.fault(
                ("types", ready[0], "base"), "its bases go in a circle; start from a catalog type"
            )
        for name in ready:
            # A faulty type still gets a row, so that its uses are not reported as well.
            base = types.get(bases[name] or "", CATALOG["imp"])
            types[name] = derive(values, name, base, waiting.pop(name), names)
    return types


def _base_of(
    values: Values, name: str, table: dict[str, Any], choices: list[str], *, is_new: bool
) -> str | None:
    key = ("types", name)
    if not 0 < len(name) <= MAX_NAME or printable(name) != name:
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
    key: KeyPath = ("types", name)
    changes = values.fields(key, table, TYPE_KEYS)
    if "sprite" in changes:
        sprite = values.name((*key, "sprite"), changes["sprite"], "sprite", SPRITES)
        changes["sprite"] = sprite.upper() if sprite else base.sprite
    for part in ("tasks", "when"):
        for task in [task for task in changes.get(part, ()) if task not in values.tasks]:
            cure = "; for a mod's task, give --mod FILE"
            values.fault((*key, part), unknown("task", task, values.tasks) + cure)
            del changes[part][task]
    if "summons" in changes:
        changes["summons"] = values.name((*key, "summons"), changes["summons"], "enemy type", types)
    # A base's conditions go with its tasks, and are replaced one task at a time.
    kept = {
        task: when for task, when in base.when.items() if task in changes.get("tasks", base.tasks)
    }
    changes["when"] = {
        task: w for task, w in (kept | changes.get("when", {})).items() if w != When()
    }
    if not all(map(fills_one_cell, changes.get("faces", ()))):
        values.fault((*key, "faces"), 'each face is one narrow character, as in ["o", "O", "@"]')
    if not all(map(fills_one_cell, changes.get("glyphs", "#") or [""])):
        values.fault((*key, "glyphs"), 'give one or more narrow characters, such as "#"')
    fresh = {} if name == base.id else {"name": name.replace("_", " "), "debut": 0, "advice": ""}
    family = FAMILIES[changes["family"]] if "family" in changes else {}
    kind = replace(base, id=name, **{**fresh, **family, **changes})
    if kind.lift + kind.height < EYE_HEIGHT:
        message = f"a level shot would pass over it; make lift + height at least {EYE_HEIGHT}"
        values.fault((*key, "height"), message)
    return kind
