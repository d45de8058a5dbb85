"""Builds models from balls, limbs and plates, which are kept as clouds of coloured points.

A unit is a pixel. x is to the viewer's right, y is up, and the figure faces along z.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Vector = tuple[float, float, float]
Knot = tuple[float, float, float, float]  # A knot is a point on a limb, and the radius there.
Floats = NDArray[np.floating[Any]]
SPACING = 0.5  # Points are this far apart. Any wider would leave holes.
SIDES = (-1, 1)
# `RandomState` is the stream that numpy promises never to change.
_NOISE = np.random.RandomState(9).uniform(-1, 1, (64, 64)).astype(np.float32)


@dataclass(frozen=True)
class Skin:
    """The surface of a solid. One that glows is drawn in its full colour, whatever the light."""

    colour: int
    grain: Literal["hide", "fur", "scales", "bands", "smooth"] = "hide"
    gloss: float = 0.15
    glows: bool = False


class Cloud(NamedTuple):
    """Points on a surface. The three arrays have one row for each point."""

    points: Floats
    normals: Floats
    paints: Floats  # Each row is red, green, blue, gloss and glow.


@dataclass(frozen=True)
class Stance:
    """Holds what a figure is doing in one frame. All but the gait run from 0 to 1."""

    # This is how many radians it is through a stride, or None if it is not walking.
    gait: float | None = None
    windup: float = 0.0
    strike: float = 0.0
    hurt: float = 0.0
    fallen: float = 0.0

    def swing(self, lag: float = 0.0) -> float:
        """Return how far a limb has swung, from -1 to 1, if it is `lag` radians into the stride."""
        return 0.0 if self.gait is None else math.sin(self.gait + lag)

    @property
    def gape(self) -> float:
        """How wide the mouth is open, from 0 to 1."""
        return max(self.windup, self.strike, self.hurt)

    def between(self, resting: Vector, wound_up: Vector, striking: Vector) -> Vector:
        """Return the blend of three positions that this stance calls for."""
        x, y, z = (
            rest + (up - rest) * self.windup + (out - rest) * self.strike
            for rest, up, out in zip(resting, wound_up, striking, strict=True)
        )
        return x, y, z


def rotation(pitch: float = 0.0, yaw: float = 0.0, roll: float = 0.0) -> Floats:
    """Return the matrix for three turns, given in degrees.

    A pitch bows forward, a yaw turns the face to +x, and a roll leans to -x.
    """
    cos, sin = _cos_and_sin(pitch)
    about_x = np.array([[1, 0, 0], [0, cos, -sin], [0, sin, cos]], np.float32)
    cos, sin = _cos_and_sin(yaw)
    about_y = np.array([[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]], np.float32)
    cos, sin = _cos_and_sin(roll)
    about_z = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]], np.float32)
    return about_y @ about_z @ about_x


def _cos_and_sin(degrees: float) -> tuple[float, float]:
    angle = math.radians(degrees)
    return math.cos(angle), math.sin(angle)


class Model:
    """A figure that is being built. Each solid is placed by the joints that are open."""

    def __init__(self) -> None:
        self._parts: list[Cloud] = []
        self._turn = rotation()
        self._origin: Floats = np.zeros(3)

    @property
    def cloud(self) -> Cloud:
        return Cloud(*map(np.concatenate, zip(*self._parts, strict=True)))

    @contextmanager
    def joint(
        self, at: Vector, pitch: float = 0.0, yaw: float = 0.0, roll: float = 0.0
    ) -> Iterator[None]:
        """Within this block, measure every solid from `at`, and turn it about that point."""
        outer = self._turn, self._origin
        self._origin = self._origin + self._turn @ np.array(at, np.float32)
        self._turn = self._turn @ rotation(pitch, yaw, roll)
        yield
        self._turn, self._origin = outer

    def ball(self, skin: Skin, at: Vector, size: float | Vector) -> None:
        """Add a sphere of one radius, or an ellipsoid of three."""
        radii = np.broadcast_to(np.array(size, np.float32), 3)
        _, middle, longest = sorted(radii.tolist())
        # The count is rounded up to sixteens, so that balls of a like size share a cached sphere.
        count = math.ceil(20 * longest * middle / SPACING**2 / 16) * 16
        unit = _sphere(count)
        normals = unit / radii
        offsets = unit * radii
        around = offsets[:, 0] + offsets[:, 2] * 0.7
        self._add(skin, offsets + np.array(at, np.float32), normals, offsets[:, 1], around)

    def pair(self, skin: Skin, at: Vector, size: float | Vector) -> None:
        """Add a ball, and its mirror image on the other side of the figure."""
        for side in SIDES:
            self.ball(skin, (side * at[0], at[1], at[2]), size)

    def limb(self, skin: Skin, *knots: Knot, bends: bool = False) -> None:
        """Add a tube with round ends. It curves through its knots with `bends`, or has elbows."""
        path = np.array(knots, np.float32)
        if bends:
            joints = [knots[0], knots[-1]]
            pieces = [_curve(path)]
        else:
            joints = list(knots)
            pieces = [np.array(ends) for ends in pairwise(path)]
        for x, y, z, radius in joints:
            self.ball(skin, (x, y, z), radius)
        for piece in pieces:
            self._tube(skin, piece)

    def plate(self, skin: Skin, *corners: Vector) -> None:
        """Add a fan of triangles from the first corner, which can be seen from both sides."""
        first, *rest = np.array(corners, np.float32)
        for one, other in pairwise(corner - first for corner in rest):
            longest = max(np.linalg.norm(one), np.linalg.norm(other))
            steps = np.linspace(0, 1, int(longest / SPACING) + 2)
            u, v = (grid.ravel() for grid in np.meshgrid(steps, steps))
            inside = u + v <= 1
            u = u[inside]
            v = v[inside]
            offsets = np.outer(u, one) + np.outer(v, other)
            normals = np.broadcast_to(np.cross(one, other), offsets.shape)
            self._add(skin, first + offsets, normals, offsets[:, 1], offsets[:, 0] + offsets[:, 2])

    def _tube(self, skin: Skin, path: Floats) -> None:
        """Add rings of points round a path, each row of which is a knot."""
        lengths = np.linalg.norm(np.diff(path, axis=0), axis=1)
        marks = np.concatenate([[0], lengths.cumsum()])
        along = np.arange(0, marks[-1] + SPACING, SPACING * 0.8)
        spine = np.stack([np.interp(along, marks, column) for column in path.T], axis=1)
        ahead = np.gradient(spine[:, :3], axis=0) + 1e-6
        # The vector is askew, so that no limb lies along it.
        across = np.cross(ahead, (0.83, 0.31, 0.47))
        other = _unit(np.cross(ahead, across))
        across = _unit(across)
        widest = path[:, 3].max()
        angles = np.linspace(0, math.tau, int(math.tau * widest / SPACING) + 4)[:, None, None]
        normals = np.cos(angles) * across + np.sin(angles) * other
        points = spine[:, :3] + normals * spine[:, 3:]
        u, v = (grid.ravel() for grid in np.meshgrid(along, angles.ravel() * widest))
        self._add(skin, points.reshape(-1, 3), normals.reshape(-1, 3), u, v)

    def _add(self, skin: Skin, points: Floats, normals: Floats, u: Floats, v: Floats) -> None:
        """Paint points and place them. `u` and `v` say where each lies in the skin's grain."""
        paints = np.empty((len(points), 5), np.float32)
        paints[:, :3] = _grain(skin, u, v)[:, None] * list(skin.colour.to_bytes(3))
        paints[:, 3:] = skin.gloss, skin.glows
        placed = points @ self._turn.T + self._origin
        turned = _unit(normals) @ self._turn.T
        self._parts.append(Cloud(placed.astype(np.float32), turned.astype(np.float32), paints))


