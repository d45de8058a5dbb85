"""Where an attack that is under way will land. The renderer draws it, and the bot avoids it."""

import math
from dataclasses import dataclass

from core.geometry import Point


@dataclass(frozen=True, slots=True)
class Zone:
    """A disc, or a wedge of one."""

    at: Point
    radius: float
    due: float  # from 0 as the warning starts, to 1 as it lands
    hitting: bool = False
    facing: float = 0.0
    half_arc: float = math.pi


@dataclass(frozen=True, slots=True)
class Beam:
    at: Point
    end: Point
    radius: float  # either side of the line
    hitting: bool  # its aim is fixed


@dataclass(frozen=True, slots=True)
class Arrival:
    """Something is about to appear here."""

    at: Point
    radius: float
    due: float


Threat = Zone | Beam | Arrival
