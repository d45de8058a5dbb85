"""A world to look at, from a draft that may have faults."""

from collections.abc import Iterable
from dataclasses import replace

from core.geometry import Point
from core.simulation import new_world
from core.space import tiles
from core.world import World
from levels.editing.draft import Draft


def preview_of(draft: Draft) -> World:
    """What is off the map is left out. So are enemies with no place of their own."""
    level = draft.level
    width, height = len(level.rows[0]), len(level.rows)

    def on_map(points: Iterable[Point]) -> bool:
        return all(0 <= x < width and 0 <= y < height for x, y in points)

    rows = level.rows
    if tiles.START not in "".join(rows):
        rows = (tiles.START + rows[0][1:], *rows[1:])
    shown = replace(
        level,
        rows=rows,
        watching=True,
        enemies=tuple(
            replace(g, waiting=False, max_alive=None)
            for g in level.enemies
            if g.at and on_map([g.at])
        ),
        pickups=tuple(one for one in level.pickups if on_map([one.at])),
        props=tuple(one for one in level.props if on_map([one.at])),
        switches=(),
    )
    return new_world(shown, repertoire=draft.repertoire)
