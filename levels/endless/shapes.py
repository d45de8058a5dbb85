"""The shapes of rooms. Each is drawn as its south-east quarter, and is mirrored both ways.

The top left character is the room's centre. `#` is the room's own wall, digits are the theme's,
and `k` is a keg. The far end of the top row and of the left column is floor, since that is where
passages come in.
"""

from collections.abc import Iterator

from core.geometry import Cell

Shape = tuple[str, ...]
KEG_MARK = "k"

# fmt: off
START_ROOM: Shape = (  # It is so small that nothing can spawn in it.
    "...",
    "...",
    "...",
)
CLOSET: Shape = (
    "..",
    "..",
)
ARENA: Shape = (  # Its outer ring is clear, for a boss that runs a track of 10 by 10 cells.
    "........",
    "........",
    "..3.....",
    "........",
    "........",
    "........",
    "........",
    ".......#",
)
ROOMS: tuple[Shape, ...] = (
    # This room is a nave between colonnades.
    (".....",
     ".....",
     ".#.#.",
     "....."),
    # This room is an octagon.
    (".....",
     ".....",
     "..3..",
     "....#",
     "...##"),
    # This room is a cross.
    (".....",
     ".....",
     "..###",
     "..###",
     "..###"),
    # This room is a cloister round a monument.
    ("55...",
     "53...",
     ".....",
     "....#"),
    # This room is a court within four corner walls.
    (".....",
     ".....",
     "...#.",
     "..##.",
     "....."),
    # This room has baffles that hide the ways in.
    ("...#.",
     "...#.",
     ".....",
     "....."),
    # This room has side chapels.
    (".....",
     ".....",
     "..#..",
     "..#.."),
    # This room is a rotunda.
    ("4...",
     "....",
     "...#",
     "..##"),
    # This room is a cross of bridges.
    (".....",
     ".___.",
     ".___.",
     ".___.",
     "....."),
    # This room has four vats.
    (".....",
     ".....",
     "..~~.",
     "..~~.",
     "....."),
    # This room is a fountain.
    ("4,,...",
     ",,,...",
     ",,..#.",
     "......"),
    # This room is a store of kegs.
    (".....",
     ".....",
     "..#k.",
     ".....",
     "....."),
    # This room has fenced yards.
    ("......",
     "..==..",
     "..=...",
     "......"),
)
# fmt: on


def transposed(shape: Shape) -> Shape:
    """Return the shape with its rows as columns."""
    return tuple("".join(column) for column in zip(*shape, strict=True))


def half_size(shape: Shape) -> Cell:
    """Return how many cells the room runs east of its centre, and how many south."""
    return len(shape[0]) - 1, len(shape) - 1


def cells_of(shape: Shape) -> Iterator[tuple[Cell, str]]:
    """Yield each cell of the whole room, as an offset from its centre, with its tile."""
    across, down = half_size(shape)
    for dy in range(-down, down + 1):
        for dx in range(-across, across + 1):
            yield (dx, dy), shape[abs(dy)][abs(dx)]
