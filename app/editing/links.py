"""The lines that join a level's entries on the editor's map."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from app.editing.entries import middle_of
from core.geometry import Cell, cell_of
from core.level import Level
from core.trigger import Cause, Trigger

Link = tuple[Cell, Cell]


def links(level: Level) -> Iterator[Link]:
    """Yield a line from each switch, patrol point and trigger's cause to what it leads to."""
    for switch in level.switches:
        for cell in switch.toggles:
            yield switch.at, cell
    for group in level.enemies:
        route = [group.at, *group.patrol] if group.at else group.patrol
        yield from pairwise(map(cell_of, route))
    places = _NamedPlaces(level)
    for trigger in level.triggers:
        start = places.of_cause(trigger.when)
        if start is not None:
            for end in places.of_actions(trigger):
                yield start, end


class _NamedPlaces:
    """The cells of everything that a trigger can name."""

    def __init__(self, level: Level) -> None:
        self._areas = defaultdict[str | None, list[Cell]](list)
        self._tags = defaultdict[str | None, list[Cell]](list)
        self._pickups = defaultdict[str | None, list[Cell]](list)
        for area in level.areas:
            if area.name:
                self._areas[area.name].append(middle_of(area))
        for group in level.enemies:
            if group.tag:
                self._tags[group.tag] += (
                    [cell_of(group.at)] if group.at else self._areas[group.area]
                )
        for pickup in level.pickups:
            self._pickups[pickup.type].append(cell_of(pickup.at))

    def of_cause(self, cause: Cause) -> Cell | None:
        """Return the first cell where a trigger is set off, or None if it has no such place."""
        if cause.switch:
            return cause.switch
        cells = (
            self._areas[cause.enter]
            or self._pickups[cause.pickup]
            or self._tags[cause.dead or cause.wounded]
        )
        return cells[0] if cells else None

    def of_actions(self, trigger: Trigger) -> list[Cell]:
        """Return the cells where a trigger does something."""
        cells = trigger.named_cells()
        for tag in trigger.named_tags():
            cells += self._tags[tag]
        for move in trigger.change().moves:
            cells += self._areas[move.area]
        return cells
