"""What each column shows above its wall, where ceilings differ: ceilings, sky, and more wall.

A ray passes through a few zones. Going down the screen it shows the first one's ceiling, then the
wall over the opening into the next, then that one's ceiling, and so on.
"""

from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from core.render.image.pixels import Image, Mask
from core.render.scene.camera import WALL_HEIGHT, Camera
from core.render.scene.hits import Hits
from core.render.scene.layout import Layout, Zone

MOST_STEPS = 7  # from zone to zone along one ray; the last goes on to the wall
ABOVE_ALL = np.float32(-1e6)
# By surface: what the wall is above it. A lamp, an emblem or a fixture is not repeated.
_UPWARD = np.array([0, 1, 2, 0, 0, 5, *[0] * 9], np.uint8)


class Steps(NamedTuple):
    """Each crossing from one zone into another, in any order."""

    column: NDArray[np.intp]
    depth: Image
    zone: NDArray[np.intp]
    faces_x: Mask


class Patch(NamedTuple):
    """Some of a picture: a box, and which of its pixels."""

    rows: slice
    columns: slice
    mask: Mask


class Overhead(Struct):
    """In layers, one for each zone that a ray passes through: a roof, then the wall below it."""

    roofs: list[Zone]
    roof_of: NDArray[np.intp]  # by layer and column
    walls: Hits  # likewise
    edges: Image  # the first layer's top, then the bottom of each roof and each wall in turn

    def hides_above(self, column: int, depth: float) -> int:
        """The row above which something this far off is behind a wall over an opening."""
        edges = self.edges[:, column].tolist()
        walls = zip(self.walls.depth[:, column].tolist(), edges[1::2], edges[2::2], strict=True)
        return round(
            max(0, 0, *[low for far, top, low in walls if far < depth - 0.3 and low > top])
        )

    def patches(self, rows: Image) -> tuple[list[tuple[Zone, Patch]], dict[int, Patch]]:
        """What shows of each roof, and of each layer's wall, given the middles of the rows."""
        cuts = rows.searchsorted(self.edges).astype(np.int16)
        tops, bottoms = cuts[:-1], cuts[1:]
        shown = bottoms > tops
        down = np.arange(len(rows), dtype=np.int16)[:, None]
        roofs = [
            (self.roofs[roof], _patch(down, tops[::2], bottoms[::2], own))
            for roof in set(self.roof_of[shown[::2]].tolist())
            for own in [shown[::2] & (self.roof_of == roof)]
        ]
        walls = {
            layer: _patch(down, tops[own], bottoms[own], shown[own])
            for layer in np.flatnonzero(shown[1::2].any(axis=1)).tolist()
            for own in [slice(2 * layer + 1, 2 * layer + 2)]
        }
        return roofs, walls


def _patch(
    down: NDArray[np.int16], tops: NDArray[np.int16], bottoms: NDArray[np.int16], own: Mask
) -> Patch:
    """Of the spans that are marked as its own."""
    layers, at = own.nonzero()
    places = at.tolist()
    rows = slice(min(tops[own].tolist()), max(bottoms[own].tolist()))
    columns, down = slice(min(places), max(places) + 1), down[rows]
    first, *others = (
        (down >= tops[layer, columns]) & (down < bottoms[layer, columns] * own[layer, columns])
        for layer in set(layers.tolist())
    )
    for other in others:
        first |= other
    return Patch(rows, columns, first)


def overhead_of(layout: Layout, camera: Camera, hits: Hits, steps: Steps) -> Overhead:
    """Also gives each of the hits the theme of the room that it faces."""
    zone, far, faces_x, crosses = _layers(layout, camera, hits, steps)
    table, horizon = layout.zone_table, np.float32(camera.horizon)
    rise = ((table.heights - camera.eye) * np.float32(camera.focal_down)).take(zone)
    sky, themes = table.skies.take(zone), table.themes.take(zone)
    wall_rise = np.float32((WALL_HEIGHT - camera.eye) * camera.focal_down)
    edges = np.empty((2 * len(far) + 1, camera.width), np.float32)
    roof, lintel, to_sky = edges[1::2], edges[2::2], crosses & sky[1:]
    roof[:] = horizon - rise[:-1] / far
    lintel[:] = horizon - np.where(crosses, rise[1:], wall_rise) / far
    # Open air has no wall over its opening, and goes on into open air.
    edges[0] = lintel[to_sky] = roof[to_sky & sky[:-1]] = ABOVE_ALL
    np.maximum.accumulate(edges, out=edges)
    surface, along = _UPWARD.take(hits.surface) * ~crosses, along_wall(camera, hits, far, faces_x)
    walls = Hits(hits.dx, hits.dy, far, surface, along, faces_x, themes[:-1])
    hits.theme = themes[-1]
    return Overhead(table.roofs, table.roof_of.take(zone[:-1]), walls, edges)


def _layers(
    layout: Layout, camera: Camera, hits: Hits, steps: Steps
) -> tuple[NDArray[np.intp], Image, Mask, Mask]:
    """The zones along each ray; and how each ends: how far, facing how, and whether in another.

    A ray with fewer zones than the others repeats its last. There is one more zone than ends.
    """
    order = np.lexsort((steps.depth, steps.column))
    column = steps.column.take(order)
    rank = np.arange(len(order)) - column.searchsorted(column)
    if (count := max(rank.tolist(), default=-1) + 2) > MOST_STEPS + 1:
        kept, count = rank < MOST_STEPS, MOST_STEPS + 1
        order, column, rank = order[kept], column[kept], rank[kept]
    at = rank * camera.width + column
    far, faces_x = hits.depth[None].repeat(count, 0), hits.faces_x[None].repeat(count, 0)
    far.put(at, np.maximum(steps.depth.take(order), 0.02))
    faces_x.put(at, steps.faces_x.take(order))
    crosses = np.zeros(far.shape, np.bool_)
    crosses.put(at, True)
    zone = np.empty((count + 1, camera.width), np.intp)
    zone[0] = layout.zone_number(camera.at)
    zone[1:].put(at, steps.zone.take(order))
    for layer, ended in enumerate(~crosses):
        np.copyto(zone[layer + 1], zone[layer], where=ended)
    return zone, far, faces_x, crosses


def along_wall(camera: Camera, hits: Hits, depth: Image, faces_x: Mask) -> Image:
    (x, y), dx, dy = camera.at, hits.dx, hits.dy
    return np.where(faces_x, (y + depth * dy) * np.sign(dx), -(x + depth * dx) * np.sign(dy))
