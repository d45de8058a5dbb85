"""Changes one key of a type, by the rules of a level file, and writes a type as one would."""

import re
from collections.abc import Collection
from typing import Any

from core.ai.tasks import TASKS
from core.base.codec import to_plain
from core.catalog import CATALOG
from core.catalog.enemy_type import EnemyType
from levels.problems import BadFileError
from levels.reading.own_types import TYPE_KEYS, derive
from levels.toml.document import parse_document, plain_name
from levels.toml.values import Values
from levels.toml.writing import as_toml, bare_key


class TuningError(Exception):
    """Its text names the fault and the cure."""


def tuned(
    kind: EnemyType, key: str, text: str, types: Collection[str], tasks: Collection[str] = TASKS
) -> EnemyType:
    """`key` may be dotted, as `when.flee.hp_below`. No text takes a task or a condition away."""
    top, *path = map(plain_name, key.split("."))
    value, values = value_of(text), Values(tasks)
    if len(path) > {"tasks": 1, "when": 2}.get(top, 0):
        raise TuningError(f"{top} has no part {path[-1]}; write {top} alone")
    if top == "tasks" and path:
        others = {task: priority for task, priority in kind.tasks.items() if task != path[0]}
        value = others | ({path[0]: value} if value else {})
    elif top == "when" and len(path) == 2:
        own = _without_nones(to_plain(kind.when.get(path[0], {})))
        value = {path[0]: _without_nones(own | {path[1]: value})}
    elif top == "when" and path:
        value = {path[0]: value or {}}
    elif value is None:
        raise TuningError(f"{top} needs a value")
    result = derive(values, kind.id, kind, values.table((), {top: value}, TYPE_KEYS), types)
    if values.problems:
        raise TuningError(values.problems[0].message)
    return result


def value_of(text: str) -> Any:
    """As TOML, where a bare word is text."""
    if not text.strip():
        return None
    if re.fullmatch(r"[^\W\d][\w -]*", text.strip()) and text.strip() not in ("true", "false"):
        return text.strip()
    try:
        return parse_document(f"value = {text}", "").data["value"]
    except BadFileError as error:
        raise TuningError(
            "write a number, true, false, a word or a [list], as in a file"
        ) from error


def _without_nones(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value is not None}


def type_table(kind: EnemyType) -> str:
    """Its `[types.NAME]` table, from whichever catalog type needs the fewest changes."""
    wanted = to_plain(kind)

    def changes_from(base: EnemyType) -> dict[str, Any]:
        family = {"family": kind.family} if base.family != kind.family else {}
        given = to_plain(derive(Values(), kind.id, base, family, ()))
        return family | {key: wanted[key] for key in TYPE_KEYS if wanted[key] != given[key]}

    options = [(base.id, changes_from(base)) for base in CATALOG.values()]
    base, changes = min(options, key=lambda o: (None in o[1].values(), len(o[1]), o[0] != kind.id))
    conditions = changes.pop("when", {})
    lines = [
        f"[types.{bare_key(kind.id)}]",
        f'base = "{base}"',
        *(f"{key} = {as_toml(value)}" for key, value in _without_nones(changes).items()),
        *(f"when.{task} = {as_toml(when)}" for task, when in conditions.items()),
    ]
    return "\n".join(lines) + "\n"
