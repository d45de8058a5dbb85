"""Builds models from balls, limbs, hulls and plates, which are kept as clouds of coloured points.

A unit is a pixel. x is to the viewer's right, y is up, and the figure faces along z.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tools.myths import surfaces
from tools.myths.skins import Skin, painted
from tools.myths.surfaces import Floats, Knot, Ring, Surface, Vector

__all__ = ["SIDES", "Cloud", "Floats", "Knot", "Model", "Skin", "Vector", "joined", "rotation"]

SIDES = (-1, 1)
SOLIDS_KEPT = 600  # Most of a figure's solids are the same in every frame, and are made once.


class Cloud(NamedTuple):
    """Points on a surface. The three arrays have one row for each point."""

    points: Floats
    normals: Floats
    paints: Floats  # Each row is red, green, blue, gloss and glow.


def joined(clouds: Iterable[Cloud]) -> Cloud:
    return Cloud(*map(np.concatenate, zip(*clouds, strict=True)))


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
        self.pieces: list[Cloud] = []  # These are what it falls into when it dies.
        self._turn = rotation()
        self._origin: Floats = np.zeros(3, np.float32)

    @property
    def cloud(self) -> Cloud:
        return joined(self.pieces)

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

    @contextmanager
    def one_piece(self) -> Iterator[None]:
        """Keep the solids of this block together when the figure falls apart."""
        first = len(self.pieces)
        yield
        self.pieces[first:] = [joined(self.pieces[first:])]

    def ball(self, skin: Skin, at: Vector, size: float | Vector) -> None:
        """Add a sphere of one radius, or an ellipsoid of three."""
        self._place(_solid(skin, surfaces.ellipsoid, at, size))

    def pair(self, skin: Skin, at: Vector, size: float | Vector) -> None:
        """Add a ball, and its mirror image on the other side of the figure."""
        for side in SIDES:
            self.ball(skin, (side * at[0], at[1], at[2]), size)

    def limb(self, skin: Skin, *knots: Knot, bends: bool = False) -> None:
        """Add a tube. It curves through its knots with `bends`, or has elbows."""
        self._place(_solid(skin, surfaces.tube, knots, bends))

    def hull(self, skin: Skin, *rings: Ring) -> None:
        """Add an upright body through its rings, from the top down. A frayed one hangs open."""
        self._place(_solid(skin, surfaces.hull, rings, not skin.frayed))

    def plate(self, skin: Skin, *corners: Vector) -> None:
        """Add a fan of triangles from the first corner, which can be seen from both sides."""
        self._place(_solid(skin, surfaces.fan, corners))

    def _place(self, solid: Cloud) -> None:
        points = solid.points @ self._turn.T + self._origin
        self.pieces.append(Cloud(points, solid.normals @ self._turn.T, solid.paints))


@lru_cache(SOLIDS_KEPT)
def _solid(skin: Skin, shape: Callable[..., Surface], *measures: object) -> Cloud:
    surface, paints = painted(skin, shape(*measures))
    return Cloud(surface.points.astype(np.float32), surface.normals.astype(np.float32), paints)
