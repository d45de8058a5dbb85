"""Covers ellipsoids, tubes, hulls and plates with points. A unit is a pixel."""

import math
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Vector = tuple[float, float, float]
Knot = tuple[float, float, float, float]  # A knot is a point on a limb, and the radius there.
# A ring is a slice through a hull: its y, its half width, its half depth, and the z of its centre.
Ring = tuple[float, float, float, float]
Floats = NDArray[np.floating[Any]]
SPACING = 0.58  # Points are this far apart. Much wider would leave holes.
TUBE_FACETS = 6
HULL_FACETS = 8


class Surface(NamedTuple):
    """The points of one solid. `along` and `around` say where each lies in the skin's grain."""

    points: Floats
    normals: Floats
    along: Floats
    around: Floats


def ellipsoid(at: Vector, size: float | Vector) -> Surface:
    """Return a sphere of one radius, or an ellipsoid of three, covered by a Fibonacci spiral."""
    radii = np.broadcast_to(np.array(size), 3)
    _, middle, longest = sorted(radii.tolist())
    count = math.ceil(16 * longest * middle / SPACING**2)
    steps = np.arange(count)
    y = 1 - (2 * steps + 1) / count
    angle = steps * math.pi * (3 - math.sqrt(5))
    ring = np.sqrt(1 - y * y)
    sphere = np.stack([ring * np.cos(angle), y, ring * np.sin(angle)], axis=1)
    offsets = sphere * radii
    around = offsets[:, 0] + offsets[:, 2] * 0.7
    return Surface(offsets + at, _unit(sphere / radii), -offsets[:, 1], around)


def tube(knots: tuple[Knot, ...], bends: bool) -> Surface:
    """Return a faceted tube with blunt ends. It curves through its knots, or has elbows."""
    path = np.array(knots, float)
    if bends:
        path = _curve(path)
    along, spine = _resampled(np.array([_tip(path[0], path[1]), *path, _tip(path[-1], path[-2])]))
    ahead = _unit(_slope(spine[:, :3]))
    # The vector is askew, so that no limb lies along it.
    across = _unit(_cross(ahead, np.array([0.83, 0.21, 0.52])))
    other = _cross(ahead, across)
    around, x, z = _polygon(TUBE_FACETS, path[:, 3].max())
    outward = x[:, None, None] * across + z[:, None, None] * other
    return _meshed(spine[:, :3] + outward * spine[:, 3:], along, around)


def hull(rings: tuple[Ring, ...], closed: bool) -> Surface:
    """Return an upright, faceted body through its rings, with a keel down its front."""
    path = np.array(rings, float)
    flat = (1, 0, 0, 1)
    ends = [path[-1] * flat] if closed else []
    along, slices = _resampled(np.array([path[0] * flat, *path, *ends]))
    y, width, depth, middle = slices.T
    around, x, z = _polygon(HULL_FACETS, path[:, 1:3].max())
    grid = np.broadcast_arrays(np.outer(x, width), y, np.outer(z, depth) + middle)
    return _meshed(np.stack(grid, axis=-1), along, around)


def fan(corners: tuple[Vector, ...]) -> Surface:
    """Return a fan of triangles from the first corner."""
    first, *rest = np.array(corners, float)
    spokes = np.array(rest) - first
    around, rim = _resampled(spokes)
    longest = np.linalg.norm(spokes, axis=1).max()
    along = np.arange(SPACING / 2, longest, SPACING)
    return _meshed(first + rim[:, None] * (along / longest)[:, None], along, around)


def _meshed(grid: Floats, along: Floats, around: Floats) -> Surface:
    """Return the surface through a grid of points, which has a row for each step around it."""
    normals = _cross(_slope(grid), _slope(grid.swapaxes(0, 1)).swapaxes(0, 1))
    # Each solid starts somewhere else in the grain, so that no two have the same blotches.
    start = abs(grid[0, -1].sum()) * 7 % 50
    return Surface(
        grid.reshape(-1, 3),
        _unit(normals.reshape(-1, 3)),
        np.tile(along, len(around)),
        np.repeat(around + start, len(along)),
    )


def _polygon(facets: int, radius: float) -> tuple[Floats, Floats, Floats]:
    """Return steps round a polygon of this radius, and the x and z of each on one of radius 1."""
    steps = np.linspace(0, facets, int(math.tau * radius / SPACING) + 4)
    corners = np.arange(facets + 1)
    angles = corners * math.tau / facets
    x = np.interp(steps, corners, np.sin(angles))
    z = np.interp(steps, corners, -np.cos(angles))
    return steps * math.tau * radius / facets, x, z


def _tip(end: Floats, inner: Floats) -> Floats:
    """Return the knot that closes a tube, a little beyond its end."""
    beyond = end[:3] + _unit(end[:3] - inner[:3]) * end[3] * 0.7
    return np.array([*beyond, 0])


def _resampled(path: Floats) -> tuple[Floats, Floats]:
    """Return even steps along a path, and where the path is at each."""
    lengths = np.linalg.norm(path[1:] - path[:-1], axis=1)
    marks = np.concatenate([[0], lengths.cumsum()])
    steps = np.linspace(0, marks[-1], int(marks[-1] / SPACING) + 3)
    return steps, np.array([np.interp(steps, marks, column) for column in path.T]).T


def _curve(path: Floats) -> Floats:
    """Return points along a Catmull-Rom spline through the knots of the path."""
    padded = np.concatenate([path[:1], path, path[-1:]])
    t = np.linspace(0, 1, 7)[:-1, None]
    pieces = [
        b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
        for (a, b), (c, d) in zip(pairwise(padded), pairwise(padded[2:]), strict=False)
    ]
    return np.concatenate([*pieces, path[-1:]])


# numpy has the next two, but its own take several times as long on arrays this small.
def _slope(rows: Floats) -> Floats:
    steps = rows[1:] - rows[:-1]
    return np.concatenate([steps, steps[-1:]])


def _cross(a: Floats, b: Floats) -> Floats:
    one_on = [1, 2, 0]
    two_on = [2, 0, 1]
    return a[..., one_on] * b[..., two_on] - a[..., two_on] * b[..., one_on]


def _unit(vectors: Floats) -> Floats:
    return vectors / (np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True)) + 1e-9)
