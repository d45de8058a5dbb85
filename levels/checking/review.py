"""Asks what only `check` asks of a level: whether it can be won, and all of it is of use."""

from collections.abc import Iterator

from core.geometry import Cell
from core.level import Level
from core.play.reach import Reach
from core.space import tiles
from core.space.grid import flood
from levels.checking.difficulties import on_each_difficulty
from levels.checking.layout import has_start, show_point
from levels.checking.script_review import review_script
from levels.checking.way_out import check_way_out
from levels.problems import Problem
from levels.reading.entries import Entries


def review(level: Level, entries: Entries, *, sound: bool) -> Iterator[Problem]:
    """Report the faults and the warnings of a level.

    A level with other faults is not `sound`. Less is asked of it, as much would only follow.
    """
    if not has_start(level):
        return
    reach = Reach(level, secrets=True)

    def way_out(played: Level, present: Entries) -> Iterator[Problem]:
        own_reach = reach if played is level else Reach(played, secrets=True)
        return check_way_out(played, present, own_reach, sound=sound)

    yield from on_each_difficulty(level, entries, way_out)
    if sound:
        yield from _review_secrets(level, entries, reach.cells)
        yield from review_script(level, entries, reach)
        yield from _review_patrols(level, entries)


def _review_secrets(level: Level, entries: Entries, reached: set[Cell]) -> Iterator[Problem]:
    sealed = set(level.cells(tiles.SECRET)) - reached
    for cell in sorted(sealed):
        if cell not in sealed:
            continue
        # Secret walls that touch are one secret, and get one warning.
        sealed -= set(flood(cell, sealed.__contains__))
        message = f"the secret at {show_point(cell)} cannot be reached; open a way to its wall"
        yield entries.on_map(message, cell, is_warning=True)


def _review_patrols(level: Level, entries: Entries) -> Iterator[Problem]:
    for key, group in entries.one_group_per_entry():
        if group.patrol and "patrol" not in level.types[group.type].tasks:
            message = f"{group.type} has no patrol task to walk these; add it to the type's tasks"
            yield Problem(message, (*key, "patrol"), is_warning=True)
