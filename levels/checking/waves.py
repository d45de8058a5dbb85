"""Finds the repeating triggers that bring enemies back for ever, although the exit awaits them."""

from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from core.level import EnemyGroup, Level
from levels.problems import Problem
from levels.reading.entries import Entries

BRIEFEST_LULL = 1.0  # Waves that are fewer seconds apart leave no time to reach the exit.


def review_waves(level: Level, entries: Entries) -> Iterator[Problem]:
    """Yield a problem for each trigger that keeps the exit from ever opening."""
    groups_of = defaultdict[str | None, list[EnemyGroup]](list)
    groups = [group for _, group in entries.enemies]
    for group in groups:
        groups_of[group.tag].append(group)
    awaited = {group.tag for group in groups if group.waiting and level.must_die(group)}
    cure = "remove repeat, or choose another kind of exit"

    # This holds, for each tag, the tags that its defeat brings back, and the trigger that does it.
    recalls = defaultdict[str, dict[str, int]](dict)
    for number, (key, trigger) in enumerate(entries.triggers):
        cause = trigger.when
        tags = [tag for tag in trigger.change().spawns if tag in awaited]
        if not (trigger.repeat and tags):
            continue
        if cause.time is not None and cause.time < BRIEFEST_LULL:
            always = cause.period == 1
            message = (
                f"this brings back the enemies tagged {tags[0]} every {cause.time:g} s, so the "
                f"exit {'never opens' if always else 'hardly opens'}; give more time, {cure}"
            )
            yield Problem(message, (*key, "repeat"), is_warning=not always)
        elif cause.dead and _ends_with_last_kill(level, groups_of[cause.dead]):
            recalls[cause.dead].update(dict.fromkeys(tags, number))
        elif cause.wounded in tags and _dies_before_wounded(level, groups_of[cause.wounded]):
            recalls[cause.wounded][cause.wounded] = number

    # Whichever tag of a cycle is killed last brings the next one back.
    while cycle := _find_cycle(recalls):
        tag, recalled = cycle
        key, _ = entries.triggers[recalls[tag].pop(recalled)]
        message = (
            f"this brings back the enemies tagged {recalled} for ever, so the exit never opens; "
            f"{cure}"
        )
        yield Problem(message, (*key, "repeat"))


def _splits(level: Level, group: EnemyGroup) -> bool:
    return "split" in level.types[group.type].traits


def _ends_with_last_kill(level: Level, groups: list[EnemyGroup]) -> bool:
    """Return whether the groups are all dead by the time that the exit opens."""
    if level.exit == "clear":
        return True
    # The children of a boss that splits are not bosses, so they may be left alive.
    return all(group.boss and not _splits(level, group) for group in groups)


def _dies_before_wounded(level: Level, groups: list[EnemyGroup]) -> bool:
    """Return whether the groups cannot fall to half their HP until a waiting member has died.

    A `wounded` trigger fires only as they fall to half. If all are still alive then, it brings
    nobody back, and the player is free to finish them.
    """
    if any(_splits(level, group) or not level.must_die(group) for group in groups):
        return False
    waiting = sum(group.count for group in groups if group.waiting)
    total_hp = sum(group.count * (group.hp or level.types[group.type].hp) for group in groups)
    return total_hp < 2 * waiting


def _find_cycle(recalls: dict[str, dict[str, int]]) -> tuple[str, str] | None:
    """Return a tag that lies on a cycle, and the next tag of the cycle, or None."""
    try:
        TopologicalSorter(recalls).prepare()
    except CycleError as error:
        recalled, tag, *_ = error.args[1]
        return tag, recalled
    return None
