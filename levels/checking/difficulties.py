"""Runs a check once for each difficulty that the level's `on` keys tell apart."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from core.catalog.difficulty import DIFFICULTIES
from core.level import Level
from core.level_difficulty import as_searched_on, distinct_difficulties, is_there_on
from levels.problems import Problem
from levels.reading.entries import Entries

Check = Callable[[Level, Entries], Iterable[Problem]]


def on_each_difficulty(level: Level, entries: Entries, check: Check) -> Iterator[Problem]:
    """Report each problem once. One that only some difficulties have begins with their names."""
    if not any(thing.on for _, thing in entries.enemies + entries.pickups):
        yield from check(level, entries)
        return
    found_on: dict[Problem, set[str]] = {}
    for alike in distinct_difficulties(level):
        name = alike[0]
        present = replace(
            entries,
            enemies=[(key, group) for key, group in entries.enemies if is_there_on(group, name)],
            pickups=[(key, item) for key, item in entries.pickups if is_there_on(item, name)],
        )
        for problem in check(as_searched_on(level, name), present):
            found_on.setdefault(problem, set()).update(alike)
    for problem, names in found_on.items():
        if len(names) == len(DIFFICULTIES):
            yield problem
        else:
            yield replace(problem, message=f"on {_in_words(names)}, {problem.message}")


def _in_words(names: set[str]) -> str:
    *others, last = (name for name in DIFFICULTIES if name in names)
    return f"{', '.join(others)} and {last}" if others else last