def shifted(knots: Sequence[Knot], up: float, forward: float, share: float) -> list[Knot]:
    """Return a thinner limb that shows through one side of another, as a belly does."""
    return [(x, y + up * r, z + forward * r, r * share) for x, y, z, r in knots]


def _unit(vectors: Floats) -> Floats:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)


@cache
def _sphere(count: int) -> Floats:
    """Return this many points spread evenly over a unit sphere, along a Fibonacci spiral."""
    steps = np.arange(count)
    y = 1 - (2 * steps + 1) / count
    angle = steps * math.pi * (3 - math.sqrt(5))
    ring = np.sqrt(1 - y * y)
    return np.stack([ring * np.cos(angle), y, ring * np.sin(angle)], axis=1).astype(np.float32)


def _curve(path: Floats) -> Floats:
    """Return points along a Catmull-Rom spline through the knots of the path."""
    padded = np.concatenate([path[:1], path, path[-1:]])
    t = np.linspace(0, 1, 9)[:-1, None]
    pieces = [
        b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
        for a, b, c, d in (padded[n : n + 4] for n in range(len(path) - 1))
    ]
    return np.concatenate([*pieces, path[-1:]])


def _grain(skin: Skin, u: Floats, v: Floats) -> Floats:
    """Return how bright the skin is at each point, as a share of its colour."""

    def noise(long: float, wide: float) -> Floats:
        return _NOISE[(u // long).astype(int) % 64, (v // wide).astype(int) % 64]

    if skin.grain == "fur":
        return 1 + 0.2 * noise(4, 1) + 0.08 * noise(1, 1)
    if skin.grain == "scales":
        lattice = np.abs(np.sin((u + v) * 0.75) * np.sin((u - v) * 0.75))
        diamonds = np.abs(np.sin((u + v) * 0.17) * np.sin((u - v) * 0.17)) > 0.62
        return (0.75 + 0.4 * lattice) * np.where(diamonds, 1 - 0.42, 1) + 0.06 * noise(1, 1)
    if skin.grain == "bands":
        in_groove = u % 3.5 < 1
        return np.where(in_groove, 1 - 0.38, 1) + 0.06 * noise(1, 1)
    roughness = 1.0 if skin.grain == "hide" else 0.35
    return 1 + roughness * (0.08 * noise(3, 3) + 0.09 * noise(1, 1))
