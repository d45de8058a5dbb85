"""Warns of areas, tags and triggers that are legal, but surely a mistake."""

from collections.abc import Iterator

from core.geometry import cell_of
from core.level import Level
from core.play.reach import Reach
from core.space import tiles
from core.trigger import ACTION_KEYS, Change, Trigger
from levels.checking.layout import show_point
from levels.problems import Problem
from levels.reading.entries import Entries


def review_script(level: Level, entries: Entries, reach: Reach) -> Iterator[Problem]:
    """Yield a warning for each area, waiting enemy and trigger that can have no effect."""
    changes = [trigger.change() for trigger in level.triggers]
    yield from _review_areas(level, entries, changes)
    yield from _review_waiting_enemies(entries, changes)
    yield from _review_triggers(level, entries, reach)
    yield from _review_rests(level, entries)


def _review_areas(level: Level, entries: Entries, changes: list[Change]) -> Iterator[Problem]:
    grid = level.grid()
    floor = ~grid.where(tiles.WALLS + tiles.EXIT + tiles.SWITCH)
    floor |= grid.marking(cell for change in changes for cell in change.opens)
    for key, area in entries.areas:
        if not floor[level.mask_of(area)].any():
            message = "this area is all wall; positions are [x, y], from the top left"
            yield Problem(message, key, is_warning=True)


def _review_waiting_enemies(entries: Entries, changes: list[Change]) -> Iterator[Problem]:
    spawned = {tag for change in changes for tag in change.spawns}
    # An entry with several positions is several groups, but gets one warning.
    for key, group in entries.one_group_per_entry():
        if group.waiting and group.tag not in spawned:
            message = "no trigger spawns it, so it never comes; give it a tag that one does"
            yield Problem(message, (*key, "waiting"), is_warning=True)


def _review_triggers(level: Level, entries: Entries, reach: Reach) -> Iterator[Problem]:
    judge = _ChangeJudge(level)
    for number, (key, trigger) in enumerate(entries.triggers):
        if number not in reach.fired:
            message = "it can never go off; put its cause where the player can get to"
            yield Problem(message, (*key, "when"), is_warning=True)
        if not (trigger.actions() or trigger.message):
            message = f"it does nothing; add {', '.join(ACTION_KEYS)} or message"
            yield Problem(message, (*key, "when"), is_warning=True)
        for action in sorted(trigger.actions(), key=lambda one: ACTION_KEYS.index(one.key)):
            for message in judge.pointless_parts(trigger, action.change()):
                yield Problem(message, (*key, action.key), is_warning=True)


def _review_rests(level: Level, entries: Entries) -> Iterator[Problem]:
    resting = [(key, trigger) for key, trigger in entries.triggers if trigger.rest]
    if not level.respawn:
        for key, _ in resting:
            message = "the dead do not return on this level anyway; add respawn = true at the top"
            yield Problem(message, (*key, "rest"), is_warning=True)
    watched = {trigger.when.dead for trigger in level.triggers if trigger.when.dead}
    for key, group in entries.one_group_per_entry():
        kind = level.types[group.type]
        matters = kind.tasks or group.boss or group.tag in watched
        if "inert" in kind.traits and not matters:
            cure = "give it a tag, and add a trigger with when = { dead = TAG } and rest = true"
            yield Problem(f"breaking it does nothing; {cure}", (*key, "type"), is_warning=True)


class _ChangeJudge:
    """Tells whether what an action changes could ever make a difference on a level."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._grid = level.grid()
        self._waiting_tags = {group.tag for group in level.enemies if group.waiting}
        self._ever_opened = level.cells_that_open()
        self._ever_shut = level.cells_that_shut()

    def pointless_parts(self, trigger: Trigger, change: Change) -> Iterator[str]:
        """Yield a message for each part of a change that has no effect, naming one cell of each."""
        for tag in change.spawns:
            if tag not in self._waiting_tags:
                yield f"no enemy tagged {tag} is waiting; add waiting = true"
        for cell in change.opens:
            if self._grid.is_floor(cell) and cell not in self._ever_shut:
                yield f"{show_point(cell)} is already floor; name the wall's cell"
                break
        for cell in change.shuts:
            if self._grid.tile(cell) in tiles.MOVABLE and cell not in self._ever_opened:
                yield f"{show_point(cell)} is already shut; name a floor cell"
                break
        if change.destination and trigger.when.enter:
            pads = (area for area in self._level.areas if area.name == trigger.when.enter)
            if any(self._level.is_in(area, cell_of(change.destination)) for area in pads):
                yield f"it leads back into {trigger.when.enter}; choose another place"
