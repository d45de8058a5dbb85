"""What a ray for each column of the view has met."""

from enum import IntEnum

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from core.render.image.pixels import Image, Mask

FAR = 40.0


class Surface(IntEnum):
    """What a wall looks like. 0 to 5 are the theme's walls."""

    DOOR = 6
    BLUE_DOOR = 7
    RED_DOOR = 8
    YELLOW_DOOR = 9
    EXIT = 10
    SEALED_EXIT = 11
    SWITCH_OFF = 12
    SWITCH_ON = 13
    SECRET = 14


class Hits(Struct):
    """One entry per column."""

    dx: Image
    dy: Image
    depth: Image
    surface: NDArray[np.uint8]
    along: Image  # position along the wall, in units, growing to the viewer's right
    faces_x: Mask  # the wall faces east or west
    theme: NDArray[np.uint8]  # of the room that it faces, as a place in the layout's

    def part(self, columns: slice) -> "Hits":
        return Hits(*[getattr(self, name)[columns] for name in self.__struct_fields__])

    def layer(self, number: int) -> "Hits":
        """One, where there are several to each column."""
        return Hits(self.dx, self.dy, *[getattr(self, name)[number] for name in _OF_A_WALL])

    def over(self, layers: "Hits") -> "Hits":
        """With these as a first layer before the others."""
        pairs = ((getattr(self, name)[None], getattr(layers, name)) for name in _OF_A_WALL)
        return Hits(self.dx, self.dy, *map(np.concatenate, pairs))


_OF_A_WALL = Hits.__struct_fields__[2:]
