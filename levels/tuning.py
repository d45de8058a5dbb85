"""Changes one key of a type, by the rules of a level file, and writes a type as a table."""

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
from levels.toml.writing import as_toml, bare_key, pairs_of

# A dotted key may have this many parts after its first, as in tasks.flee and when.flee.hp_below.
_MOST_PARTS = {"tasks": 1, "when": 2}
_BARE_WORD = re.compile(r"[^\W\d][\w -]*")


class TuningError(Exception):
    """A change cannot be made. The text names the fault and the cure."""


def tuned(
    kind: EnemyType,
    key: str,
    text: str,
    types: Collection[str],
    tasks: Collection[str] = TASKS,
    pathfinders: Collection[str] = (),
) -> EnemyType:
    """Return the type with one key set to the value in `text`, or raise `TuningError`.

    The key may be dotted, as in `when.flee.hp_below`. An empty text takes a task or a condition
    away. `types`, `tasks` and `pathfinders` are the names that the value may use.
    """
    top, *path = map(plain_name, key.split("."))
    value = value_of(text)
    if len(path) > _MOST_PARTS.get(top, 0):
        raise TuningError(f"{top} has no part {path[-1]}; write {top} alone")
    if top == "tasks" and path:
        value = _tasks_with(kind, path[0], value)
    elif top == "when" and path:
        value = _conditions_with(kind, path, value)
    elif value is None:
        raise TuningError(f"{top} needs a value")
    values = Values(tasks, pathfinders)
    table = values.table((), {top: value}, TYPE_KEYS)
    result = derive(values, kind.id, kind, table, types)
    if values.problems:
        raise TuningError(values.problems[0].message)
    return result


def _tasks_with(kind: EnemyType, task: str, priority: Any) -> dict[str, Any]:
    """Return the type's `tasks` table with one priority changed. None or 0 removes the task."""
    tasks = dict(kind.tasks)
    tasks.pop(task, None)
    if priority:
        tasks[task] = priority
    return tasks


def _conditions_with(kind: EnemyType, path: list[str], value: Any) -> dict[str, Any]:
    """Return a `when` table for one task, with all of its conditions changed or only one."""
    if len(path) == 1:
        return {path[0]: value or {}}
    task, condition = path
    conditions = _without_nones(to_plain(kind.when.get(task, {})))
    conditions[condition] = value
    return {task: _without_nones(conditions)}


def value_of(text: str) -> Any:
    """Read one value as TOML does, except that a bare word is text and an empty text is None."""
    word = text.strip()
    if not word:
        return None
    if _BARE_WORD.fullmatch(word) and word not in ("true", "false"):
        return word
    try:
        return parse_document(f"value = {text}", "").data["value"]
    except BadFileError as error:
        cure = "write a number, true, false, a word or a [list], as in a file"
        raise TuningError(cure) from error


def _without_nones(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value is not None}


def type_table(kind: EnemyType) -> str:
    """Return the type's `[types.NAME]` table, based on the catalog type that is most like it."""
    changes_from = {base.id: _changes(base, kind) for base in CATALOG.values()}

    def cost(base: str) -> tuple[bool, int, bool]:
        changes = changes_from[base]
        must_unset_a_key = None in changes.values()  # A file has no way to do that.
        return must_unset_a_key, len(changes), base != kind.id

    base = min(changes_from, key=cost)
    changes = changes_from[base]
    conditions = changes.pop("when", {})
    lines = [f"[types.{bare_key(kind.id)}]", f'base = "{base}"', *pairs_of(changes)]
    lines += [f"when.{task} = {as_toml(when)}" for task, when in conditions.items()]
    return "\n".join(lines) + "\n"


def _changes(base: EnemyType, kind: EnemyType) -> dict[str, Any]:
    """Return the keys that a table must give, to make the type out of this base."""
    # A new family changes other keys' defaults, so it is applied before they are compared.
    family = {} if base.family == kind.family else {"family": kind.family}
    inherited = to_plain(derive(Values(), kind.id, base, family, ()))
    wanted = to_plain(kind)
    return family | {key: wanted[key] for key in TYPE_KEYS if wanted[key] != inherited[key]}
