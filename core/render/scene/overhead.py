"""What each column shows above its wall, where ceilings differ: ceilings, sky, and more wall.

A ray passes through a few zones. Going down the screen it shows the first one's ceiling, then the
wall over the opening into the next, then that one's ceiling, and so on.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.render.image.pixels import Image, Mask
from core.render.scene.camera import WALL_HEIGHT, Camera
from core.render.scene.hits import Hits
from core.render.scene.layout import Layout, Zone

MOST_STEPS = 7  # from zone to zone along one ray; the last goes on to the wall
ABOVE_ALL = np.float32(-1e6)
# By surface: what the wall is above it. A lamp, an emblem or a fixture is not repeated.
_UPWARD = np.array([0, 1, 2, 0, 0, 5, *[0] * 9], np.uint8)

Span = tuple[Image, Image]  # the top and bottom edge, for each column


class Steps(NamedTuple):
    """Each crossing from one zone into another, in any order."""

    column: NDArray[np.intp]
    depth: Image
    zone: NDArray[np.intp]
    faces_x: Mask


@dataclass
class Overhead:
    roofs: dict[Zone, list[Span]] = field(default_factory=lambda: defaultdict(list))
    walls: list[tuple[Hits, Span]] = field(default_factory=list)

    def hides_above(self, column: int, depth: float) -> int:
        """The row above which something this far off is behind a wall over an opening."""
        edges = (
            bottom[column]
            for hits, (top, bottom) in self.walls
            if hits.depth[column] < depth - 0.3 and bottom[column] > top[column]
        )
        return round(max(0, *edges, 0))


def overhead_of(layout: Layout, camera: Camera, hits: Hits, steps: Steps) -> Overhead:
    """Also gives each of the hits the theme of the room that it faces."""
    table = np.array(layout.zones, np.float32).T
    heights, skies, themes = table[0], table[1] > 0, table[2].astype(np.uint8)
    rise, horizon = (
        (heights - camera.eye) * np.float32(camera.focal_down),
        np.float32(camera.horizon),
    )
    wall_top = horizon - np.float32((WALL_HEIGHT - camera.eye) * camera.focal_down) / hits.depth
    order = np.lexsort((steps.depth, steps.column))
    column, depth = steps.column[order], steps.depth[order]
    into, faces_x = steps.zone[order], steps.faces_x[order]
    rank = np.arange(len(order)) - column.searchsorted(column)
    zone = np.full(camera.width, layout.zones.index(layout.zone_at(camera.at)))
    decided, done = np.full(camera.width, ABOVE_ALL), np.zeros(camera.width, np.bool_)
    overhead = Overhead()
    for step in range(MOST_STEPS + 1):
        these = (rank == step).nonzero()[0] if step < MOST_STEPS else rank[:0]
        at, far, sideways, beyond = (
            column[these],
            hits.depth.copy(),
            hits.faces_x.copy(),
            zone.copy(),
        )
        far[at], sideways[at], beyond[at] = (
            np.maximum(depth[these], 0.02),
            faces_x[these],
            into[these],
        )
        edge, lintel = horizon - rise[zone] / far, wall_top.copy()
        to_sky = skies[beyond[at]]
        lintel[at] = np.where(to_sky, ABOVE_ALL, horizon - rise[beyond[at]] / far[at])
        edge[at[to_sky & skies[zone[at]]]] = ABOVE_ALL  # open air goes on into open air
        edge[done] = lintel[done] = ABOVE_ALL
        edge = np.maximum(edge, decided)
        for number in set(zone[edge > decided].tolist()):
            roof = layout.zones[number]
            spans = overhead.roofs[roof._replace(height=0.0) if roof.sky else roof]
            spans.append((decided, np.where(zone == number, edge, ABOVE_ALL)))
        if (lintel > edge).any():
            surface = _UPWARD[hits.surface]
            surface[at] = 0
            along = along_wall(camera, hits, far, sideways)
            above = Hits(hits.dx, hits.dy, far, surface, along, sideways, themes[zone])
            overhead.walls.append((above, (edge, lintel)))
        decided, zone, done = np.maximum(edge, lintel), beyond, np.ones(camera.width, np.bool_)
        done[at] = False
        if not these.size:
            break
    hits.theme = themes[zone]
    return overhead


def along_wall(camera: Camera, hits: Hits, depth: Image, faces_x: Mask) -> Image:
    (x, y), dx, dy = camera.at, hits.dx, hits.dy
    return np.where(faces_x, (y + depth * dy) * np.sign(dx), -(x + depth * dx) * np.sign(dy))
