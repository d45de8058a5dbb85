"""Warns about the keys of an enemy type that cannot do what they seem to."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from core.ballistics.bolts import bolt_range
from core.base.figures import figure_beside, limit_text
from core.behaviour import Makeup, Repertoire
from core.catalog.enemy_type import EnemyType, When
from levels.problems import Problem

_Warning = tuple[str, str]  # This is a key of the type, and the message about it.


def review_types(kinds: Iterable[EnemyType], repertoire: Repertoire) -> Iterator[Problem]:
    for kind in kinds:
        makeup = Makeup(kind, repertoire)
        warnings = [
            *_review_tasks(makeup),
            *_review_conditions(kind, makeup),
            *_review_attacks(kind, makeup),
        ]
        if kind.pathfinder and not kind.routes:
            cure = "set routes = true"
            warnings.append(("pathfinder", f"it only steers, so it never uses this; {cure}"))
        for key, message in warnings:
            yield Problem(message, ("types", kind.id, key), is_warning=True)


def _review_tasks(makeup: Makeup) -> Iterator[_Warning]:
    tasks = makeup.tasks
    need_target = [key for key, task in tasks.items() if task.needs_target]
    if need_target and not any(task.takes_target for task in tasks.values()):
        cure = "add one that does, such as demon_chase or chase"
        yield "tasks", f"no task takes a target, so {need_target[0]} never runs; {cure}"
    elif all(key == "idle" for key in tasks) and not makeup.inert:
        yield "tasks", "it has no task, so it never acts; add one, such as demon_chase"
    for key, below in pairwise(tasks):
        if tasks[key].always_eligible and key not in makeup.conditions:
            yield "tasks", f"{key} is always eligible, so {below} never runs; lower its priority"
            break


def _review_conditions(kind: EnemyType, makeup: Makeup) -> Iterator[_Warning]:
    for key, when in kind.when.items():
        if key not in makeup.tasks:
            yield "when", f"it has no task {key} for these conditions; add it to tasks"
        elif _is_impossible(when):
            yield "when", f"the conditions on {key} can never all hold; widen them"


def _review_attacks(kind: EnemyType, makeup: Makeup) -> Iterator[_Warning]:
    if "summon" in makeup.tasks and kind.summons is None:
        yield "tasks", 'it has nothing to summon; add a line such as summons = "imp"'
    if "throws" not in makeup.manners:
        return
    flight = bolt_range(kind)
    if flight < kind.range:
        cure = "raise bolt_speed, or lower range"
        expiry = figure_beside(flight, kind.range, places=1)
        reach = limit_text(kind.range)
        yield "range", f"its bolts expire at {expiry}, short of its range, {reach}; {cure}"


def _is_impossible(when: When) -> bool:
    return (
        when.hp_above == 1
        or _nothing_between(when.hp_above, when.hp_below)
        or _nothing_between(when.farther_than, when.closer_than)
        or _nothing_between(when.allies_above, when.allies_below, step=1)
    )


def _nothing_between(above: float | None, below: float | None, step: float = 0) -> bool:
    """Return whether no value of 0 or more lies strictly between two bounds, which may be unset.

    `step` is 1 where the values are whole numbers.
    """
    if below is None:
        return False
    lowest = 0 if above is None else above + step
    return below <= lowest
