"""Says where an attack under way will land. The renderer draws it, and the bot avoids it."""

import math
from dataclasses import dataclass

from core.geometry import Point


@dataclass(frozen=True, slots=True)
class Zone:
    """An attack will land on this disc, or on a wedge of it."""

    at: Point
    radius: float
    due: float  # This runs from 0 as the warning starts to 1 as the attack lands.
    hitting: bool = False
    facing: float = 0.0
    half_arc: float = math.pi


@dataclass(frozen=True, slots=True)
class Beam:
    """A shot will travel along this line."""

    at: Point
    end: Point
    radius: float  # The beam reaches this far to either side of its line.
    hitting: bool  # Its aim is fixed.


@dataclass(frozen=True, slots=True)
class Arrival:
    """Something is about to appear here."""

    at: Point
    radius: float
    due: float


Threat = Zone | Beam | Arrival
