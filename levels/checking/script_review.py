"""Areas, tags and triggers that are legal, but surely a mistake."""

from collections.abc import Iterator

from core.geometry import cell_of
from core.level import Level, Trigger
from core.play.reach import Reach
from core.space import tiles
from core.space.grid import Grid
from levels.checking.layout import show_point
from levels.problems import Problem
from levels.reading.entries import Entries


def review_script(level: Level, entries: Entries, reach: Reach) -> Iterator[Problem]:
    grid, spawned = level.grid(), {trigger.spawn for trigger in level.triggers} - {None}
    floor = ~grid.where(tiles.WALLS + tiles.EXIT + tiles.SWITCH)
    floor |= grid.marking(cell for trigger in level.triggers for cell in trigger.open)
    for key, area in entries.areas:
        xs, ys = area.spans
        if not floor[ys.start : ys.stop, xs.start : xs.stop].any():
            message = "this area is all wall; positions are [x, y], from the top left"
            yield Problem(message, key, is_warning=True)
    for key, group in dict(entries.enemies).items():
        if group.waiting and group.tag not in spawned:
            message = "no trigger spawns it, so it never comes; give it a tag that one does"
            yield Problem(message, (*key, "waiting"), is_warning=True)
    facts = _Facts(level, grid)
    for number, (key, trigger) in enumerate(entries.triggers):
        if number not in reach.fired:
            message = "it can never go off; put its cause where the player can get to"
            yield Problem(message, (*key, "when"), is_warning=True)
        for part, message in facts.futilities(trigger):
            yield Problem(message, (*key, part), is_warning=True)


class _Facts:
    def __init__(self, level: Level, grid: Grid) -> None:
        self.level, self.grid = level, grid
        self.waiting = {group.tag for group in level.enemies if group.waiting}
        toggled = {cell for switch in level.switches for cell in switch.toggles}
        self.opened = toggled.union(*(trigger.open for trigger in level.triggers))
        self.closed = toggled.union(*(trigger.close for trigger in level.triggers))

    def futilities(self, trigger: Trigger) -> Iterator[tuple[str, str]]:
        grid = self.grid
        if trigger == Trigger(trigger.when, repeat=trigger.repeat):
            yield "when", "it does nothing; add spawn, wake, open, close, teleport or message"
        if trigger.spawn and trigger.spawn not in self.waiting:
            yield "spawn", f"no enemy tagged {trigger.spawn} is waiting; add waiting = true"
        for cell in [c for c in trigger.open if grid.is_floor(c) and c not in self.closed][:1]:
            yield "open", f"{show_point(cell)} is already floor; name the wall's cell"
        shut = [c for c in trigger.close if grid.tile(c) in tiles.MOVABLE and c not in self.opened]
        for cell in shut[:1]:
            yield "close", f"{show_point(cell)} is already shut; name a floor cell"
        if trigger.teleport and trigger.when.enter:
            pads = (area for area in self.level.areas if area.name == trigger.when.enter)
            if any(area.holds(cell_of(trigger.teleport)) for area in pads):
                yield "teleport", f"it leads back into {trigger.when.enter}; choose another place"
