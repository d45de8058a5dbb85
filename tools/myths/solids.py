"""Balls, limbs and plates, kept as clouds of coloured points.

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
Knot = tuple[float, float, float, float]  # a point on a limb, and its radius there
Floats = NDArray[np.floating[Any]]
SPACING = 0.5  # between points: any wider leaves holes
SIDES = (-1, 1)
_NOISE = np.random.RandomState(9).uniform(-1, 1, (64, 64)).astype(np.float32)  # a frozen stream


@dataclass(frozen=True)
class Skin:
    colour: int
    grain: Literal["hide", "fur", "scales", "bands", "smooth"] = "hide"
    gloss: float = 0.15
    glows: bool = False


class Cloud(NamedTuple):
    points: Floats
    normals: Floats
    paints: Floats  # red, green, blue, gloss and glow


@dataclass(frozen=True)
class Stance:
    gait: float | None = None  # radians through a stride, if it is walking
    windup: float = 0.0
    strike: float = 0.0
    hurt: float = 0.0
    fallen: float = 0.0

    def swing(self, lag: float = 0.0) -> float:
        return 0.0 if self.gait is None else math.sin(self.gait + lag)

    @property
    def gape(self) -> float:
        return max(self.windup, self.strike, self.hurt)

    def between(self, resting: Vector, wound_up: Vector, striking: Vector) -> Vector:
        x, y, z = (
            rest + (up - rest) * self.windup + (out - rest) * self.strike
            for rest, up, out in zip(resting, wound_up, striking, strict=True)
        )
        return x, y, z


def rotation(pitch: float = 0.0, yaw: float = 0.0, roll: float = 0.0) -> Floats:
    """In degrees: a pitch bows forward, a yaw turns the face to +x, and a roll leans to -x."""
    (cp, sp), (cy, sy), (cr, sr) = (
        (math.cos(angle), math.sin(angle)) for angle in map(math.radians, (pitch, yaw, roll))
    )
    about_x = np.array([[1, 0, 0], [0, cp, -sp], [0, sp, cp]], np.float32)
    about_y = np.array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]], np.float32)
    return about_y @ np.array([[cr, -sr, 0], [sr, cr, 0], [0, 0, 1]], np.float32) @ about_x


class Model:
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
        """What is added meanwhile is measured from there, and turned about it."""
        outer = self._turn, self._origin
        self._origin = self._origin + self._turn @ np.array(at, np.float32)
        self._turn = self._turn @ rotation(pitch, yaw, roll)
        yield
        self._turn, self._origin = outer

    def ball(self, skin: Skin, at: Vector, size: float | Vector) -> None:
        radii = np.broadcast_to(np.array(size, np.float32), 3)
        longest, middle = sorted(radii.tolist())[:0:-1]
        unit = _sphere(math.ceil(20 * longest * middle / SPACING**2 / 16) * 16)
        normals, offsets = unit / radii, unit * radii
        around = offsets[:, 0] + offsets[:, 2] * 0.7
        self._add(skin, offsets + np.array(at, np.float32), normals, offsets[:, 1], around)

    def pair(self, skin: Skin, at: Vector, size: float | Vector) -> None:
        for side in SIDES:
            self.ball(skin, (side * at[0], at[1], at[2]), size)

    def limb(self, skin: Skin, *knots: Knot, bends: bool = False) -> None:
        """With `bends` it curves through its knots. Otherwise they are elbows."""
        for knot in (knots[0], knots[-1]) if bends else knots:
            self.ball(skin, knot[:3], knot[3])
        path = np.array(knots, np.float32)
        for piece in [_curve(path)] if bends else map(np.array, pairwise(path)):
            self._tube(skin, piece)

    def plate(self, skin: Skin, *corners: Vector) -> None:
        """A fan of triangles from the first corner, seen from both sides."""
        first, *rest = np.array(corners, np.float32)
        for one, other in pairwise(corner - first for corner in rest):
            steps = np.linspace(0, 1, int(max(map(np.linalg.norm, (one, other))) / SPACING) + 2)
            u, v = (grid.ravel() for grid in np.meshgrid(steps, steps))
            u, v = u[u + v <= 1], v[u + v <= 1]
            offsets = np.outer(u, one) + np.outer(v, other)
            normals = np.broadcast_to(np.cross(one, other), offsets.shape)
            self._add(skin, first + offsets, normals, offsets[:, 1], offsets[:, 0] + offsets[:, 2])

    def _tube(self, skin: Skin, path: Floats) -> None:
        marks = np.concatenate([[0], np.linalg.norm(np.diff(path, axis=0), axis=1).cumsum()])
        along = np.arange(0, marks[-1] + SPACING, SPACING * 0.8)
        spine = np.stack([np.interp(along, marks, column) for column in path.T], axis=1)
        ahead = np.gradient(spine[:, :3], axis=0) + 1e-6
        across = np.cross(ahead, (0.83, 0.31, 0.47))  # askew, so that no limb lies along it
        across, other = _unit(across), _unit(np.cross(ahead, across))
        widest = path[:, 3].max()
        angles = np.linspace(0, math.tau, int(math.tau * widest / SPACING) + 4)[:, None, None]
        normals = np.cos(angles) * across + np.sin(angles) * other
        points = spine[:, :3] + normals * spine[:, 3:]
        u, v = (grid.ravel() for grid in np.meshgrid(along, angles.ravel() * widest))
        self._add(skin, points.reshape(-1, 3), normals.reshape(-1, 3), u, v)

    def _add(self, skin: Skin, points: Floats, normals: Floats, u: Floats, v: Floats) -> None:
        paints = np.empty((len(points), 5), np.float32)
        paints[:, :3] = _grain(skin, u, v)[:, None] * list(skin.colour.to_bytes(3))
        paints[:, 3:] = skin.gloss, skin.glows
        placed, turned = points @ self._turn.T + self._origin, _unit(normals) @ self._turn.T
        self._parts.append(Cloud(placed.astype(np.float32), turned.astype(np.float32), paints))


def shifted(knots: Sequence[Knot], up: float, forward: float, share: float) -> list[Knot]:
    """A thinner limb that shows through one side of another, as a belly or a mane does."""
    return [(x, y + up * r, z + forward * r, r * share) for x, y, z, r in knots]


def _unit(vectors: Floats) -> Floats:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)


@cache
def _sphere(count: int) -> Floats:
    steps = np.arange(count)
    y, angle = 1 - (2 * steps + 1) / count, steps * math.pi * (3 - math.sqrt(5))
    ring = np.sqrt(1 - y * y)
    return np.stack([ring * np.cos(angle), y, ring * np.sin(angle)], axis=1).astype(np.float32)


def _curve(path: Floats) -> Floats:
    """A Catmull-Rom spline."""
    padded, t = np.concatenate([path[:1], path, path[-1:]]), np.linspace(0, 1, 9)[:-1, None]
    pieces = [
        b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
        for a, b, c, d in (padded[n : n + 4] for n in range(len(path) - 1))
    ]
    return np.concatenate([*pieces, path[-1:]])


def _grain(skin: Skin, u: Floats, v: Floats) -> Floats:
    def noise(long: float, wide: float) -> Floats:
        return _NOISE[(u // long).astype(int) % 64, (v // wide).astype(int) % 64]

    if skin.grain == "fur":
        return 1 + 0.2 * noise(4, 1) + 0.08 * noise(1, 1)
    if skin.grain == "scales":
        lattice = np.abs(np.sin((u + v) * 0.75) * np.sin((u - v) * 0.75))
        diamonds = np.abs(np.sin((u + v) * 0.17) * np.sin((u - v) * 0.17)) > 0.62
        return (0.75 + 0.4 * lattice) * (1 - 0.42 * diamonds) + 0.06 * noise(1, 1)
    if skin.grain == "bands":
        return 1 - 0.38 * (u % 3.5 < 1) + 0.06 * noise(1, 1)
    roughness = 1.0 if skin.grain == "hide" else 0.35
    return 1 + roughness * (0.08 * noise(3, 3) + 0.09 * noise(1, 1))
