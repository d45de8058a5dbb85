"""Warns of an enemy that has to die, but that the ground hides from wherever the player can go."""

from collections.abc import Iterator

from core.geometry import Point, cell_of, centre_of
from core.level import Level
from core.level_ground import build_ground
from core.play.reach import Reach
from core.play.walkways import VANTAGE_STEPS, can_shoot_from
from core.space import tiles
from core.space.grid import Grid, flood
from levels.checking.layout import show_point, toggled_cells
from levels.problems import Problem
from levels.reading.entries import Entries

MOST_TRIED = 100  # Only this many enemies out of walking reach are looked for, to keep it quick.


def review_hidden_enemies(level: Level, entries: Entries, reach: Reach) -> Iterator[Problem]:
    """Yield a warning for each such enemy. It is no fault, since the enemy may come into view."""
    watched = {trigger.when.tag for trigger in level.triggers if trigger.when.tag}
    reported = set(reach.out_of_reach())
    suspects = [
        (key, group, group.at)
        for number, (key, group) in enumerate(entries.enemies)
        if group.at
        and (level.must_die(group) or group.tag in watched)
        and cell_of(group.at) not in reach.cells
        and number not in reported
        # One that comes for the player at once is not meant to be shot where it starts.
        and not (group.waiting or group.state == "aware")
    ]
    if not suspects:
        return
    doors = level.cells(tiles.DOORS + tiles.SECRET)
    opened = Grid(list(level.rows), opened=[*doors, *toggled_cells(level)])
    ground = build_ground(level, opened)

    def can_be_shot(at: Point, radius: float) -> bool:
        z = ground.floor_under(at, radius)
        near = flood(cell_of(at), lambda cell: not opened.walls.solid(*cell), VANTAGE_STEPS)
        return any(
            can_shoot_from(ground, centre_of(cell), height, at, z)
            for cell in near
            if cell in reach.cells
            for height in ground.stops_of(cell)
        )

    for key, group, at in suspects[:MOST_TRIED]:
        # A floor that moves may bring the enemy into view.
        if cell_of(at) in ground.platform_at or can_be_shot(at, level.types[group.type].radius):
            continue
        message = (
            f"the {group.type} at {show_point(at)} has to die, but the player cannot get to it, "
            f"nor aim at it from within {VANTAGE_STEPS} cells; move it to the edge, or add a way"
        )
        yield Problem(message, (*key, "at"), is_warning=True)
